"""Wherever a student has put a written answer, the teacher is shown it or told of its file."""

import json
import re
from html import unescape
from pathlib import Path

import pytest
from nbconvert import PythonExporter
from nbformat import reads

from tests.grading.samples import FIRST, homework, written
from urlkit.cli import main

SET = "why_unsafe=3,why_no_host=1,without_fragment=1"
WORDS = "The host can go on."
DOT = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg=="


def section():
    page = Path("marks/feedback/ana.html").read_text("utf-8")
    return page.partition('<h2 id="why_unsafe">')[2].partition("<h2")[0]


def in_the_open_part():
    return unescape(re.sub("<.*?>", "", section().partition('<details open="open">')[2]))


def edited(place, text, **more):
    notebook = json.loads(homework(SET))
    notebook["cells"][place]["source"] += f"\n{text}"
    notebook["cells"][place] |= more
    return json.dumps(notebook)


def as_script():
    notebook = json.loads(homework(SET))
    notebook["cells"].append(
        {"cell_type": "markdown", "id": "new", "metadata": {}, "source": WORDS}
    )
    return PythonExporter().from_notebook_node(reads(json.dumps(notebook), 4))[0]


UNTIDY = {
    "a comment": lambda: {"hw.ipynb": homework(SET, f"# {WORDS}\n{FIRST}")},
    "the question's cell": lambda: {"hw.ipynb": edited(2, WORDS)},
    "another answer's cell": lambda: {"hw.ipynb": edited(5, WORDS)},
    "the closing cell": lambda: {"hw.ipynb": edited(-2, WORDS)},
    "a script": lambda: {"hw.py": as_script()},
    "a text file": lambda: {"hw.ipynb": homework(SET), "answers.txt": f"\ufeff{WORDS}"},
    "online text": lambda: {"onlinetext.html": f"<!DOCTYPE html><body><p>{WORDS}</p></body>"},
}


@pytest.fixture
def hand_in(grade):
    def run(files, assignment=None):
        Path("hw.ipynb").write_text(assignment or homework(SET))
        files = {f"ana/{name}": content for name, content in files.items()}
        return grade(files, "--assignment=hw.ipynb", "--layout=folders")["ana"]

    return run


@pytest.mark.parametrize("place", UNTIDY)
def test_an_answer_outside_its_cell_is_on_show_and_nothing_that_was_handed_out(hand_in, place):
    assert hand_in(UNTIDY[place]())["status"].startswith("to mark")
    assert WORDS in in_the_open_part()
    assert "Save Notebook" not in section()


def test_a_file_that_cannot_be_read_is_named(hand_in):
    hand_in({"hw.ipynb": homework(SET), "answers.docx": b"PK\x03\x04\xff"})
    assert "Could not be read: answers.docx" in in_the_open_part()


def test_the_rest_is_folded_away_beside_an_answer_in_its_cell(hand_in):
    hand_in({"hw.ipynb": written(SET, "See my notes."), "notes.txt": WORDS})
    cell, _, rest = section().partition("<details>")
    assert ("See my notes." in cell, WORDS in cell, WORDS in rest) == (True, False, True)
    assert "with 1 other text" in rest


def test_the_teachers_own_rewording_is_nobodys_answer(hand_in):
    reworded = homework(SET).replace("## Handing in", "## When you are done\\n\\nPost it to me.")
    hand_in({"hw.ipynb": reworded}, assignment=reworded)
    assert "Nothing else was added" in section()


@pytest.mark.parametrize(
    ("attachment", "shown"),
    [
        ({"image/png": DOT}, f'<img src="data:image/png;base64,{DOT}"'),
        ({"image/png": DOT * 9000}, "only the notebook shows: </b>sketch.png"),
        ({"image/svg+xml": "<svg/>"}, "only the notebook shows: </b>sketch.png"),
        ({"image/png": '" onerror="x'}, "only the notebook shows: </b>sketch.png"),
    ],
    ids=["small", "large", "svg", "damaged"],
)
def test_a_pasted_picture_is_shown_or_named(hand_in, attachment, shown):
    hand_in(
        {
            "hw.ipynb": edited(
                3, "![](attachment:sketch.png)", attachments={"sketch.png": attachment}
            )
        }
    )
    assert shown in section()


def own(task, guide="Guide.", name="why_tea"):
    code = f"from urlkit.course import Written\nWHY = Written({name!r}, {task!r}, {guide!r})"
    Path("own.py").write_text(code)


@pytest.mark.parametrize("is_graded_first", [True, False])
def test_a_new_question_under_a_used_name_changes_no_page(grade, is_graded_first):
    own("Why $5 for *tea*?")
    main(["assign", "hw.ipynb", "--custom=own.py"])
    files, options = (
        {"ana.ipynb": Path("hw.ipynb").read_text()},
        ["--custom=own.py", "--assignment=hw.ipynb"],
    )
    if is_graded_first:
        grade(files, *options)
    own("Why coffee?", "Another guide.")
    grade(files, *options)
    grade({})  # which needs the teacher's file no more
    assert "Why $5 for *tea*?" in Path("marks/feedback/ana.html").read_text("utf-8")
    assert not is_graded_first or "Another guide" not in Path("marks/run.json").read_text()


def test_a_teachers_question_cannot_be_set_under_a_built_in_name(grade):
    own("Why tea?", name="why_unsafe")
    with pytest.raises(SystemExit, match="A built-in question is called why_unsafe"):
        main(["assign", "hw.ipynb", "--custom=own.py"])
    Path("hw.ipynb").write_text(homework(SET))
    grade({"ana.ipynb": homework(SET)}, "--custom=own.py", "--assignment=hw.ipynb")
    assert "Why tea?" not in Path("marks/run.json").read_text()
