"""A student's feedback: the mark, the code that earned it, its rules and any adjustment."""

from urlkit.course.checker.feedback import box, checklist_line, feedback
from urlkit.course.written import Written
from urlkit.grading.reports.page import page
from urlkit.grading.results import EXCUSED, MISSING, Result
from urlkit.views.blocks import clip, note, paragraphs, problem, prose
from urlkit.views.markup import Child, Node

MAX_CODE_SHOWN = 20_000
PARTIAL_CREDIT = (
    "An answer that is not fully right earns part of its points for the rules that it keeps, "
    "beyond those that doing nothing would keep."
)


def feedback_page(result: Result, team: str = "") -> bytes:
    title = f"Feedback for {team or result.label}"
    if result.waits_for_the_teacher:
        words = (section(result, name) for name in result.written)
        return page(title, Node("p", "Your teacher has not finished marking this."), words)
    names = [name for name in result.tasks if name in result.marks or result.written.get(name)]
    old = result.student.old_row
    is_old = [result.old_share(name) is not None for name in names]
    return page(
        title,
        headline(result),
        (note(sentence) for sentence in result.decisions()),
        (note(clip(f"Note: {each}.")) for each in result.notes_on_files()),
        Node("p", PARTIAL_CREDIT) if result.best else None,
        (section(result, name) for name in names),
        Node("h1", "Feedback from the earlier marking") if any(is_old) else None,
        stored_html=old.feedback if old and any(is_old) else "",
    )


def headline(result: Result) -> Node:
    if result.total is not None:
        late = " This was handed in late." if result.is_late else None
        return Node("p", Node("b", f"{result.total:g} of {result.maximum:g} points."), late)
    if result.status == EXCUSED:
        return Node("p", Node("b", "You are excused from this homework."))
    if result.status == MISSING:
        return Node("p", "Nothing was handed in.")
    return problem(f"Not marked. The cause is {result.problem}.")


def section(result: Result, name: str) -> Child:
    mark, earned, task = result.marks.get(name), result.earned(name), result.tasks[name]
    out_of = "" if mark is None else f": {mark:g} of {result.ledger.points[name]:g}"
    adjusted = None
    if name in result.adjustments and (sentence := result.adjusted(name)):
        is_changed = earned != mark and name not in result.written
        adjusted = note(sentence, f" (Before that, it was {earned:g}.)" if is_changed else None)
    asked = paragraphs(task.task) if isinstance(task, Written) else None
    return [Node("h2", name, out_of, id=name), asked, adjusted, work(result, name)]


def work(result: Result, name: str) -> Child:
    if name in result.written:
        versions = [
            [
                Node(
                    "p",
                    "Taken in before that, from " if i else "Written in ",
                    Node("code", clip(h.name)),
                ),
                Node("blockquote", text),
            ]
            for i, (text, h) in enumerate(result.written[name].items())
        ]
        return versions or box("plain", Node("b", "○ No answer was found."))
    if result.old_share(name) is not None:
        return Node("p", "This mark is from an earlier marking, whose feedback is below.")
    if not (best := result.started(name)):
        heading = "○ Not started. " if name in result.best else "○ Not found. "
        return box("plain", Node("b", heading), prose(result.accident(name) or ""))
    judgement = best.mark.judgement
    rules = map(checklist_line, judgement.checklist.items()) if judgement.is_right else None
    code = clip(best.answer.source, MAX_CODE_SHOWN)
    return [
        Node("p", "This code was marked, from ", Node("code", clip(best.hand_in.name)), "."),
        Node("pre", code, style="white-space: pre-wrap"),
        feedback(name, judgement, rules),
    ]
