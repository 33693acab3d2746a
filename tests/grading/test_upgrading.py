"""Marks folders of version 4 open whole. The samples in stored/ are that release's own output."""

import csv
import shutil
from pathlib import Path

import pytest

from tests.grading.samples import FIRST, totals, written

STORED = Path(__file__).parent / "stored"


def opened(name):
    shutil.copytree(STORED / name, "marks")
    lines = Path("marks/grades.csv").read_text("utf-8-sig").splitlines()
    return {row["student"]: row for row in csv.DictReader(lines)}


def statuses(rows):
    return {student: row["status"].partition(":")[0] for student, row in rows.items()}


@pytest.mark.parametrize("options", [[], ["--gradebook=marks/book.csv"]])
def test_every_total_is_kept_unless_a_fault_may_have_made_it(grade, capsys, options):
    before = opened("marks-4-canvas")
    sheets = {name: Path("marks", name).read_bytes() for name in ("adjustments.csv", "owners.csv")}
    # Cy was marked after a late copy came, Di's late answer was marked by hand and cost nothing,
    # and Ivy had a mark typed on time by mistake, and cleared.
    doubtful = ["cy (3)", "di (4)", "ivy (9)"]
    rows = grade({}, *options, source=None)
    assert totals(rows) == totals(before) | dict.fromkeys(doubtful, "")
    assert statuses(rows) == statuses(before) | dict.fromkeys(doubtful, "held")
    said = capsys.readouterr().out
    assert all(f"Not marked: {each}: held" in said for each in [*doubtful, "ed (5)"])
    assert "Waiting for an owner: 1 file: homework.ipynb" in said
    assert "Parse it." in Path("marks/feedback/ana-1.html").read_text("utf-8")
    assert {name: Path("marks", name).read_bytes() for name in sheets} == sheets
    assert grade({}, source=None) == rows
    kept = totals(grade({}, "--confirm=all", source=None))
    assert [kept[each] for each in [*doubtful, "ed (5)"]] == ["4", "3", "2", "2"]


def test_the_same_download_again_holds_no_mark(grade):
    opened("marks-4-canvas")
    again = {"ana_1_9001_hw.ipynb": written("why_unsafe=3,without_fragment=1", "Parse it.", FIRST)}
    assert totals(grade(again))["ana (1)"] == "3"


@pytest.mark.parametrize("has_gradebook", [True, False])
def test_moodles_lateness_our_exported_marks_and_a_student_who_left_are_kept(grade, has_gradebook):
    before = opened("marks-4-moodle")
    if not has_gradebook:
        Path("marks/book.csv").unlink()
    assert grade({}, source=None) == before
    assert grade({}, f"--gradebook={STORED / 'marks-4-moodle/book.csv'}", source=None) == before
    assert "Participant 1,8" in Path("marks/gradebook.csv").read_text("utf-8")
