"""What the four steps share: how an action is tried, and how a refusal is worded."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path

import ipywidgets as w

from urlkit.course.panels.downloading import send_download
from urlkit.desk.office import OWN, Office
from urlkit.errors import CourseError
from urlkit.views.blocks import note, problem
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import Panel, button

# The command's messages name its options. Each of those is a control in Take in, apart from these.
ELSEWHERE = {
    "Pass your file of exercises with --custom": f"Keep your own exercises in {OWN}",
    "Give each homework its own --out": "Choose its homework at the top of the desk",
    "Say which was set, with --assignment": "Put the one that was set into the homework's folder",
    "--replace STUDENT or --replace all": "--replace",
    "Pass --gradebook for": "Choose a gradebook for",
    "run this again": "try again",
    "Run this again": "Try again",
}
OPTION = re.compile(r"(?<!\S)--([a-z-]+)")


def in_desk_words(message: object) -> str:
    """
    >>> in_desk_words("Pass --late-penalty 0, and run this again.")
    'Pass “Late penalty” 0, and try again.'
    """
    text = str(message)
    for theirs, ours in ELSEWHERE.items():
        text = text.replace(theirs, ours)
    return OPTION.sub(lambda found: f"“{found[1].replace('-', ' ').capitalize()}”", text)


class Step(Panel):
    """A subclass defines `prepare`, which fills in its controls, and `describe`."""

    def __init__(self, office: Office, *controls: w.Widget, below: Sequence[w.Widget] = ()) -> None:
        self.office, self.script = office, w.Output()
        self.trouble: Exception | None = None
        self.body: Child = None
        self.opened: Path | None = None  # the homework that the controls were filled in for
        super().__init__(w.VBox(controls), below=[*below, self.script])

    def prepare(self) -> None:
        """Called whenever the teacher comes to this step."""
        raise NotImplementedError

    def describe(self) -> Child:
        raise NotImplementedError

    def draw(self) -> Node:
        return Node(
            "div", problem(in_desk_words(self.trouble)) if self.trouble else None, self.body
        )

    def attempt(self, action: Callable[[], object]) -> None:
        """Do something for the teacher, and show how things stand afterwards."""
        if self.is_paused:  # a control that an action changes is not the teacher's doing
            return
        with self.one_redraw():
            self.trouble = None
            try:
                action()
            except (CourseError, OSError) as error:
                self.trouble = error
            try:
                self.body = self.describe()
            except (CourseError, OSError) as error:
                is_told = str(error) == str(self.trouble)
                self.body = None if is_told else note(in_desk_words(error))

    def button(self, label: str, action: Callable[[], object], is_main: bool = False) -> w.Button:
        control = button(label, lambda: self.attempt(action))
        control.button_style = "primary" if is_main else ""
        return control

    def on_change(self, control: w.Widget, action: Callable[[], object]) -> None:
        control.observe(lambda _change: self.attempt(action), "value")

    def download(self, name: str, content: bytes) -> None:
        send_download(self.script, name, content, "application/octet-stream")

    def list_files(self, menu: w.Dropdown, are_tables: bool, chosen: Path | None) -> None:
        paths = self.office.arrivals(are_tables) + ([chosen] if chosen and chosen.exists() else [])
        labels = {path: f"{path.name} (in {path.parent.name})" for path in paths}
        offer(menu, [("None", ""), *((label, path) for path, label in labels.items())], chosen)


def offer(menu: w.Dropdown, options: Sequence[tuple[str, object]], chosen: object) -> None:
    """Fill a menu, and choose the given value, or else the first.

    "" stands for no choice, since a menu whose value is None goes blank.
    """
    if list(menu.options) != list(options):
        menu.options = options
    values = [value for _, value in options]
    menu.index = values.index(chosen) if chosen in values else 0 if values else None


def reveal(control: w.Widget, is_wanted: object) -> None:
    control.layout.display = None if is_wanted else "none"
