"""grades.csv."""

from urlkit.grading.files.readings import Points
from urlkit.grading.folder.sheets import BOM
from urlkit.grading.results import Result
from urlkit.grading.table import as_csv, escape_formula


def grades_csv(results: list[Result], points: Points) -> bytes:
    headings = ["student", *points, "total", "max", "status", "notes", "late"]
    return (BOM + as_csv([headings, *map(row, results)])).encode(errors="replace")


def row(result: Result) -> list[str]:
    numbers = [*map(result.marks.get, result.tasks), result.total, result.maximum]
    notes = ["late"] * result.is_late + result.notes_on_files() + result.typed_names()
    notes += result.accidents() + result.decisions()
    marks = ["" if number is None else f"{number:g}" for number in numbers]
    late = "yes" if result.is_late else ""
    return [
        escape_formula(result.label),
        *marks,
        escape_formula(result.status),
        escape_formula("; ".join(notes)),
        late,
    ]
