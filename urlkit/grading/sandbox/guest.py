"""Runs inside the sandbox: define each answer, call it on its cases, and report what it did.

It is given arguments but never expected results, so there is nothing here to tamper with.
"""

import json
import marshal
import os
import signal
import sys
from contextlib import suppress

from urlkit.course.checker.defining import Trial

SECONDS = 2  # twice what check allows
LAST_RESORT = 4 * SECONDS  # for an answer that is stuck where the watchdog cannot reach
MEMORY_BYTES = 2**30
OUTPUT_BYTES = 2**28


def limit_resources() -> None:
    if sys.platform == "win32":
        return
    import resource

    limits = {"AS": MEMORY_BYTES, "FSIZE": OUTPUT_BYTES, "NPROC": 32, "CORE": 0}
    for name, limit in limits.items():
        with suppress(ValueError):  # it is already lower, or macOS does not have it
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))


def main() -> None:
    jobs = marshal.loads(sys.stdin.buffer.read())
    report = os.fdopen(os.dup(1), "w", encoding="ascii", buffering=1)
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    limit_resources()
    for name, pieces, from_scratch, cases in jobs:
        if sys.platform != "win32":
            # Processor time, so that a busy machine costs no marks. The signal ends the process.
            signal.setitimer(signal.ITIMER_PROF, LAST_RESORT)
        report.write(json.dumps(Trial(name, pieces, from_scratch, SECONDS).run(cases)) + "\n")
    os._exit(0)


if __name__ == "__main__":
    main()
