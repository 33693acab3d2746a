"""urlkit grade beside nbgrader, with the same answers and the same cases."""

import csv
import json
import os
import subprocess
import sys
import tempfile
import zipfile
from argparse import Namespace
from contextlib import chdir
from itertools import count
from pathlib import Path
from random import Random

import nbformat
from nbformat.v4 import new_code_cell, new_notebook

from benchmarks.timing import command, seconds
from urlkit.course.catalog import built_in, built_in_tasks
from urlkit.course.folder.written_cells import BLANK
from urlkit.course.homework import write_homework
from urlkit.desk.frame import Desk
from urlkit.grading.sandbox.host import Sandbox

NAMES = "file_extension host_and_port remove_dot_segments query_values unique_absolute".split()
EXERCISES = [built_in()[name] for name in NAMES]
KERNEL = {"kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}}
# Not getrusage, whose peak a child inherits from its parent.
PEAK = "from urlkit.cli import main; main(); print(open('/proc/self/status').read().split('VmHWM:')[1].split()[0])"


def answers(student: int, looping_share: float) -> list[str]:
    """Four in five are right, and no two students' functions are the same text."""
    random, found = Random(student), []
    for exercise in EXERCISES:
        body = "return None" if random.random() < 0.2 else None
        if exercise is EXERCISES[2] and random.random() < looping_share:
            body = "while True: pass"
        code = f"def {exercise.name}(*arguments):\n    {body}" if body else exercise.worked_answer
        # Inside the function, or the grader would see one answer and run it once for everybody.
        found.append(f"{code}\n    'student {student}'")
    return found


def with_urlkit(students: int, looping_share: float = 0) -> tuple[float, list[int]]:
    homework = nbformat.read("homework.ipynb", 4)
    name = f"class-{students}-{looping_share}"
    with zipfile.ZipFile(f"{name}.zip", "w") as archive:
        for student in range(students):
            for cell, code in zip(
                homework.cells[3:-2:2], answers(student, looping_share), strict=True
            ):
                cell.source = code
            archive.writestr(
                f"s{student:04}_{1000 + student}_{9000 + student}_hw.ipynb",
                nbformat.v4.writes(homework),
            )
    peak = []
    arguments = [
        sys.executable,
        "-c",
        PEAK,
        "grade",
        f"{name}.zip",
        "--out",
        name,
        "--layout=canvas",
    ]
    took = seconds(lambda: peak.append(subprocess.check_output(arguments).split()[-1]))
    print(
        f"urlkit, {students:,} students, {looping_share:.0%} with an endless loop: {took:.1f} s, {int(peak[0]) // 1024} MiB",
        flush=True,
    )
    rows = csv.DictReader(Path(name, "grades.csv").read_text("utf-8-sig").splitlines())
    return took, [[row[name] for name in NAMES].count("1") for row in rows]


def with_nbgrader(students: int) -> tuple[float, list[int]]:
    def cell(source: str, name: str, **role: object) -> object:
        metadata = {
            "grade": False,
            "solution": False,
            "locked": False,
            "grade_id": name,
            "schema_version": 3,
        }
        return new_code_cell(source, metadata={"nbgrader": metadata | role})

    cells = []
    for exercise in EXERCISES:
        tests = (
            f"assert {exercise.name}(*{c!r}) == {exercise.solution(*c)!r}"
            for c in exercise.plan.cases
        )
        cells.append(cell(exercise.worked_answer, exercise.name, solution=True))
        cells.append(cell("\n".join(tests), f"test_{exercise.name}", grade=True, points=1))
    Path("source/hw").mkdir(parents=True)
    nbformat.write(new_notebook(cells=cells, metadata=KERNEL), "source/hw/hw.ipynb")
    nbgrader = [sys.executable, "-m", "nbgrader"]
    command(*nbgrader, "generate_assignment", "hw", rounds=1)
    released = nbformat.read("release/hw/hw.ipynb", 4)
    for student in range(students):
        for answer, code in zip(released.cells[::2], answers(student, 0), strict=True):
            answer.source = code
        Path(f"submitted/s{student:04}/hw").mkdir(parents=True)
        nbformat.write(released, f"submitted/s{student:04}/hw/hw.ipynb")
    took = command(*nbgrader, "autograde", "hw", rounds=1)
    command(*nbgrader, "export", rounds=1)
    rows = sorted(
        csv.DictReader(Path("grades.csv").read_text().splitlines()),
        key=lambda row: row["student_id"],
    )
    print(f"nbgrader, {students} students: {took:.1f} s")
    return took, [int(float(row["score"])) for row in rows]


def at_the_desk(students: int, rounds: int = 30) -> None:
    """From a written answer's mark arriving in the kernel until the next answer is drawn.

    The class has a gradebook, and all but the last answers have been marked already.
    """
    tasks = {EXERCISES[0]: 1.0, built_in_tasks()["why_unsafe"]: 3.0}
    write_homework(path := Path(f"desk-{students}/desk-{students}.ipynb"), tasks)
    blank, numbers = path.read_text("utf-8"), range(1, students + 1)
    with zipfile.ZipFile("words.zip", "w") as archive:
        for n in numbers:
            archive.writestr(f"s{n:04}_{n}_{n}_hw.ipynb", blank.replace(BLANK, f"Answer {n}."))
    rows = ["Student,ID,Section,URLs (7)", *(f"s{n:04},{n},A," for n in numbers)]
    Path("book.csv").write_text("\n".join(rows))
    marks = [f"{n},why_unsafe,{n % 4},Comment {n % 8}." for n in numbers[:-rounds]]
    path.with_name("adjustments.csv").write_text(
        "\n".join(["student,exercise,mark,comment", *marks])
    )
    command(
        sys.executable,
        "-m",
        "urlkit",
        "grade",
        "words.zip",
        f"--out={path.parent}",
        "--gradebook=book.csv",
        rounds=1,
    )
    desk, sent = Desk(path.parent.resolve()), count(1)

    def enter() -> None:
        message = {"number": next(sent), "do": "enter", "form": desk.marking.form.number}
        desk.wire.value = json.dumps([message | {"cells": {"mark": "0.5"}}])

    times = sorted(seconds(enter) for _ in range(rounds))
    assert path.with_name("adjustments.csv").read_text("utf-8").count(",0.5,") == rounds
    print(
        f"A mark at the desk, {students:,} students: median {times[rounds // 2]:.2f} s, slowest {times[-1]:.2f} s"
    )


def main(_: Namespace) -> None:
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"
    os.environ["PATH"] += f":{Path(sys.executable).parent}"  # nbgrader runs alembic by name
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        write_homework(Path("homework.ipynb"), dict.fromkeys(EXERCISES, 1.0))
        Sandbox()  # fills the cache
        (ours, our_marks), (theirs, their_marks) = with_urlkit(40), with_nbgrader(40)
        assert our_marks == their_marks, "the two disagree on who passed"
        print(
            f"{theirs / ours:.1f}× nbgrader, and both pass the same number of exercises for each student"
        )
        with_urlkit(300)
        at_the_desk(300)
        at_the_desk(3000)
        with_urlkit(300, looping_share=0.1)
        with_urlkit(3000)
