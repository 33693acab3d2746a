"""Work the desk as a teacher does, without a browser."""

import json
import re
from base64 import b64decode
from html import unescape
from pathlib import Path

import ipywidgets as w

from urlkit.desk.frame import Desk

KINDS = (w.Button, w.Dropdown, w.Text, w.Textarea, w.Checkbox, w.BoundedFloatText)


def on_show(widget):
    """Each widget that the teacher can see or can unfold."""
    if widget.layout.display != "none":
        yield widget
        is_tabs = isinstance(widget, w.Tab)
        for child in (
            [widget.children[widget.selected_index]] if is_tabs else getattr(widget, "children", ())
        ):
            yield from on_show(child)


def text_of(html):
    return " ".join(unescape(re.sub(r"(?s)<style.*?</style>|<[^>]*>", " ", html)).split())


class Teacher:
    def __init__(self, root=None):
        self.desk, self.sent = Desk(root or Path.cwd()), 0

    def step(self, number):
        self.desk.tabs.selected_index = number - 1
        return self

    @property
    def html(self):
        return "".join(each.value for each in on_show(self.desk) if isinstance(each, w.HTML))

    @property
    def sees(self):
        return text_of(self.html)

    def control(self, label, beside=""):
        """The control with this label, in the smallest box that also says `beside`."""
        boxes = [each for each in on_show(self.desk) if isinstance(each, w.Box)]
        for box in sorted(boxes, key=lambda each: len(list(on_show(each)))):
            inside = list(on_show(box))
            found = [
                each for each in inside if isinstance(each, KINDS) and each.description == label
            ]
            said = "".join(
                e.value if isinstance(e, w.HTML) else getattr(e, "description", "") for e in inside
            )
            if found and beside in said:
                return found[0]
        raise AssertionError(f"{label} is not on show")

    def set(self, label, value, beside=""):
        control = self.control(label, beside)
        if isinstance(control, w.Dropdown):
            labels = [each if isinstance(each, str) else each[0] for each in control.options]
            control.index = next(i for i, each in enumerate(labels) if each.startswith(value))
        else:
            control.value = value
        return self

    def press(self, label, beside=""):
        self.control(label, beside).click()
        return self

    def take_in(self, name):
        return self.step(2).press("Look for new files").set("Submissions", name).press("Take in")

    def downloaded(self):
        """The name and content of the last download."""
        (script,) = (
            each for each in on_show(self.desk) if isinstance(each, w.Output) and each.outputs
        )
        sent = json.loads(
            script.outputs[0]["data"]["application/javascript"].rpartition("})(")[2][:-1]
        )
        return sent["name"], b64decode(sent["base64"])

    # What desk.js does

    @property
    def form(self):
        html = self.desk.marking.boxes.value
        boxes = re.findall(r'<input name="(\w+)"(?: value="([^"]*)")?', html)
        number = re.search(r'data-form="(\d+)"', html)
        return {
            "form": int(number[1]) if number else None,
            "cells": {k: unescape(v) for k, v in boxes},
        }

    def send(self, do, which="", form=None, **typed):
        self.sent, form = self.sent + 1, form or self.form
        message = form | {
            "number": self.sent,
            "do": do,
            "which": which,
            "cells": form["cells"] | typed,
        }
        self.desk.wire.value = json.dumps([message])
        assert f'data-heard="{self.sent}"' in self.desk.receipt.value
        return self

    def enter(self, mark=None, **typed):
        return self.send("enter", **typed, **({} if mark is None else {"mark": mark}))

    def click(self, label, **typed):
        """Press a button that is drawn with the answer, or follow a link to a student's page."""
        for attributes, inside in re.findall(
            r"<(?:button|a) ([^>]*)>(.*?)</(?:button|a)>", self.html
        ):
            if text_of(inside).startswith(label):
                said = {
                    key: unescape(value)
                    for key, value in re.findall(r'([\w-]+)="([^"]*)"', attributes)
                }
                return self.send(
                    said.get("data-do", "page"),
                    said.get("href") or said.get("data-which", ""),
                    **typed,
                )
        raise AssertionError(f"{label} is not on show")

    @property
    def totals(self):
        return [each.outcome for each in self.desk.folder.homework.results()]
