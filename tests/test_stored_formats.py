"""What the second release wrote opens whole. The files in stored/ are its own output."""

import csv
import json
import shutil
from pathlib import Path

import pytest

from tests.grading.samples import notebook
from urlkit.cli import main
from urlkit.course.folder.notebook import source_of
from urlkit.course.folder.updating import fresh_copy
from urlkit.course.work import store
from urlkit.course.work.carried import carried_by
from urlkit.course.work.saved_file import read_work

COURSE = Path(__file__).parent / "course/stored/copy-2"
GRADING = Path(__file__).parent / "grading/stored"
OWN = ["--custom", str(GRADING / "own_exercises_2.py")]
GRADEBOOK = Path(__file__).parent.parent / "examples/canvas-gradebook.csv"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cells_of(path):
    return json.loads(Path(path).read_bytes())["cells"]


def table(path):
    return list(csv.DictReader(Path(path).read_text("utf-8-sig").splitlines()))


def marks_for(path, *options):
    main(["grade", str(path), "--out", "marks", *options])
    (row,) = table("marks/grades.csv")
    return row


def test_a_lessons_copy_gets_todays_text_and_keeps_answers_notes_and_outputs():
    shutil.copytree(COURSE, "course")
    main(["lab", "course", "--copy-only"])
    before, after = cells_of(COURSE / "01_anatomy.ipynb"), cells_of("course/01_anatomy.ipynb")
    answered = [cell for cell in before if any(carried_by(cell))]
    kept = [cell for cell in after if any(carried_by(cell))]
    assert len(answered) == 2
    assert {source_of(cell): cell["outputs"] for cell in kept} == {
        source_of(cell): cell["outputs"] for cell in answered
    }
    assert "My note: cut at the first #." in map(source_of, after)
    for name in "00_start_here.ipynb", "04_joining.ipynb":
        today = fresh_copy(name)["cells"]
        assert list(map(source_of, cells_of(f"course/{name}"))) == list(map(source_of, today))


def test_progress_and_saved_work_keep_the_name_and_both_answers():
    shutil.copy(COURSE / "progress.jsonl", store.location())
    for work in store.load(), read_work((COURSE / "urlkit-work-Ana.json").read_bytes()):
        assert (work.learner, work.trouble) == ("Ana", None)
        assert [work.best(name).solved for name in ("without_fragment", "query_of")] == [
            True,
            False,
        ]


def test_an_output_of_check_earns_its_mark_though_the_cell_was_edited():
    row = marks_for(GRADING / "handed-in-2.ipynb", *OWN)
    assert [row[name] for name in ("without_fragment", "bucket_of", "total")] == ["2.5", "1", "3.5"]


def test_a_homework_is_handed_out_and_sets_its_points():
    homework = GRADING / "homework-2.ipynb"
    main(["lab", "course", "--copy-only", "--add", str(homework)])
    assert cells_of("course/homework-2.ipynb") == cells_of(homework)
    row = marks_for(COURSE / "urlkit-work-Ana.json", "--assignment", str(homework), *OWN)
    assert (row["total"], row["max"]) == ("2.5", "5.5")


def test_a_marks_folder_keeps_its_class_adjustments_and_lateness():
    shutil.copytree(GRADING / "marks-2", "marks")
    Path("studentsix_LATE_106_1_hw.ipynb").write_text(notebook("def query_values(u, n): pass"))
    main(["grade", "studentsix_LATE_106_1_hw.ipynb", "--out=marks", f"--gradebook={GRADEBOOK}"])
    before = {row["student"][-4:-1]: row for row in table(GRADING / "marks-2/grades.csv")}
    after = {row["student"][-4:-1]: row for row in table("marks/grades.csv")}
    assert after.pop("106")["late"] == "yes"
    # Partial credit follows today's rules, and names the gradebook. All else is as it was.
    for column in "max", "status", "late":
        assert {id: after[id][column] for id in after} == {id: before[id][column] for id in before}
    assert after["102"]["host_and_port"] == "2.5"
    for id in "101", "104":
        assert after[id] | {"student": ""} == before[id] | {"student": ""}
    assert Path("marks/feedback/Student-Two-102.html").exists()


def test_another_learners_folder_is_a_course_of_its_own(monkeypatch):
    monkeypatch.delenv("URLKIT_PROGRESS")
    bos = shutil.copytree(COURSE, Path("course")) / "other-learners/2-Bo"
    main(["lab", str(bos), "--copy-only"])
    assert (store.load(bos).learner, store.load(bos).exercises) == ("Bo", ["without_fragment"])
    assert marks_for(bos / "homework-2.ipynb", *OWN)["without_fragment"] == "2.5"
    assert (bos / "pages/home.html").exists()


def test_a_version_3_marks_folder_keeps_its_marks():
    shutil.copytree(GRADING / "marks-3", "marks")
    main(["grade", "--out=marks", f"--gradebook={GRADEBOOK}"])
    assert table("marks/grades.csv") == table(GRADING / "marks-3/grades.csv")
