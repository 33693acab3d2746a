"""Turn marks into the file that an LMS imports, given the gradebook that it exported."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from urlkit.errors import CourseError
from urlkit.grading.lms.blackboard import BlackboardExport
from urlkit.grading.lms.brightspace import BrightspaceExport
from urlkit.grading.lms.canvas import CanvasExport
from urlkit.grading.lms.export import Change, Export
from urlkit.grading.lms.moodle import MoodleExport
from urlkit.grading.roster import Who
from urlkit.grading.table import as_csv, number, tables_in
from urlkit.views.blocks import count

EXPORTS: tuple[type[Export], ...] = (
    CanvasExport,
    BrightspaceExport,
    BlackboardExport,
    MoodleExport,
)

NOT_ENTERED = "Not entered"
REPLACED = "These replace earlier marks"
EXCUSE = "The import cannot excuse anybody, so excuse these by hand"
CAPPED = "The import takes no more than the maximum, so that was entered for"


class Entry(NamedTuple):
    who: Who
    share: float | None  # of full marks; may pass 1; None means excused
    earlier: Sequence[float | None]  # every share that we gave this student before
    comment: str  # one line, for Moodle's comments column
    replaces: str = ""  # a mark in the gradebook that the teacher has given up


class Filled(NamedTuple):
    content: bytes
    remarks: list[str]  # whole sentences for the teacher
    arrived: list[Entry]  # the gradebook has these marks already
    standing: dict[Who, tuple[str, str]]  # a mark that is not ours, and then ours


class Gradebook:
    def __init__(
        self, path: Path, encoding: str, column: str | None, out_of: float | None = None
    ) -> None:
        self.export = read_export(path, encoding, column, out_of)
        self.people = list(map(self.export.person, self.export.rows))
        self.rows = {each.who: row for each, row in zip(self.people, self.export.rows, strict=True)}

    def is_late(self, who: Who) -> bool | None:
        return self.export.is_late(self.rows[who]) if who in self.rows else None

    def mark_of(self, who: Who) -> str:
        return self.export.mark_in(self.rows[who]) if who in self.rows else ""

    def fill(self, entries: Sequence[Entry], maximum: float) -> Filled:
        """The changes to import. `maximum` is used if the gradebook has none of its own."""
        export, out_of = self.export, self.export.out_of or maximum
        lists: dict[str, list[str]] = defaultdict(list)
        changes, arrived, standing = [], [], {}
        for entry in entries:
            label, mark = entry.who.label, self.mark(entry.share, out_of)
            if not (row := self.rows.get(entry.who)):
                lists[NOT_ENTERED].append(f"{label}, because no row is theirs")
            elif not mark:
                lists[EXCUSE].append(label)
            elif rounded(there := export.mark_in(row)) == mark:
                arrived.append(entry)
            elif self.stands(there, entry, out_of):
                standing[entry.who] = there, mark
            elif export.is_locked(row):
                lists[NOT_ENTERED].append(f"{label}, because the mark is locked")
            else:
                changes.append(Change(row, mark, entry.comment))
                if there:
                    lists[REPLACED].append(f"{label} from {there} to {mark}")
                if (entry.share or 0) > 1 and not export.takes_extra_credit:
                    lists[CAPPED].append(label)
        summary = f"Entered {count(len(changes), 'mark')} in {export.heading}, out of {out_of:g}."
        remarks = [f"{summary} Already up to date: {len(arrived)}." if arrived else summary]
        if not export.out_of:
            remarks.append("The gradebook gives no maximum for that column, so ours was used.")
        for title in (NOT_ENTERED, REPLACED, EXCUSE, CAPPED):
            remarks += [f"{title}: {'; '.join(lists[title])}."] if lists[title] else []
        text = as_csv(export.lines(changes), quote_all=export.quotes_every_cell)
        return Filled(text.encode(errors="replace"), remarks, arrived, standing)

    def stands(self, there: str, entry: Entry, out_of: float) -> bool:
        if there in ("", entry.replaces):
            return False
        if number(there) is None and not self.export.is_english:
            raise CourseError(
                f"{entry.who.label} has {there!r} in the gradebook, which may be a mark or mean "
                "Needs Grading. Download it in English, or pass --replace STUDENT or --replace all."
            )
        return rounded(there) not in [self.mark(share, out_of) for share in entry.earlier]

    def mark(self, share: float | None, out_of: float) -> str:
        if share is None:
            return self.export.excused
        return points((share if self.export.takes_extra_credit else min(share, 1)) * out_of)


def read_export(path: Path, encoding: str, column: str | None, out_of: float | None) -> Export:
    """The separator and the header row are the ones under which the file makes sense."""
    for table in tables_in(path, encoding):
        for export in EXPORTS:
            if export.fits(table):
                return export(table, column, out_of)
    raise CourseError(
        f"{path} is not an export from Canvas (columns Student and ID), Moodle (rows that start "
        "like Participant 12), Blackboard (Username and Total Pts) or Brightspace (OrgDefinedId or "
        "Username, and Points Grade), or it has an unclosed quotation mark."
    )


def points(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")


def rounded(mark: str) -> str:
    """A mark as we would write it.

    >>> rounded("7,50"), rounded("ex")
    ('7.5', 'EX')
    """
    value = number(mark)
    return mark.upper() if value is None else points(value)
