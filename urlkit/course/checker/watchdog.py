"""Stop an answer that never ends, inside the learner's own kernel.

A browser kernel has no threads, signals or subprocesses, so the clock is read from a trace
function. Where there are signals, one also ends a sleep or a runaway regular expression.
"""

import builtins
import signal
import sys
import threading
from collections.abc import Callable
from time import perf_counter
from types import FrameType
from typing import Any

from urlkit.course.checker.running import (
    ENDLESS,
    SECONDS,
    Case,
    Outcome,
    Stopped,
    no_input,
    run_case,
)

MAX_ITEMS = 10_000_000
GROWING = "built a huge value, so it was stopped. Look for an endless loop that keeps adding to it."


def run_watched(function: Callable[..., object], cases: list[Case]) -> list[Outcome]:
    """Outcomes up to the first case that has to be stopped."""
    watchdog, outcomes = Watchdog(), []
    for case in cases:
        outcomes.append(run_case(function, case, watchdog))
        if outcomes[-1].kind == "stopped":
            break
    return outcomes


class Watchdog:
    def __init__(self) -> None:
        self.last_seen = perf_counter()
        self.deadline = self.last_seen + SECONDS
        self.caller: FrameType | None = None
        is_main = threading.current_thread() is threading.main_thread()
        self.has_alarm = is_main and hasattr(signal, "setitimer") and sys.platform != "emscripten"

    def __enter__(self) -> None:
        self.caller = sys._getframe(1)
        self.saved = sys.gettrace(), builtins.input
        builtins.input = no_input
        if self.has_alarm:
            self.handler = signal.signal(signal.SIGALRM, self.ring)
            signal.setitimer(signal.ITIMER_REAL, SECONDS + 0.5, 0.1)
        sys.settrace(self.trace)

    def __exit__(self, *_: object) -> None:
        self.caller = None
        sys.settrace(self.saved[0])
        builtins.input = self.saved[1]
        if self.has_alarm:
            signal.setitimer(signal.ITIMER_REAL, 0)
            signal.signal(signal.SIGALRM, self.handler)

    def ring(self, *_: object) -> None:
        if self.caller:
            raise Persistent(ENDLESS, self)

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        if frame.f_globals is globals():
            return None
        if not self.has_alarm and sys.version_info < (3, 12):
            frame.f_trace_opcodes = True  # there, "while True: pass" makes no line events
        is_running = event in ("line", "opcode")
        now, before = perf_counter(), self.last_seen
        self.last_seen = now
        if is_running and now > self.deadline:
            raise Persistent(ENDLESS, self)
        # A value that doubles would fill the memory well before the deadline.
        if is_running and now - before > 0.003 and holds_huge_value(frame):
            self.deadline = now
            raise Persistent(GROWING, self)
        return self.trace

    def rearm(self, frame: FrameType | None) -> None:
        if self.caller:
            while frame and frame is not self.caller:
                frame.f_trace, frame = self.trace, frame.f_back
            sys.settrace(self.trace)


class Persistent(Stopped):
    """Raising from a trace function turns tracing off, so a bare `except:` in a loop would win.
    When that swallows this exception, its finaliser turns tracing on again."""

    def __init__(self, reason: str, watchdog: Watchdog) -> None:
        super().__init__(reason)
        self.watchdog = watchdog

    def __del__(self) -> None:
        self.watchdog.rearm(sys._getframe().f_back)


def holds_huge_value(frame: FrameType) -> bool:
    values = frame.f_locals.values()
    return any(isinstance(v, (str, bytes, list, tuple)) and len(v) > MAX_ITEMS for v in values)
