"""The lines that the grade command prints."""

from pathlib import Path

from urlkit.grading.ledger import Ledger
from urlkit.grading.results import EXCUSED, Result
from urlkit.views.blocks import count, some

MAX_LINES = 10


def of_class(results: list[Result], ledger: Ledger) -> list[str]:
    marked = sum(each.total is not None for each in results)
    exercises = (name + f"={points:g}" * (points != 1) for name, points in ledger.points.items())
    lines = [
        f"Marked {marked} of {count(len(results), 'submission')}.",
        f"Exercises: {', '.join(exercises) or 'none found'}.",
    ]
    late = sum(each.is_late for each in results)
    if late or ledger.late_penalty:
        lines.append(f"Late: {count(late, 'student')}, with a penalty of {ledger.late_penalty:g}%.")
    if adjusted := sum(bool(each.adjustments) for each in results):
        lines.append(f"Adjusted: {count(adjusted, 'student')}.")
    unmarked = [each for each in results if each.total is None and each.status != EXCUSED]
    lines += [f"Not marked: {each.label}: {each.problem}" for each in unmarked[:MAX_LINES]]
    if unmarked[MAX_LINES:]:
        lines.append(f"Not marked: {len(unmarked[MAX_LINES:])} more, listed in grades.csv.")
    return lines


def changes(results: list[Result]) -> list[str]:
    """What differs from the last run, if there was one."""
    new = [f"{each.label} with {each.outcome}" for each in results if not each.record.outcome]
    if len(new) == len(results):
        return []
    changed = [
        f"{each.label} from {each.record.outcome} to {each.outcome}"
        for each in results
        if each.record.outcome not in ("", each.outcome)
    ]
    lines = [f"Added: {some(new)}."] if new else []
    return [*lines, f"Changed: {some(changed)}." if changed else "No earlier mark changed."]


def not_returned(results: list[Result]) -> list[str]:
    left_out = [each.label for each in results if not each.record.return_name]
    advice = "The LMS takes no feedback for what they uploaded, so send their pages yourself."
    return [f"return.zip has nothing for {some(left_out)}. {advice}"] if left_out else []


def perhaps_unread(results: list[Result]) -> list[str]:
    """A repository always has the starter, so its 0 may hide work in a file of another kind."""
    labels = [
        each.label
        for each in results
        if each.total == 0
        and not each.has_started
        and any(hand_in.problem for hand_in in each.record.hand_ins.values())
    ]
    advice = "started nothing, but have files that were skipped. Their notes name them"
    return [f"These {advice}: {some(labels)}."] if labels else []


def where(out: Path) -> list[str]:
    return [f"Marks: {out / 'grades.csv'}. Summary: {out / 'class.html'}."]
