"""The file that carries a learner's work to another machine, or to a teacher."""

import json
from contextlib import suppress
from itertools import count
from pathlib import Path

from urlkit.course.work.learners import as_file_name
from urlkit.course.work.store import Progress, as_record
from urlkit.errors import CourseError

FORMAT, VERSION = "urlkit-work", 1
MAX_BYTES = 5 * 1024 * 1024


def write_work(progress: Progress) -> str:
    """For each exercise, the last answer checked and every one that has passed."""
    passing = {(each.kind, each.id, each.text): each for each in progress.records if each.solved}
    kept = Progress([*progress.latest.values(), *passing.values()])
    records = [record._asdict() for record in kept.records if record.kind != "restored"]
    work = {"format": FORMAT, "version": VERSION, "name": progress.learner, "records": records}
    return json.dumps(work, indent=1, ensure_ascii=False)


def file_name(learner: str, number: int = 1) -> str:
    return f"urlkit-work-{as_file_name(learner)}{f'-{number}' if number > 1 else ''}.json"


def leave_in(folder: Path, progress: Progress) -> Path:
    """Write the file. It replaces an earlier one only if all of that one is in the progress."""
    paths = (folder / file_name(progress.learner, number) for number in count(1))
    path = next(each for each in paths if not each.exists() or is_superseded(each, progress))
    path.write_text(write_work(progress), "utf-8")
    return path


def is_superseded(path: Path, progress: Progress) -> bool:
    with suppress(CourseError, OSError):
        return set(read_work(path.read_bytes()).records) <= set(progress.records)
    return False


def read_work(content: bytes) -> Progress:
    if len(content) > MAX_BYTES:
        raise CourseError("This file is over 5 MiB, which is more than any saved work.")
    try:
        return work_from(json.loads(content))
    except CourseError:
        raise
    except (ValueError, RecursionError):
        raise CourseError("This file is damaged, or is not one that Save my work made.") from None


def is_work(data: object) -> bool:
    return isinstance(data, dict) and data.get("format") == FORMAT


def work_from(data: object) -> Progress:
    if not isinstance(data, dict) or not is_work(data):
        raise CourseError("This is not a file that Save my work made. Look for urlkit-work-….json.")
    if data.get("version") != VERSION:
        raise CourseError(
            "This work was saved in another format version. Upgrade urlkit to read it."
        )
    try:
        return Progress(map(as_record, data["records"]))
    except (KeyError, TypeError, ValueError):
        raise CourseError("This saved work is damaged: one of its records is incomplete.") from None
