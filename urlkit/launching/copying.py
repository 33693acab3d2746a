"""Make a learner's copy of the course, or bring it up to date."""

from pathlib import Path

from urlkit.course.folder.refreshing import refresh_on_disk
from urlkit.course.work.learners import learners
from urlkit.course.work.store import place_at
from urlkit.views.bundled import NOTEBOOKS


def copy_course(folder: Path) -> list[str]:
    """Add what each learner lacks and update their lessons. Say what the learner should know."""
    for page in NOTEBOOKS.glob("pages/*.*"):
        add_file(folder / "pages" / page.name, page.read_bytes())
    return [
        f"{name}: {line}" if place.folder else line
        for place, name in learners(place_at(folder)).items()
        for line in refresh_on_disk(place).news
    ]


def add_file(target: Path, content: bytes) -> bool:
    """Write a file unless its name is taken, and say whether it was written."""
    if target.exists() or target.is_symlink():
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("xb") as file:
        file.write(content)
    return True
