"""Runs inside the sandbox: define each answer, call it on its cases, and report what it did.

It is given arguments but never expected results, so there is nothing here to tamper with.
"""

import ast
import builtins
import json
import linecache
import os
import signal
import sys
from contextlib import suppress
from types import ModuleType
from typing import Any

from urlkit.course.checker.running import SECONDS, Outcome, captured_output, no_input, run_case

MEMORY_BYTES = 2**30
OUTPUT_BYTES = 2**26


class Inert(ModuleType):
    """Stands in for widgets and the course's helpers: any use of it does nothing."""

    __all__ = ("check", "hint", "solution", "quiz", "progress", "my_work", "display")
    __path__ = []  # noqa: RUF012

    def __getattr__(self, name: str) -> "Inert":
        if name.startswith("__"):
            raise AttributeError(name)
        return self

    def __call__(self, first: object = None, /, *_: object, **__: object) -> object:
        return first if callable(first) else self  # as a decorator, it leaves the function be


def limit_resources() -> None:
    if sys.platform == "win32":
        return
    import resource

    limits = {"AS": MEMORY_BYTES, "FSIZE": OUTPUT_BYTES, "NPROC": 32, "CORE": 0}
    for name, limit in limits.items():
        with suppress(ValueError):  # it is already lower, or macOS does not have it
            resource.setrlimit(getattr(resource, f"RLIMIT_{name}"), (limit, limit))


def define(name: str, sources: list[str]) -> tuple[Any, str]:
    """The answer's function, and the first error on the way to it."""
    namespace: dict[str, Any] = {"__name__": "__main__"}
    errors = []
    flags = 0
    for number, source in enumerate(sources):
        filename = f"<{name} {number}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        try:
            with captured_output():
                exec(compile(source, filename, "exec", flags, dont_inherit=True), namespace)
        except BaseException as error:  # as in a notebook, the later statements still run
            errors.append(f"{type(error).__name__}: {error}"[:300])
        flags = getattr(namespace.get("annotations"), "compiler_flag", 0)
    return namespace.get(name), errors[0] if errors else "it is not a function"


def main() -> None:
    jobs = json.load(sys.stdin)
    report = os.fdopen(os.dup(1), "w", encoding="ascii", buffering=1)
    for stream in (0, 1, 2):
        os.dup2(os.open(os.devnull, os.O_RDWR), stream)
    limit_resources()
    inert = Inert("inert")
    for module in ("urlkit.course", "urlkit.widgets", "ipywidgets", "IPython", "IPython.display"):
        sys.modules[module] = inert
    vars(builtins).update(input=no_input, display=inert, get_ipython=inert)
    for job, name, sources, cases in jobs:
        if sys.platform != "win32":
            # Processor time, so that a busy machine costs no marks. The signal ends the process.
            signal.setitimer(signal.ITIMER_PROF, SECONDS)
        function, error = define(name, sources)
        for case in ast.literal_eval(cases):
            if callable(function):
                outcome = run_case(function, case)
            else:
                outcome = Outcome("stopped", f"could not be defined: {error}")
            report.write(json.dumps([job, *outcome]) + "\n")
            if outcome.kind == "stopped":
                os._exit(0)  # the next answer gets a fresh process
    os._exit(0)  # without waiting for any thread that an answer started


if __name__ == "__main__":
    main()
