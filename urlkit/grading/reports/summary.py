"""The lines that the grade command prints."""

from pathlib import Path

from urlkit.grading.ledger import Ledger
from urlkit.grading.marked import Marked
from urlkit.grading.results import EXCUSED, GRADED, MISSING, TO_MARK, Result
from urlkit.views.blocks import count, some

MAX_LINES = 10
STANDS = "These marks in the gradebook are not ours, and stand unless you pass --replace"


def printed(marked: Marked, out: Path) -> list[str]:
    where = f"Marks: {out / 'grades.csv'}. Summary: {out / 'class.html'}."
    lines = [marked.opening, *of_class(marked.results, marked.ledger), *marked.changes]
    return [*filter(None, lines), *to_check(marked), where]


def to_check(marked: Marked) -> list[str]:
    lines = []
    if waiting := marked.owners.waiting:
        lines.append(
            f"Waiting for an owner: {count(len(waiting), 'file')}: {some(waiting)}. In "
            f'{marked.owners.sheet.path}, write each one\'s student, or "nobody", '
            "and run this again."
        )
    if standing := marked.standing.items():
        marks = (
            f"{who.label} has {there}, where ours is {ours}" for who, (there, ours) in standing
        )
        lines.append(f"{STANDS}: {'; '.join(marks)}.")
    if labels := [each.label for each in marked.not_returned]:
        advice = "The LMS could not give each of them their own page, so send those yourself."
        lines.append(f"return.zip has nothing for {some(labels)}. {advice}")
    return lines + (marked.filled.remarks if marked.filled else []) + marked.remarks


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


def changes(results: list[Result]) -> list[str]:
    """What differs from the last run, if there was one."""
    new = [f"{each.label} with {each.outcome}" for each in results if not each.student.outcome]
    if len(new) == len(results):
        return []
    changed = [
        f"{each.label} from {each.student.outcome} to {each.outcome}"
        for each in results
        if each.student.outcome not in ("", each.outcome)
    ]
    lines = [f"Added: {some(new)}."] if new else []
    return [*lines, f"Changed: {some(changed)}." if changed else "No earlier mark changed."]


def perhaps_unread(results: list[Result]) -> list[str]:
    """A repository always has the starter, so its 0 may hide work in a file of another kind."""
    labels = [
        each.label
        for each in results
        if each.total == 0
        and not each.has_started
        and any(hand_in.problem for hand_in in each.student.hand_ins)
    ]
    advice = "started nothing, but have files that were skipped. Their notes name them"
    return [f"These {advice}: {some(labels)}."] if labels else []
