"""What is solved in each lesson, and where to go next."""

import ipywidgets as w

from urlkit.course.catalog import exercises_of
from urlkit.course.lessons import LESSONS
from urlkit.course.panels.save_and_restore import MyWork
from urlkit.course.question import questions_of
from urlkit.course.work import store
from urlkit.views.blocks import note, table, verdict
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import Panel, button


class Overview(Panel):
    def __init__(self) -> None:
        self.refresh, self.work = button("Refresh", self.redraw), MyWork(self.redraw)
        super().__init__(below=[w.HBox([self.refresh]), self.work])

    def draw(self) -> Node:
        progress = store.load()
        rows: list[list[Child]] = []
        to_do: list[Child] = []
        for lesson in LESSONS:
            exercises = [("exercise", exercise.name) for exercise in exercises_of(lesson)]
            questions = [("question", question.id) for question in questions_of(lesson)]
            left = [key for key in exercises + questions if key not in progress.solved]
            if left:
                what = left[0][1] if left[0][0] == "exercise" else "the questions"
                to_do.append(
                    [
                        Node("b", "Next: "),
                        "open ",
                        Node("code", lesson.notebook),
                        f" and do {what}.",
                    ]
                )
            scores: list[Child] = [
                [Node("span", f"{sum(k not in left for k in keys)} of ", live=True), str(len(keys))]
                for keys in (exercises, questions)
            ]
            done = Node("b", "" if left else " ✓", live=True)
            rows.append([[f"{lesson.number}. {lesson.title}", done], *scores])
        advice = note(to_do[0]) if to_do else verdict(True, "You have finished the course.")
        return Node(
            "div",
            Node("div", advice, progress.trouble and note(progress.trouble), live=True),
            table(["Lesson", "Exercises", "Questions"], rows),
        )


def progress() -> Overview:
    """Show what you have solved so far."""
    return Overview()
