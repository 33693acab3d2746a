"""Run one student's answers in workers, starting a new one after each accident."""

import json
import marshal
import os
import signal
import subprocess
import tempfile
from collections.abc import Iterator
from typing import IO, NamedTuple

from urlkit.course.checker.defining import Piece
from urlkit.course.checker.running import ENDLESS, Case, Outcome
from urlkit.grading.sandbox.building import ENVIRONMENT

PATIENCE = 30  # seconds without a new result, for an answer that waits where nothing can stop it
MAX_LINE = 2**25
CRASHED = "ended its own process, or was ended for going over a limit on memory or output."


class Job(NamedTuple):
    name: str
    pieces: list[Piece]
    from_scratch: bool
    cases: list[Case]


def run_jobs(command: list[str], jobs: list[Job]) -> list[list[Outcome]]:
    """Each job's outcomes, up to and including one that was stopped."""
    finished: list[list[Outcome]] = []
    while waiting := jobs[len(finished) :]:
        reported, why_it_ended = run_worker(command, waiting)
        finished += reported
        # After a crash, an earlier answer may have left the damage, so this one is tried afresh.
        if len(reported) < len(waiting) and not (reported and why_it_ended == CRASHED):
            finished.append([Outcome("stopped", why_it_ended)])
    return finished


def run_worker(command: list[str], jobs: list[Job]) -> tuple[list[list[Outcome]], str]:
    with tempfile.TemporaryFile() as request, tempfile.TemporaryFile() as report:
        request.write(marshal.dumps([tuple(job) for job in jobs]))
        request.seek(0)
        with (
            tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch,
            subprocess.Popen(
                command,
                stdin=request,
                stdout=report,
                stderr=subprocess.PIPE,
                env=ENVIRONMENT,
                cwd=scratch,
            ) as worker,
        ):
            ended = wait(worker, report, rounds=len(jobs) + 1)
        report.seek(0)
        timer = getattr(signal, "SIGPROF", 0)
        timed_out = not ended or worker.returncode in (-timer, 128 + timer)
        return list(read_report(report, jobs)), ENDLESS if timed_out else CRASHED


def wait(worker: "subprocess.Popen[bytes]", report: IO[bytes], rounds: int) -> bool:
    """Whether the worker ended by itself. It is ended once it stops reporting."""
    size = 0
    try:
        for _ in range(rounds):
            try:
                worker.communicate(timeout=PATIENCE)
            except subprocess.TimeoutExpired:
                size, before = os.fstat(report.fileno()).st_size, size
                if size == before:
                    break
            else:
                return True
        return False
    finally:
        worker.kill()


def read_report(report: IO[bytes], jobs: list[Job]) -> Iterator[list[Outcome]]:
    """The student's code could have written any of this, so only well-formed lines count."""
    for job in jobs:
        try:
            outcomes = [Outcome(*each) for each in json.loads(report.readline(MAX_LINE))]
        except (ValueError, TypeError, RecursionError):
            return
        if {type(part) for each in outcomes for part in each} != {str}:
            return
        if len(outcomes) != len(job.cases) and outcomes[-1].kind not in ("stopped", "unavailable"):
            return
        yield outcomes[: len(job.cases)]
