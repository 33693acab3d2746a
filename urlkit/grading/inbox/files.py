"""List the files of a zip, a folder or a single submission. Nothing is unpacked to disk."""

import os
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from urlkit.errors import CourseError

MAX_FILES = 50_000
MAX_TOTAL_BYTES = 20 * 2**30
MAX_FILE_BYTES = 50 * 2**20
CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini", re.IGNORECASE)
BAD_ZIP = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError)


class File(NamedTuple):
    parts: tuple[str, ...]  # a zip inside the input counts as a folder
    size: int
    modified: tuple[float, ...]
    load: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.parts[-1]

    def read(self) -> bytes:
        if self.size > MAX_FILE_BYTES:
            raise CourseError("it is over the limit of 50 MiB; clear its outputs")
        try:
            return self.load()
        except CourseError:
            raise
        except BAD_ZIP as error:
            raise CourseError(
                f"it is damaged, encrypted or unreadable ({type(error).__name__})"
            ) from None


def list_files(source: Path, names_encoding: str, stack: ExitStack) -> list[File]:
    if not source.exists():
        raise CourseError(f"{source} does not exist.")
    if source.is_dir():
        entries = [path for path in source.iterdir() if not CLUTTER.fullmatch(path.name)]
        if len(entries) == 1 and entries[0].suffix.lower() == ".zip" and entries[0].is_file():
            return list_files(entries[0], names_encoding, stack)  # the download, not yet unpacked
        found = in_folder(source)
    elif source.suffix.lower() == ".zip":
        try:
            archive = stack.enter_context(zipfile.ZipFile(source, metadata_encoding=names_encoding))
        except (UnicodeError, LookupError):
            raise CourseError(
                f"The file names in {source} are not {names_encoding}. Name their encoding, "
                "as in --zip-encoding gbk (Chinese Windows) or --zip-encoding cp437."
            ) from None
        except BAD_ZIP:
            raise CourseError(f"{source} is not a whole zip file. Download it again.") from None
        found = in_zip(archive)
    else:
        found = iter(
            [on_disk(source.resolve(), source.resolve().parent)._replace(parts=(source.name,))]
        )
    files: list[File] = []
    total = 0
    for file in (inner for outer in found for inner in opened(outer, names_encoding)):
        total += file.size
        if len(files) >= MAX_FILES or total > MAX_TOTAL_BYTES:
            raise CourseError(
                f"{source} is over the limit of {MAX_FILES:,} files or 20 GiB unpacked."
            )
        files.append(file._replace(parts=tuple(map(readable, file.parts))))
    return files


def readable(name: str) -> str:
    # macOS writes é as two code points, and a folder's names need not be valid text at all.
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def in_folder(root: Path) -> Iterator[File]:
    for folder, folders, names in os.walk(root):
        folders[:] = sorted(name for name in folders if not CLUTTER.fullmatch(name))
        files = [name for name in sorted(names) if not CLUTTER.fullmatch(name)]
        links = [name for name in folders if Path(folder, name).is_symlink()]
        yield from (on_disk(Path(folder, name), root) for name in files + links)
        if not (files or folders) and Path(folder) != root:
            yield empty_folder(Path(folder).relative_to(root).parts)


def on_disk(path: Path, root: Path) -> File:
    status, load = path.lstat(), path.read_bytes
    if path.is_symlink() or not path.is_file():  # a link could borrow a classmate's work
        load = partial(refuse, "it is a link or a special file")
    return File(path.relative_to(root).parts, status.st_size, (status.st_mtime,), load)


def in_zip(archive: zipfile.ZipFile) -> Iterator[File]:
    filled: set[tuple[str, ...]] = set()
    folders = []
    for info in archive.infolist():
        name = info.filename.replace("\\", "/")
        parts = tuple(part for part in name.split("/") if part not in ("", "."))
        if ".." in parts or re.match("/.|[A-Za-z]:/", name):
            raise CourseError(f"The zip has a path that leaves its folder: {name[:100]!r}.")
        if parts and not any(map(CLUTTER.fullmatch, parts)):
            filled.update(parts[:end] for end in range(min(len(parts), 20)))
            if name.endswith("/"):
                folders.append(parts)
            else:
                yield File(parts, info.file_size, info.date_time, partial(member, archive, info))
    yield from (empty_folder(parts) for parts in folders if parts not in filled)


def member(archive: zipfile.ZipFile, info: zipfile.ZipInfo) -> bytes:
    with archive.open(info) as file:
        return file.read(MAX_FILE_BYTES)  # in bounded steps, whatever size the zip claims


def opened(file: File, names_encoding: str) -> list[File]:
    """A student's own zip gives its files. A fault in it is that student's alone."""
    if not file.name.lower().endswith(".zip") or len(file.parts) > 20:
        return [file]

    def reopen() -> zipfile.ZipFile:  # so that no student's zip stays in memory
        return zipfile.ZipFile(BytesIO(file.read()), metadata_encoding=names_encoding)

    def load(index: int) -> bytes:
        return list(in_zip(reopen()))[index].read()

    try:
        inner = list(in_zip(reopen()))
        if len(inner) > 1000:
            raise CourseError("it is a zip of over 1,000 files")
    except BAD_ZIP as error:
        reason = error if isinstance(error, CourseError) else "it is a zip that cannot be opened"
        return [file._replace(load=partial(refuse, str(reason)))]
    folder = file.parts
    return [
        f._replace(parts=folder + f.parts, load=partial(load, i)) for i, f in enumerate(inner)
    ] or [file]


def empty_folder(parts: tuple[str, ...]) -> File:
    return File((*parts, "(no files)"), 0, (0,), partial(refuse, "the folder is empty"))


def refuse(reason: str) -> bytes:
    raise CourseError(reason)
