"""The learner's progress: one file in the course folder, with one JSON record on each line.

The file is only ever appended to. So notebooks that are open at once cannot undo each other,
and a damaged line costs only itself and stays where it is.
"""

import json
import math
import os
import sys
import time
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

FORMAT = 1
OTHERS = "other-learners"


class Place(NamedTuple):
    """Where one learner's notebooks are."""

    course: Path
    folder: str = ""  # inside the course's folder, for every learner but the first


def learners_folder(path: str) -> str:
    """
    >>> learners_folder("course/other-learners/2-bo"), learners_folder("course")
    ('other-learners/2-bo', '')
    """
    last_two = path.split("/")[-2:]
    return "/".join(last_two) if last_two[:-1] == [OTHERS] else ""


def place_at(path: Path) -> Place:
    folder = learners_folder(path.as_posix())
    return Place(path.parent.parent if folder else path, folder)


place = place_at(Path.cwd())  # where the notebook is, before any %cd


class Record(NamedTuple):
    kind: str  # "exercise", "question", "recall", "placement", "learner" or "restored"
    id: str
    solved: bool
    text: str  # an exercise's answer, a question's choice, or the learner's name
    at: float


class Progress:
    def __init__(self, records: Iterable[Record], trouble: str | None = None) -> None:
        self.records = sorted(set(records), key=lambda record: (record.at, record))
        self.latest = {(record.kind, record.id): record for record in self.records}
        self.solved = {(record.kind, record.id): record for record in self.records if record.solved}
        self.trouble = trouble

    @property
    def learner(self) -> str:
        record = self.latest.get(("learner", "name"))
        return record.text if record else ""

    @property
    def exercises(self) -> list[str]:
        return [name for kind, name in self.latest if kind == "exercise"]

    @property
    def restored(self) -> dict[str, Record]:
        """The restored answers that no later check has outdone."""
        return {
            name: record
            for (kind, name), record in self.latest.items()
            if kind == "restored" and name in self.exercises and self.best(name).text == record.text
        }

    def best(self, id: str, kind: str = "exercise") -> Record:
        """The latest answer that passed, or else the latest."""
        return self.solved.get((kind, id)) or self.latest[kind, id]

    def passing(self, exercise: str) -> list[str]:
        """Every answer that has passed, the latest first."""
        records = (r for r in reversed(self.records) if (r.kind, r.id) == ("exercise", exercise))
        return list(dict.fromkeys(record.text for record in records if record.solved))


# What could not be written lives on in the kernel, where "Save my work" still finds it.
unwritten: dict[Path, list[Record]] = defaultdict(list)


def location(of: Place | None = None) -> Path:
    course, folder = of or place
    first = Path(os.environ.get("URLKIT_PROGRESS") or course / "progress.jsonl")
    return first.parent / folder / first.name


def as_record(data: object) -> Record:
    """Raises ValueError unless the data is a whole record."""
    match data:
        case {
            "kind": str(kind),
            "id": str(id),
            "solved": bool(solved),
            "text": str(text),
            "at": float(at) | int(at),
        } if 0 <= at < 1e11:
            f"{kind}{id}{text}".encode()  # a lone surrogate raises here, not in a widget
            return Record(kind, id, solved, text, at)
    raise ValueError("not a record")


def load(of: Place | None = None) -> Progress:
    path, trouble = location(of), None
    records, skipped = list(unwritten[path]), 0
    try:
        lines = path.read_bytes().splitlines()
    except FileNotFoundError:
        lines = []
    except OSError as error:
        lines, trouble = [], f"{path.name} cannot be read ({error.strerror}), and is left as it is."
    for line in filter(bytes.strip, lines):
        try:
            data = json.loads(line)
            record = as_record(data)
            if data.get("format") != FORMAT:
                raise ValueError("another format")
            records.append(record)
        except (ValueError, RecursionError):
            skipped += 1
    if skipped:
        trouble = (
            f"This version cannot read {skipped} of the lines in {path.name}: damaged, or from a "
            "newer urlkit. Nothing was removed, and the other lines still count."
        )
    return Progress(records, trouble)


def add(kind: str, id: str, solved: bool, text: str = "", to: Place | None = None) -> str | None:
    """Record an attempt. Returns what the learner should know about the file, if anything."""
    progress = load(to)
    last = progress.latest.get((kind, id))
    is_new = not last or (last.solved, last.text) != (solved, text)
    records = [next_record(progress, kind, id, solved, text)] if is_new else []
    return append(records, to) or progress.trouble


def next_record(progress: Progress, kind: str, id: str, solved: bool, text: str) -> Record:
    """Newer than anything restored, even if that came from a machine whose clock runs ahead."""
    last = progress.latest.get((kind, id))
    at = max(time.time(), math.nextafter(last.at, math.inf) if last else 0)
    return Record(kind, id, solved, text, at)


def append(records: list[Record], to: Place | None = None) -> str | None:
    path, folder = location(to), (to or place).folder
    unwritten[path] += records
    lines = (json.dumps({"format": FORMAT, **record._asdict()}) for record in unwritten[path])
    # The line break goes first, so that a line that was cut short never spoils the next.
    if text := "".join(f"\n{line}" for line in lines):
        try:
            if folder:
                path.parent.mkdir(parents=True, exist_ok=True)
            with path.open("ab") as file:
                file.write(text.encode())
            if sys.platform == "emscripten":  # there the file is only in memory: see boot.mjs
                import js

                js.keepProgress(folder, text)
        except OSError as error:
            return (
                f"Progress cannot be written to {path.name} ({error.strerror}). It lasts only "
                "while this notebook runs, so use Save my work, at the end of the notebook."
            )
    unwritten[path].clear()
    return None
