"""A small change to a solution fails, or else equivalent/ says why it changes nothing."""

import tomllib
from pathlib import Path

import pytest

from tests.course.answering import judged_source
from tests.course.mutants import mutants
from urlkit.course.catalog import exercises_of
from urlkit.course.challenge import Challenge
from urlkit.course.lessons import LESSONS


def equivalents(lesson):
    path = Path(__file__).parent / "equivalent" / f"{lesson.topic}.toml"
    return tomllib.loads(path.read_text("utf-8"))


@pytest.mark.parametrize(
    ("lesson", "exercise"),
    [
        pytest.param(each, one, id=one.name)
        for each in LESSONS
        for one in exercises_of(each)
        if not isinstance(one, Challenge)
    ],
)
def test_only_equivalent_mutants_pass(lesson, exercise):
    tried = dict(mutants(exercise.worked_answer))
    passing = {name for name, source in tried.items() if judged_source(exercise, source).is_right}
    assert len(tried) >= 2
    assert passing == set(equivalents(lesson).get(exercise.name, {}))
