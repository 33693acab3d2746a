"""Add a download to the ledger."""

from contextlib import ExitStack
from pathlib import Path

from urlkit.errors import CourseError
from urlkit.grading.files.listing import list_files
from urlkit.grading.files.readings import (
    ReadFile,
    for_homework,
    is_another_homework,
    points_of_class,
    read_one,
)
from urlkit.grading.layouts import Download
from urlkit.grading.ledger import HandIn, Ledger
from urlkit.grading.lms.names import Upload
from urlkit.grading.request import Request
from urlkit.views.blocks import count, some


def take_in(source: Path, request: Request, ledger: Ledger, gradebooks_lms: str | None) -> str:
    """Gives a line on how the download was read."""
    with ExitStack() as stack:
        download = Download(list_files(source, request.zip_encoding, stack), source)
        layout = request.layout or ledger.layout or download.layout(gradebooks_lms)
        uploads, known = download.uploads(layout, bool(request.layout)), request.known
        if request.layout not in (None, ledger.layout) and not any(each.sender for each in uploads):
            raise download.stop(f"none of them fits the layout {layout}")
        shown = request.track(uploads, "Reading", len(uploads))
        readings = [read_one(upload.file, known) for upload in shown]
    has_list = ledger.in_gradebook or ledger.in_roster
    if layout == "folders" and not (request.layout or ledger.layout or has_list):
        refuse_shared_folders(uploads, readings)
    ledger.points = ledger.points or points_of_class(readings, known)
    readings = [for_homework(each, ledger.points) for each in readings]
    is_checked, is_told = ledger.hand_ins or request.is_strict, bool(request.assignment)
    if is_checked and is_another_homework(readings, ledger.points, is_told):
        raise another_homework(request, ledger, source)
    ledger.add([HandIn.of(*each, ledger.points) for each in zip(uploads, readings, strict=True)])
    if ledger.layout not in {each.sender.layout for each in ledger.hand_ins if each.sender}:
        ledger.layout = layout
    return f"Read {count(len(uploads), 'file')} by the layout {layout}."


def refuse_shared_folders(uploads: list[Upload], readings: list[ReadFile]) -> None:
    """Two notebooks that answer one exercise may be a draft and a final, or two students."""
    first: dict[tuple[str, str], str] = {}
    for upload, reading in zip(uploads, readings, strict=True):
        folder = upload.file.parts[0]
        for name in sorted(reading.started) if reading.contents.learner is None else ():
            if (rival := first.setdefault((folder, name), upload.name)) != upload.name:
                raise CourseError(
                    f"In the folder {folder}, both {rival} and {upload.name} answer {name}, so it "
                    "may hold one student or several. Pass --layout folders if each top folder is "
                    "one student, or --layout files if each file is."
                )


def another_homework(request: Request, ledger: Ledger, culprit: Path) -> CourseError:
    return CourseError(
        f"{request.out} is for {some(list(ledger.points))}, and {culprit} is another "
        "homework. Nothing was changed. Give each homework its own --out."
    )
