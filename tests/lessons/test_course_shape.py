"""The cheat sheet, the links between notebooks, and what every lesson must have."""

import re
import urllib.parse

import nbformat
import pytest

import urlkit
from urlkit.course.lessons import LESSONS
from urlkit.course.question import predictions_of, questions_of
from urlkit.views.bundled import NOTEBOOKS


def test_the_cheat_sheets_results_are_true():
    (sheet,) = nbformat.read(NOTEBOOKS / "cheat_sheet.ipynb", 4).cells
    names = vars(urllib.parse) | {
        "urlkit": urlkit,
        "u": re.search('`u` is `"(.*?)"`', sheet.source)[1],
    }
    claims = re.findall("`([^`]+)` → `([^`]+)`", sheet.source)
    assert len(claims) == sheet.source.count("→") > 20
    assert [(code, repr(eval(code, names))) for code, _ in claims] == claims


@pytest.mark.parametrize("path", sorted(NOTEBOOKS.glob("*.ipynb")), ids=lambda path: path.stem)
def test_links_between_notebooks_lead_somewhere(path):
    targets = re.findall(r"\]\((\w+\.ipynb)\)", path.read_text("utf-8"))
    assert targets
    assert all((NOTEBOOKS / target).exists() for target in targets)


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.topic)
def test_a_lesson_makes_the_learner_commit_two_or_three_times(lesson):
    code = "\n".join(cell.source for cell in nbformat.read(NOTEBOOKS / lesson.notebook, 4).cells)
    predictions = predictions_of(lesson)
    assert sorted(re.findall(r'predict\("(.+)"\)', code)) == sorted(each.id for each in predictions)
    assert len(predictions) in (2, 3)
    assert all(each.then for each in predictions)
    assert not {each.id for each in predictions} & {each.id for each in questions_of(lesson)}
