"""The HTML pages: feedback for each student, and a summary of the class."""

from collections import Counter
from statistics import median

from urlkit.course.checker.feedback import feedback
from urlkit.grading.marking import Result
from urlkit.views.blocks import STYLE, bar, clip, count, note, problem, prose, table
from urlkit.views.markup import Child, Node

HEAD = f"""<!doctype html><html lang="en"><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>:root {{ color-scheme: light dark; }}
body {{ font-family: system-ui, sans-serif; max-width: 860px; margin: 2em auto; padding: 0 1em; }}
</style>{STYLE}"""


def page(title: str, *body: Child) -> bytes:
    content = Node("body", Node("h1", title), body, cls="uk")
    return (HEAD + Node("title", title).html() + content.html()).encode(errors="replace")


def feedback_page(result: Result) -> bytes:
    submission = result.submission
    title, notes = f"Feedback for {submission.label}", [note(clip(n)) for n in submission.notes]
    if submission.unreadable:
        return page(title, problem(f"Not marked. {submission.unreadable}."), notes)
    sections = (
        [Node("h2", f"{name}: {mark.points:g} of 1"), feedback(name, mark.judgement)]
        for name, mark in result.marks.items()
    )
    rule = (
        "Partial credit is for the rules kept, beyond those that a constant answer, "
        "an unchanged argument or the starter would keep."
    )
    total = Node("p", Node("b", f"{result.total:g} of {len(result.marks)} points. "), rule)
    return page(title, total, notes, sections)


def class_page(results: list[Result], names: list[str], remarks: list[str]) -> bytes:
    marked = [result for result in results if result.marks]
    unreadable = [r.submission for r in results if r.submission.unreadable]
    summary = f"{count(len(marked), 'submission')} marked, and {len(unreadable)} unreadable."
    if marked:
        summary += f" The median is {median(r.total for r in marked):g} of {len(names)}."
    attention: list[list[Child]] = [[each.label, clip(str(each.unreadable))] for each in unreadable]
    return page(
        "Class summary",
        Node("p", summary),
        [
            [Node("h2", "What to teach again"), misconceptions(marked)],
            [Node("h2", "Exercises"), pass_rates(marked, names)],
            [Node("h2", "Marks"), distribution(marked, len(names))],
        ]
        if marked
        else None,
        [Node("h2", "Not marked"), table(["Student", "Cause"], attention)] if attention else None,
        [Node("h2", "Gradebook"), (Node("p", remark) for remark in remarks)] if remarks else None,
    )


def misconceptions(marked: list[Result]) -> Node:
    found = Counter(
        (name, failure.rule.sentence, failure.misconception or "")
        for result in marked
        for name, mark in result.marks.items()
        if (failure := mark.judgement.failure) and failure.rule
    )
    rows: list[list[Child]] = [
        [str(students), Node("span", name), prose(clip(rule)), prose(message)]
        for (name, rule, message), students in found.most_common(10)
    ]
    return (
        table(["Students", "Exercise", "First rule broken", "Known mistake"], rows)
        if rows
        else Node("p", "No answer broke a named rule.")
    )


def pass_rates(marked: list[Result], names: list[str]) -> Node:
    rows: list[list[Child]] = []
    for name in names:
        points = [result.marks[name].points for result in marked]
        passed = points.count(1)
        rate = bar(passed / len(points), f"{passed / len(points):.0%} ({passed})")
        rows.append([name, rate, f"{sum(points) / len(points):.2f}"])
    return table(["Exercise", "Full marks", "Mean mark"], rows, "uk-chart")


def distribution(marked: list[Result], maximum: int) -> Node:
    width = -(-maximum // 10)
    bands = Counter(
        maximum if r.total == maximum else int(r.total // width) * width for r in marked
    )
    labels = {
        low: f"{low} to under {min(low + width, maximum)}" for low in range(0, maximum, width)
    }
    rows: list[list[Child]] = [
        [label, bar(bands[low] / max(bands.values()), str(bands[low]))]
        for low, label in (labels | {maximum: f"{maximum} (full marks)"}).items()
    ]
    return table(["Points", "Students"], rows, "uk-chart")
