"""The options of `urlkit grade`. Those left as None are taken from the marks folder."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from urlkit.course.catalog import Task, built_in_tasks

Tracker = Callable[[Iterable[Any], str, int], Iterable[Any]]  # passes items on, and shows progress
IN_THE_TERMINAL = partial(tqdm, leave=False, disable=None, delay=1)


@dataclass
class Request:
    submissions: Path | None
    out: Path
    assignment: Path | None = None
    points: dict[str, float] = field(default_factory=dict)
    own: dict[str, Task] = field(default_factory=dict)
    layout: str | None = None
    roster: Path | None = None
    gradebook: Path | None = None
    column: str | None = None
    out_of: float | None = None
    late_penalty: float | None = None
    encoding: str = "utf-8"
    zip_encoding: str = "utf-8"
    forget: Sequence[str] = ()
    confirm: Sequence[str] = ()
    replace: Sequence[str] = ()
    drops_gradebook: bool = False  # the last one was the wrong one
    is_strict: bool = False  # refuse another homework even as a folder's first download
    track: Tracker = IN_THE_TERMINAL

    @property
    def known(self) -> dict[str, Task]:
        return built_in_tasks() | self.own
