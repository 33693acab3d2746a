"""Predictions, the review and the placement test."""

from random import Random

import pytest

import urlkit
from urlkit.course import drill, placement, predict, progress, quiz, recall, review
from urlkit.course.generated import GENERATORS
from urlkit.course.work import store
from urlkit.course.work.saved_file import read_work, write_work

APPEND = "joining/append"


def choose(part, is_right):
    part.buttons.index = [choice.right for choice in part.question.choices].index(is_right)


def finish(lesson):
    for part in quiz(lesson).parts:
        choose(part, True)


def test_the_result_shows_only_after_a_choice_and_stays_on_return():
    panel = predict(APPEND)
    assert panel.shown.text() == panel.part.reply.value == ""
    choose(panel.part, False)
    for shown in panel, predict(APPEND):
        assert "The answer: 'https://example.com/base/page.html'" in shown.shown.text()
        assert "No. " in shown.part.reply.value


def test_revealing_is_no_miss():
    panel = predict(APPEND)
    panel.reveal.click()
    assert "The answer" in panel.shown.text()
    choose(panel.part, False)
    assert store.load().records == []


def test_only_a_first_choice_is_a_miss_and_it_travels_in_saved_work():
    missed, explored, *_ = quiz(1).parts
    for part, order in (missed, (False, True)), (explored, (True, False)):
        for is_right in order:
            choose(part, is_right)
    assert recall.due(read_work(write_work(store.load()).encode())) == [missed.question.id]


def test_misses_come_first_and_then_the_longest_unseen():
    assert "nothing to review" in review().shown.text()
    finish(5)
    choose(predict(APPEND).part, False)
    panel, asked = review(), []
    for _ in range(len(recall.due(store.load()))):
        asked.append(panel.id)
        choose(panel.part, True)
        panel.next.click()
    assert asked[0] == APPEND
    assert len(set(asked)) == len(asked)
    assert asked[-5:] == [question.id for question in quiz(5).questions]
    assert APPEND not in recall.due(store.load())


def test_a_miss_in_the_review_comes_back_after_a_rest():
    finish(1)
    panel = review()
    assert panel.id == "anatomy/generated"
    panel.typed.value = "wrong"
    panel.check.click()
    assert panel.generated.result in panel.shown.text()
    for _ in range(3):
        panel.next.click()
        choose(panel.part, True)
    panel.next.click()
    panel.typed.value = f" {panel.generated.result!r} "
    panel.check.click()
    assert "4 right of 5" in panel.shown.text()


@pytest.mark.parametrize("topic", GENERATORS)
def test_generated_predictions_vary_and_can_be_typed(topic):
    results = {GENERATORS[topic](Random(seed)).result for seed in range(200)}
    assert len(results) > 10
    assert all(result and result == result.strip(" '\"") for result in results)


def test_generated_joins_follow_the_rule_that_explains_them():
    for generated in (GENERATORS["joining"](Random(seed)) for seed in range(300)):
        assert generated.result == eval(generated.code, {"urljoin": urlkit.join})


def test_the_placement_test_counts_first_choices_and_solves_nothing():
    panel = placement()
    assert 9 <= len(panel.parts) <= 12
    choose(panel.parts[0], True)
    choose(panel.parts[1], False)
    choose(panel.parts[1], True)
    for shown in panel, placement():
        skip, take = shown.shown.text().split("Take these")
        assert "1. The anatomy" in skip
        assert "2. Users" in take
    assert not any(kind == "question" for kind, _ in store.load().latest)


def test_the_placement_test_can_be_retaken_and_next_follows_it():
    panel = placement()
    choose(panel.parts[0], False)
    choose(panel.parts[0], True)
    assert "first choice is the one that counts" in panel.parts[0].reply.value
    assert "Next: lesson 1," in progress().shown.text()
    panel.again.click()
    for shown in panel, placement():
        assert "Answered: 0 of" in shown.shown.text()
        assert shown.parts[0].buttons.index is None
    choose(panel.parts[0], True)
    assert "Next: lesson 1," not in progress().shown.text()


def test_the_drill_keeps_its_count_and_its_misses():
    first = drill()
    first.next.click()
    first.prediction.value = "https://example.com/com/com"
    first.check.click()
    again = drill()
    assert "0 right in a row, and 1 tried" in again.shown.text()
    assert again.skill == first.skill


def test_a_miss_in_the_placement_test_comes_back_until_it_is_answered():
    question = next(iter(placement().questions.values()))
    store.note("placement", question.id, False, "wrong")
    assert recall.due(store.load()) == [question.id]
    store.note(recall.KIND, question.id, True, "right")
    assert recall.due(store.load()) == []
