"""Work out whose each file is, from the names that Canvas, Moodle, Blackboard or people give."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from os.path import commonprefix
from pathlib import PurePosixPath
from typing import NamedTuple

from urlkit.course.lessons import LESSONS
from urlkit.grading.files import File

MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>[0-9]+)_assignsubmission_[a-z]+_?(?P<file>.*)")
BLACKBOARD = re.compile(
    r"(?P<name>.+?)_attempt_(?P<attempt>[0-9]{4}(-[0-9]{2}){5})(_(?P<file>.+)|\.txt)"
)
CANVAS = re.compile(
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>[0-9]+|anon_[A-Za-z0-9]+)"
    r"_(?:(?P<attempt>[0-9]+)_(?P<file>.+)|(?:text|link)\.html)"
)
NOTEBOOKS = "|".join(lesson.notebook.removesuffix(".ipynb") for lesson in LESSONS)
NAMES_NOBODY = re.compile(
    rf"(?i)({NOTEBOOKS}|00_start_here|homework|hw|assignment|untitled)[\W\d]*"
)


class Who(NamedTuple):
    system: str  # "canvas", "moodle", "blackboard" or "plain"
    name: str
    id: str = ""


class Upload(NamedTuple):
    file: File
    own_name: str  # what the student called it; empty for a receipt
    attempt: str = ""  # sorts in order of time
    is_late: bool = False


@dataclass
class Student:
    who: Who
    uploads: list[Upload] = field(default_factory=list)


def roster(files: list[File], source_name: str) -> list[Student]:
    recognised = [from_system(file) for file in files]
    if not is_really_canvas(recognised):
        recognised = [
            None if found and found[0].system == "canvas" else found for found in recognised
        ]
    depth = wrapper_depth([file.parts for file in files])
    students: dict[Who, Student] = {}
    for file, found in zip(files, recognised, strict=True):
        who, upload = found or (
            Who("plain", plain_name(file.parts[depth:], source_name)),
            Upload(file, file.name),
        )
        students.setdefault(who, Student(who)).uploads.append(upload)
    drop_assignment_title([s for s in students.values() if s.who.system == "blackboard"])
    return sorted(students.values(), key=lambda student: (student.who.name.casefold(), student.who))


def from_system(file: File) -> tuple[Who, Upload] | None:
    for part in (part for part in file.parts if len(part) <= 1000):
        is_last = part is file.parts[-1]
        if found := MOODLE.fullmatch(part):
            return Who("moodle", found["name"], found["id"]), Upload(
                file, (is_last and found["file"]) or file.name
            )
        if found := BLACKBOARD.fullmatch(part):
            own_name = (found["file"] or "") if is_last else file.name
            return Who("blackboard", found["name"]), Upload(file, own_name, found["attempt"])
        if found := CANVAS.fullmatch(part):
            own_name = (is_last and found["file"]) or file.name
            upload = Upload(file, own_name, (found["attempt"] or "").zfill(20), bool(found["late"]))
            return Who("canvas", found["name"] or "", found["id"]), upload
    return None


def is_really_canvas(recognised: list[tuple[Who, Upload] | None]) -> bool:
    """hw_2026_10_ana.ipynb fits the pattern too, but Canvas never uses an attachment id twice."""
    names = defaultdict(set)
    for who, upload in filter(None, recognised):
        if who.system == "canvas" and int(upload.attempt):
            outermost = next(filter(CANVAS.fullmatch, upload.file.parts))
            names[who.id, upload.attempt].add(outermost)
    return all(len(found) == 1 for found in names.values())


def wrapper_depth(paths: list[tuple[str, ...]]) -> int:
    """How many leading folders only wrap the class, and name no student."""
    depth = len(commonprefix([path[:-1] for path in paths]))  # noqa: RUF071
    loose = (PurePosixPath(path[-1]).stem for path in paths if len(path) == depth + 1)
    is_one_student = [bool(NAMES_NOBODY.fullmatch(stem)) for stem in loose]
    return (
        depth - 1
        if depth and is_one_student and all(is_one_student) and len(is_one_student) == len(paths)
        else depth
    )


def plain_name(parts: tuple[str, ...], source_name: str) -> str:
    if len(parts) > 1:
        return parts[0]
    stem = re.sub(r"(?i)(\.ipynb)?\.\w+$", "", parts[0])
    if re.fullmatch(NOTEBOOKS, stem):
        return source_name  # one learner's lessons
    return re.sub(rf"[-_ ]+({NOTEBOOKS})$|^({NOTEBOOKS})[-_ ]+(?=\w)", "", stem)


def drop_assignment_title(students: list[Student]) -> None:
    """Blackboard's names start with the title, which is what all of them share."""
    shared = commonprefix([student.who.name for student in students])  # noqa: RUF071
    for student in students:
        student.who = Who("blackboard", student.who.name[shared.rfind("_") + 1 :])
