"""Choose exercises, write them as a homework notebook, and read the choice back."""

import json
from pathlib import Path

from urlkit.course.catalog import built_in, exercises_of, find_exercise
from urlkit.course.cells import starter_cell, task_cell
from urlkit.course.exercise import Exercise
from urlkit.course.lessons import find_lesson
from urlkit.errors import CourseError

FORMAT = 1
INTRODUCTION = """\
# Homework: URLs

Run the first cell, then complete each function and run its cell to check it. Keep the functions' \
names. You may add cells, helpers and imports from the standard library and `urlkit`. Of \
all your answers to an exercise, the best counts, so experiments cost nothing.

To hand in, save this notebook with its outputs and upload it, or use **Save my work** below."""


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
