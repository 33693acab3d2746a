"""How a long job tells the teacher how far it has got."""

from collections.abc import Callable, Iterable
from typing import Any

Tracker = Callable[
    [Iterable[Any], str, int], Iterable[Any]
]  # given items, a label and their number


def silently(items: Iterable[Any], _label: str, _total: int) -> Iterable[Any]:
    return items
