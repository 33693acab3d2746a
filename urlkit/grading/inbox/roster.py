"""Work out whose each file is, from the names that Canvas, Moodle, Blackboard or people give."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, field
from os.path import commonprefix
from typing import NamedTuple

from urlkit.errors import CourseError
from urlkit.grading.inbox.files import File
from urlkit.grading.inbox.plain_names import people_in, plain_names

MOODLE = re.compile(r"(?P<name>.*?)_(?P<id>[0-9]+)_assignsubmission_[a-z]+_?(?P<file>.*)")
BLACKBOARD = re.compile(
    r"(?P<name>.+?)_attempt_(?P<attempt>[0-9]{4}(-[0-9]{2}){5})(_(?P<file>.+)|\.txt)"
)
CANVAS = re.compile(
    r"(?:(?P<name>\w*?)_)??(?P<late>LATE_)?(?P<id>[0-9]+|anon_[A-Za-z0-9]+)"
    r"_(?:(?P<attempt>[0-9]+)_(?P<file>.+)|(?:text|link)\.html)"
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
    canvas = from_canvas(files)
    names = plain_names([file.parts for file in files], source_name)
    students: dict[Who, Student] = {}
    for file, (name, own_name) in zip(files, names, strict=True):
        plain = Who("plain", name), Upload(file, own_name)
        who, upload = from_moodle_or_blackboard(file) or canvas.get(file) or plain
        students.setdefault(who, Student(who)).uploads.append(upload)
    drop_assignment_title([s for s in students.values() if s.who.system == "blackboard"])
    return sorted(students.values(), key=lambda student: (student.who.name.casefold(), student.who))


def as_several(student: Student) -> list[Student]:
    """The people in what was taken for one student's folder, if its contents name several."""
    if student.who.system != "plain":
        return []
    names = people_in(student.who.name, [upload.own_name for upload in student.uploads])
    people: dict[str, Student] = {}
    for upload, (name, own_name) in zip(student.uploads, names, strict=False):
        person = people.setdefault(name, Student(Who("plain", name)))
        person.uploads.append(upload._replace(own_name=own_name))
    return list(people.values())


def from_moodle_or_blackboard(file: File) -> tuple[Who, Upload] | None:
    for place, part in enumerate(file.parts):
        inside = "/".join(file.parts[place + 1 :])
        if found := MOODLE.fullmatch(part[:1000]):
            return Who("moodle", found["name"], found["id"]), Upload(
                file, inside or found["file"] or part
            )
        if found := BLACKBOARD.fullmatch(part[:1000]):
            return Who("blackboard", found["name"]), Upload(
                file, inside or found["file"] or "", found["attempt"]
            )
    return None


def from_canvas(files: list[File]) -> dict[File, tuple[Who, Upload]]:
    """A date, as in hw_2026_10_01.ipynb, fits Canvas's pattern too. So a folder's files count only
    if together they look like a download: flat, with one name for an id and for an attachment."""
    folders: dict[tuple[str, ...], dict[File, re.Match[str]]] = defaultdict(dict)
    for file in files:
        for place, part in enumerate(file.parts):
            is_file = place == len(file.parts) - 1 or part.lower().endswith(".zip")
            if is_file and (found := CANVAS.fullmatch(part[:1000])):
                folders[file.parts[:place]][file] = found
                break
    top = tuple(commonprefix([file.parts[:-1] for file in files]))  # noqa: RUF071
    recognised = {}
    for folder, matches in folders.items():
        ids = {found["id"] for found in matches.values()}
        if (len(ids) > 1 or len(folder) <= len(top)) and 2 * len(clashing(matches)) <= len(ids):
            for file, found in matches.items():
                own_name = "/".join(file.parts[len(folder) + 1 :]) or found["file"] or file.name
                upload = Upload(
                    file, own_name, (found["attempt"] or "").zfill(20), bool(found["late"])
                )
                recognised[file] = Who("canvas", found["name"] or "", found["id"]), upload
    return recognised


def clashing(matches: dict[File, re.Match[str]]) -> set[str]:
    """The ids that go with two students' names, or with two files under one attachment id."""
    seen = defaultdict(set)
    for found in matches.values():
        seen[found["id"], "name"].add(found["name"])
        seen[found["id"], found["attempt"]].add(found["file"])
    return {id for (id, _), values in seen.items() if len(values) > 1}


def drop_assignment_title(students: list[Student]) -> None:
    """Blackboard's names start with the title, which all of them share. So may the start of the
    usernames, as in s_001 and s_002, and only a receipt says where they begin."""
    shared = commonprefix([student.who.name for student in students])  # noqa: RUF071
    from_receipts = filter(None, map(start_of_username, students))
    cut = min(shared.rfind("_") + 1, next(from_receipts, len(shared)))
    for student in students:
        student.who = Who("blackboard", student.who.name[cut:])


def start_of_username(student: Student) -> int | None:
    for receipt in (upload.file for upload in student.uploads if not upload.own_name):
        with suppress(CourseError):
            first_line = receipt.read()[:1000].decode(errors="replace").partition("\n")[0]
            username = first_line.strip().rpartition("(")[2].removesuffix(")")  # Name: Ana (s_001)
            if student.who.name.endswith(f"_{username}"):
                return len(student.who.name) - len(username)
    return None
