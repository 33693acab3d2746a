"""Name the students in a folder that a person arranged."""

import re
from collections import defaultdict
from os.path import commonprefix

from urlkit.course.lessons import LESSONS

Path = tuple[str, ...]

NOTEBOOKS = "|".join(lesson.notebook.removesuffix(".ipynb") for lesson in LESSONS)
NAMES_NOBODY = re.compile(
    rf"(?i)({NOTEBOOKS}|00_start_here|homework|hw|assignment|untitled)[\W\d_]*"
)
WORK = (".ipynb", ".json", ".py")


def plain_names(paths: list[Path], source_name: str) -> list[tuple[str, str]]:
    """For each path, its student and the rest of it."""
    # A README beside the class's folder does not make that folder a student.
    inner = [path for path in paths if len(path) > 1 or path[0].lower().endswith(WORK)] or paths
    depth = wrapper_depth(inner if len(set(inner)) > 1 else paths)
    levels = 2 if has_sections([path[depth:] for path in inner]) else 1
    return [named(path[min(depth, len(path) - 1) :], levels, source_name) for path in paths]


def wrapper_depth(paths: list[Path]) -> int:
    """How many leading folders only wrap the class, and name no student."""
    depth = len(commonprefix([path[:-1] for path in paths]))  # noqa: RUF071
    loose = [stem(path[-1]) for path in paths if len(path) == depth + 1]
    is_one_student = len(loose) == len(paths) and all(map(NAMES_NOBODY.fullmatch, loose))
    return depth - 1 if depth and is_one_student else depth


def has_sections(paths: list[Path]) -> bool:
    """Whether it is monday/ana/…, monday/bo/… rather than ana/week1/…, bo/week1/…."""
    work = [path for path in paths if path and path[-1].lower().endswith(WORK)]
    if any(len(path) < 3 for path in work):
        return False
    inside = defaultdict(set)
    for path in work:
        inside[path[0]].add(path[1])
    seconds = [name for names in inside.values() for name in names]
    return len(seconds) > len(inside) and 3 * len(set(seconds)) > 2 * len(seconds)


def named(path: Path, levels: int, source_name: str) -> tuple[str, str]:
    if len(path) > 1:
        cut = min(levels, len(path) - 1)
        return re.sub(r"(?i)\.zip$", "", "/".join(path[:cut])), "/".join(path[cut:])
    if re.fullmatch(NOTEBOOKS, stem(path[0])):
        return source_name, path[0]  # one learner's lessons
    return re.sub(rf"[-_ ]+({NOTEBOOKS})$|^({NOTEBOOKS})[-_ ]+(?=\w)", "", stem(path[0])), path[0]


def stem(filename: str) -> str:
    return re.sub(r"(?i)(\.ipynb)?\.(py|[a-z0-9]{3,5})$", "", filename)
