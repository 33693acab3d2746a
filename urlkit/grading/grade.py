"""Grade a class, from the download to the marks folder."""

import re
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from tqdm import tqdm

from urlkit.course.catalog import built_in
from urlkit.course.exercise import Exercise
from urlkit.errors import CourseError
from urlkit.grading.inbox.files import list_files
from urlkit.grading.inbox.roster import roster
from urlkit.grading.inbox.submissions import Submission, read_file, read_submissions
from urlkit.grading.lms.gradebook import Gradebook
from urlkit.grading.marking import mark_class
from urlkit.grading.marks_folder import MarksFolder
from urlkit.grading.reports.pages import class_page, feedback_page
from urlkit.grading.reports.sheet import grades_csv
from urlkit.grading.sandbox.building import worker_command
from urlkit.grading.scheme import MarkScheme


def grade(
    source: Path,
    out: Path,
    assignment: Path | None = None,
    own: dict[str, Exercise] | None = None,
    gradebook: Gradebook | None = None,
    confined: bool = True,
    zip_encoding: str = "utf-8",
) -> list[str]:
    """Write the marks and reports, and return a summary for the teacher."""
    if out.resolve().is_relative_to(source.resolve()):
        raise CourseError(
            "--out is inside the submissions, which are never changed. Put it beside them."
        )
    folder, known = MarksFolder(out), built_in() | (own or {})
    folder.refuse_if_edited(["grades.csv", "gradebook.csv"] if gradebook else ["grades.csv"])
    names = names_in(assignment, known) if assignment else []
    with ExitStack() as stack:
        command = worker_command(Path(stack.enter_context(tempfile.TemporaryDirectory())), confined)
        students = roster(list_files(source, zip_encoding, stack), source.resolve().stem)
        if not students:
            raise CourseError(f"{source} has no submissions in it.")
        wanted = {name: known[name] for name in names} if names else known
        submissions = [
            submission
            for student in tqdm(students, "Reading", leave=False, delay=1)
            for submission in read_submissions(student, wanted)
        ]
        tell_namesakes_apart(submissions)
        names = names or names_in_class(submissions, known)
        schemes = {name: MarkScheme(known[name]) for name in names}
        results = list(
            tqdm(
                mark_class(submissions, schemes, command),
                "Marking",
                len(submissions),
                unit=" students",
                mininterval=0.5,
            )
        )
    filled, remarks = gradebook.fill(results, len(names)) if gradebook else (None, [])

    def files() -> Iterator[tuple[str, bytes]]:
        yield from zip(feedback_names(submissions), map(feedback_page, results), strict=True)
        yield "class.html", class_page(results, names, remarks)
        if filled:
            yield "gradebook.csv", filled
        yield "grades.csv", grades_csv(results, names)

    folder.write(files())
    unreadable = [f"Not marked: {s.label}: {s.unreadable}" for s in submissions if s.unreadable]
    return [
        f"Marked {len(results) - len(unreadable)} of {len(results)} submissions.",
        f"Exercises: {', '.join(names) or 'none found'}.",
        *unreadable,
        *(f"Check {s.label}: {s.doubt}." for s in submissions if s.doubt),
        *remarks,
        f"Marks: {out / 'grades.csv'}. Summary: {out / 'class.html'}.",
    ]


def names_in(assignment: Path, known: dict[str, Exercise]) -> list[str]:
    try:
        contents = read_file(assignment.read_bytes(), assignment.name, known)
    except CourseError as error:
        raise CourseError(f"The assignment {assignment} cannot be read: {error}.") from None
    if not (names := contents.assigned or list(contents.answers)):
        raise CourseError(f"{assignment} has no exercises. Make it with urlkit assign.")
    return all_known(names, known)


def names_in_class(submissions: list[Submission], known: dict[str, Exercise]) -> list[str]:
    """What the homework lists, if most of the class did it, or else whatever anybody answered."""
    homework = [each.assigned for each in submissions if each.assigned]
    listed = Counter(name for names in homework for name in names)
    names = [name for name, times in listed.items() if 2 * times >= len(homework)]
    # One stray homework among lesson notebooks must not decide for the class.
    doing_it = [
        bool(s.assigned or s.answers.keys() & names) for s in submissions if s.assigned or s.answers
    ]
    if names and 2 * sum(doing_it) >= len(doing_it):
        return all_known(names, known)
    names = [name for name in known if any(name in each.answers for each in submissions)]
    if not names and not all(each.unreadable for each in submissions):
        raise CourseError(
            "No submission defines any exercise. Say what was set, with --assignment."
        )
    return names


def all_known(names: list[str], known: dict[str, Exercise]) -> list[str]:
    if unknown := [name for name in names if name not in known]:
        raise CourseError(
            f"Not built in: {', '.join(unknown)}. Pass your file of exercises with --custom."
        )
    return list(dict.fromkeys(names))


def tell_namesakes_apart(submissions: list[Submission]) -> None:
    labels = Counter(each.label for each in submissions)
    for each in submissions:
        if labels[each.label] > 1:
            each.label += f" ({each.who.name if each.who.name != each.label else each.who.system})"


def feedback_names(submissions: list[Submission]) -> Iterator[str]:
    used: Counter[str] = Counter()
    for each in submissions:
        stem = re.sub(r"\W+", "-", each.label).strip("-")[:60] or "student"
        used[stem.casefold()] += 1
        copy = used[stem.casefold()]
        yield f"feedback/{stem}{f'.{copy}' if copy > 1 else ''}.html"
