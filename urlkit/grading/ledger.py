"""All that a class has handed in for one homework. Every run marks it afresh from this."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import count
from posixpath import splitext
from typing import Self

from urlkit.course.files import file_names
from urlkit.errors import CourseError
from urlkit.grading.files.contents import Answer
from urlkit.grading.files.readings import Points, ReadFile
from urlkit.grading.lms.names import Upload
from urlkit.grading.roster import Person, Who
from urlkit.grading.table import escape_formula, plain
from urlkit.views.blocks import some


@dataclass(eq=False)
class HandIn:
    """One file, cut down to its answers."""

    key: str
    path: str  # of the file or of its sender's folder, as owners.csv names it
    name: str  # as the student knows it
    sender: Who | None
    answers: dict[str, list[Answer]]
    problem: str = ""  # why it cannot be marked
    status: str = ""  # the kind of problem
    is_late: bool = False
    was_on_time: bool = False  # by a worksheet, so that a later upload does not make it late
    return_name: str = ""
    digest: str = ""
    typed_name: str = ""  # in saved work. It is for the teacher's eyes only.
    unused: tuple[str, ...] = ()

    @classmethod
    def of(cls, upload: Upload, read: ReadFile, points: Points) -> Self:
        answers = {name: each for name, each in read.contents.answers.items() if name in points}
        return cls(
            read.key,
            "/".join(upload.file.parts[: upload.place + 1]),
            upload.name,
            upload.sender,
            {} if read.problem else answers,
            read.problem,
            read.status if read.problem else "",
            upload.is_late,
            return_name=upload.return_name,
            digest=read.digest,
            typed_name=(read.contents.learner or "")[:100],
            unused=read.contents.unused,
        )


@dataclass
class OldRow:
    """What a version 1 folder knew of a student. It kept no code."""

    shares: dict[str, float]
    status: str
    notes: str
    feedback: str  # HTML


@dataclass(eq=False)
class Student:
    who: Who
    page: str  # the name of the feedback file, which never changes
    hand_ins: list[HandIn] = field(default_factory=list)  # the oldest first
    senders: list[Who] = field(default_factory=list)  # what downloads have called them
    return_name: str = ""  # worked out on each run
    outcome: str = ""  # the last run's total, or its status
    given: list[float | None] = field(default_factory=list)  # each share put into a gradebook
    replaceable: str = ""  # a mark in the gradebook that is not ours, but may go
    seen: dict[str, list[str]] = field(default_factory=dict)  # each adjustment, and its work
    marks_by_work: dict[str, float] = field(default_factory=dict)  # all that the teacher gave
    old_row: OldRow | None = None

    @property
    def has_work(self) -> bool:
        had_marks = bool(self.old_row and self.old_row.shares)
        return had_marks or any(each.answers for each in self.hand_ins)


@dataclass
class Ledger:
    points: Points = field(default_factory=dict)
    layout: str | None = None
    late_penalty: float = 0
    column: str | None = None
    out_of: float | None = None
    gradebook: list[str] = field(default_factory=list)  # the last one's path, encoding and digest
    in_gradebook: list[Person] = field(default_factory=list)
    in_roster: list[Person] = field(default_factory=list)
    hand_ins: list[HandIn] = field(default_factory=list)  # also those that wait for an owner
    students: list[Student] = field(default_factory=list)

    def add(self, arrivals: list[HandIn]) -> None:
        """Take in a download. A file that is here already is replaced by its new reading."""
        self.tell_paths_apart(arrivals)
        senders = {each.sender for each in arrivals} - {None}
        again = defaultdict(list)
        for each in arrivals:
            again[each.key].append(each)
        kept = []
        for old in self.hand_ins:
            same = [new for new in again[old.key] if not are_two_senders(old.sender, new.sender)]
            for new in same:
                new.was_on_time, new.is_late = old.was_on_time, new.is_late or old.is_late
            if not same and (old.answers or old.sender not in senders):
                kept.append(old)
        self.hand_ins = kept + arrivals

    def tell_paths_apart(self, arrivals: list[HandIn]) -> None:
        """Two students may each email a homework.ipynb, and a line in owners.csv is about one."""
        earlier, now = defaultdict(set), defaultdict(list)
        for each in self.hand_ins:
            earlier[each.path].add(each.key)
        for each in arrivals:
            if not each.sender or each.sender.layout == "files":
                now[each.path].append(each)
        for path, together in now.items():
            stem, ending = splitext(path)
            paths = (f"{stem} #{number}{ending}" if number > 1 else path for number in count(1))
            keys = {each.key for each in together}
            free = next(each for each in paths if not earlier[each] or earlier[each] & keys)
            for each in together:
                each.path = free

    def enrol(self, people: Iterable[Who]) -> None:
        taken = {each.page.casefold() for each in self.students}
        for who in people:
            pages = (f"feedback/{name}" for name in file_names(who.label, ".html"))
            page = next(each for each in pages if each.casefold() not in taken)
            taken.add(page.casefold())
            self.students.append(Student(who, page))

    def drop_gradebook(self) -> None:
        """Undo what it said: the class, the column, and any lateness that no file's name says."""
        self.gradebook, self.in_gradebook, self.column, self.out_of = [], [], None, None
        for each in self.hand_ins:
            each.is_late &= bool(each.sender and each.sender.layout == "canvas")
            each.was_on_time = False
        for student in (each for each in self.students if each.senders):
            student.who, student.senders = student.senders[0], [*student.senders, student.who]

    def forget(self, students: list[Student]) -> None:
        """Drop all that these students have handed in so far."""
        dropped = {each for student in students for each in student.hand_ins}
        self.hand_ins = [each for each in self.hand_ins if each not in dropped]
        for student in students:
            student.senders, student.old_row = [], None


def are_two_senders(one: Who | None, other: Who | None) -> bool:
    """Not so if one file was first read by the wrong layout."""
    return bool(one and other and one != other and one.layout == other.layout)


class Directory:
    """Finds students by what a teacher calls them, in a file of the marks folder or an option."""

    def __init__(self, students: list[Student], listed: Iterable[Person] = ()) -> None:
        more = {person.who: person.identifiers | person.names for person in listed}
        self.by_label: dict[str, list[Student]] = defaultdict(list)
        self.by_name: dict[str, list[Student]] = defaultdict(list)
        for student in students:
            known_as = dict.fromkeys([student.who, *student.senders])
            names = {name for who in known_as for name in (who.name, who.id, who.label)}
            for label in {escape_formula(who.label) for who in known_as}:
                self.by_label[label].append(student)
            for name in set(map(plain, names | more.get(student.who, set()))) - {""}:
                self.by_name[name].append(student)

    def knows(self, name: str) -> bool:
        return name in self.by_label or plain(name) in self.by_name

    def find(self, name: str) -> list[Student]:
        """One student, or all the members of a team."""
        found = self.by_label.get(name) or self.by_name.get(plain(name))
        if not found:
            raise CourseError(
                f"Nobody in the class is called {name!r}. Copy the name from grades.csv."
            )
        shared = set.intersection(*(set(each.senders) for each in found))
        if found[1:] and not any(plain(name) in map(plain, (*who, who.label)) for who in shared):
            labels = sorted(each.who.label for each in found)
            raise CourseError(f"{name!r} could be {some(labels)}. Write one in full.")
        return found
