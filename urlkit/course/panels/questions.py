"""A lesson's questions, each explained the moment that a choice is made."""

import ipywidgets as w

from urlkit.course.lessons import find_lesson
from urlkit.course.question import Question, questions_of
from urlkit.course.work import store
from urlkit.views.blocks import note, prose, verdict
from urlkit.views.markup import Child, Node
from urlkit.widgets.panel import Panel


class Quiz(Panel):
    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions
        self.replies = {question.id: w.HTML() for question in questions}
        progress = store.load()
        self.radios = [self.radio(each, chosen_before(each, progress)) for each in questions]
        parts = []
        for number, (question, radio) in enumerate(zip(questions, self.radios, strict=True), 1):
            heading = Node("div", asked(number, question), cls="uk")
            parts += [w.HTML(heading.html()), radio, self.replies[question.id]]
        super().__init__(*parts)

    def radio(self, question: Question, chosen: int | None) -> w.RadioButtons:
        labels = [choice.text.replace("`", "") for choice in question.choices]
        radio = w.RadioButtons(options=labels, value=None, layout={"width": "auto"})
        if chosen is not None:
            radio.index = chosen
            self.reply(question, chosen)
        radio.observe(lambda change: self.answer(question, change["new"]), "index")
        return radio.add_class("uk-literals") if question.code else radio

    def answer(self, question: Question, index: int) -> None:
        choice = question.choices[index]
        self.reply(question, index, store.add("question", question.id, choice.right, choice.text))
        self.redraw()

    def reply(self, question: Question, index: int, trouble: str | None = None) -> None:
        choice = question.choices[index]
        reply = verdict(choice.right, "Right. " if choice.right else "No. ", prose(choice.why))
        shown = Node("div", reply, trouble and note(trouble), cls="uk", role="status")
        self.replies[question.id].value = shown.html()

    def draw(self) -> Node:
        solved = store.load().solved
        right = sum(("question", question.id) in solved for question in self.questions)
        return Node("p", Node("b", f"Right answers found: {right} of {len(self.questions)}."))

    def still(self) -> Node:
        return Node(
            "div",
            [
                [
                    asked(number, question),
                    Node(
                        "ul",
                        (
                            Node("li", prose(f"`{c.text}`" if question.code else c.text))
                            for c in question.choices
                        ),
                    ),
                ]
                for number, question in enumerate(self.questions, 1)
            ],
        )


def chosen_before(question: Question, progress: store.Progress) -> int | None:
    """The right choice once it has been found, and until then the last one tried."""
    if ("question", question.id) not in progress.latest:
        return None
    record = progress.best(question.id, "question")
    matches = [c.right if record.solved else c.text == record.text for c in question.choices]
    return matches.index(True) if any(matches) else None


def asked(number: int, question: Question) -> Child:
    return [
        Node("p", Node("b", f"{number}. "), prose(question.ask)),
        question.code and Node("pre", question.code),
    ]


def quiz(lesson: int | str) -> Quiz:
    """The questions of a lesson, given by its number or its notebook's name."""
    return Quiz(questions_of(find_lesson(lesson)))
