"""A marked class, as the reports, the command and the desk are all given it."""

from dataclasses import dataclass, field

from urlkit.grading.adjustments import adjustment_of
from urlkit.grading.folder.sheets import Sheet
from urlkit.grading.ledger import Ledger
from urlkit.grading.lms.gradebook import Filled
from urlkit.grading.marks_folder import edit
from urlkit.grading.owners import Owners
from urlkit.grading.results import Result
from urlkit.grading.roster import Who
from urlkit.grading.table import escape_formula, unescape_formula


@dataclass
class Marked:
    ledger: Ledger
    results: list[Result]
    sheet: Sheet  # of adjustments
    owners: Owners
    filled: Filled | None
    has_new_work: bool  # which the folder's last run did not show
    opening: str  # how the download was read
    remarks: list[str]
    not_returned: list[Result] = field(default_factory=list)  # whom return.zip cannot reach
    changes: list[str] = field(default_factory=list)  # since the last run, once it is written

    @property
    def standing(self) -> dict[Who, tuple[str, str]]:
        return self.filled.standing if self.filled else {}

    @property
    def all_remarks(self) -> list[str]:
        return (self.filled.remarks if self.filled else []) + self.remarks

    def typed(self, result: Result, subject: str) -> dict[str, str]:
        """The teacher's own cells about this, in adjustments.csv."""
        cells = self.sheet.cells(result.adjustment(subject).line)
        return {
            column: unescape_formula(cells.get(column, ""))
            for column in ("mark", "comment", "note")
        }

    def adjust(self, result: Result, subject: str, edits: dict[str, str]) -> None:
        """Change some of those cells, unless the next run would refuse them."""
        cells, line = self.typed(result, subject) | edits, result.adjustment(subject).line
        adjustment_of(subject, cells["mark"].strip(), cells["comment"].strip(), self.ledger.points)
        whose = {} if line else {"student": result.label, "exercise": subject}
        edit(self.sheet, line, whose | edits)

    def give(self, path: str, student: str) -> None:
        """Say in owners.csv whose a file is."""
        sheet = self.owners.sheet
        line = next((line for line, (file, _) in sheet.lines() if escape_formula(file) == path), 0)
        edit(sheet, line, {"file": path, "student": student})
