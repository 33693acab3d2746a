"""The desk itself: a menu of homeworks, a progress bar, and a tab for each step."""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path
from typing import Any

import ipywidgets as w

from urlkit.desk.handing_back import HandingBack
from urlkit.desk.marking import Marking
from urlkit.desk.office import Office
from urlkit.desk.setting import Setting
from urlkit.desk.step import offer, reveal
from urlkit.desk.taking_in import TakingIn
from urlkit.grading.reports import page
from urlkit.widgets.panel import LABEL, choice

STEPS = {"1. Set": Setting, "2. Take in": TakingIn, "3. Mark": Marking, "4. Hand back": HandingBack}
CSS = page.CSS + files("urlkit.desk").joinpath("desk.css").read_text("utf-8")


class Desk(w.VBox):  # type: ignore[misc]
    def __init__(self, root: Path) -> None:
        self.homework = choice("Homework", [])
        self.bar = w.IntProgress(style=LABEL, layout={"width": "auto", "visibility": "hidden"})
        self.office = Office(root, self.track)
        self.steps = [step(self.office) for step in STEPS.values()]
        self.tabs = w.Tab(self.steps, titles=list(STEPS))
        heading = w.HTML(f"<style>{CSS}</style><h2>The teacher's desk</h2>")
        super().__init__([w.HBox([heading, self.homework, self.bar]), self.tabs])
        self.add_class("uk-desk")
        self.is_listing = False
        self.tabs.selected_index = 2 if self.office.has_marks else 1 if self.office.folder else 0
        self.tabs.observe(self.enter, "selected_index")
        self.homework.observe(self.switch, "value")
        self.steps[0].view.observe(self.list_homeworks, "value")
        self.enter()

    def list_homeworks(self, _change: object = None) -> None:
        self.is_listing = True
        folders = self.office.homeworks()
        offer(self.homework, [(each.name, each) for each in folders], self.office.folder)
        reveal(self.homework, folders)
        self.is_listing = False
        self.switch()

    def switch(self, _change: object = None) -> None:
        if not self.is_listing and self.homework.value != self.office.folder:
            self.office.open(self.homework.value)
            self.enter()

    def enter(self, _change: object = None) -> None:
        self.list_homeworks()
        step = self.steps[self.tabs.selected_index]
        step.attempt(step.prepare)

    def track(self, items: Iterable[Any], label: str, total: int) -> Iterator[Any]:
        if total:
            self.bar.description, self.bar.value, self.bar.layout.visibility = label, 0, None
        try:
            for done, item in enumerate(items, 1):
                self.bar.value = 100 * done // total
                yield item
        finally:
            self.bar.layout.visibility = "hidden"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The notebook stores nothing of any student's."""
        return {**super()._repr_mimebundle_(**options), "text/plain": "The desk is opening…"}


def desk() -> Desk:
    """Set, take in, mark and hand back the homeworks in this folder."""
    return Desk(Path.cwd())
