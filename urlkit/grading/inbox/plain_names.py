"""Name the students in a folder that a person arranged."""

import re
from collections import defaultdict
from itertools import compress
from os.path import commonprefix

from urlkit.course.lessons import LESSONS

Path = tuple[str, ...]

NOTEBOOKS = "|".join(lesson.notebook.removesuffix(".ipynb") for lesson in LESSONS)
NAMES_NOBODY = re.compile(
    rf"(?i)({NOTEBOOKS}|00_start_here|homework|hw|assignment|untitled)[\W\d_]*"
)
WORK = (".ipynb", ".json", ".py")
# Words that tell one person's versions apart, and so name nobody.
VERSION_WORDS = re.compile(
    rf"""(?ix) {NOTEBOOKS} | 副本 | 作业 | 最终版? | 修改版? | 第.[次版]
    | (?<![a-z]) (?: answers? | assignment | attempt | backup | copy | corrected | done | draft
    | exercises? | final | first | fixed | homework | hw | last | latest | lessons? | my | new
    | notebook | of | old | original | part | (?:re)?submission | revised | second | solutions?
    | solved | third | try | untitled | updated | urlkit | urls? | version | week | work ) (?![a-z])
    | [0-9]{{4}}-?[01][0-9]-?[0-3][0-9](?![0-9])"""
)
NAME_OR_ID = re.compile(r"[^\W\d_]{2,}|[0-9]{4,}")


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


def people_in(folder: str, paths: list[str]) -> list[tuple[str, str]]:
    """Like plain_names, if a folder's contents are named after several people. Otherwise empty.

    >>> people_in("late", ["cy.ipynb", "di/hw.ipynb"])
    [('late/cy', 'cy.ipynb'), ('late/di', 'hw.ipynb')]
    >>> people_in("Ana Lee", ["ana_draft.ipynb", "hw final (2).ipynb", "lee.ipynb"])
    []
    """
    found = [named(tuple(path.split("/")), 1, "") for path in paths]
    is_work = [path.lower().endswith(WORK) for path in paths]
    words = [words_of(name) for name, _ in compress(found, is_work)]
    shared = words_of(folder).union(frozenset.intersection(*words) if words else ())
    if len({each - shared for each in words} - {frozenset()}) < 2:
        return []
    return [(f"{folder}/{name}".rstrip("/"), rest) for name, rest in found]


def words_of(name: str) -> frozenset[str]:
    return frozenset(NAME_OR_ID.findall(VERSION_WORDS.sub(" ", name).casefold()))


def stem(filename: str) -> str:
    return re.sub(r"(?i)(\.ipynb)?\.(py|[a-z0-9]{3,5})$", "", filename)
