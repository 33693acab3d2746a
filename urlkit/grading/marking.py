"""Turn outcomes into marks. Each exercise is worth one point."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from urlkit.course.checker.judging import AnswerKey, Judgement
from urlkit.course.checker.running import Outcome, returned
from urlkit.course.exercise import Exercise
from urlkit.grading.runner import Job, run_jobs
from urlkit.grading.submissions import Submission


class Mark(NamedTuple):
    points: float
    judgement: Judgement


class Result(NamedTuple):
    submission: Submission
    marks: dict[str, Mark]  # empty if the submission was unreadable
    notes: list[str]  # accidents and missing answers

    @property
    def total(self) -> float:
        return round(sum(mark.points for mark in self.marks.values()), 2)


class MarkScheme:
    """Credit is for cases passed beyond those that no work at all would pass."""

    def __init__(self, exercise: Exercise, seed: int) -> None:
        self.key = key = AnswerKey.of(exercise, seed)
        commonest, _ = Counter((each.kind, each.text) for each in key.expected).most_common(1)[0]
        lazy_answers = [[Outcome(*commonest)] * len(key.cases)]
        for position in range(min(map(len, key.cases))):
            lazy_answers.append([returned(case[position]) for case in key.cases])
        if exercise.buggy:
            lazy_answers.append(key.outcomes_of(exercise.buggy))
        self.baseline = len(key.cases) - min(len(key.wrong_at(each)) for each in lazy_answers)

    def mark(self, outcomes: list[Outcome]) -> Mark:
        judgement = self.key.judge(outcomes)
        if judgement.passed == judgement.total:
            return Mark(1, judgement)
        earned = judgement.passed - self.baseline
        hundredths = 100 * earned // (judgement.total - self.baseline) if earned > 0 else 0
        return Mark(hundredths / 100, judgement)

    def zero(self, obstacle: str) -> Mark:
        return Mark(0, Judgement(0, len(self.key.cases), obstacle=obstacle))


def mark_class(
    submissions: list[Submission], schemes: dict[str, MarkScheme], command: list[str]
) -> Iterator[Result]:
    def run(submission: Submission) -> dict[str, list[Outcome]]:
        jobs = [
            Job(f"{name} {number}", name, answer.sources, scheme.key.cases)
            for name, scheme in schemes.items()
            for number, answer in enumerate(submission.answers.get(name, []))
            if not answer.obstacle
        ]
        return run_jobs(command, jobs)

    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))  # the threads only wait for workers
    try:
        for submission, outcomes in zip(submissions, pool.map(run, submissions), strict=True):
            yield marked(submission, outcomes, schemes)
    finally:
        pool.shutdown(cancel_futures=True)


def marked(
    submission: Submission, outcomes: dict[str, list[Outcome]], schemes: dict[str, MarkScheme]
) -> Result:
    if submission.unreadable:
        return Result(submission, {}, [])
    marks = {}
    by_trouble: dict[str, list[str]] = {}
    for name, scheme in schemes.items():
        readings = [
            scheme.zero(answer.obstacle)
            if answer.obstacle
            else scheme.mark(outcomes[f"{name} {number}"])
            for number, answer in enumerate(submission.answers.get(name, []))
        ] or [scheme.zero("No function has this name.")]
        marks[name] = max(readings, key=lambda mark: mark.points)
        failure, obstacle = marks[name].judgement.failure, marks[name].judgement.obstacle
        if trouble := obstacle or (failure and failure.got.kind == "stopped" and failure.got.text):
            first_clause = re.split(r"[.:](?: |$)", trouble)[0].replace("`", "")[:100]
            by_trouble.setdefault(first_clause, []).append(name)
    notes = [f"{', '.join(names)}: {trouble}" for trouble, names in by_trouble.items()]
    return Result(submission, marks, notes)
