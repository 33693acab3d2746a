"""Step 3: go through the answers, and give marks, comments and notes."""

from functools import partial

import ipywidgets as w

from urlkit.desk.answers import needs_attention, on_screen, to_do
from urlkit.desk.office import Office
from urlkit.desk.step import Step, offer, reveal
from urlkit.errors import CourseError
from urlkit.grading.adjustments import BONUS, LATE, PENALTY, TOTAL, work_of
from urlkit.grading.marked import Marked
from urlkit.grading.results import Result
from urlkit.grading.table import inert
from urlkit.views.blocks import clip
from urlkit.views.markup import Child, Node
from urlkit.widgets.enter_key import on_enter
from urlkit.widgets.panel import choice, line

Place = tuple[str, str]  # a student's label, and what is marked

WHOLE = {TOTAL: "The total", LATE: "Lateness", BONUS: "A bonus", PENALTY: "A penalty"}
AMOUNT = "points, or 10%"
HINTS = {TOTAL: "a total, or EX", LATE: "yes or no", BONUS: AMOUNT, PENALTY: AMOUNT}


class Marking(Step):
    def __init__(self, office: Office) -> None:
        self.place: Place = "", ""
        self.typed: dict[str, str] = {}  # what the boxes held when they were filled
        self.work: dict[str, str] = {}  # that is on the screen
        self.saved = ""
        self.order = choice("Go", ["by question", "by student"])
        self.scope = choice("Through", ["what needs you", "every answer"])
        self.student, self.subject = choice("Student", []), choice("Question", [])
        labels = {"mark": "Mark", "comment": "Comment", "note": "Private note"}
        self.boxes = {column: line(label, "") for column, label in labels.items()}
        self.boxes["comment"].placeholder = "The student sees this."
        self.keep = self.button("Keep my earlier marks", partial(self.decide, "confirm"))
        self.overrule = self.button("Replace the LMS's mark", partial(self.decide, "replace"))
        self.onward = self.button("Next", partial(self.go, 1))
        moves = [
            self.button("Previous", partial(self.go, -1)),
            self.onward,
            self.button("Next to do", self.go_to_next_to_do),
        ]
        self.form = w.VBox(
            [
                w.HBox([self.order, self.scope, self.student, self.subject]).add_class("uk-pairs"),
                *self.boxes.values(),
                w.HBox([*moves, self.keep, self.overrule]),
            ]
        )
        super().__init__(office, self.form)
        for menu in (self.student, self.subject):
            self.on_change(menu, lambda: self.move((self.student.value, self.subject.value)))
        for menu in (self.order, self.scope):
            self.on_change(menu, self.save)
        for box in self.boxes.values():
            self.on_change(box, self.save)
            on_enter(box, self.onward.click)

    def prepare(self) -> None:
        self.saved = ""
        if self.opened != self.office.folder:
            self.opened, self.place, self.typed = self.office.folder, ("", ""), {}
        if self.office.has_marks and not self.place[0]:
            marked = self.office.look()
            self.place = next(iter(self.left(marked) or self.route(marked)), self.place)

    def places(self, marked: Marked) -> list[tuple[Result, str]]:
        subjects = [*marked.ledger.points, *WHOLE]
        if self.order.index:
            return [(result, subject) for result in marked.results for subject in subjects]
        return [(result, subject) for subject in subjects for result in marked.results]

    def route(self, marked: Marked) -> list[Place]:
        """Where Next and Previous stop, and the present place among them."""
        return [
            (result.label, subject)
            for result, subject in self.places(marked)
            if (result.label, subject) == self.place
            or needs_attention(marked, result, subject)
            or (self.scope.index and result.student.hand_ins and subject in result.tasks)
        ]

    def left(self, marked: Marked) -> list[Place]:
        return [
            (r.label, subject) for r, subject in self.places(marked) if to_do(marked, r, subject)
        ]

    def go(self, way: int) -> None:
        self.save()
        route = self.route(self.office.look())
        self.move(route[(route.index(self.place) + way) % len(route)])
        self.boxes["mark"].focus()

    def go_to_next_to_do(self) -> None:
        self.save()
        marked = self.office.look()
        route, left = self.route(marked), set(self.left(marked))
        after = route.index(self.place) + 1
        self.move(next((p for p in route[after:] + route[:after] if p in left), self.place))
        self.boxes["mark"].focus()

    def move(self, place: Place) -> None:
        self.save()
        self.place, self.typed = place, {}

    def edits(self) -> dict[str, str]:
        """Only these are written, so a change that was made elsewhere to another cell stays."""
        now = {column: self.boxes[column].value for column in self.typed}
        return {column: text for column, text in now.items() if text != self.typed[column]}

    def save(self) -> None:
        if edits := self.edits():
            marked, result = self.as_seen()
            marked.adjust(result, self.place[1], edits)
            self.typed = {}
            self.saved = f"Saved {self.place[1]} for {clip(result.label, 100)}."

    def decide(self, option: str) -> None:
        self.save()
        self.office.run(**{option: [inert(self.as_seen()[1].label)]})
        self.saved = f"Settled for {clip(self.place[0], 100)}."
        self.boxes["mark"].focus()

    def as_seen(self) -> tuple[Marked, Result]:
        marked = self.office.look()
        result = next((each for each in marked.results if each.label == self.place[0]), None)
        if not result or work_of(result.student.hand_ins, marked.ledger.points) != self.work:
            raise CourseError("This student's work has just changed. Look at it, and try again.")
        return marked, result

    def describe(self) -> Child:
        reveal(self.form, self.office.has_marks)
        marked = self.office.look()
        if not marked.results:
            raise CourseError("No file has an owner yet. Settle them in step 2, Take in.")
        label, subject = self.place
        offer(self.student, [(clip(each.label, 200), each.label) for each in marked.results], label)
        subjects = {name: name for name in marked.ledger.points} | WHOLE
        offer(self.subject, [(text, name) for name, text in subjects.items()], subject)
        result, subject = marked.results[self.student.index], self.subject.value
        if self.place != (result.label, subject) or not self.edits():
            self.place = result.label, subject
            self.typed = marked.typed(result, subject)
            for column, box in self.boxes.items():
                box.value = self.typed[column]
        self.work = work_of(result.student.hand_ins, marked.ledger.points)
        most = marked.ledger.points.get(subject, 0)
        self.boxes["mark"].placeholder = f"{HINTS.get(subject, f'0 to {most:g}')}, and then Enter"
        reveal(self.keep, result.adjustment(subject).line in result.held)
        reveal(self.overrule, subject == TOTAL and result.student.who in marked.standing)
        left = len(self.left(marked))
        progress = f"Left to do: {left}." if left else "Nothing is left to do. Go on to Hand back."
        return [
            Node("p", Node("b", progress), f" {self.saved}"),
            on_screen(marked, result, subject),
        ]
