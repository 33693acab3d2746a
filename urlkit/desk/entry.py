"""The boxes for a mark, a comment and a note, kept in step with one line of adjustments.csv."""

from typing import NoReturn

from urlkit.desk.office import Office
from urlkit.errors import CourseError
from urlkit.grading.adjustments import work_of
from urlkit.grading.marked import Marked
from urlkit.grading.results import Result
from urlkit.widgets.panel import line

AGAIN = "What you typed is not saved yet. To keep it, press Enter."


class Entry:
    def __init__(self, office: Office) -> None:
        self.office = office
        self.boxes = {
            "mark": line("Mark", "").add_class("uk-mark"),
            "comment": line("Comment", "").add_class("uk-words"),
            "note": line("Private note", "").add_class("uk-words"),
        }
        self.boxes["comment"].placeholder = "The student sees this."
        self.forget()

    def forget(self) -> None:
        self.label = self.subject = ""
        self.stored: dict[str, str] = {}  # the line's cells, as they were last seen
        self.sent: dict[str, str] = {}  # the boxes' text at that time
        self.work: dict[str, str] = {}  # that is on the screen
        self.warning: CourseError | None = None

    def take_the_keys(self) -> None:
        self.boxes["mark"].blur()  # since the page selects the old mark as the focus arrives
        self.boxes["mark"].focus()

    def edits(self) -> dict[str, str]:
        now = {column: self.boxes[column].value for column in self.sent}
        return {column: text for column, text in now.items() if text != self.sent[column]}

    def show(self, marked: Marked, result: Result, subject: str) -> None:
        """A box that is being typed in is left alone."""
        if (result.label, subject) != (self.label, self.subject):
            self.forget()
        stored, edits = marked.typed(result, subject), self.edits()
        for column, text in stored.items():
            if column not in edits and text != self.stored.get(column):
                self.boxes[column].value = self.sent[column] = text
        self.label, self.subject, self.stored = result.label, subject, stored
        self.work = work_of(result.student.hand_ins, marked.ledger.points)

    def save(self) -> bool:
        """Write just the boxes that were changed, and say whether there were any."""
        if warning := self.warning:  # the key or click that left the box must not overrule it
            self.warning = None
            raise warning
        if not (edits := self.edits()):
            return False
        marked, result = self.as_seen()
        stored = marked.typed(result, self.subject)
        if column := next((each for each in edits if stored[each] != self.stored[each]), None):
            self.warn(f"The {column} was changed elsewhere, to “{stored[column]}”. {AGAIN}")
        marked.adjust(result, self.subject, edits)
        self.sent |= edits
        self.stored |= {column: " ".join(text.split()) for column, text in edits.items()}
        return True

    def as_seen(self) -> tuple[Marked, Result]:
        marked = self.office.look()
        result = next((each for each in marked.results if each.label == self.label), None)
        if not result or work_of(result.student.hand_ins, marked.ledger.points) != self.work:
            self.warn(f"This student's work has just changed, so look at it again. {AGAIN}")
        return marked, result

    def warn(self, message: str) -> NoReturn:
        self.warning = CourseError(message)
        raise self.warning
