"""What is read from a student's files, and whose and which homework it is taken to be."""

import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from nbconvert import PythonExporter
from nbformat.v4 import new_code_cell, new_notebook

from tests.grading.samples import BAD, FIRST, GOOD, SECOND, homework, notebook, totals, zipped
from tests.strategies import glued
from urlkit.course.catalog import built_in
from urlkit.errors import CourseError
from urlkit.grading.files.contents import read_file
from urlkit.views.bundled import PACKAGE

WORK = (Path(__file__).parent.parent / "course/stored/work-1.json").read_text("utf-8")


def saved_as(name):
    return json.dumps(json.loads(WORK.replace("李雷", name)))


def test_ordinary_files_get_their_marks(grade):
    cells = [new_code_cell("!pip install x\ndef ("), new_code_cell(f"%%time\n{FIRST}")]
    files = {
        "renamed.py": GOOD,
        "exported.py": PythonExporter().from_notebook_node(new_notebook(cells=cells))[0],
        "declared.py": f"# coding: gbk\n# 作业\n{FIRST}".encode("gbk"),
        "bom.py": f"\ufeff{FIRST}",
        "zipped.zip": zipped({"QQQQ.ipynb": GOOD}).replace(b"QQQQ", "作业".encode("gbk")),
        "text.txt": "\ufeff" + GOOD,
    }
    assert totals(grade(files)) == {Path(name).stem: "1" for name in files}


def test_each_unreadable_file_names_its_cause(grade, tmp_path):
    causes = {
        "a.pdf": (b"%PDF-1.7\xff", "PDF, not a notebook"),
        "b.ipynb": (GOOD[:50], "damaged"),
        "c.ipynb": ("", "empty"),
        "d.ipynb": ("[1]", "not a version 4 notebook"),
        "e.ipynb": ('{"cells": [1]}', "cells is damaged"),
        "f.ipynb": (b'{"cells": "\xd6\xd0"}', "not UTF-8"),
        "g.zip": ("x", "cannot be opened"),
        "k.py": (f"# 作业\n{FIRST}".encode("gbk"), "nor in an encoding that it declares"),
        "l.py": ((PACKAGE / "course/lessons/anatomy/exercises.py").read_bytes(), "solutions"),
        "h.ipynb": (notebook("#" * 1_000_001), "1,000,000 characters"),
    }
    (tmp_path / "class/i").mkdir(parents=True)
    (tmp_path / "class/j.ipynb").symlink_to("ok.ipynb")
    rows = grade(
        {name: content for name, (content, _) in causes.items()} | {"ok.ipynb": GOOD},
        "--layout",
        "files",
    )
    for name, (_, cause) in (causes | {"i": ("", "folder is empty"), "j": ("", "link")}).items():
        assert cause in rows[name[0]]["status"]
        assert rows[name[0]]["without_fragment"] == ""


def test_a_later_starter_does_not_erase_an_answer(grade):
    grade({"ana/hw.ipynb": GOOD, "bo/hw.ipynb": GOOD})
    rows = grade({"ana/hw (1).ipynb": notebook(built_in()["without_fragment"].starter)})
    assert rows["ana"]["total"] == "1"


@pytest.mark.parametrize(
    ("names", "layout", "expected"),
    [
        (["late/cy.ipynb", "late/di.ipynb"], "files", {"late/cy": "1", "late/di": "0"}),
        (["ana/draft/hw.ipynb", "ana/final/hw.ipynb"], "folders", {"ana": "1"}),
    ],
)
def test_rival_answers_in_a_folder_need_a_layout(grade, names, layout, expected):
    with pytest.raises(SystemExit, match="--layout"):
        grade(dict(zip(names, [GOOD, BAD], strict=True)))
    assert totals(grade({}, "--layout", layout)) == expected


def test_a_folder_may_hold_lessons_and_saved_work(grade, capsys):
    files = {"ana/01.ipynb": GOOD, "ana/03.ipynb": notebook(SECOND), "ana/w.json": saved_as("Ana")}
    assert totals(grade(files | {"bo/README.md": "Hi", "bo/hw.py": FIRST})) == {
        "ana": "2",
        "bo": "1",
    }
    assert "Read 5 files by the layout folders.\nMarked 2 of 2" in capsys.readouterr().out


def test_a_name_in_saved_work_is_shown_to_the_teacher_alone(grade):
    rows = grade({"Ana Lopez/work.json": saved_as("Ana"), "bo/work.json": saved_as("Ana Lopez")})
    assert totals(rows) == {"Ana Lopez": "1", "bo": "1"}
    assert "saved as Ana Lopez" in rows["bo"]["notes"]
    assert "Lopez" not in Path("marks/feedback/bo.html").read_text("utf-8")


def test_another_homework_is_a_status_and_not_a_zero(grade, tmp_path):
    (tmp_path / "hw.ipynb").write_text(homework("query_of,host_and_port"))
    last_week = "without_fragment,query_of"
    files = {
        "old.ipynb": homework(last_week, FIRST),
        "saved.json": saved_as("saved"),
        "script.py": FIRST,
        "reused.ipynb": homework(last_week, SECOND),
        "idle.ipynb": homework("query_of,host_and_port"),
    }
    with pytest.raises(SystemExit, match=r"not all one homework.*--assignment"):
        grade(files)
    rows = grade({}, "--assignment", "hw.ipynb")
    assert totals(rows) == {"old": "", "saved": "", "script": "", "reused": "", "idle": "0"}
    assert rows["old"]["status"].startswith("held: old.ipynb is another homework")
    assert rows["script"]["status"].startswith("another homework: script.py")
    assert totals(grade({}, "--confirm=reused"))["reused"] == "1"


CODE_PIECES = [
    *"():=\n\t\x00\\'#%!?@;é\ud800\r\x0c",
    "    ",
    "def without_fragment(u):",
    "return ",
    "import ",
    "from . ",
    "*",
    "x",
    "lambda",
    '"""',
    "await ",
    "class ",
]


@given(st.lists(glued(CODE_PIECES, 12), max_size=3))
def test_any_code_is_read_without_a_crash(cells):
    try:
        found = read_file(notebook(*cells, FIRST).encode(), "a.ipynb", built_in())
    except CourseError:
        pytest.fail("a scratch cell made the notebook unreadable")
    assert [source for source, _ in found.answers["without_fragment"][0].pieces] == [FIRST]


@pytest.mark.parametrize("odd", [{"source": None}, {"metadata": None}])
def test_a_null_in_one_cell_costs_no_answer(grade, odd):
    data = json.loads(GOOD)
    data["cells"].append({"cell_type": "code", "source": "", **odd})
    assert totals(grade({"ana.ipynb": json.dumps(data)})) == {"ana": "1"}
