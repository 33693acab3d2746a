"""The "Save my work" and "Restore" buttons."""

import json
import os
import re
from collections.abc import Callable
from uuid import uuid4

import ipywidgets as w

from urlkit.course.work import store
from urlkit.course.work.saved_file import read_work, write_work
from urlkit.errors import CourseError
from urlkit.views.blocks import clip, count, note, problem, verdict
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import Panel, button, line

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
    def __init__(self, after_restore: Callable[[], object] = lambda: None) -> None:
        self.after_restore = after_restore
        self.status: Child = None
        self.name = line("Your name", store.load().learner)
        self.name.continuous_update = False  # sent whole, before the click on Save
        self.save = button("Save my work", self.download)
        self.upload = w.FileUpload(description="Restore", icon="", layout={"width": "auto"})
        self.upload.observe(self.restore, "value")
        self.script = w.Output()
        super().__init__(below=[self.name, w.HBox([self.save, self.upload]), self.script])

    def draw(self) -> Node:
        about = "One file holds your checked answers and progress. It is a backup and a hand-in."
        reminder = note(binder_reminder()) if on_binder() else None
        return Node("div", Node("p", about), Node("div", reminder, self.status, live=True))

    def download(self) -> None:
        self.name.value = name = self.name.value.strip()[:100] or store.load().learner
        if name:
            store.add("learner", "name", False, name)
            progress = store.load()
            filename = re.sub(r"\W+", "-", f"urlkit-work-{name}").strip("-") + ".json"
            arguments = {"token": uuid4().hex, "name": filename, "text": write_work(progress)}
            data = {"application/javascript": DOWNLOAD % json.dumps(arguments)}
            self.script.outputs = ({"output_type": "display_data", "data": data, "metadata": {}},)
            answers = count(sum(kind == "exercise" for kind, _ in progress.latest), "answer")
            saved = verdict(True, f"Sent {filename} to your downloads, with {answers}.")
            self.status = [saved, progress.trouble and note(progress.trouble)]
        else:
            self.status = problem("Type your name first, so that the file says whose it is.")
        self.redraw()

    def restore(self, _change: object) -> None:
        if not self.upload.value:
            return
        try:
            self.status = self.merge(bytes(self.upload.value[0]["content"]))
        except CourseError as error:
            self.status = problem(f"{error} Nothing was changed.")
        self.upload.value = ()
        self.redraw()
        self.after_restore()

    def merge(self, content: bytes) -> Child:
        work, before = read_work(content), store.load()
        known = set(before.records)
        trouble = store.append([record for record in work.records if record not in known])
        after = store.load()
        self.name.value = after.learner
        answers = {key: record for key, record in work.latest.items() if key[0] == "exercise"}
        superseded = sum(after.latest[key] != record for key, record in answers.items())
        return [
            verdict(
                True,
                f"Restored {count(len(answers) - superseded, 'answer')} ",
                f"saved by {clip(work.learner, 100)}. ",
                f"Kept {count(superseded, 'newer answer')} from here. " if superseded else None,
                "Run an exercise's cell as it is to see your code, ready to copy.",
            ),
            trouble and note(trouble),
        ]


def my_work() -> MyWork:
    """Save your work to a file, or restore it from one."""
    return MyWork()
