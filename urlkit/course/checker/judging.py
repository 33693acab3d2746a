"""Compare an answer's outcomes with the right ones. check and grade both judge here."""

import ast
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple

from urlkit.course.checker.running import Case, Outcome, run_case
from urlkit.course.checker.statements import UNPARSABLE
from urlkit.course.exercise import Exercise

# How closely an answer must follow a known mistake before the feedback names it.
LIKENESS = 0.8


class Failure(NamedTuple):
    case: Case
    expected: Outcome
    got: Outcome
    misconception: str | None


class Judgement(NamedTuple):
    passed: int
    total: int
    failure: Failure | None = None  # the simplest one
    obstacle: str | None = None  # why the cases were not run at all


class AnswerKey:
    """Some cases, simplest first, and what the solution and each known mistake do on them."""

    def __init__(
        self,
        cases: list[Case],
        expected: list[Outcome],
        mistakes: Mapping[str, Callable[..., object]] | None = None,
    ) -> None:
        self.cases, self.expected, self.mistakes = cases, expected, mistakes or {}

    @classmethod
    def of(cls, exercise: Exercise, *seeds: int) -> "AnswerKey":
        cases = exercise.all_cases(*seeds)
        return cls(cases, [run_case(exercise.solution, case) for case in cases], exercise.mistakes)

    def outcomes_of(self, function: Callable[..., object]) -> list[Outcome]:
        """For the course's own functions only: nothing limits them."""
        return [run_case(function, case) for case in self.cases]

    @cached_property
    def mistaken(self) -> dict[str, list[Outcome]]:
        return {message: self.outcomes_of(function) for message, function in self.mistakes.items()}

    def wrong_at(self, outcomes: list[Outcome]) -> list[int]:
        pairs = zip(self.expected, outcomes, strict=False)
        return [index for index, (right, got) in enumerate(pairs) if not same(right, got)]

    def judge(self, outcomes: list[Outcome]) -> Judgement:
        """The outcomes may end early, with one that was stopped. The rest count as failed."""
        wrong = self.wrong_at(outcomes)
        failure = None
        if wrong:
            first = len(outcomes) - 1 if outcomes[-1].kind == "stopped" else wrong[0]
            misconception = self.misconception(outcomes, first)
            failure = Failure(
                self.cases[first], self.expected[first], outcomes[first], misconception
            )
        return Judgement(len(outcomes) - len(wrong), len(self.cases), failure)

    def misconception(self, outcomes: list[Outcome], shown: int) -> str | None:
        """The mistake that goes wrong as the answer does: on the shown case, and on most others."""
        if len(outcomes) < len(self.cases) or len({outcome.text for outcome in outcomes}) == 1:
            return None
        best, best_likeness = None, LIKENESS
        for message, theirs in self.mistaken.items():
            if same(theirs[shown], outcomes[shown]):
                alike = [same(one, other) for one, other in zip(theirs, outcomes, strict=True)]
                where_wrong = [alike[index] for index in self.wrong_at(theirs)]
                likeness = min(sum(part) / len(part) for part in (alike, where_wrong or [False]))
                if likeness > best_likeness:
                    best, best_likeness = message, likeness
        return best


def same(right: Outcome, got: Outcome) -> bool:
    if right.kind != got.kind:
        return False
    if right.kind == "raised":  # a subclass of the expected exception will do
        return right.error_name in got.text.split()
    return right.kind == "returned" and (right.text == got.text or value_of(right) == value_of(got))


def value_of(outcome: Outcome) -> object:
    try:
        return ast.literal_eval(outcome.text)
    except (*UNPARSABLE, TypeError):
        return object()  # equal to nothing
