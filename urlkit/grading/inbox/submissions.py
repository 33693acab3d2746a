"""Read one student's files, and find their answer to each exercise."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from urlkit.course.checker.answers import Program
from urlkit.course.checker.defining import Piece
from urlkit.course.checker.statements import Statement, statements
from urlkit.course.exercise import Exercise, is_untouched
from urlkit.course.work.carried import carried_by
from urlkit.course.work.saved_file import is_work, work_from
from urlkit.errors import CourseError
from urlkit.grading.homework import assigned_in
from urlkit.grading.inbox.roster import Student, Upload, Who, as_several

MAX_CODE = 1_000_000
MAX_ANSWERS = 50  # to one exercise, in one file
READABLE = (".ipynb", ".json", ".txt", ".py")


class Answer(NamedTuple):
    pieces: tuple[Piece, ...]
    is_untouched: bool


class Contents(NamedTuple):
    answers: dict[str, list[Answer]]
    assigned: list[str]
    learner: str = ""


@dataclass
class Submission:
    who: Who
    label: str
    answers: dict[str, list[Answer]] = field(default_factory=dict)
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
        submission.unreadable = "; ".join(problems[:5]) or "there is a receipt but no file"
        return submission
    submission.notes += [f"skipped {problem}" for problem in problems[:5]]
    submission.assigned = list(
        dict.fromkeys(name for _, each in readable for name in each.assigned)
    )
    if who.name.startswith("urlkit-work") and readable[-1][1].learner:
        submission.label = readable[-1][1].learner[:100]
    pool_answers(submission, readable)
    return submission


def counted_uploads(student: Student, notes: list[str]) -> list[Upload]:
    """The files to read, oldest first."""
    uploads = student.uploads
    if any(upload.is_late for upload in uploads):
        notes.append("late")
    if student.who.system == "blackboard":
        attempts = sorted({upload.attempt for upload in uploads})
        notes.append(
            f"best of {len(attempts)} attempts, up to {attempts[-1]}"
            if attempts[1:]
            else f"attempt {attempts[0]}"
        )
        uploads = [upload for upload in uploads if upload.own_name]
    return sorted(uploads, key=lambda upload: (upload.attempt, upload.file.parts))


def pool_answers(submission: Submission, readable: list[tuple[Upload, Contents]]) -> None:
    """Every answer in every file, with untouched starters last."""
    rivals = set()
    for name in dict.fromkeys(name for _, contents in readable for name in contents.answers):
        found = [(upload, each.answers[name]) for upload, each in readable if name in each.answers]
        answers = dict.fromkeys(answer for _, each in reversed(found) for answer in each)
        submission.answers[name] = sorted(answers, key=lambda answer: answer.is_untouched)
        started = [upload for upload, each in found if not all(a.is_untouched for a in each)]
        if len(started) > 1:
            rivals |= {upload.own_name for upload in started}
        if len({upload.attempt for upload in started}) < len(started):
            submission.doubt = "several files answer one exercise, and the best of them counts"
    if rivals:
        names = ", ".join(sorted(rivals)[:5])
        submission.notes.append(f"answers in several files; the best counts: {names}")


def read_file(content: bytes, filename: str, exercises: dict[str, Exercise]) -> Contents:
    if not content.strip():
        raise CourseError("the file is empty")
    try:
        if filename.lower().endswith(".py"):
            return Contents(answers_in([content.decode("utf-8-sig")], [], exercises), [])
        data = json.loads(content)
    except UnicodeError:
        raise CourseError(not_a_notebook(filename, "it is not UTF-8 text")) from None
    except (ValueError, RecursionError):
        raise CourseError(
            not_a_notebook(filename, "it is damaged or not a notebook (invalid JSON)")
        ) from None
    if not is_work(data):
        cells = code_cells(data)
        carried = [each for cell in data["cells"] for each in carried_by(cell)]
        return Contents(answers_in(cells, carried, exercises), list(assigned_in(data)))
    work = work_from(data)
    records = sorted(work.records, key=lambda record: (not record.solved, -record.at))
    saved = [(record.id, record.text) for record in records if record.kind == "exercise"]
    return Contents(answers_in([], saved, exercises), [], work.learner)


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


def answers_in(
    cells: list[str], checked: Iterable[tuple[str, str]], exercises: dict[str, Exercise]
) -> dict[str, list[Answer]]:
    """For each exercise, the sources that check judged, and then whatever the cells hold."""
    sources: dict[str, list[str]] = {name: [] for name in exercises}
    for name, source in dict.fromkeys(checked):
        if name in sources and len(sources[name]) < MAX_ANSWERS:
            sources[name].append(source)
    if sum(len(code) for each in (cells, *sources.values()) for code in each) > MAX_CODE:
        raise CourseError(f"it has over {MAX_CODE:,} characters of code")
    program = Program(map(statements, cells))
    answers = {
        name: [
            Answer(tuple((s.source, s.binds) for s in each), is_untouched(each, name, exercise))
            for each in dict.fromkeys([*map(statements, sources[name]), *versions(program, name)])
            if each
        ]
        for name, exercise in exercises.items()
    }
    return {name: found for name, found in answers.items() if found}


def versions(program: Program, name: str) -> Iterator[Sequence[Statement]]:
    for end in program.moments(name)[:MAX_ANSWERS]:
        yield tuple(program.statements[index] for index in program.answer(name, end))
