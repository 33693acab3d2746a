"""The ledger's form in run.json. Each field is named here, so that no rename can change it."""

import csv
import io
import re
from collections.abc import Callable
from typing import Any

from urlkit.grading.files.contents import Answer
from urlkit.grading.ledger import HandIn, Ledger, OldRow, Student
from urlkit.grading.roster import Person, Who
from urlkit.grading.table import unescape_formula

FORMAT = 4
Json = dict[str, Any]

OPTIONS = ("points", "layout", "late_penalty", "column", "out_of", "gradebook")
LISTS = ("in_gradebook", "in_roster")
HAND_IN = (
    *("key", "path", "name", "problem", "status", "is_late", "was_on_time"),
    *("return_name", "digest", "typed_name", "unused"),
)
STUDENT = ("page", "outcome", "given", "seen", "replaceable", "marks_by_work")
OLD_ROW = ("shares", "status", "notes", "feedback")
PERSON = ("id", "name", "aliases", "groups", "ids_from")
TUPLES = ("aliases", "groups", "unused")  # which JSON gives back as lists
NO_FILE: Json = {
    "name": "",
    "answers": {},
    "is_late": False,
    "status": "unreadable",
    "problem": "no file",
}


def fields(thing: object, names: tuple[str, ...]) -> Json:
    return {name: getattr(thing, name) for name in names}


def picked(data: Json, names: tuple[str, ...]) -> Json:
    return {name: tuple(data[name]) if name in TUPLES else data[name] for name in names}


def as_json(ledger: Ledger) -> Json:
    """Plain data, apart from the sets of names in answers."""
    places = {hand_in: place for place, hand_in in enumerate(ledger.hand_ins)}
    lists = {name: [fields(each, PERSON) for each in getattr(ledger, name)] for name in LISTS}
    hand_ins = [fields(each, (*HAND_IN, "sender", "answers")) for each in ledger.hand_ins]
    students = [
        fields(each, (*STUDENT, "who", "senders"))
        | {"hand_ins": [places[hand_in] for hand_in in each.hand_ins]}
        | {"old_row": each.old_row and fields(each.old_row, OLD_ROW)}
        for each in ledger.students
    ]
    return fields(ledger, OPTIONS) | lists | {"hand_ins": hand_ins, "students": students}


def from_json(data: Json) -> Ledger:
    hand_ins = [
        HandIn(
            sender=each["sender"] and Who(*each["sender"]),
            answers=answers_in(each),
            **picked(each, HAND_IN),
        )
        for each in data["hand_ins"]
    ]
    students = [
        Student(
            Who(*each["who"]),
            hand_ins=[hand_ins[place] for place in each["hand_ins"]],
            senders=[Who(*sender) for sender in each["senders"]],
            old_row=each["old_row"] and OldRow(**picked(each["old_row"], OLD_ROW)),
            **picked(each, STUDENT),
        )
        for each in data["students"]
    ]
    lists: Json = {name: [Person(**picked(each, PERSON)) for each in data[name]] for name in LISTS}
    return Ledger(hand_ins=hand_ins, students=students, **lists, **picked(data, OPTIONS))


def answers_in(hand_in: Json) -> dict[str, list[Answer]]:
    return {
        name: [
            Answer(tuple((source, frozenset(binds)) for source, binds in pieces), is_untouched)
            for pieces, is_untouched in answers
        ]
        for name, answers in hand_in["answers"].items()
    }


def from_version_3(data: Json) -> Ledger:
    students = [each | {"replaceable": "", "marks_by_work": {}} for each in data["students"]]
    return from_json(data | {"students": students, "gradebook": []})


def from_version_2(data: Json) -> Ledger:
    """Each file was kept inside its student's record."""
    ledger = Ledger(data["points"], data["layout"], data["late_penalty"])
    for record in data["records"]:
        who, is_late = Who(*record["who"]), record["is_late_in_gradebook"]
        empty = {} if record["old_row"] else {"": NO_FILE}
        hand_ins = [
            HandIn(
                key,
                f"{who.label}/{each['name']}",
                sender=who,
                answers=answers_in(each),
                is_late=is_late or each["is_late"],
                was_on_time=bool(record["given"]) and not is_late,
                return_name=record["return_name"] if who.id else "",
                **picked(each, ("name", "problem", "status")),
            )
            for key, each in (record["hand_ins"] or empty).items()
        ]
        old_row = record["old_row"] and OldRow(**picked(record["old_row"], OLD_ROW))
        student = Student(who, record["page"], hand_ins, [who], old_row=old_row)
        student.outcome, student.given = record["outcome"], record["given"]
        ledger.hand_ins += hand_ins
        ledger.students.append(student)
    return ledger


def from_version_1(read: Callable[[str], bytes | None], had_gradebook: bool) -> Ledger:
    """There was no ledger, so the class is in grades.csv alone."""
    text = (read("grades.csv") or b"").decode("utf-8-sig")
    (_, *names, _, _, _, _), *rows = csv.reader(io.StringIO(text, newline=""))
    ledger, pages = Ledger(dict.fromkeys(names, 1.0)), list[str]()
    for label, *marks, total, maximum, status, notes in rows:
        label = unescape_formula(label)
        named = re.fullmatch(r"(.+) \((\d+)\)", label)
        stem = re.sub(r"\W+", "-", label).strip("-")[:60] or "student"
        pages.append(stem.casefold())
        copy = f".{number}" if (number := pages.count(stem.casefold())) > 1 else ""
        who = Who("", *(named.groups() if named else [label]))
        student = Student(who, f"feedback/{stem}{copy}.html")
        page = (read(student.page) or b"").decode(errors="replace")
        feedback = "".join(page.partition("<h2>")[1:]).removesuffix("</body>")
        shares = dict(zip(names, map(float, marks), strict=True)) if total else {}
        student.old_row = OldRow(shares, status, notes, feedback)
        student.outcome = total or status.partition(":")[0]
        if total and had_gradebook:
            student.given = [float(total) / float(maximum)]
        ledger.students.append(student)
    return ledger


READERS = {2: from_version_2, 3: from_version_3, FORMAT: from_json}
