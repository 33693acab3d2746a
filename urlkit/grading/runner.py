"""Run one student's answers in workers, starting a new one after each accident."""

import json
import os
import signal
import subprocess
import tempfile
from collections import defaultdict
from typing import IO, NamedTuple

from urlkit.course.checker.running import ENDLESS, MAX_TEXT, Case, Outcome
from urlkit.grading.sandbox import ENVIRONMENT

PATIENCE = 4  # seconds without a new result, for an answer that waits and so uses no processor
CRASHED = "ended its own process, or was ended for going over a limit on memory or output."


class Job(NamedTuple):
    id: str
    name: str
    sources: list[str]
    cases: list[Case]


def run_jobs(command: list[str], jobs: list[Job]) -> dict[str, list[Outcome]]:
    """Each job's outcomes, up to and including one that was stopped."""
    finished: dict[str, list[Outcome]] = {}
    while jobs:
        reported, why_it_ended = run_worker(command, jobs)
        for job in jobs:
            outcomes = finished[job.id] = reported[job.id][: len(job.cases)]
            was_stopped = bool(outcomes) and outcomes[-1].kind == "stopped"
            if was_stopped:
                break
            if len(outcomes) < len(job.cases):
                outcomes.append(Outcome("stopped", why_it_ended))
                if job is not jobs[0] and why_it_ended == CRASHED:
                    del finished[job.id]  # an earlier answer may have left the damage: try afresh
                break
        jobs = [job for job in jobs if job.id not in finished]
    return finished


def run_worker(command: list[str], jobs: list[Job]) -> tuple[dict[str, list[Outcome]], str]:
    with tempfile.TemporaryFile() as request, tempfile.TemporaryFile() as report:
        request.write(
            json.dumps([(job.id, job.name, job.sources, repr(job.cases)) for job in jobs]).encode()
        )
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
        return read_report(report), ENDLESS if timed_out else CRASHED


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


def read_report(report: IO[bytes]) -> dict[str, list[Outcome]]:
    """The student's code could have written any of this, so only well-formed lines count."""
    outcomes: dict[str, list[Outcome]] = defaultdict(list)
    while line := report.readline(16 * MAX_TEXT):
        try:
            match json.loads(line):
                case [str(job), str(kind), str(text), str(detail), str(printed)]:
                    outcomes[job].append(Outcome(kind, text, detail, printed))
                case _:
                    break
        except (ValueError, RecursionError):
            break
    return outcomes
