"""Grade a class, from the download to the marks folder."""

from collections.abc import Sequence
from filecmp import cmp
from hashlib import sha256

from urlkit.course.exercise import Exercise
from urlkit.errors import CourseError
from urlkit.grading.adjustments import held, read_adjustments, sheet_in, work_of
from urlkit.grading.files.readings import points_in
from urlkit.grading.intake import another_homework, take_in
from urlkit.grading.ledger import Ledger, Student
from urlkit.grading.lms.gradebook import Entry, Filled, Gradebook
from urlkit.grading.marked import Marked
from urlkit.grading.marks_folder import MarksFolder, locked, refuse_if_open
from urlkit.grading.owners import Owners
from urlkit.grading.reports import summary
from urlkit.grading.reports.class_page import class_summary
from urlkit.grading.reports.feedback_page import feedback_page
from urlkit.grading.reports.page import page
from urlkit.grading.reports.returns import returns
from urlkit.grading.reports.sheet import grades_csv
from urlkit.grading.request import Request
from urlkit.grading.results import EXCUSED, Result
from urlkit.grading.roster import read_roster
from urlkit.grading.scoring import Marker

NO_GRADEBOOK = "The earlier gradebook.csv was removed. Pass --gradebook for a new one."


def grade(request: Request, marker: Marker | None = None) -> Marked:
    """Add the download to the class, mark the class, and write the marks folder."""
    source = request.submissions
    if source and request.out.resolve().is_relative_to(source.resolve()):
        raise CourseError(
            "--out is inside the submissions, which are never changed. Put it beside them."
        )
    with locked(request.out):
        check_folder(request, folder := MarksFolder(request.out))
        marker = marker or Marker(request.out)
        write(folder, marked := mark(request, folder.ledger, marker))
        marker.runs.save()
        return marked


def mark(request: Request, ledger: Ledger, marker: Marker) -> Marked:
    """Bring the ledger up to date and mark it. Nothing is written."""
    sheet = sheet_in(request.out)
    shown = {student: work_of(student.hand_ins, ledger.points) for student in ledger.students}
    earlier_export = ledger.gradebook[2:]
    gradebook = apply_options(request, ledger)
    remarks = gradebook.export.check(ledger.late_penalty) if gradebook else []
    owners = Owners(request.out, ledger)
    ledger.forget([each for name in request.forget for each in owners.directory().find(name)])
    lms = gradebook.export.layout if gradebook else None
    opening = take_in(request.submissions, request, ledger, lms) if request.submissions else ""
    set_points(request, ledger)
    owners.settle()
    if not (ledger.students or ledger.hand_ins):
        raise CourseError(f"That would leave nobody in {request.out}. Delete the folder instead.")
    if gradebook:
        read_lateness(gradebook, ledger, is_fresh=earlier_export != ledger.gradebook[2:])

    adjusted = read_adjustments(sheet, owners.directory(), ledger.points)
    for student in owners.named(request.confirm):
        student.seen, shown[student] = {}, {}
    tasks = {name: request.known[name] for name in ledger.points}
    exercises = [each for each in tasks.values() if isinstance(each, Exercise)]
    answers = marker.mark_class(exercises, ledger.students, request.track)
    now = {student: work_of(student.hand_ins, ledger.points) for student in ledger.students}
    results = []
    for student, best in zip(ledger.students, answers, strict=True):
        lines = held(student, adjusted[student], shown.get(student, {}), now[student])
        results.append(Result(student, ledger, tasks, best, adjusted[student], lines))
    results.sort(key=lambda each: (each.student.who.name.casefold(), each.label))

    filled = fill(gradebook, results, owners.named(request.replace)) if gradebook else None
    remarks = [*owners.remarks, *remarks, *summary.perhaps_unread(results)]
    return Marked(ledger, results, sheet, owners, filled, now != shown, opening, remarks)


def write(folder: MarksFolder, marked: Marked) -> None:
    results, owners = marked.results, marked.owners
    files = {each.student.page: feedback_page(each) for each in results}
    files["return.zip"], marked.not_returned = returns(results, files)
    files["grades.csv"] = grades_csv(results, marked.ledger.points)
    if marked.filled:
        files["gradebook.csv"] = marked.filled.content
    elif folder.is_ours("gradebook.csv"):
        marked.remarks.append(NO_GRADEBOOK)
    overview = class_summary(results, marked.ledger, summary.to_check(marked))
    files["class.html"] = page("Class summary", overview)
    marked.changes = summary.changes(results)
    for each in results:
        each.student.outcome = each.outcome
    folder.write(files, {marked.sheet: marked.sheet.with_lines(), owners.sheet: owners.file()})


def check_folder(request: Request, folder: MarksFolder) -> None:
    """Find now whatever would stop the marks from being written."""
    ledger, out = folder.ledger, request.out
    ours = out / "gradebook.csv"
    if (given := request.gradebook) and given.is_file() and ours.is_file() and cmp(given, ours):
        raise CourseError("--gradebook takes a fresh export from your LMS, not the file to import.")
    sheets = ["grades.csv", "gradebook.csv"]
    for name in sheets:
        refuse_if_open(out / name)
    if not (request.submissions or ledger.students or ledger.hand_ins):
        raise CourseError(f"{out} has no marks yet. Name the submissions to grade.")
    pages = [student.page for student in ledger.students]
    folder.refuse_if_edited([*sheets[: 2 if request.gradebook else 1], "class.html", *pages])
    has_work = any(each.answers for each in ledger.hand_ins) or any(
        s.has_work for s in ledger.students
    )
    if request.submissions and not has_work and not sheet_in(out).rows:
        # Nothing was marked, as after the wrong download, so the folder is free for any homework.
        ledger.points, ledger.layout, ledger.hand_ins, ledger.students = {}, None, [], []


def apply_options(request: Request, ledger: Ledger) -> Gradebook | None:
    """Put what the teacher has said into the ledger, which remembers it."""
    if request.late_penalty is not None:
        ledger.late_penalty = request.late_penalty
    if request.assignment:
        points = points_in(request.assignment, request.known)
        if ledger.points and points.keys() != ledger.points.keys():
            raise another_homework(request, ledger, request.assignment)
        ledger.points = points
    if request.roster:
        ledger.in_roster = read_roster(request.roster, request.encoding)
    if request.drops_gradebook:
        ledger.drop_gradebook()
    if not request.gradebook:
        return None
    column = request.column or ledger.column
    ledger.out_of = request.out_of or (ledger.out_of if column == ledger.column else None)
    gradebook = Gradebook(request.gradebook, request.encoding, column, ledger.out_of)
    ledger.column = column or gradebook.export.title(gradebook.export.heading)
    ledger.in_gradebook = gradebook.people
    digest = sha256(request.gradebook.read_bytes()).hexdigest()
    ledger.gradebook = [str(request.gradebook.resolve()), request.encoding, digest]
    return gradebook


def set_points(request: Request, ledger: Ledger) -> None:
    if strange := request.points.keys() - ledger.points.keys():
        raise CourseError(f"--points names {min(strange)}, which is not in this homework.")
    ledger.points |= request.points
    if ledger.points and not any(ledger.points.values()):
        raise CourseError("At least one exercise must be worth more than 0 points.")
    if unknown := [name for name in ledger.points if name not in request.known]:
        raise CourseError(
            f"Not built in: {', '.join(unknown)}. Pass your file of exercises with --custom."
        )


def read_lateness(gradebook: Gradebook, ledger: Ledger, is_fresh: bool) -> None:
    """A worksheet speaks of a student's newest upload, so an earlier one stays on time.

    One that an earlier run has seen cannot vouch for a file that has come since.
    """
    for student in ledger.students:
        if (is_late := gradebook.is_late(student.who)) is not None:
            for hand_in in student.hand_ins:
                hand_in.was_on_time |= is_fresh and not is_late
                hand_in.is_late = is_late and not hand_in.was_on_time


def fill(gradebook: Gradebook, results: list[Result], replaced: Sequence[Student]) -> Filled:
    """Fill the gradebook, and remember each mark as one that a later run may replace."""
    for student in replaced:
        student.replaceable = gradebook.mark_of(student.who)
    entries, students = [], {each.student.who: each.student for each in results}
    for each in results:
        if each.total is not None or each.status == EXCUSED:
            student, share = each.student, None if each.total is None else each.total / each.maximum
            entries.append(
                Entry(student.who, share, student.given, each.summary, student.replaceable)
            )
            student.given = list(dict.fromkeys([*student.given, share]))
    filled = gradebook.fill(entries, results[0].maximum)
    for entry in filled.arrived:  # if an older mark of ours turns up now, the teacher put it there
        students[entry.who].given, students[entry.who].replaceable = [entry.share], ""
    return filled
