"""Read and write the marks folder, so that no file is half-written and no edit is lost."""

import json
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from pathlib import Path

from filelock import FileLock, Timeout

from urlkit.course.files import write_whole
from urlkit.errors import CourseError
from urlkit.grading import run_file
from urlkit.grading.folder.sheets import Sheet
from urlkit.grading.ledger import Ledger
from urlkit.grading.run_file import FORMAT

MANIFEST, SCRATCH, LOCK = "run.json", ".writing", ".lock"


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep the folder for this run alone. If it is new and the run fails, it is not left behind."""
    if path.exists() and not path.is_dir():
        raise CourseError(f"{path} is a file. --out needs a folder.")
    is_new = not path.exists()
    path.mkdir(parents=True, exist_ok=True)
    try:
        lock = FileLock(path / LOCK).acquire(blocking=False)
    except Timeout:
        raise CourseError(f"Another run is using {path}. Run this again when it ends.") from None
    try:
        with lock:
            yield
    finally:
        if is_new and {each.name for each in path.iterdir()} <= {LOCK}:
            shutil.rmtree(path, ignore_errors=True)


class MarksFolder:
    """run.json holds the ledger, and a digest of each file as urlkit wrote it."""

    def __init__(self, path: Path) -> None:
        self.path, self.ledger = path, Ledger()
        self.written: dict[str, list[str]] = {}
        try:
            if (manifest := self.read(MANIFEST)) is not None:
                self.load(manifest)
        except CourseError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError):
            raise CourseError(f"{path / MANIFEST} is damaged. Choose another --out.") from None

    def load(self, content: bytes) -> None:
        manifest = json.loads(content)
        if manifest["format"] > FORMAT:
            raise CourseError(f"{self.path} was written by a newer urlkit. Upgrade to open it.")
        self.written = dict(manifest["files"])
        if manifest["format"] > 1:
            self.ledger = run_file.READERS[manifest["format"]](manifest["ledger"])
        elif self.is_ours("grades.csv"):
            self.ledger = run_file.from_version_1(self.read, "gradebook.csv" in self.written)
        else:
            raise CourseError(
                f"{self.path / 'grades.csv'} has been edited or removed, and in this older folder "
                "nothing else holds the marks. Grade the whole download into a new --out, and "
                "put your changes into its adjustments.csv."
            )

    def read(self, name: str) -> bytes | None:
        with suppress(FileNotFoundError):
            return (self.path / name).read_bytes()
        return None

    def is_ours(self, name: str) -> bool:
        content = self.read(name)
        return content is not None and sha256(content).hexdigest() in self.written.get(name, [])

    def refuse_if_edited(self, names: Iterable[str]) -> None:
        for name in names:
            if (self.path / name).exists() and not self.is_ours(name):
                raise CourseError(
                    f"{self.path / name} has been edited, or is not urlkit's, so nothing was "
                    "written. Put any marks and comments of your own into adjustments.csv. Then "
                    f"rename {name}, and run this again."
                )

    def write(self, files: dict[str, bytes], sheets: dict[Sheet, bytes]) -> None:
        """Replace our files. The teacher's sheets are only ever created or added to."""
        self.refuse_if_edited(files)
        added = {sheet.path.name: new for sheet, new in sheets.items() if new != sheet.content}
        for sheet in (each for each in sheets if each.path.name in added):
            refuse_if_touched(sheet)
        digests = {name: [sha256(content).hexdigest()] for name, content in files.items()}
        # Until the last file has moved, either version of each is one of ours.
        either = {name: [*self.written.get(name, []), *new] for name, new in digests.items()}
        changed = {name: content for name, content in files.items() if self.read(name) != content}
        ledger = json.dumps(run_file.as_json(self.ledger), default=sorted)
        first, last = (
            (MANIFEST, f'{{"format": {FORMAT}, "files": {each}, "ledger": {ledger}}}'.encode())
            for each in map(json.dumps, [self.written | either, digests])
        )
        stale = [name for name in self.written.keys() - files.keys() if self.is_ours(name)]
        self.move_in([first, *changed.items(), *added.items(), last], stale)

    def move_in(self, files: list[tuple[str, bytes]], stale: list[str]) -> None:
        # Not a TemporaryDirectory, whose owner-only permissions would follow its files on Windows.
        scratch = self.path / SCRATCH
        scratch.mkdir(exist_ok=True)
        try:
            for number, (_, content) in enumerate(files):
                (scratch / str(number)).write_bytes(content)
            for name in stale:
                (self.path / name).unlink()
            for number, (name, _) in enumerate(files):
                (self.path / name).parent.mkdir(exist_ok=True)
                (scratch / str(number)).replace(self.path / name)
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def edit(sheet: Sheet, line: int, cells: dict[str, str]) -> None:
    with locked(sheet.path.parent):
        refuse_if_touched(sheet)
        write_whole(sheet.path, sheet.with_cells(line, cells))


def refuse_if_touched(sheet: Sheet) -> None:
    refuse_if_open(sheet.path)
    if sheet.path.exists() and sheet.path.read_bytes() != sheet.content:
        raise CourseError(f"{sheet.path} was saved during this run. Run this again.")


def refuse_if_open(sheet: Path) -> None:
    """Windows locks a file that is open. Elsewhere, a spreadsheet leaves a lock file beside it."""
    advice = "Close it, and run this again."
    for lock in (sheet.with_name(f"~${sheet.name}"), sheet.with_name(f".~lock.{sheet.name}#")):
        if lock.exists():
            raise CourseError(f"{sheet} is open in a spreadsheet. {advice} If not, delete {lock}.")
    try:
        with suppress(FileNotFoundError, NotADirectoryError):
            sheet.open("r+b").close()
    except PermissionError:
        raise CourseError(f"{sheet} is open in another program, or read-only. {advice}") from None
