"""The desk's folder: its homeworks, the teacher's own questions, and the class that is open."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from platformdirs import user_downloads_path

from urlkit.course.catalog import Task, built_in_tasks
from urlkit.course.cells import DESK_NOTEBOOK
from urlkit.course.files import file_names, write_whole
from urlkit.course.folder.notebook import read_notebook
from urlkit.course.homework import assigned_in, write_homework
from urlkit.course.own_exercises import check_keeps_secrets, own_exercises
from urlkit.course.written import Written
from urlkit.errors import CourseError
from urlkit.grading.grade import grade, mark
from urlkit.grading.ledger import Ledger
from urlkit.grading.marked import Marked
from urlkit.grading.marks_folder import MANIFEST, MarksFolder
from urlkit.grading.request import Request, Tracker
from urlkit.grading.scoring import Marker

# In a folder of its own, so that no file from a student is ever run in its place.
OWN = Path("own", "exercises.py")
TABLES = (".csv", ".tsv", ".xls")
MAX_LISTED = 100  # from each folder

Stamps = list[tuple[int, int, int] | None]


class Office:
    def __init__(self, root: Path, track: Tracker) -> None:
        self.root, self.track = root, track
        self.own_as_read: tuple[Stamps, dict[str, Task]] = [], {}
        self.open(next(iter(self.homeworks()), None))

    def open(self, folder: Path | None) -> None:
        self.folder = folder
        self.marker: Marker | None = None
        self.marked: Marked | None = None
        self.stamps: Stamps = []

    def homeworks(self) -> list[Path]:
        """Each marks folder here, and each that holds just its homework. The newest is first."""
        folders = [self.root, *newest_first(self.root)]
        return [f for f in folders if (f / MANIFEST).is_file() or handout_in(f).is_file()]

    def arrivals(self, are_tables: bool) -> list[Path]:
        """What is in the desk's folder, and in the one where the browser saves downloads."""
        ours = {*self.homeworks(), self.root / DESK_NOTEBOOK, self.root / OWN.parent}
        places = dict.fromkeys([self.root, user_downloads_path()])
        found = (each for place in places for each in newest_first(place)[:MAX_LISTED])
        return [f for f in found if f not in ours and (f.suffix.lower() in TABLES) == are_tables]

    @property
    def own(self) -> dict[str, Task]:
        path = self.root / OWN
        if (now := stamps_of(path)) != self.own_as_read[0]:
            self.own_as_read = now, own_exercises(path if path.exists() else None)
        return self.own_as_read[1]

    def add_own(self, question: Written) -> None:
        path, binding = self.root / OWN, f"WRITTEN_{question.name} = "
        before = path.read_bytes() if path.exists() else b""
        if question.name in built_in_tasks() | self.own and binding.encode() not in before:
            raise CourseError(f"There is already a question called {question.name}.")
        code = f"\nfrom urlkit.course import Written\n\n{binding}{question!r}\n"
        write_whole(path, before + code.encode())

    def set_homework(self, tasks: dict[Task, float], title: str, due: str) -> None:
        check_keeps_secrets(tasks)
        folders = (self.root / name for name in file_names(title, ""))
        folder = next(f for f in folders if not f.exists() and f.name != OWN.parent.name)
        write_homework(handout_in(folder), tasks, title, due)
        self.open(folder)

    @property
    def out(self) -> Path:
        if not self.folder:
            raise CourseError("There is no homework here yet. Begin with step 1, Set.")
        return self.folder

    @property
    def has_marks(self) -> bool:
        return bool(self.folder) and (self.out / MANIFEST).exists()

    def request(self, ledger: Ledger | None = None) -> Request:
        """What the folder remembers, with its last gradebook if that is still there."""
        ledger = ledger or MarksFolder(self.out).ledger
        request = Request(None, self.out, own=self.own, is_strict=True, track=self.track)
        points = assigned_in(read_notebook(handout := handout_in(self.out)))
        if points and ledger.points in ({}, points):  # or else they were changed since
            request.assignment = handout
        if (last := ledger.gradebook) and Path(last[0]).is_file():
            request.gradebook, request.encoding = Path(last[0]), last[1]
        return request

    def run(self, **options: Any) -> Marked:
        """Do what `urlkit grade` does with these options."""
        request = replace(self.request(), **options)
        self.marker = self.marker or Marker(self.out)
        self.marked = None
        return grade(request, self.marker)

    def using(self, gradebook: Path | None) -> dict[str, Any]:
        """The options for a choice in a menu of gradebooks, where None takes back the last."""
        is_dropped = bool(self.request().gradebook and not gradebook)
        return {"gradebook": gradebook or None, "drops_gradebook": is_dropped}

    def look(self) -> Marked:
        """The class as the files have it now, whoever changed them."""
        if not self.has_marks:
            raise CourseError("Nothing has been taken in yet. Begin with step 2, Take in.")
        if self.marked and self.stamps == self.stamps_for(self.marked.ledger):
            return self.marked
        ledger = MarksFolder(self.out).ledger
        stamps, self.marker = self.stamps_for(ledger), self.marker or Marker(self.out)
        marked = mark(self.request(ledger), ledger, self.marker)
        if marked.has_new_work:  # a mark is about the work that the folder last showed
            return self.run()
        self.marked, self.stamps = marked, stamps
        return marked

    def stamps_for(self, ledger: Ledger) -> Stamps:
        sheets = (self.out / name for name in (MANIFEST, "adjustments.csv", "owners.csv"))
        return stamps_of(*sheets, self.root / OWN, *map(Path, ledger.gradebook[:1]))


def handout_in(folder: Path) -> Path:
    return folder / f"{folder.name}.ipynb"


def stamps_of(*paths: Path) -> Stamps:
    found = (path.stat() if path.exists() else None for path in paths)
    return [each and (each.st_ino, each.st_mtime_ns, each.st_size) for each in found]


def newest_first(folder: Path) -> list[Path]:
    with suppress(OSError):  # there may be no such folder, or no right to read it
        shown = (each for each in folder.iterdir() if not each.name.startswith("."))
        return sorted(shown, key=lambda each: -each.lstat().st_mtime)
    return []
