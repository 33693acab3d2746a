"""The two files that a teacher edits, read however a spreadsheet has saved them."""

import csv
import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from urlkit.errors import CourseError
from urlkit.grading.table import as_csv, escape_formula, plain, raw

BOM = "\ufeff"  # with it, Excel reads and saves UTF-8


class Sheet:
    def __init__(self, path: Path, columns: Sequence[str]) -> None:
        self.path, self.columns = path, columns
        self.content = path.read_bytes() if path.exists() else b""
        try:
            blank = BOM + ",".join(columns) + "\r\n"
            self.text = self.content.decode() if self.content.decode("utf-8-sig").strip() else blank
        except UnicodeError:
            raise CourseError(f"{path} is not UTF-8. Save it as CSV UTF-8.") from None
        self.separator, self.table, self.top = self.parsed()
        self.header = list(map(plain, self.table[self.top]))
        below = (each for each in self.table.items() if each[0] > self.top)
        stripped = ((line, [cell.strip() for cell in row]) for line, row in below)
        self.rows = [(line, row) for line, row in stripped if any(row)]

    def parsed(self) -> tuple[str, dict[int, list[str]], int]:
        """The separator, each row by its line number, and the line of the headings."""
        for separator in ",;\t":
            with suppress(csv.Error):
                text = io.StringIO(self.text.removeprefix(BOM), newline="")
                reader = csv.reader(text, delimiter=separator, strict=True)
                table = {reader.line_num: row for row in reader}  # noqa: B035
                for line, row in table.items():
                    if set(self.columns) <= set(map(plain, row)):
                        return separator, table, line
        raise CourseError(
            f"{self.path} has an unclosed quotation mark, or no row with the headings "
            f"{', '.join(self.columns)}."
        )

    def cells(self, line: int) -> dict[str, str]:
        return dict(zip(self.header, self.table.get(line, []), strict=False))

    def lines(self) -> Iterator[tuple[int, list[str]]]:
        """Each row's line number, and its cells in the order of the columns."""
        for line, row in self.rows:
            if any(row[len(self.header) :]):
                raise CourseError(
                    f"{self.path}, line {line}: There are more cells than headings. "
                    f'Put "quotes" round a cell that has {self.separator!r} in it.'
                )
            yield line, [raw(row, self.header.index(column)) for column in self.columns]

    @contextmanager
    def blaming(self, line: int) -> Iterator[None]:
        try:
            yield
        except CourseError as error:
            raise CourseError(f"{self.path}, line {line}: {error}") from None

    def with_lines(self, first_cells: Sequence[str] = ()) -> bytes:
        """The file as it is, and then a line for the teacher to finish for each of these."""
        rows = ([each if h == self.columns[0] else "" for h in self.header] for each in first_cells)
        gap = "\r\n" if first_cells and not self.text.endswith("\n") else ""
        return (self.text + gap + as_csv(rows, self.separator)).encode()

    def with_cells(self, line: int, cells: dict[str, str]) -> bytes:
        """The file with these cells changed. Line 0 is a new one, and a new column is added."""
        more = [column for column in cells if column not in self.header]
        row = [
            escape_formula(cells[column])
            if column in cells
            else raw(self.table.get(line, []), place)
            for place, column in enumerate(self.header + more)
        ]
        table = self.table | {self.top: self.table[self.top] + more, line: row}
        return (BOM + as_csv(table.values(), self.separator)).encode()
