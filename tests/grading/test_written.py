"""Written questions, from the homework to the feedback."""

import json
import zipfile
from pathlib import Path

import nbformat
import pytest

from tests.grading.samples import FIRST, WRONG, homework, totals, written
from urlkit.cli import main
from urlkit.course import Written
from urlkit.course.catalog import written_questions
from urlkit.course.folder.written_cells import BLANK, answer_cell, written_answers
from urlkit.course.homework import assigned_in, has_changed
from urlkit.errors import CourseError

SET = "why_unsafe=3,without_fragment=1"
WORDS = "The host can <b>go on</b>.\n\nParse it."


def cell(source, kind="markdown", **metadata):
    return {"cell_type": kind, "metadata": metadata, "source": source}


def marking(*lines):
    Path("marks/adjustments.csv").write_text("\n".join(["student,exercise,mark,comment", *lines]))


def as_code(cells):
    cells[3] = answer_cell("why_unsafe", WORDS) | {"cell_type": "code", "metadata": {}}


def moved(cells):
    cells.append(cells.pop(3) | {"source": WORDS})


def moved_and_retyped(cells):
    cells.insert(0, cell(f"My answer to why_unsafe: {WORDS}", "raw"))


def after_the_prompt(cells):
    cells[3]["source"] += f" {WORDS}"


@pytest.mark.parametrize(
    "edit",
    [
        as_code,
        moved,
        moved_and_retyped,
        after_the_prompt,
    ],
)
def test_the_answers_cell_may_be_moved_or_changed_in_type(edit):
    notebook = json.loads(homework(SET))
    assert (written_answers(notebook["cells"]), has_changed(notebook)) == (
        {"why_unsafe": ""},
        False,
    )
    edit(notebook["cells"])
    assert written_answers(notebook["cells"]) == {"why_unsafe": WORDS}
    assert has_changed(notebook)


def test_the_total_is_blank_until_the_teacher_has_marked_it(grade):
    rows = grade({"ana.ipynb": written(SET, WORDS, FIRST), "bo.ipynb": homework(SET, FIRST)})
    for row in rows.values():
        assert (row["why_unsafe"], row["without_fragment"]) == ("", "1")
        assert (row["total"], row["status"]) == ("", "to mark: why_unsafe")
    assert zipfile.ZipFile("marks/return.zip").namelist() == []
    marking("ana,why_unsafe,2.5,Give a URL.")
    assert totals(grade({})) == {"ana": "3.5", "bo": ""}
    page = Path("marks/feedback/ana.html").read_text("utf-8")
    for part in "why_unsafe: 2.5 of 3", "&lt;b&gt;go on", "Give a URL.", "Why is this check unsafe":
        assert part in page
    assert "evil.example" not in page  # which is in the guide
    assert zipfile.ZipFile("marks/return.zip").namelist() == ["ana.html"]


def test_a_mark_is_held_when_other_words_arrive(grade):
    grade({"ana.ipynb": written(SET, "No idea.")})
    marking("ana,why_unsafe,0,")
    assert grade({"ana.ipynb": written(SET, WORDS)})["ana"]["status"].startswith("held")


@pytest.mark.parametrize(("is_late", "total"), [(True, "2"), (False, "4")])
def test_words_that_came_late_are_late_work(grade, is_late, total):
    first = written(SET, BLANK if is_late else WORDS, FIRST)
    files = {"ana_1_5_hw.ipynb": first, "ana_LATE_1_6_hw.ipynb": written(SET, WORDS, FIRST)}
    grade(files, "--layout=canvas", "--late-penalty=50")
    marking("1,why_unsafe,3,")
    assert totals(grade({})) == {"ana (1)": total}


def test_a_homework_may_be_all_words_and_the_same_words_are_pointed_out(grade):
    files = {f"{name}.ipynb": written("why_unsafe", WORDS, f"# {name}") for name in ("ana", "bo")}
    assert totals(grade(files)) == {"ana": "", "bo": ""}
    assert "The same words" in Path("marks/class.html").read_text("utf-8")
    marking("ana,why_unsafe,1,", "bo,total,EX,")
    assert [row["status"] for row in grade({}).values()] == ["graded", "excused"]


def test_a_teachers_own_question_is_set_without_its_guide(grade):
    code = 'from urlkit.course import Written\nWHY = Written("why_tea", "Why?", "The secret.")'
    Path("own.py").write_text(code)
    main(["assign", "hw.ipynb", "--custom=own.py", "--title=Tea *for* $2", "--due=Friday"])
    text = Path("hw.ipynb").read_text("utf-8")
    nbformat.validate(nbformat.reads(text, 4))
    assert "secret" not in text
    assert "# Tea &#42;for&#42; <span>&#36;</span>2" in text
    assert "due **Friday**" in text
    row = grade({"ana.ipynb": text.replace(BLANK, "Because.")}, "--custom=own.py")["ana"]
    assert row["status"] == "to mark: why_tea"


@pytest.mark.parametrize("fields", [("why tea", "a", "b"), ("Total", "a", "b"), ("why", "a", " ")])
def test_a_question_that_could_not_be_marked_is_refused(fields):
    with pytest.raises(CourseError):
        Written(*fields)


@pytest.mark.parametrize("options", [[], ["--lessons=9"]])
def test_a_written_question_is_set_only_by_name(tmp_path, options):
    main(["assign", str(tmp_path / "hw.ipynb"), *options])
    names = assigned_in(json.loads((tmp_path / "hw.ipynb").read_bytes()))
    assert not names.keys() & {each.name for each in written_questions().values()}


@pytest.mark.parametrize("name", ["why_unsafe", "without_fragment"])
def test_late_work_never_lowers_a_mark_that_the_teacher_gave_on_time(grade, name):
    first = written(SET, WORDS, WRONG)
    grade({"ana_1_5_hw.ipynb": first}, "--layout=canvas", "--late-penalty=50")
    assert "Parse it." in Path("marks/feedback/ana-1.html").read_text("utf-8")
    marking("1,why_unsafe,3,", "1,without_fragment,1,")
    later = (
        written(SET, "Other words", WRONG) if name == "why_unsafe" else written(SET, WORDS, FIRST)
    )
    assert totals(grade({"ana_LATE_1_6_hw.ipynb": later})) == {"ana (1)": ""}
    assert totals(grade({}, "--confirm=all")) == {"ana (1)": "4"}
