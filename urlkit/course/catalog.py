"""Find the built-in exercises."""

from difflib import get_close_matches
from functools import cache
from importlib import import_module

from urlkit.course.exercise import Exercise
from urlkit.course.lessons import LESSONS, Lesson
from urlkit.errors import CourseError


def defined_in(namespace: dict[str, object]) -> list[Exercise]:
    """The exercises that a file assigns to names, in order."""
    return list(dict.fromkeys(v for v in namespace.values() if isinstance(v, Exercise)))


def exercises_of(lesson: Lesson) -> list[Exercise]:
    return defined_in(vars(import_module(f"urlkit.course.lessons.{lesson.topic}.exercises")))


@cache
def built_in() -> dict[str, Exercise]:
    return {exercise.name: exercise for lesson in LESSONS for exercise in exercises_of(lesson)}


def find_exercise(name: str, exercises: dict[str, Exercise] | None = None) -> Exercise:
    exercises = exercises or built_in()
    if name not in exercises:
        guesses = "".join(f" Did you mean `{n}`?" for n in get_close_matches(name, exercises, 1))
        raise CourseError(f"No exercise is called `{name}`.{guesses}")
    return exercises[name]
