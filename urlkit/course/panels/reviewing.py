"""The placement test, and the review of finished lessons."""

from collections import deque
from random import Random

import ipywidgets as w

from urlkit.course import recall
from urlkit.course.generated import GENERATORS, Generated
from urlkit.course.lessons import LESSONS, Lesson, find_lesson
from urlkit.course.panels.asking import Asking, Recorder
from urlkit.course.question import Choice, find_question, questions_of
from urlkit.course.work import store
from urlkit.views.blocks import literal, note, prose, verdict
from urlkit.views.markup import Child, Node
from urlkit.widgets.enter_key import on_enter
from urlkit.widgets.panel import Panel, button, line

REST = 3  # turns before a miss comes back
NOTHING_YET = "There is nothing to review yet. Answer a lesson's questions, and then press Next."


def link(lesson: Lesson) -> Node:
    return Node("a", f"{lesson.number}. {lesson.title}", href=lesson.notebook, data_uk_cell="top")


class Placement(Panel):
    """One question for each lesson that has one marked. Only the first choice counts."""

    def __init__(self) -> None:
        self.questions = {
            lesson: question
            for lesson in LESSONS
            for question in questions_of(lesson)
            if question.placement
        }
        self.results: dict[Lesson, bool] = {}
        self.parts = [
            Asking(question, f"{number}.", self.recorder(lesson))
            for number, (lesson, question) in enumerate(self.questions.items(), 1)
        ]
        progress = store.load()
        for lesson, part in zip(self.questions, self.parts, strict=True):
            if record := progress.latest.get(("placement", part.question.id)):
                self.results[lesson] = record.solved
                part.show_earlier(record.solved, record.text)
        super().__init__(*self.parts)

    def recorder(self, lesson: Lesson) -> Recorder:
        def record(choice: Choice) -> str | None:
            if lesson in self.results:
                return None
            self.results[lesson] = choice.right
            self.redraw()
            return store.add("placement", self.questions[lesson].id, choice.right, choice.text)

        return record

    def draw(self) -> Node:
        known = [lesson for lesson in self.questions if self.results.get(lesson)]
        groups = {
            "You can skip these, or read just their key points": known,
            "Take these": [lesson for lesson in LESSONS if lesson not in known],
        }
        return Node(
            "div",
            Node("p", f"Answered: {len(self.results)} of {len(self.questions)}."),
            (
                note(Node("b", f"{advice}:"), (Node("div", link(each)) for each in lessons))
                for advice, lessons in groups.items()
                if lessons and self.results
            ),
        )

    def still(self) -> Node:
        return Node("div", (part.still() for part in self.parts))


class Review(Panel):
    def __init__(self) -> None:
        self.random = Random()
        self.resting: deque[str] = deque(maxlen=REST)
        self.right = self.tried = 0
        self.stage, self.typed = w.VBox(), line("Your prediction", "")
        on_enter(self.typed, self.submit)
        self.check, self.next = button("Check", self.submit), button("Next →", self.advance)
        self.pose()
        super().__init__(self.stage, below=[w.HBox([self.next])])

    def pose(self) -> None:
        self.id = next(iter(recall.due(store.load(), self.resting)), "")
        self.resting.append(self.id)
        self.reply: Child = None
        self.part: Asking | None = None
        self.generated: Generated | None = None
        self.is_scored = False
        topic, _, key = self.id.partition("/")
        if key == recall.GENERATED:
            self.generated, self.typed.value = GENERATORS[topic](self.random), ""
            ask = Node("p", "What does this give? Type it, with or without quotation marks.")
            shown = w.HTML(Node("div", ask, Node("pre", self.generated.code), cls="uk").html())
            self.stage.children = [shown, self.typed, w.HBox([self.check])]
        elif self.id:
            question = find_question(self.id)  # reshuffled, so that a place is not remembered
            choices = self.random.sample(question.choices, len(question.choices))
            self.part = Asking(question._replace(choices=choices), "", self.record)
            self.stage.children = [self.part]
        else:
            self.stage.children = []

    def advance(self) -> None:
        self.pose()
        (self.typed if self.generated else self.next).focus()
        self.redraw()

    def record(self, choice: Choice) -> str | None:
        trouble = None
        if not self.is_scored:
            self.is_scored, self.tried, self.right = True, self.tried + 1, self.right + choice.right
            trouble = recall.note_try(self.id, choice.right, choice.text)
        self.redraw()
        return trouble

    def submit(self) -> None:
        if self.generated and (typed := self.typed.value.strip().strip("'\"")):
            result, why = self.generated.result, self.generated.why
            is_right = typed == result
            said: Child = "Right. " if is_right else ["It is ", literal(result), ". "]
            self.reply = verdict(is_right, said, prose(why))
            self.record(Choice(typed[:200], why, is_right))

    def draw(self) -> Node:
        if not self.id:
            return Node("p", NOTHING_YET)
        if not self.is_scored:
            return Node("div")
        lesson = link(find_lesson(self.id.partition("/")[0]))
        score = Node("p", f"{self.right} right of {self.tried}. This one is from lesson ", lesson)
        return Node("div", self.part.answer() if self.part else self.reply, score)

    def still(self) -> Node:
        return Node("p", "Run this cell to review what you have learnt.")


def placement() -> Placement:
    """A short test that says which lessons you can skip."""
    return Placement()


def review() -> Review:
    """Questions from the lessons that you have finished, with your misses first."""
    return Review()
