"""Step 1: choose the questions, and get the homework."""

from functools import partial

import ipywidgets as w

from urlkit.course.catalog import Task, built_in_tasks, exercises_of, find, written_questions
from urlkit.course.cells import in_points
from urlkit.course.folder.notebook import read_notebook
from urlkit.course.homework import MAX_POINTS, assigned_in
from urlkit.course.lessons import LESSONS
from urlkit.course.written import Written
from urlkit.desk.office import Office, handout_in
from urlkit.desk.previews import card
from urlkit.desk.step import Step, reveal
from urlkit.errors import CourseError
from urlkit.views.blocks import note, verdict
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import choice, filled_lines, line, lines

HANDING_OUT = (
    "Give students that file, for example as the assignment's attachment in your LMS. They open it "
    "in their course, and hand it in again. When they have, go to step 2. To withdraw a homework, "
    "delete its folder in the list at the left."
)


class Setting(Step):
    def __init__(self, office: Office) -> None:
        self.chosen: dict[str, float] = {}
        self.made: Child = None
        lessons = [(f"{each.number}. {each.title}", each) for each in LESSONS]
        self.lesson, self.rows = choice("Lesson", [*lessons, ("Your own", "")]), w.VBox()
        self.title, self.due = line("Title", ""), line("Due", "")
        self.title.placeholder, self.due.placeholder = "Week 1", "Friday 15 January, 17:00"
        self.own = [line("Name", ""), lines("Question", []), lines("Marking guide", [])]
        self.own[0].placeholder, self.own[1].rows, self.own[2].rows = "why_https", 3, 3
        self.form = w.VBox([*self.own, w.HBox([self.button("Save this question", self.add_own)])])
        self.again = self.button("Download it again", self.hand_over)
        buttons = w.HBox([self.button("Make the homework", self.make, is_main=True), self.again])
        super().__init__(
            office, self.lesson, self.rows, self.form, below=[self.title, self.due, buttons]
        )
        self.on_change(self.lesson, self.prepare)

    def prepare(self) -> None:
        lesson = self.lesson.value
        reveal(self.form, not lesson)
        self.rows.children = []
        if lesson:
            tasks: list[Task] = [*exercises_of(lesson), written_questions()[lesson]]
        else:
            tasks = list(self.office.own.values())
        self.rows.children = list(map(self.row, tasks))

    def row(self, task: Task) -> w.Widget:
        box = w.Checkbox(task.name in self.chosen, description=task.name, indent=False)
        points = w.BoundedFloatText(
            self.chosen.get(task.name, 1), max=MAX_POINTS, step=0.5, description="Points"
        )
        self.on_change(box, partial(self.choose, task.name, box, points))
        self.on_change(points, partial(self.give_points, task.name, box, points))
        controls = [box, points]
        if isinstance(task, Written) and task.name in self.office.own:
            controls.append(self.button("Change it", partial(self.fill_form, task)))
        row = w.HBox([w.VBox(controls), w.HTML(Node("div", card(task), cls="uk").html())])
        return row.add_class("uk-task")

    def choose(self, name: str, box: w.Checkbox, points: w.BoundedFloatText) -> None:
        self.made = None
        if box.value:
            self.chosen[name] = points.value
        else:
            self.chosen.pop(name, None)

    def give_points(self, name: str, box: w.Checkbox, points: w.BoundedFloatText) -> None:
        box.value = True
        self.choose(name, box, points)

    def fill_form(self, question: Written) -> None:
        for box, text in zip(self.own, (question.name, question.task, question.guide), strict=True):
            box.value = text

    def add_own(self) -> None:
        name = "_".join(self.own[0].value.split())
        task, guide = ("\n\n".join(filled_lines(box.value)) for box in self.own[1:])
        self.office.add_own(Written(name, task, guide))
        self.chosen[name], self.made = self.chosen.get(name, 1), None
        for box in self.own:
            box.value = ""
        self.prepare()

    def make(self) -> None:
        if not any(self.chosen.values()):
            raise CourseError("Tick at least one question that is worth some points.")
        if not self.title.value.strip():
            raise CourseError("Give the homework a title.")
        known = built_in_tasks() | self.office.own
        tasks = {find(name, known): points for name, points in self.chosen.items()}
        self.office.set_homework(tasks, self.title.value.strip(), self.due.value.strip())
        self.chosen, self.title.value, self.due.value = {}, "", ""
        self.prepare()
        self.hand_over()

    def hand_over(self) -> None:
        path = handout_in(self.office.out)
        self.download(path.name, path.read_bytes())
        self.made = [verdict(True, f"Sent {path.name} to your downloads. "), Node("p", HANDING_OUT)]

    def describe(self) -> Child:
        folder = self.office.folder
        points = folder and assigned_in(read_notebook(handout_in(folder)))
        reveal(self.again, points)
        is_set = Node("p", f"{folder.name} is set, {listed(points)}") if folder and points else None
        if not self.chosen:
            return [
                note("Tick the questions for a new homework, from any lessons."),
                is_set,
                self.made,
            ]
        return [note(Node("b", "Chosen, "), listed(self.chosen)), self.made]


def listed(points: dict[str, float]) -> str:
    each = ", ".join(f"{name} ({worth:g})" for name, worth in points.items())
    return f"for {in_points(sum(points.values()))}: {each}."
