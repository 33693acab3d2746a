"""What a run changed, and what the teacher should check."""

from urlkit.grading.marked import Marked
from urlkit.grading.results import Result
from urlkit.views.blocks import count, some

STANDS = "These marks in the gradebook are not ours, and stand unless you pass --replace"


def to_check(marked: Marked) -> list[str]:
    lines = []
    if waiting := marked.owners.waiting:
        lines.append(
            f"Waiting for an owner: {count(len(waiting), 'file')}: {some(waiting)}. In "
            f'{marked.owners.sheet.path}, write each one\'s student, or "nobody", '
            "and run this again."
        )
    marks = [f"{who.label} has {a}, where ours is {b}" for who, (a, b) in marked.standing.items()]
    if marks:
        lines.append(f"{STANDS}: {'; '.join(marks)}.")
    if labels := [each.label for each in marked.not_returned]:
        advice = "The LMS could not give each of them their own page, so send those yourself."
        lines.append(f"return.zip has nothing for {some(labels)}. {advice}")
    return lines + marked.all_remarks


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
