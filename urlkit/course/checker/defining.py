"""Define an answer in a fresh namespace and run it. check and the grader both do just this."""

import __future__

import linecache
from collections.abc import Iterable, Sequence
from typing import Any

from urlkit.course.checker.running import (
    ANSWER_FILE,
    Case,
    Outcome,
    Stopped,
    Unavailable,
    captured_output,
)
from urlkit.course.checker.surroundings import as_in_the_grader, fresh_namespace
from urlkit.course.checker.watchdog import Observer, Watchdog

Piece = tuple[str, frozenset[str]]  # a statement's source, and the names that it binds
# Python 3.14 leaves annotations alone until asked, and this makes every version do so.
FLAGS = __future__.annotations.compiler_flag


class Trial:
    """One run of an answer. As in a notebook, a statement that fails does not stop the next."""

    def __init__(
        self, name: str, pieces: Sequence[Piece], from_scratch: bool, seconds: float
    ) -> None:
        self.name, self.pieces, self.seconds = name, pieces, seconds
        self.namespace = fresh_namespace(from_scratch)
        self.failed: set[int] = set()  # positions among the pieces
        self.lost: dict[str, str] = {}  # why a name, or "*", was not bound

    def run(
        self,
        cases: Sequence[Case],
        replacing: dict[str, Any] | None = None,
        observer: Observer | None = None,
    ) -> list[Outcome]:
        """Outcomes up to the first case that has to be stopped."""
        with as_in_the_grader():
            for position, (source, binds) in enumerate(self.pieces):
                self.execute(position, source, binds)
            self.namespace.update(replacing or {})
            if not callable(function := self.namespace.get(self.name)):
                why = self.lost.get(self.name, f"`{self.name}` is not a function.")
                return [Outcome("unavailable", why)]

            def explaining_lost_names(*arguments: object) -> object:
                try:
                    return function(*arguments)
                except NameError as error:
                    if why := self.why_lost(error):
                        raise Unavailable(why) from None
                    raise

            called = explaining_lost_names if self.lost else function
            return Watchdog(self.seconds, observer).run(called, cases)

    def execute(self, position: int, source: str, binds: Iterable[str]) -> None:
        filename = f"{ANSWER_FILE} {position}>"
        linecache.cache[filename] = (len(source), None, source.splitlines(True), filename)
        watchdog = Watchdog(self.seconds)
        try:
            with captured_output(), watchdog.ticking():
                code = compile(source, filename, "exec", FLAGS, dont_inherit=True)
                with watchdog:
                    exec(code, self.namespace)
        except (Exception, Stopped, SystemExit) as error:
            self.failed.add(position)
            self.lost |= dict.fromkeys(binds, self.why_lost(error) or why_it_failed(source, error))

    def why_lost(self, error: BaseException) -> str | None:
        if isinstance(error, NameError):
            return self.lost.get(error.name or "") or self.lost.get("*")
        return str(error) if isinstance(error, Unavailable) else None


def why_it_failed(source: str, error: BaseException) -> str:
    line = source.partition("\n")[0].replace("`", "'")[:200]
    if isinstance(error, SyntaxError):
        return f"There is a syntax error in `{line}`: {error.msg}."
    what = str(error) if isinstance(error, Stopped) else f"raised `{error!r}`."
    return f"This answer needs `{line}`, which {what[:300]} Put all that it needs into its cell."
