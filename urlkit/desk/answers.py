"""One answer as the teacher sees it, beside its task and its marking guide."""

from urlkit.course.written import Written
from urlkit.desk.previews import guide_to, task_of
from urlkit.grading.adjustments import TOTAL
from urlkit.grading.marked import Marked
from urlkit.grading.reports.feedback_page import PARTIAL_CREDIT, work
from urlkit.grading.results import Result
from urlkit.views.blocks import clip, note, table
from urlkit.views.markup import Child, Node


def is_contested(marked: Marked, result: Result, subject: str) -> bool:
    """Whether the LMS has a mark of its own where this total should go."""
    return subject == TOTAL and result.student.who in marked.standing


def to_do(marked: Marked, result: Result, subject: str) -> bool:
    is_held = result.is_held and result.adjustment(subject).line in result.held
    return subject in result.unmarked or is_held or is_contested(marked, result, subject)


def needs_attention(marked: Marked, result: Result, subject: str) -> bool:
    """Also a written answer that has its mark, so that Previous goes back to it."""
    is_written = subject in result.written and subject in result.marks
    is_unread = subject == TOTAL and bool(result.student.hand_ins and result.problem)
    return is_written or is_unread or to_do(marked, result, subject)


def on_screen(marked: Marked, result: Result, subject: str) -> Child:
    total = result.outcome + ("" if result.total is None else f" of {result.maximum:g}")
    heading = Node(
        "h3", clip(result.label, 200), Node("small", f"Total: {total}", ", late" * result.is_late)
    )
    warnings = (note(each, cls="uk-bet") for each in to_settle(marked, result, subject))
    if subject not in result.tasks:
        return [heading, warnings, whole(result)]
    task, worth = result.tasks[subject], result.ledger.points[subject]
    if isinstance(task, Written):
        about = f"{subject}, out of {worth:g}."
    else:
        about = f"{subject}: the automatic mark is {result.earned(subject):g} of {worth:g}."
    is_partial = 0 < result.earned(subject) < worth
    answer = None if result.problem else work(result, subject)
    return [
        heading,
        warnings,
        Node(
            "div",
            Node(
                "div",
                Node("p", Node("b", about)),
                answer,
                Node("p", PARTIAL_CREDIT) if is_partial else None,
            ),
            Node("div", task_of(task), guide_to(task), cls="uk-guide"),
            cls="uk-beside",
        ),
    ]


def to_settle(marked: Marked, result: Result, subject: str) -> list[str]:
    sentences = [clip(f"Nothing could be marked: {result.problem}.")] if result.problem else []
    if held := [name for name, each in result.adjustments.items() if each.line in result.held]:
        sentences.append(
            f"The work or the points have changed since you marked {' and '.join(held)}, so the "
            "total is held. Under that question, change your mark or press Keep my earlier marks."
        )
    if is_contested(marked, result, subject):
        theirs, ours = marked.standing[result.student.who]
        sentences.append(
            f"The LMS already has {theirs} for this student, where ours is {ours}. "
            "Its mark stands unless you replace it."
        )
    return sentences


def whole(result: Result) -> Child:
    rows = [
        [name, f"{result.marks[name]:g}" if name in result.marks else "", f"{worth:g}"]
        for name, worth in result.ledger.points.items()
    ]
    notes = [f"The student reads: {each}" for each in result.decisions()]
    notes += result.notes_on_files() + result.typed_names()
    return [table(["Question", "Mark", "Out of"], rows), (Node("p", clip(each)) for each in notes)]
