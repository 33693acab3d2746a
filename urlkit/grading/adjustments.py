"""adjustments.csv: the teacher's own marks and comments, which no run overwrites."""

from collections import defaultdict
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from urlkit.errors import CourseError
from urlkit.grading.files.readings import Points
from urlkit.grading.folder.sheets import Sheet
from urlkit.grading.ledger import Directory, HandIn, Student
from urlkit.grading.table import number, plain, unescape_formula

TOTAL, LATE, BONUS, PENALTY = "total", "late", "bonus", "penalty"  # besides an exercise's name


class Adjustment(NamedTuple):
    mark: float | None = None  # None leaves the mark as it is
    comment: str = ""
    is_excused: bool = False  # for the total only
    is_late: bool | None = None  # for "late" only
    is_percent: bool = False  # for a bonus or a penalty only
    line: int = 0


def sheet_in(folder: Path) -> Sheet:
    return Sheet(folder / "adjustments.csv", ["student", "exercise", "mark", "comment"])


def read_adjustments(
    sheet: Sheet, directory: Directory, points: Points
) -> dict[Student, dict[str, Adjustment]]:
    """Each student's adjustments, by what they adjust."""
    found: dict[Student, dict[str, Adjustment]] = defaultdict(dict)
    for line, (name, exercise, mark, comment) in sheet.lines():
        with sheet.blaming(line):
            for student in directory.find(name):
                if (subject := subject_of(exercise, points)) in found[student]:
                    label = student.who.label
                    raise CourseError(
                        f"An earlier line adjusts {subject} for {label} too. Keep one."
                    )
                adjustment = adjustment_of(subject, mark, unescape_formula(comment), points)
                found[student][subject] = adjustment._replace(line=line)
    return found


def work_of(hand_ins: list[HandIn], points: Points) -> dict[str, str]:
    """A digest of what a mark is given for, for each exercise and for the total."""
    unread = sorted(each.key for each in hand_ins if each.problem)
    work = {}
    for name, worth in points.items():
        answers = (answer for each in hand_ins for answer in each.answers.get(name, []))
        sources = sorted({answer.source for answer in answers if not answer.is_untouched})
        work[name] = ascii((float(worth), sources or unread))
    work[TOTAL] = ascii(sorted(work.items()))
    return {name: sha256(text.encode()).hexdigest()[:16] for name, text in work.items()}


def held(
    student: Student, adjustments: dict[str, Adjustment], shown: dict[str, str], now: dict[str, str]
) -> list[int]:
    """The lines whose marks were given for other work or other points than there are now.

    A new or changed line is about what the last run showed. `student.seen` remembers that.
    """
    seen, student.seen = student.seen, {}
    for subject, adjustment in adjustments.items():
        if adjustment.mark is not None and subject in now:
            said = f"{adjustment.mark:g} {adjustment.comment}"
            is_old = subject in seen and seen[subject][0] == said
            student.seen[subject] = seen[subject] if is_old else [said, (shown or now)[subject]]
            student.marks_by_work[f"{subject} {student.seen[subject][1]}"] = adjustment.mark
    return [adjustments[name].line for name, (_, work) in student.seen.items() if work != now[name]]


def subject_of(exercise: str, points: Points) -> str:
    subjects = {"": TOTAL} | {plain(name): name for name in [*points, TOTAL, LATE, BONUS, PENALTY]}
    if plain(exercise) not in subjects:
        raise CourseError(
            f"The exercise {exercise!r} is not one of {', '.join(list(subjects.values())[1:])}."
        )
    return subjects[plain(exercise)]


def adjustment_of(subject: str, mark: str, comment: str, points: Points) -> Adjustment:
    if not mark or (subject == TOTAL and plain(mark) in ("ex", "excused")):
        return Adjustment(comment=comment, is_excused=bool(mark))
    if subject == LATE:
        if plain(mark) not in ("yes", "no"):
            raise CourseError(f"For late, the mark is yes or no, not {mark!r}.")
        return Adjustment(comment=comment, is_late=plain(mark) == "yes")
    if mark.isdecimal() and comment.isdecimal():
        raise CourseError(
            f"The comment is only a number. If you mean {mark}.{comment}, write that."
        )
    if subject in (BONUS, PENALTY):
        if (amount := number(plain(mark).removesuffix("%").strip())) is None:
            raise CourseError(
                f"A {subject} is points or a percentage, as in 1 or 10%, not {mark!r}."
            )
        return Adjustment(amount, comment, is_percent=plain(mark).endswith("%"))
    maximum = points.get(subject, round(sum(points.values()), 2))
    if (value := number(plain(mark))) is None or value > maximum:
        raise CourseError(
            f"The new mark for {subject} must be a number from 0 to {maximum:g}"
            f"{', or EX for excused' if subject == TOTAL else ''}, not {mark!r}."
        )
    return Adjustment(value, comment)
