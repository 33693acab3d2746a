"""Read each file, and settle which homework it answers."""

from collections import Counter
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from urlkit.course.catalog import Task
from urlkit.errors import CourseError
from urlkit.grading.files.contents import Contents, read_file
from urlkit.grading.files.listing import File

Points = dict[str, float]  # a homework: what each of its exercises is worth, in order
OTHER_HOMEWORK = "another homework"


class ReadFile(NamedTuple):
    key: str  # the same in every download that has this file under this name
    digest: str  # of its bytes alone
    contents: Contents
    problem: str = ""  # why it cannot be marked
    status: str = "unreadable"  # the kind of problem, if there is one

    @property
    def started(self) -> set[str]:
        answers = self.contents.answers
        return {name for name in answers if not all(each.is_untouched for each in answers[name])}


def read_one(file: File, exercises: dict[str, Task]) -> ReadFile:
    content, contents, problem = b"", Contents({}, {}), ""
    try:
        contents = read_file(content := file.read(), file.name, exercises)
    except CourseError as error:
        problem = str(error).removesuffix(".")
    key = sha256(ascii(file.name).encode() + ascii(file.parts[-2:-1]).encode() + content)
    return ReadFile(key.hexdigest()[:16], sha256(content).hexdigest()[:16], contents, problem)


def points_in(assignment: Path, known: dict[str, Task]) -> Points:
    """What the teacher's own copy of the homework sets. A lesson's notebook will do too."""
    try:
        contents = read_file(assignment.read_bytes(), assignment.name, known)
    except CourseError as error:
        raise CourseError(f"The assignment {assignment} cannot be read: {error}.") from None
    if not (contents.assigned or contents.answers):
        raise CourseError(f"{assignment} has no exercises. Make it with urlkit assign.")
    return contents.assigned or dict.fromkeys(contents.answers, 1.0)


def declared_by(readings: list[ReadFile]) -> Counter[tuple[tuple[str, float], ...]]:
    """How many files are copies of each homework."""
    homeworks = (each.contents.assigned for each in readings)
    return Counter(tuple(homework.items()) for homework in homeworks if homework)


def points_of_class(readings: list[ReadFile], known: dict[str, Task]) -> Points:
    """The one homework that was handed in or, if there is none, all that anybody defined."""
    declared = declared_by(readings)
    if len(declared) > 1:
        kinds = (
            f"{files} with {', '.join(f'{name}={points:g}' for name, points in homework)}"
            for homework, files in declared.most_common(3)
        )
        raise CourseError(
            f"These notebooks are not all one homework ({'; '.join(kinds)}). "
            "Say which was set, with --assignment."
        )
    if declared:
        return dict(*declared)
    defined = {name for each in readings for name in each.contents.answers}
    if not defined and not all(each.problem for each in readings):
        raise CourseError(
            "No submission defines any exercise. Say what was set, with --assignment."
        )
    return {name: 1.0 for name in known if name in defined}


def for_homework(reading: ReadFile, points: Points) -> ReadFile:
    """Give a file the status of another homework, if it plainly is one."""
    assigned, answers = reading.contents.assigned, reading.contents.answers
    if assigned:  # a student may have added this week's answers to last week's notebook
        missing = points.keys() - assigned
        is_other = bool(missing) and not missing & reading.started
    else:
        is_other = bool(answers) and not points.keys() & answers
    if reading.problem or not is_other:
        return reading
    theirs = ", ".join(list(assigned or answers)[:5])
    return reading._replace(problem=f"its exercises include {theirs}", status=OTHER_HOMEWORK)


def is_another_homework(readings: list[ReadFile], points: Points, is_told: bool) -> bool:
    """Whether a download has another homework in it, and nothing of this one."""
    if not any(each.contents.answers and not each.problem for each in readings):
        return any(each.status == OTHER_HOMEWORK for each in readings)
    # Only the teacher can say that a longer homework is to be marked in part.
    declared = [dict(homework).keys() for homework in declared_by(readings)]
    return not is_told and bool(declared) and all(each > points.keys() for each in declared)
