"""A marked class, as the reports, the command and the desk are all given it."""

from dataclasses import dataclass, field

from urlkit.grading.ledger import Ledger
from urlkit.grading.lms.gradebook import Filled
from urlkit.grading.owners import Owners
from urlkit.grading.results import Result
from urlkit.grading.sheets import Sheet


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
    changes: list[str] = field(default_factory=list)  # since the last run, once it is written
