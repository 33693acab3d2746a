"""Multiple-choice questions, read from questions.toml. docs/authoring.md has the format."""

import tomllib
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

from urlkit.course.lessons import Lesson


class Choice(NamedTuple):
    text: str
    why: str
    right: bool = False
    test: str | None = None  # an expression that is true if and only if the choice is


class Question(NamedTuple):
    id: str
    ask: str
    choices: list[Choice]
    code: str | None = None  # with this, each choice is a literal or the name of an exception
    facts: tuple[str, ...] = ()  # expressions that back what the explanations claim


@cache
def questions_of(lesson: Lesson) -> list[Question]:
    text = (
        files(f"urlkit.course.lessons.{lesson.topic}").joinpath("questions.toml").read_text("utf-8")
    )
    questions = []
    for name, data in tomllib.loads(text).items():
        choices = [Choice(**choice) for choice in data.pop("choices")]
        Random(name).shuffle(choices)  # so authors can write the right one first
        questions.append(Question(f"{lesson.topic}/{name}", choices=choices, **data))
    return questions
