"""The lessons, in reading order. Each has a notebook, exercises and questions under its topic."""

from typing import NamedTuple

from urlkit.errors import CourseError

START = "00_start_here.ipynb"


class Lesson(NamedTuple):
    number: int
    topic: str
    title: str

    @property
    def notebook(self) -> str:
        return f"{self.number:02}_{self.topic}.ipynb"


LESSONS = [
    Lesson(1, "anatomy", "The anatomy of a URL"),
    Lesson(2, "authority", "Users, passwords, hosts and ports"),
    Lesson(3, "ipv6", "IPv6 hosts"),
    Lesson(4, "joining", "Joining a base and a reference"),
    Lesson(5, "inside_urljoin", "Inside urljoin"),
    Lesson(6, "queries", "Queries"),
    Lesson(7, "encoding", "Percent-encoding"),
    Lesson(8, "normalising", "Normalising and deduplicating"),
    Lesson(9, "safe_links", "Safe links"),
    Lesson(10, "three_parsers", "Three parsers, three answers"),
    Lesson(11, "supplier_crawl", "Capstone: crawl a supplier"),
    Lesson(12, "on_the_wire", "On the wire"),
    Lesson(13, "origins", "Origins, sites and strangers' URLs"),
    Lesson(14, "other_schemes", "Files, mail and other schemes"),
]


def find_lesson(key: int | str) -> Lesson:
    """A lesson by its number, its topic or its notebook's name."""
    for lesson in LESSONS:
        names = (str(lesson.number), lesson.topic, lesson.notebook.removesuffix(".ipynb"))
        if str(key).strip().lstrip("0") in (name.lstrip("0") for name in names):
            return lesson
    raise CourseError(f"There is no lesson {key!r}. They are numbered 1 to {len(LESSONS)}.")
