"""Choose exercises, write them as a homework notebook, and read the choice back."""

import ast
import builtins
import json
import runpy
from pathlib import Path

from urlkit.course.catalog import built_in, defined_in, exercises_of, find_exercise
from urlkit.course.cells import starter_cell, task_cell
from urlkit.course.exercise import Exercise
from urlkit.course.judging import AnswerKey
from urlkit.course.lessons import find_lesson
from urlkit.errors import CourseError

FORMAT = 1
INTRODUCTION = """\
# Homework: URLs

Run the first cell, then complete each function and run its cell to check it. Keep the functions' \
names. You may add cells, helpers and imports from the standard library and `urlkit`. If you \
define a function twice, the lower one counts. The marking also tries cases that `check` does not.

To hand in, save this notebook and upload it, or use **Save my work** at the end."""


def own_exercises(path: Path | None) -> dict[str, Exercise]:
    """The exercises in a teacher's Python file."""
    if path is None:
        return {}
    try:
        found = defined_in(runpy.run_path(str(path)))
        for exercise in found:
            check_definition(exercise)
    except Exception as error:
        kind = "" if isinstance(error, CourseError) else f"{type(error).__name__}: "
        raise CourseError(f"{path} cannot be used. {kind}{error}") from error
    if not found:
        raise CourseError(f"{path} has no exercises. Assign each one: NAME = Exercise(...).")
    if len({exercise.name for exercise in found}) < len(found):
        raise CourseError(f"Two exercises in {path} have one name. Rename a solution.")
    return {exercise.name: exercise for exercise in found}


def check_definition(exercise: Exercise) -> None:
    name, key = exercise.name, AnswerKey.of(exercise, 1)
    if name in built_in() or not name.isidentifier():
        raise CourseError(f"Write the solution {name} with def, under a name that is not built in.")
    if exercise.all_cases(1) != key.cases:
        raise CourseError(f"The cases of {name} vary. In generate, use only its random argument.")
    shown = starter_cell(exercise)
    for case, outcome in zip(key.cases, key.expected, strict=True):
        try:
            ast.literal_eval(repr(case))
        except (ValueError, SyntaxError):
            raise CourseError(f"The arguments {case!r} of {name} are not plain literals.") from None
        # An exception is an answer only if the examples show it. Otherwise it is a slip.
        error = outcome.error_name
        is_shown = outcome.kind == "raised" and hasattr(builtins, error) and f", {error})," in shown
        if outcome.kind != "returned" and not is_shown:
            raise CourseError(
                f"{name} gives no plain value for {case!r}: {outcome.detail or outcome.text}"
            )
    if len({outcome.text for outcome in key.expected}) < 2:
        raise CourseError(f"Every case of {name} has the same answer. Add some that differ.")


def choose(lessons: list[str], names: list[str], own: dict[str, Exercise]) -> list[Exercise]:
    chosen = [exercise for lesson in lessons for exercise in exercises_of(find_lesson(lesson))]
    chosen += [find_exercise(name, built_in() | own) for name in names or own]
    return list(dict.fromkeys(chosen or built_in().values()))


def write_homework(path: Path, exercises: list[Exercise]) -> None:
    if path.suffix != ".ipynb":
        raise CourseError(f"The homework is a notebook, so name it {path.stem}.ipynb.")
    if path.exists():
        raise CourseError(f"{path} already exists. Choose another name, or delete it first.")
    sources = [
        ("markdown", INTRODUCTION),
        ("code", "from urlkit.course import check, hint, my_work"),
    ]
    for exercise in exercises:
        sources += [("markdown", task_cell(exercise)), ("code", starter_cell(exercise))]
    cells: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": source}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for number, (kind, source) in enumerate([*sources, ("code", "my_work()")])
    ]
    metadata = {
        "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
        "urlkit": {"format": FORMAT, "exercises": [exercise.name for exercise in exercises]},
    }
    path.parent.mkdir(parents=True, exist_ok=True)
    # Plain JSON, because importing nbformat would add over a second to every command.
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    path.write_text(json.dumps(notebook, indent=1, ensure_ascii=False), "utf-8")


def assigned_in(notebook: object) -> list[str]:
    """The exercises that a homework notebook lists. Any other notebook lists none."""
    match notebook:
        case {"metadata": {"urlkit": {"exercises": list(names)}}}:
            return [name for name in names if isinstance(name, str)]
    return []
