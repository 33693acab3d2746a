"""Mark a class. Of all that a student hands in for an exercise, the best counts."""

import os
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from urlkit.course.catalog import built_in
from urlkit.course.checker.challenging import key_for
from urlkit.course.checker.judging import REPEATABLE
from urlkit.course.checker.running import Outcome
from urlkit.course.exercise import Exercise
from urlkit.course.source.statements import statements
from urlkit.errors import CourseError
from urlkit.grading.files.contents import Answer, as_answer
from urlkit.grading.ledger import HandIn, Student
from urlkit.grading.request import Tracker
from urlkit.grading.sandbox.host import Job
from urlkit.grading.sandbox.runs import Outcomes, Runs
from urlkit.grading.scheme import Mark, MarkScheme

MAX_THREADS = 8  # each may use as much memory as the sandbox allows


class Best(NamedTuple):
    """The answer that counts."""

    answer: Answer
    hand_in: HandIn
    mark: Mark
    share_on_time: float = 0  # what the student would have without their late files

    @property
    def is_started(self) -> bool:
        return self.mark.share > 0 or not self.answer.is_untouched


class Marker:
    """Judges each distinct answer once, however many students gave it and however often asked."""

    def __init__(self, folder: Path) -> None:
        self.runs = Runs(folder)
        self.schemes: dict[Exercise, MarkScheme] = {}
        self.marks: dict[tuple[Exercise, Answer], Mark] = {}

    def outcomes(self, exercise: Exercise, source: str) -> list[Outcome]:
        answer = as_answer(statements(source), exercise.name, exercise)
        return list(self.runs.run(job(exercise, answer)))

    def scheme(self, exercise: Exercise) -> MarkScheme:
        if exercise not in self.schemes:
            if exercise.name not in built_in():
                self.try_solution(exercise)
            # A starter that uses urljoin keeps other rules on the sandbox's Python than on ours.
            starter = self.outcomes(exercise, exercise.starter) if exercise.buggy else None
            self.schemes[exercise] = MarkScheme(exercise, starter)
        return self.schemes[exercise]

    def try_solution(self, exercise: Exercise) -> None:
        """The sandbox's Python may differ from the one that gave the expected results."""
        failure = key_for(exercise).judge(self.outcomes(exercise, exercise.worked_answer)).failure
        if failure and failure.got.kind == "returned":
            raise CourseError(
                f"Your solution to {exercise.name} gives another result for {failure.case!r} in "
                "the sandbox, which has Python 3.14, than here. Right answers would lose marks, "
                "so change that case."
            )

    def mark(self, exercise: Exercise, answer: Answer, outcomes: Outcomes) -> Mark:
        """Something left over between calls is one slip, so without it the answer earns half."""
        mark = marked(scheme := self.scheme(exercise), outcomes)
        if (failure := mark.judgement.failure) and failure.rule is REPEATABLE:
            apart = self.runs.run(job(exercise, answer)._replace(afresh=len(outcomes)))
            half = int(50 * marked(scheme, apart).share) / 100
            return mark._replace(share=max(mark.share, half))
        return mark

    def mark_class(
        self, exercises: list[Exercise], students: list[Student], track: Tracker
    ) -> list[dict[str, Best]]:
        """For each student, the best answer to each exercise that they defined."""
        found = [{e: candidates(student, e.name) for e in exercises} for student in students]
        lists = [(e, list(answers)) for each in found for e, answers in each.items() if answers]
        # The likeliest answer goes first. Where it is right, the others need not run.
        self.run(((e, answers[0]) for e, answers in lists), "Marking", track)
        wanting = (each for each in lists if self.marks[each[0], each[1][0]].share < 1)
        self.run(((e, each) for e, answers in wanting for each in answers), "Other answers", track)
        return [
            {e.name: self.best(e, answers) for e, answers in each.items() if answers}
            for each in found
        ]

    def run(self, answers: Iterable[tuple[Exercise, Answer]], label: str, track: Tracker) -> None:
        new = [each for each in dict.fromkeys(answers) if each not in self.marks]
        pool = ThreadPoolExecutor(min(os.cpu_count() or 1, MAX_THREADS))
        try:
            results = pool.map(self.runs.run, (job(*each) for each in new))
            # Judging stays on this thread: Python 3.11's parser fails if two threads use it.
            for each, outcomes in zip(new, track(results, label, len(new)), strict=True):
                self.marks[each] = self.mark(*each, outcomes)
        finally:
            pool.shutdown(cancel_futures=True)

    def best(self, exercise: Exercise, answers: dict[Answer, HandIn]) -> Best:
        run = [
            Best(answer, hand_in, self.marks[exercise, answer])
            for answer, hand_in in answers.items()
            if (exercise, answer) in self.marks
        ]
        on_time = max((each.mark.share for each in run if not each.hand_in.is_late), default=0)
        best = max(run, key=lambda each: (each.mark.share, each.is_started))
        return best._replace(share_on_time=on_time)


def job(exercise: Exercise, answer: Answer) -> Job:
    plan = exercise.plan
    return Job(exercise.name, answer.pieces, exercise.from_scratch, plan, plan.afresh)


@lru_cache(maxsize=256)  # answers that differ often have the same outcomes
def marked(scheme: MarkScheme, outcomes: Outcomes) -> Mark:
    return scheme.mark(list(outcomes))


def candidates(student: Student, name: str) -> dict[Answer, HandIn]:
    """Answers in the order that breaks a tie: on time before late, and then the newest first."""
    found: dict[Answer, HandIn] = {}
    newest_first = reversed(student.hand_ins)
    for hand_in in sorted(newest_first, key=lambda each: each.is_late):
        for answer in hand_in.answers.get(name, []):
            found.setdefault(answer, hand_in)
    return dict(sorted(found.items(), key=lambda item: item[0].is_untouched))
