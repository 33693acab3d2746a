"""The answers that a notebook carries in the metadata of check's outputs.

Cells can be edited after they have run, so they may no longer hold the source that was judged.
"""

from collections.abc import Iterable, Iterator

FORMAT = 1


def carrying(exercise: str, sources: Iterable[str]) -> dict[str, object]:
    answers = list(dict.fromkeys(filter(None, sources)))
    carried = {"format": FORMAT, "exercise": exercise, "answers": answers}
    return {"urlkit": carried} if answers else {}


def carried_by(cell: object) -> Iterator[tuple[str, str]]:
    """Each exercise and source in the outputs of a cell, as a notebook file has it."""
    outputs = cell.get("outputs") if isinstance(cell, dict) else None
    for output in outputs if isinstance(outputs, list) else ():
        match output:
            case {"metadata": {"urlkit": {"exercise": str(name), "answers": list(sources)}}}:
                yield from ((name, source) for source in sources if isinstance(source, str))
