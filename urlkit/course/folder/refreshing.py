"""Work out what to write in a learner's folder. The disk and the browser both ask here."""

import os
import time
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from urlkit.course.folder.filling import filled
from urlkit.course.folder.notebook import Notebook, as_bytes, read_notebook
from urlkit.course.folder.updating import fresh_copy, lesson_names, updated
from urlkit.course.work import store
from urlkit.views.blocks import count
from urlkit.views.bundled import NOTEBOOKS

BACKUPS = "backups"
HANDOUTS = ".handouts"  # each homework as it was added, for the next learner at this computer


class Changes(NamedTuple):
    writes: dict[str, Notebook]  # by path from the folder. A backup comes before its notebook.
    news: list[str]


def changes_for(
    found: Mapping[str, Notebook | None], place: store.Place, is_whole: bool = True
) -> Changes:
    """`found` has None for a file that is no notebook. If it is whole, what it lacks is added."""
    writes: dict[str, Notebook] = {}
    lessons = {name: fresh_copy(name) for name in lesson_names() if is_whole or name in found}
    missing = (handouts(place.course) if place.folder else {}) | lessons if is_whole else {}
    progress, corrected, restored = store.load(place), [], []
    for name, before in sorted({**missing, **found}.items()):
        if before is None:
            continue
        notebook = name in lessons and updated(name, before, lessons[name])
        if notebook:
            corrected.append(name)
            writes[f"{BACKUPS}/{Path(name).stem} {time.strftime('%Y-%m-%d %H%M%S')}.ipynb"] = before
        notebook = notebook or before
        if "urlkit" in notebook["metadata"]:
            notebook, answers = filled(notebook, progress)
            restored += [f"{name} ({', '.join(answers)})"] if answers else []
        if notebook is not before or name not in found:
            writes[name] = notebook
    news = [f"Your answers are back in {', '.join(restored)}."] if restored else []
    if corrected:
        which = corrected[0] if len(corrected) == 1 else count(len(corrected), "notebook")
        news.append(f"Updated {which}, keeping all that you typed. {BACKUPS}/ has a backup.")
    return Changes(writes, news)


def handouts(course: Path) -> dict[str, Notebook | None]:
    """The static site has them beside the lessons, since its kernel cannot see the folder."""
    paths = [path for root in (NOTEBOOKS, course) for path in root.glob(f"{HANDOUTS}/*.ipynb")]
    return {path.name: read_notebook(path) for path in paths}


def refresh_on_disk(place: store.Place) -> Changes:
    folder = place.course / place.folder
    found = {path.name: read_notebook(path) for path in folder.glob("*.ipynb")}
    changes = changes_for(found, place)
    for name, notebook in changes.writes.items():
        write_whole(folder / name, as_bytes(notebook))
    return changes


def write_whole(path: Path, content: bytes) -> None:
    """A full disk or a crash leaves the old file, never half of the new one."""
    path = path.resolve()
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
