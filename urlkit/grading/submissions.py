"""Read one student's files, and find their answer to each exercise."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from urlkit.course.checker.answers import Program, broken_rule
from urlkit.course.checker.statements import UNPARSABLE, Statement
from urlkit.course.exercise import Exercise, is_untouched
from urlkit.course.work.saved_file import is_work, work_from
from urlkit.errors import CourseError
from urlkit.grading.homework import assigned_in
from urlkit.grading.roster import Student, Upload, Who, as_several

MAX_CODE = 1_000_000
READABLE = (".ipynb", ".json", ".txt", ".py")
NOT_STARTED = "The starter was not changed."


class Answer(NamedTuple):
    sources: list[str]
    obstacle: str | None  # why there is no point in running it


# A notebook can reuse a helper's name further down, or correct the helper there. Nothing says
# which was meant, so where the two readings differ, both are marked and the better counts.
Readings = list[Answer]


class Contents(NamedTuple):
    answers: dict[str, Readings]
    assigned: list[str]
    learner: str = ""


@dataclass
class Submission:
    who: Who
    label: str
    answers: dict[str, Readings] = field(default_factory=dict)
    assigned: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    unreadable: str | None = None
    doubt: str | None = None  # something that the teacher should look at


def read_submissions(student: Student, exercises: dict[str, Exercise]) -> list[Submission]:
    """One, unless a folder has rival answers under different people's names. Then each gets a
    row, since a row too many is easily seen and a mark that was never given is not."""
    whole = read_submission(student, exercises)
    if not (whole.doubt and (people := as_several(student))):
        return [whole]
    several = [read_submission(person, exercises) for person in people]
    for each in several:
        each.doubt = each.doubt or f"taken for a student by its name in the folder {whole.label}"
    return several


def read_submission(student: Student, exercises: dict[str, Exercise]) -> Submission:
    who = student.who
    submission = Submission(
        who, f"{who.name} ({who.id})" if who.name and who.id else who.name or who.id
    )
    readable: list[tuple[Upload, Contents]] = []
    problems = []
    for upload in counted_uploads(student, submission.notes):
        try:
            readable.append((upload, read_file(upload.file.read(), upload.file.name, exercises)))
        except CourseError as error:
            problems.append(f"{upload.own_name}: {str(error).removesuffix('.')}")
    if not readable:
        submission.unreadable = (
            "; ".join(problems[:5]) or "the latest attempt has a receipt but no file"
        )
        return submission
    submission.notes += [f"skipped {problem}" for problem in problems[:5]]
    submission.assigned = list(
        dict.fromkeys(name for _, each in readable for name in each.assigned)
    )
    if who.name.startswith("urlkit-work") and readable[-1][1].learner:
        submission.label = readable[-1][1].learner[:100]
    pick_answers(submission, readable)
    return submission


def counted_uploads(student: Student, notes: list[str]) -> list[Upload]:
    """The files to read, oldest first."""
    uploads = student.uploads
    if any(upload.is_late for upload in uploads):
        notes.append("late")
    if student.who.system == "blackboard":
        attempts = sorted({upload.attempt for upload in uploads})
        notes.append(
            f"latest of {len(attempts)} attempts, {attempts[-1]}"
            if attempts[1:]
            else f"attempt {attempts[0]}"
        )
        uploads = [
            upload for upload in uploads if upload.attempt == attempts[-1] and upload.own_name
        ]
    return sorted(
        uploads, key=lambda u: (u.attempt, u.file.modified, len(u.own_name), u.file.parts)
    )


def pick_answers(submission: Submission, readable: list[tuple[Upload, Contents]]) -> None:
    """For each exercise, the latest file in which it was started."""
    used, is_certain = set(), True
    for name in dict.fromkeys(name for _, contents in readable for name in contents.answers):
        found = [(upload, each.answers[name]) for upload, each in readable if name in each.answers]
        started = [each for each in found if each[1][0].obstacle != NOT_STARTED]
        *earlier, (upload, submission.answers[name]) = started or found[-1:]
        if earlier:
            used.add(upload.own_name)
            is_certain &= earlier[-1][0].attempt < upload.attempt
    if used:
        submission.notes.append(
            f"answers in several files; the latest counts: {', '.join(sorted(used))}"
        )
    if not is_certain:
        submission.doubt = (
            "several files answer one exercise, and only their dates say which counts"
        )


def read_file(content: bytes, filename: str, exercises: dict[str, Exercise]) -> Contents:
    if not content.strip():
        raise CourseError("the file is empty")
    try:
        if filename.lower().endswith(".py"):
            return Contents(answers_in([content.decode("utf-8-sig")], exercises), [])
        data = json.loads(content)
    except UnicodeError:
        raise CourseError(not_a_notebook(filename, "it is not UTF-8 text")) from None
    except (ValueError, RecursionError):
        raise CourseError(
            not_a_notebook(filename, "it is damaged or not a notebook (invalid JSON)")
        ) from None
    if not is_work(data):
        return Contents(answers_in(code_cells(data), exercises), assigned_in(data))
    work = work_from(data)
    answers: dict[str, Readings] = {}
    for (kind, name), record in work.latest.items():
        if kind == "exercise" and name in exercises:
            answers |= answers_in([record.text], {name: exercises[name]})
    return Contents(answers, [], work.learner)


def not_a_notebook(filename: str, otherwise: str) -> str:
    if filename.lower().endswith(READABLE) or "." not in filename:
        return otherwise
    return f"it is {filename.rpartition('.')[2].upper()}, not a notebook"


def code_cells(notebook: object) -> list[str]:
    cells = notebook.get("cells") if isinstance(notebook, dict) else None
    if not isinstance(cells, list):
        raise CourseError("it is JSON, but not a version 4 notebook or saved work")
    is_code = {"code": True, "markdown": False, "raw": False}
    try:
        return ["".join(cell.get("source") or "") for cell in cells if is_code[cell["cell_type"]]]
    except (KeyError, TypeError):
        raise CourseError("one of its cells is damaged") from None


def answers_in(cells: list[str], exercises: dict[str, Exercise]) -> dict[str, Readings]:
    if sum(map(len, cells)) > MAX_CODE:
        raise CourseError(f"it has over {MAX_CODE:,} characters of code")
    program = Program(cells)
    answers: dict[str, Readings] = {}
    for name, exercise in exercises.items():
        checked, final = program.answer(name, as_checked=True), program.answer(name)
        for each in filter(None, [checked] if checked == final else [checked, final]):
            answer = Answer([statement.source for statement in each], obstacle(exercise, each))
            answers.setdefault(name, []).append(answer)
    return answers


def obstacle(exercise: Exercise, answer: list[Statement]) -> str | None:
    for statement in answer:
        if statement.is_broken:
            name = min(statement.binds)
            return f"There is a syntax error in `{name}`: {syntax_error(statement.source)}"
    return (
        NOT_STARTED
        if is_untouched(answer, exercise)
        else broken_rule(answer, exercise.from_scratch)
    )


def syntax_error(source: str) -> str:
    try:
        compile(source, "your function", "exec")
    except UNPARSABLE as error:
        return f"{error}."
    return "Python cannot read it."
