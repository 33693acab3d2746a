"""The lines that the grade command prints."""

from pathlib import Path

from urlkit.grading.ledger import Ledger
from urlkit.grading.marked import Marked
from urlkit.grading.reports.summary import to_check
from urlkit.grading.results import EXCUSED, GRADED, MISSING, TO_MARK, Result
from urlkit.views.blocks import count, some

MAX_LINES = 10


def printed(marked: Marked, out: Path) -> list[str]:
    where = f"Marks: {out / 'grades.csv'}. Summary: {out / 'class.html'}."
    lines = [marked.opening, *of_class(marked.results, marked.ledger), *marked.changes]
    return [*filter(None, lines), *to_check(marked), where]


def of_class(results: list[Result], ledger: Ledger) -> list[str]:
    marked = sum(each.total is not None for each in results)
    exercises = (name + f"={points:g}" * (points != 1) for name, points in ledger.points.items())
    lines = [
        f"Marked {marked} of {count(len(results), 'student')}.",
        f"Exercises: {', '.join(exercises) or 'none found'}.",
    ]
    late = sum(each.is_late for each in results)
    if late or ledger.late_penalty:
        lines.append(f"Late: {count(late, 'student')}, with a penalty of {ledger.late_penalty:g}%.")
    if adjusted := sum(bool(each.adjustments) for each in results):
        lines.append(f"Adjusted: {count(adjusted, 'student')}.")
    if missing := [each.label for each in results if each.status == MISSING]:
        lines.append(f"Nothing handed in: {some(missing)}.")
    if to_mark := sum(each.outcome == TO_MARK for each in results):
        lines.append(f"To mark, at the desk or in adjustments.csv: {count(to_mark, 'student')}.")
    others = (each for each in results if each.outcome != TO_MARK)
    unmarked = [each for each in others if each.status not in (GRADED, EXCUSED, MISSING)]
    lines += [f"Not marked: {each.label}: {each.status}" for each in unmarked[:MAX_LINES]]
    if unmarked[MAX_LINES:]:
        lines.append(f"Not marked: {len(unmarked[MAX_LINES:])} more, listed in grades.csv.")
    if any(each.is_held for each in results):
        lines.append("Change or delete each held line, or keep it with --confirm STUDENT.")
    return lines
