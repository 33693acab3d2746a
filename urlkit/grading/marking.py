"""Mark a class. Of all that a student hands in for an exercise, the best counts."""

import os
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from urlkit.grading.inbox.submissions import Submission
from urlkit.grading.sandbox.host import Job, run_jobs
from urlkit.grading.scheme import Mark, MarkScheme, zero

NOT_STARTED = "The starter was not changed."


class Result(NamedTuple):
    submission: Submission
    marks: dict[str, Mark]  # empty if the submission was unreadable
    notes: list[str]  # accidents and missing answers

    @property
    def total(self) -> float:
        return round(sum(mark.points for mark in self.marks.values()), 2)


def mark_class(
    submissions: list[Submission], schemes: dict[str, MarkScheme], command: list[str]
) -> Iterator[Result]:
    pool = ThreadPoolExecutor(min(os.cpu_count() or 1, 8))  # the threads mostly wait for workers
    try:
        yield from pool.map(lambda each: marked(each, schemes, command), submissions)
    finally:
        pool.shutdown(cancel_futures=True)


def marked(submission: Submission, schemes: dict[str, MarkScheme], command: list[str]) -> Result:
    if submission.unreadable:
        return Result(submission, {}, [])
    best: dict[str, Mark] = {}
    # The likeliest answer goes first. Where it earns the point, the others need not run.
    for batch in (slice(1), slice(1, None)):
        answers = [
            (name, answer)
            for name in schemes
            if name not in best or best[name].points < 1
            for answer in submission.answers.get(name, [])[batch]
        ]
        jobs = [
            Job(name, list(answer.pieces), schemes[name].from_scratch, schemes[name].key.cases)
            for name, answer in answers
        ]
        for (name, answer), outcomes in zip(answers, run_jobs(command, jobs), strict=True):
            mark = schemes[name].mark(outcomes)
            if answer.is_untouched and not mark.points:
                mark = zero(NOT_STARTED)
            if name not in best or mark.points > best[name].points:
                best[name] = mark
    marks = {name: best.get(name) or zero("No function has this name.") for name in schemes}
    return Result(submission, marks, troubles(marks))


def troubles(marks: dict[str, Mark]) -> list[str]:
    by_trouble: dict[str, list[str]] = {}
    for name, mark in marks.items():
        failure, obstacle = mark.judgement.failure, mark.judgement.obstacle
        if trouble := obstacle or (failure and failure.got.kind == "stopped" and failure.got.text):
            first_clause = re.split(r"[.:](?: |$)", trouble)[0].replace("`", "")[:100]
            by_trouble.setdefault(first_clause, []).append(name)
    return [f"{', '.join(names)}: {trouble}" for trouble, names in by_trouble.items()]
