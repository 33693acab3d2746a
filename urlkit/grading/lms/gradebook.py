"""Fill in a copy of a Canvas gradebook export or a Moodle grading worksheet."""

import csv
import io
import re
import unicodedata
from pathlib import Path

from urlkit.errors import CourseError
from urlkit.grading.marking import Result

MAX_BYTES = 50 * 2**20
NUMBER = re.compile(r"[0-9]+([.,][0-9]+)?(E[+-][0-9]{1,2})?")
PARTICIPANT = re.compile(r"[^\W\d_][^\d,;\t]*([0-9]+)")  # "Participant 12", in any language

Rows = list[list[str]]


class Gradebook:
    def __init__(self, path: Path, encoding: str, column: str | None) -> None:
        self.path = path
        text = read_text(path, encoding)
        self.bom = "\ufeff" if text.startswith("\ufeff") or encoding != "utf-8" else ""
        self.line_end = "\r\n" if "\r\n" in text else "\n"
        self.find_layout(text.removeprefix("\ufeff"))
        self.headings = list(map(tidied, self.rows[self.header]))
        self.students = [row for row in self.rows[self.header + 1 :] if self.id_in(row)]
        if not self.students:
            raise CourseError(f"{path} lists no students with an id.")
        self.column = self.named_column(column) if column else self.only_column()
        self.out_of = self.points_possible()

    def find_layout(self, text: str) -> None:
        """The separator and the header row are the ones under which the file makes sense."""
        for system, find_header in (("canvas", canvas_header), ("moodle", moodle_header)):
            for separator in ",;\t|":
                try:
                    rows = list(
                        csv.reader(io.StringIO(text, newline=""), delimiter=separator, strict=True)
                    )
                except csv.Error:
                    continue
                if found := find_header(rows):
                    self.system, self.separator, self.rows = system, separator, rows
                    self.header, self.id_column = found
                    return
        raise CourseError(
            f"{self.path} is not a Canvas export (columns Student and ID) or a Moodle grading "
            "worksheet (rows that start like Participant 12), or it has an unclosed quotation mark."
        )

    def id_in(self, row: list[str]) -> str | None:
        pattern = PARTICIPANT if self.system == "moodle" else re.compile(r"([0-9]+)(?:[.,]0+)?")
        found = pattern.fullmatch(cell(row, self.id_column))
        return found[1].lstrip("0") if found else None

    def named_column(self, name: str) -> int:
        titles = [(h.casefold(), re.sub(r" *\([0-9]+\)$", "", h).casefold()) for h in self.headings]
        found = [
            index
            for index, forms in enumerate(titles)
            if plain(name) in forms and index > self.id_column
        ]
        if len(found) != 1:
            choices = ", ".join(self.headings[self.id_column + 1 :])
            raise CourseError(f"--column {name!r} must name one of: {choices}.")
        return found[0]

    def only_column(self) -> int:
        columns = range(len(self.headings))
        if self.system == "canvas":
            found = [i for i in columns if re.search(r"\([0-9]+\)$", self.headings[i])]
        else:
            # Headings are translated, but the grade always stands just before the maximum.
            found = [i for i in columns if self.headings[i].casefold() == "grade"] or [
                i
                for i in columns
                if self.same_number(i + 1)
                and all(NUMBER.fullmatch(cell(r, i) or "0") for r in self.students)
            ]
        if len(found) != 1:
            choices = ", ".join(self.headings[i] for i in found or columns)
            raise CourseError(f"Say which column of {self.path} to fill, with --column: {choices}.")
        return found[0]

    def same_number(self, column: int) -> str:
        values = {cell(row, column) for row in self.students}
        return values.pop() if len(values) == 1 and all(map(NUMBER.fullmatch, values)) else ""

    def points_possible(self) -> str:
        """As written, or "" if a Canvas export does not say."""
        if self.system == "moodle":
            named = [i for i, h in enumerate(self.headings) if plain(h) == "maximum grade"]
            values = {cell(row, named[0] if named else self.column + 1) for row in self.students}
        else:
            # Its row has no ID, and its label may be translated.
            rows = [row for row in self.rows[self.header + 1 :] if not self.id_in(row)]
            labelled = [row for row in rows if "points possible" in map(plain, row)]
            values = {cell(row, self.column) for row in labelled or rows} - {"", "Manual Posting"}
        if len(values) > 1 or not all(map(NUMBER.fullmatch, values)):
            found = ", ".join(map(repr, sorted(values)[:5]))
            raise CourseError(
                f"The maximum mark in {self.path} must be one number, but it is {found}. "
                "Export it again, from an assignment that is graded by points."
            )
        return values.pop() if values else ""

    def fill(self, results: list[Result], maximum: int) -> tuple[bytes, list[str]]:
        """The filled copy, and what the teacher should know about it."""
        out_of = float(self.out_of.replace(",", ".") or 0) or maximum
        by_id = {
            r.submission.who.id.lstrip("0"): r
            for r in results
            if r.submission.who.system == self.system
        }
        matched, absent, replaced = set(), [], []
        name_column = self.id_column + 1 if self.system == "moodle" else max(self.id_column - 1, 0)
        for row in self.students:
            result = by_id.get(self.id_in(row) or "")
            person = f"{cell(row, name_column)} ({self.id_in(row)})"
            if result is None:
                absent.append(person)
            elif not result.submission.unreadable:
                mark = f"{result.total / maximum * out_of:.2f}".rstrip("0").rstrip(".")
                if old := cell(row, self.column):
                    replaced.append(f"{person}, was {old}")
                row += [""] * (self.column + 1 - len(row))
                row[self.column] = mark.replace(".", ",") if "," in self.out_of else mark
                matched.add(id(result))
        lists = {
            "Not entered (unreadable, or no row with their id)": [
                r.submission.label for r in results if id(r) not in matched
            ],
            "In the gradebook with no submission, left as they were": absent,
            "Had a mark already, replaced in the copy": replaced,
        }
        report = [
            f"Entered {len(matched)} in the column {self.headings[self.column]}, out of {out_of:g}."
        ]
        report += [f"{title}: {'; '.join(people)}" for title, people in lists.items() if people]
        text = io.StringIO()
        csv.writer(text, delimiter=self.separator, lineterminator=self.line_end).writerows(
            self.rows
        )
        return (self.bom + text.getvalue()).encode(), report


def read_text(path: Path, encoding: str) -> str:
    if path.suffix.lower() in (".xlsx", ".xls", ".ods", ".numbers"):
        raise CourseError(f"{path} is a workbook. Save it as CSV UTF-8.")
    if path.stat().st_size > MAX_BYTES:
        raise CourseError(f"{path} is over the limit of 50 MiB.")
    try:
        return path.read_bytes().decode(encoding)
    except (UnicodeError, LookupError):
        raise CourseError(
            f"{path} is not {encoding} text. Say what it is, as in --encoding gbk, cp1252 or "
            "utf-16 (Excel's Unicode Text)."
        ) from None


def cell(row: list[str], column: int) -> str:
    return tidied(row[column]) if column < len(row) else ""


def plain(heading: str) -> str:
    return tidied(heading).casefold()


def tidied(text: str) -> str:
    """For reading only: no full-width digits or odd spaces. The copy keeps each cell as it was."""
    return " ".join(unicodedata.normalize("NFKC", text).split())


def canvas_header(rows: Rows) -> tuple[int, int] | None:
    for number, row in enumerate(rows):
        headings = list(map(plain, row))
        if "id" in headings and {"student", "lastname"} & set(headings):
            return number, headings.index("id")
    return None


def moodle_header(rows: Rows) -> tuple[int, int] | None:
    """The first row of several headings, if below it one column holds only participants."""
    filled = [
        (number, row) for number, row in enumerate(rows) if sum(map(bool, map(str.strip, row))) >= 3
    ]
    if len(filled) < 2:
        return None
    (number, headings), *body = filled
    named = [i for i, heading in enumerate(headings) if plain(heading) == "identifier"]
    column = named[0] if named else next(i for i, heading in enumerate(headings) if heading.strip())
    is_worksheet = all(PARTICIPANT.fullmatch(cell(row, column)) for _, row in body)
    return (
        (number, column)
        if is_worksheet and not PARTICIPANT.fullmatch(cell(headings, column))
        else None
    )
