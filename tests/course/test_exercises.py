"""Every exercise is solvable, cannot be passed by accident, and knows its mistakes."""

import pytest

from urlkit.course.catalog import built_in, exercises_of
from urlkit.course.checker.answers import Program, broken_rule
from urlkit.course.checker.judging import AnswerKey
from urlkit.course.exercise import as_case
from urlkit.course.lessons import LESSONS

each_exercise = pytest.mark.parametrize("exercise", built_in().values(), ids=built_in())


def judged(exercise, function, *seeds):
    key = AnswerKey.of(exercise, *seeds)
    return key.judge(key.outcomes_of(function))


def defined(source, name):
    namespace = {}
    exec(source, namespace)
    return namespace[name]


def test_there_are_enough_and_their_names_are_distinct():
    counts = [len(exercises_of(lesson)) for lesson in LESSONS]
    assert min(counts) >= 3
    assert sum(counts) == len(built_in()) >= 35


@each_exercise
def test_the_worked_answer_passes_by_itself_and_within_the_rules(exercise):
    source = exercise.worked_answer
    assert judged(exercise, defined(source, exercise.name), 1, 2).failure is None
    assert broken_rule(Program([source]).answer(exercise.name), exercise.from_scratch) is None
    assert "urlkit.course" not in source
    assert {outcome.kind for outcome in AnswerKey.of(exercise, *range(20)).expected} == {"returned"}


@each_exercise
def test_the_starter_fails(exercise):
    assert judged(exercise, defined(exercise.starter, exercise.name)).failure


@each_exercise
def test_a_table_of_the_visible_examples_fails(exercise):
    table = {repr(case): exercise.solution(*case) for case in map(as_case, exercise.examples)}
    judgement = judged(exercise, lambda *case: table[repr(case)])
    assert judgement.passed == len(table) < judgement.total / 4


@each_exercise
def test_each_known_mistake_draws_its_own_message(exercise):
    assert len(exercise.mistakes) >= 2
    assert len(exercise.hints) in (2, 3)
    for message, mistake in exercise.mistakes.items():
        for seeds in ((), (1,)):
            failure = judged(exercise, mistake, *seeds).failure
            assert failure, message
            assert failure.misconception == message
