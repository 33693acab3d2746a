"""Step 3: go through the answers, and give marks, comments and notes."""

from collections.abc import Callable
from functools import partial

import ipywidgets as w

from urlkit.desk.answers import is_contested, needs_attention, on_screen, to_do
from urlkit.desk.entry import Entry
from urlkit.desk.office import Office
from urlkit.desk.step import Step, offer, reveal
from urlkit.errors import CourseError
from urlkit.grading.adjustments import BONUS, LATE, PENALTY, TOTAL
from urlkit.grading.marked import Marked
from urlkit.grading.results import Result
from urlkit.grading.table import escape_formula
from urlkit.views.blocks import clip
from urlkit.views.markup import Child, Node
from urlkit.widgets.enter_key import on_enter
from urlkit.widgets.panel import choice

Place = tuple[str, str]  # a student's label, and what is marked

WHOLE = {TOTAL: "The total, or excusing", LATE: "Lateness", BONUS: "A bonus", PENALTY: "A penalty"}
AMOUNT = "points, or 10%"
HINTS = {TOTAL: "a total, or EX", LATE: "yes or no", BONUS: AMOUNT, PENALTY: AMOUNT}
MORE = " Go on to Hand back, or use the menus for an appeal, a bonus or an excuse."


class Marking(Step):
    def __init__(self, office: Office) -> None:
        self.place: Place = "", ""
        self.saved = ""
        self.entry = Entry(office)
        self.boxes = self.entry.boxes
        self.order = choice("Order", ["by question", "by student"])
        self.scope = choice("Show", ["what needs you", "every answer"])
        self.student, self.subject = choice("Student", []), choice("Question", [])
        self.keep = self.button("Keep my earlier marks", partial(self.decide, "confirm"))
        self.overrule = self.button("Replace the LMS's mark", partial(self.decide, "replace"))
        previous = self.button("Previous", partial(self.go, -1))
        moves = [previous, self.button("Next", partial(self.go, 1)), self.order, self.scope]
        mark, comment, note = self.boxes.values()
        rows = [[self.student, self.subject], [mark, comment], [note], moves]
        self.form = w.VBox([w.HBox(row).add_class("uk-row") for row in rows])
        self.form.children += (w.HBox([self.keep, self.overrule]),)
        super().__init__(office, self.form)
        for menu in (self.student, self.subject):
            self.on_change(menu, lambda: self.move((self.student.value, self.subject.value)))
        for box in self.boxes.values():
            self.on_change(box, self.save)
            on_enter(box, self.enter)

    def button(self, label: str, action: Callable[[], object], is_main: bool = False) -> w.Button:
        control = super().button(label, action, is_main)
        control.on_click(lambda _button: self.entry.take_the_keys())
        return control

    def enter(self) -> None:
        self.attempt(partial(self.go, 1) if self.scope.index else self.go_to_next_to_do)
        self.entry.take_the_keys()

    def prepare(self) -> None:
        self.saved = ""
        if self.opened != self.office.folder:
            self.opened, self.place = self.office.folder, ("", "")
            self.entry.forget()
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

    def go_to_next_to_do(self) -> None:
        self.save()
        marked = self.office.look()
        route, left = self.route(marked), set(self.left(marked))
        after = route.index(self.place) + 1
        self.move(next((p for p in route[after:] + route[:after] if p in left), self.place))

    def move(self, place: Place) -> None:
        self.save()
        self.place = place

    def save(self) -> None:
        if self.entry.save():
            label, subject = self.place
            mark = self.entry.stored["mark"]
            self.saved = f"Saved {subject} for {clip(label, 100)}{f': {mark}' if mark else ''}."

    def decide(self, option: str) -> None:
        self.save()
        self.office.run(**{option: [escape_formula(self.entry.as_seen()[1].label)]})
        self.saved = f"Settled for {clip(self.place[0], 100)}."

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
        self.place = result.label, subject
        self.entry.show(marked, result, subject)
        most = marked.ledger.points.get(subject, 0)
        self.boxes["mark"].placeholder = HINTS.get(subject, f"0 to {most:g}, Enter")
        reveal(self.keep, result.adjustment(subject).line in result.held)
        reveal(self.overrule, is_contested(marked, result, subject))
        left = len(self.left(marked))
        progress = f"Left to do: {left}." if left else "Nothing is left to do."
        return [
            Node("p", Node("b", progress), f" {self.saved}", None if left else MORE),
            on_screen(marked, result, subject),
        ]
