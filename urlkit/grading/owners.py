"""Settle whose each file is: by a line in owners.csv, or else by its name, or else it waits."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from urlkit.grading.folder.sheets import Sheet
from urlkit.grading.ledger import Directory, HandIn, Ledger, Student
from urlkit.grading.roster import LISTED, PLAIN_LAYOUTS, Roster, Who, joined
from urlkit.grading.table import escape_formula, plain
from urlkit.views.blocks import some

NAME = "owners.csv"
NOBODY = "nobody"


class Owners:
    def __init__(self, folder: Path, ledger: Ledger) -> None:
        self.ledger, self.sheet = ledger, Sheet(folder / NAME, ["file", "student"])
        self.roster = Roster(joined(ledger.in_gradebook, ledger.in_roster))
        self.waiting: list[str] = []
        self.remarks: list[str] = []

    def directory(self) -> Directory:
        return Directory(self.ledger.students, self.roster.people.values())

    def named(self, names: Sequence[str]) -> list[Student]:
        if not names or "all" in names:
            return self.ledger.students if names else []
        return [student for found in map(self.directory().find, names) for student in found]

    def settle(self) -> None:
        ledger = self.ledger
        self.enrol_the_list()
        by_name, told = self.by_name(), self.told()
        lines = {
            each: told[path]
            for each in ledger.hand_ins
            if (path := escape_formula(each.path)) in told
        }
        # A line about one attempt also settles that LMS account's others.
        accounts = {each.sender: lines[each] for each in lines}
        for student in ledger.students:
            student.hand_ins, student.return_name = [], ""
        for hand_in in ledger.hand_ins:
            named = by_name.get(sender := hand_in.sender, [])
            fits = named and (not self.roster.people or named[0].who.layout == LISTED)
            said = lines.get(
                hand_in, accounts.get(sender) if sender and sender.id and not fits else None
            )
            if said is None and not fits:
                self.waiting.append(escape_formula(hand_in.path))
            for student in named if said is None else said:
                student.hand_ins.append(hand_in)
                if student in named and fits:  # so the page goes to their own account
                    names = (hand_in.return_name, student.return_name)  # the newer first
                    student.return_name = max(names, key=lambda n: (n.endswith(".ipynb"), bool(n)))
        self.waiting = list(dict.fromkeys(self.waiting))
        self.drop_the_empty()

    def enrol_the_list(self) -> None:
        """Whoever was here already takes their name from the list, and keeps their page."""
        here = {student.who for student in self.ledger.students}
        for student in self.ledger.students:
            found = self.roster.find(student.who)
            if len(found) == 1 and found[0].who not in here:
                student.senders = list(dict.fromkeys([*student.senders, student.who]))
                student.who = found[0].who
                here.add(student.who)
        self.ledger.enrol(each.who for each in self.roster.people.values() if each.who not in here)

    def by_name(self) -> dict[Who | None, list[Student]]:
        """The students that each sender stands for. With no list, each sender is a student."""
        ledger = self.ledger
        senders = list(dict.fromkeys(each.sender for each in ledger.hand_ins if each.sender))
        if not self.roster.people:
            self.enrol_senders(senders)
        by_who, earlier = {each.who: each for each in ledger.students}, defaultdict(list)
        for student in ledger.students:
            for label in {
                who.label for who in (student.who, *student.senders) if who.layout != LISTED
            }:
                earlier[label].append(student)
        fits = {sender: self.roster.find(sender) for sender in senders}
        accounts = defaultdict(set)  # two in one LMS that fit one student are namesakes
        for sender, people in fits.items():
            if len(people) == 1 and sender.layout not in PLAIN_LAYOUTS:
                accounts[sender.layout, people[0]].add(sender.id)
        found: dict[Who | None, list[Student]] = {}
        for sender, people in fits.items():
            sure = [by_who[each.who] for each in people if len(accounts[sender.layout, each]) < 2]
            found[sender] = sure or earlier[sender.label]
            for student in found[sender]:
                student.senders = list(dict.fromkeys([*student.senders, sender]))
        return found

    def enrol_senders(self, senders: list[Who]) -> None:
        """A known id under another name may be mistyped, so that file waits."""
        known = {each.who.id or each.who.name for each in self.ledger.students}
        new: dict[str, Who] = {}
        for sender in senders:
            new.setdefault(sender.id or sender.name, sender)
        self.ledger.enrol(sender for key, sender in new.items() if key not in known)

    def told(self) -> dict[str, list[Student]]:
        """The students that owners.csv gives each file to. There are none for "nobody"."""
        paths, directory = (
            {escape_formula(each.path) for each in self.ledger.hand_ins},
            self.directory(),
        )
        found: dict[str, list[Student]] = {}
        for line, (path, name) in self.sheet.lines():
            if name and escape_formula(path) not in paths:
                self.remarks.append(f"Line {line} of {NAME} names no file or top folder: {path}.")
            elif name:
                if not (self.roster.people or directory.knows(name) or plain(name) == NOBODY):
                    self.ledger.enrol([Who("files", name)])
                    directory = self.directory()
                with self.sheet.blaming(line):
                    students = [] if plain(name) == NOBODY else directory.find(name)
                found[escape_formula(path)] = list(
                    dict.fromkeys([*found.get(escape_formula(path), []), *students])
                )
        return found

    def drop_the_empty(self) -> None:
        listed, everybody = {each.who for each in self.roster.people.values()}, self.ledger.students
        kept = {each for each in everybody if each.hand_ins or each.old_row or each.who in listed}
        self.ledger.students = [each for each in everybody if each in kept]
        if gone := [each.who.label for each in everybody if each.outcome and each not in kept]:
            self.remarks.append(f"Removed, since no file here is theirs: {some(gone)}.")

    def file(self) -> bytes:
        listed = {escape_formula(path) for _, (path, _) in self.sheet.lines()}
        return self.sheet.with_lines([path for path in self.waiting if path not in listed])
