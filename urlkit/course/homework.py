"""The homework notebook: write one, and read back what it sets."""

import json
from hashlib import sha256
from pathlib import Path
from typing import TypeGuard

from urlkit.course.cells import HOMEWORK_IMPORTS, MY_WORK, in_points, starter_cell, task_cell
from urlkit.course.exercise import Exercise
from urlkit.course.files import write_whole
from urlkit.course.folder.notebook import as_bytes
from urlkit.errors import CourseError

FORMAT = 2
MAX_POINTS = 1000
# The site's kernel has another name. Without language_info, it asks which kernel to use.
KERNEL = {
    "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"},
    "language_info": {"name": "python"},
}
INTRODUCTION = """\
# Homework: URLs

This homework is worth {total}. The last section says how to hand it in.

Run the first cell, then complete each function and run its cell to check it. Keep the functions' \
names. You may add cells, helpers and imports from the standard library and `urlkit`. Of \
all your answers to an exercise, the best counts, so experiments cost nothing."""
HANDING_IN = """\
## Handing in

Choose **File ▸ Save Notebook**, and leave the outputs in place: they hold your checked answers. \
Then get the notebook's file, and upload it where your teacher asks for it.

- **In JupyterLab on your own computer**, the file is in your course folder, which is \
`urlkit-course` unless you chose another.
- **On Binder**, choose **File ▸ Download**. Do so before any pause too, because Binder erases \
everything after about 10 idle minutes.
- **On the course's website**, choose **File ▸ Download**. Until you do, your work is only in this \
browser, and your teacher cannot see it.

You may instead run the cell below, press **Save my work**, and upload the file that it downloads. \
That file has only the answers that you have checked."""


def write_homework(path: Path, exercises: dict[Exercise, float]) -> None:
    """Write a notebook that sets these exercises, each for its points."""
    if path.suffix != ".ipynb":
        raise CourseError(f"The homework is a notebook, so name it {path.stem}.ipynb.")
    if path.exists():
        raise CourseError(f"{path} already exists. Choose another name, or delete it first.")
    sources = [
        ("markdown", INTRODUCTION.format(total=in_points(sum(exercises.values())))),
        ("code", HOMEWORK_IMPORTS),
    ]
    for exercise, points in exercises.items():
        sources += [("markdown", task_cell(exercise, points)), ("code", starter_cell(exercise))]
    sources += [("markdown", HANDING_IN), ("code", MY_WORK)]
    cells: list[dict[str, object]] = [
        {"cell_type": kind, "id": f"cell-{number}", "metadata": {}, "source": source}
        | ({"execution_count": None, "outputs": []} if kind == "code" else {})
        for number, (kind, source) in enumerate(sources)
    ]
    declared = {
        "format": FORMAT,
        # The order is kept in a list, because Jupyter sorts an object's keys when it saves.
        "exercises": [exercise.name for exercise in exercises],
        "points": {exercise.name: points for exercise, points in exercises.items()},
        "code_digest": digest([source for kind, source in sources if kind == "code"]),
    }
    metadata = {**KERNEL, "urlkit": declared}
    notebook = {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
    write_whole(path, as_bytes(notebook))


def assigned_in(notebook: object) -> dict[str, float]:
    """The points of each exercise that a homework sets, in order. Any other notebook sets none."""
    listed, version = declared_in(notebook, "exercises"), declared_in(notebook, "format")
    if isinstance(version, int) and version > FORMAT:
        raise CourseError("a newer urlkit wrote this homework, so upgrade urlkit to use it")
    names = [name for name in listed if isinstance(name, str)] if isinstance(listed, list) else []
    if version != FORMAT:  # version 1 has no points
        return dict.fromkeys(names, 1.0)
    stored, points = declared_in(notebook, "points"), {}
    for name in names:
        if not (isinstance(stored, dict) and is_points(value := stored.get(name))):
            raise CourseError(f"the points for {name} in this homework's metadata are damaged")
        points[name] = float(value)
    return points


def has_changed(notebook: object, code_cells: list[str]) -> bool:
    """Whether a homework's code is not what `write_homework` wrote. Version 1 cannot tell."""
    return declared_in(notebook, "code_digest") not in (None, digest(code_cells))


def declared_in(notebook: object, key: str) -> object:
    match notebook:
        case {"metadata": {"urlkit": dict(declared)}}:
            return declared.get(key)
    return None


def is_points(value: object) -> TypeGuard[float]:
    return isinstance(value, int | float) and 0 <= value <= MAX_POINTS


def digest(code_cells: list[str]) -> str:
    """White space does not count, since running the last cell adds an empty one."""
    return sha256(json.dumps(" ".join(code_cells).split()).encode()).hexdigest()
