"""The "Save my work", "Restore" and "Switch learner" buttons."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from uuid import uuid4

import ipywidgets as w

from urlkit.course import frontend
from urlkit.course.work import store
from urlkit.course.work.learners import MAX_NAME, is_same_name, learners, place_for
from urlkit.course.work.restoring import restore
from urlkit.course.work.saved_file import file_name, leave_in, read_work, write_work
from urlkit.errors import CourseError
from urlkit.views.blocks import clip, count, note, problem, verdict
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import Panel, button, line

Action = Callable[[], object]

# JupyterLab runs an output again whenever it redraws it, so each download has a one-time token.
DOWNLOAD = """(({token, name, text}) => {
  if (sessionStorage.getItem(token)) return;
  sessionStorage.setItem(token, "done");
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], {type: "application/json"}));
  link.download = name;
  link.click();
})(%s)"""


def on_binder() -> bool:
    return "BINDER_REPO_URL" in os.environ


def binder_reminder() -> str:
    return (
        "You are on Binder, which erases everything after about 10 idle minutes. "
        "Press Save my work before you pause: it is at the end of every lesson."
    )


class MyWork(Panel):
    def __init__(self, after_restore: Action = lambda: None) -> None:
        self.after_restore = after_restore
        self.status: Child = None
        self.name, self.newcomer = line("Your name", store.load().learner), line("New learner", "")
        for box in (self.name, self.newcomer):
            box.continuous_update = False  # sent whole, before the click on a button
        self.save = button("Save my work", self.save_as_named)
        self.upload = w.FileUpload(description="Restore", icon="", layout={"width": "auto"})
        self.upload.observe(self.restore_upload, "value")
        self.switch = button("Switch learner", self.offer_learners)
        self.choices = w.HBox(layout={"flex_flow": "row wrap"})
        self.script = w.Output()
        buttons = w.HBox([self.save, self.upload, self.switch], layout={"flex_flow": "row wrap"})
        super().__init__(below=[self.choices, self.name, buttons, self.script])

    def draw(self) -> Node:
        about = "One file holds your checked answers and progress. It is a backup and a hand-in."
        reminder = note(binder_reminder()) if on_binder() else None
        return Node("div", Node("p", about), Node("div", reminder, self.status, live=True))

    def say(self, *status: Child) -> None:
        if self.choices.children:
            self.switch.focus()  # or the keys would go to the notebook
        self.status, self.choices.children = list(status), ()
        self.redraw()

    def ask(self, question: str, actions: dict[str, Action], more: Sequence[w.Widget] = ()) -> None:
        self.status = note(Node("b", question))
        buttons = [button(clip(label, 60), action) for label, action in actions.items()]
        self.choices.children = [*more, *buttons, button("Cancel", self.cancel)]
        self.redraw()

    def cancel(self) -> None:
        self.name.value = store.load().learner
        self.say(note("Nothing was changed."))

    def save_as_named(self) -> None:
        owner = store.load().learner
        self.name.value = name = self.name.value.strip()[:MAX_NAME] or owner
        if not name:
            self.say(problem("Type your name first, so that the file says whose it is."))
        elif not owner or is_same_name(owner, name):
            self.download(name)
        else:
            actions: dict[str, Action] = {
                f"No, switch to {name}": lambda: self.go_to(place_for(name)),
                "Yes, change my name and save": partial(self.download, name),
            }
            self.ask(f"The work here is {owner}'s. Are you {owner}?", actions)

    def download(self, name: str) -> None:
        store.add("learner", "name", False, name)
        progress = store.load()
        arguments = {"token": uuid4().hex, "name": file_name(name), "text": write_work(progress)}
        data = {"application/javascript": DOWNLOAD % json.dumps(arguments)}
        self.script.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
        sent = f"Sent {file_name(name)} to your downloads. "
        trouble = progress.trouble and note(progress.trouble)
        self.say(verdict(True, sent, copy_in_folder(progress), standing(progress)), trouble)

    def restore_upload(self, _change: object) -> None:
        if not self.upload.value:
            return
        content, self.upload.value = bytes(self.upload.value[0]["content"]), ()
        try:
            work, here = read_work(content), store.load()
        except CourseError as error:
            self.say(problem(f"{error} Nothing was changed."))
            return
        theirs = work.learner[:MAX_NAME] or "an unnamed learner"
        known = learners(store.place).values()
        is_free = not here.learner and not any(is_same_name(each, theirs) for each in known)
        if is_same_name(here.learner, work.learner) or (is_free and not here.records):
            self.restore(work, store.place)
            return
        apart = f"Switch to {theirs}, and restore it there"
        actions: dict[str, Action] = {apart: lambda: self.restore(work, place_for(theirs))}
        if is_free:
            actions["All of it is mine: restore it here"] = partial(self.restore, work, store.place)
        whose = f"is {here.learner}'s" if here.learner else "has no name on it"
        self.ask(f"This file was saved by {theirs}, and the work here {whose}.", actions)

    def restore(self, work: store.Progress, place: store.Place) -> None:
        answers, outdone, trouble = restore(work, place)
        self.name.value = store.load().learner
        summary = [
            f"Restored {count(answers, 'answer')} saved by {clip(work.learner, MAX_NAME)}. ",
            f"Kept {count(outdone, 'newer or better answer')} from here. " if outdone else None,
        ]
        self.say(note("Putting the answers into their cells…"))
        more = trouble and note(trouble)
        self.refresh(place, lambda news: self.say(verdict(True, summary, " ".join(news)), more))
        self.after_restore()

    def offer_learners(self) -> None:
        actions: dict[str, Action] = {"Start as this new learner": self.welcome_newcomer}
        for place, name in learners(store.place).items():
            if place != store.place:
                actions[f"I am {name or 'the first learner'}"] = partial(self.go_to, place)
        question = "Who are you? Each learner has their own notebooks, answers and progress."
        self.ask(question, actions, [self.newcomer])

    def welcome_newcomer(self) -> None:
        if name := self.newcomer.value.strip()[:MAX_NAME]:
            self.go_to(place_for(name))
        else:
            self.newcomer.focus()

    def go_to(self, place: store.Place) -> None:
        self.name.value = store.load().learner
        hello = f"Switched to {store.load(place).learner or 'the first learner'}. "
        self.refresh(place, lambda news: self.say(verdict(True, hello, " ".join(news))))

    def refresh(self, place: store.Place, then: frontend.Listener) -> None:
        try:
            frontend.refresh(place, then)
        except OSError as error:
            self.say(problem(f"The notebooks cannot be written ({error.strerror})."))


def copy_in_folder(progress: store.Progress) -> str:
    """Some editors block downloads. The static site has no folder, but is always in a browser."""
    if sys.platform == "emscripten":
        return ""
    try:
        path = leave_in(store.place.course / store.place.folder, progress)
    except OSError as error:
        return f"No copy could be left in the course folder ({error.strerror}). "
    return f"There is a copy in the course folder, as {path.name}. "


def standing(progress: store.Progress) -> Child:
    groups = {
        label: [name for name in progress.exercises if progress.best(name).solved is passes]
        for label, passes in [("Passing", True), ("Not passing yet", False)]
    }
    lines = [
        Node("div", f"{label}: {', '.join(names)}.") for label, names in groups.items() if names
    ]
    return lines or "It has no answers yet: run an exercise's cell to check and record one."


def my_work() -> MyWork:
    """Save your work to a file, or restore it from one."""
    return MyWork()
