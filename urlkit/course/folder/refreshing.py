"""Work out what to write in a learner's folder. The disk and the browser both ask here."""

import time
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from urlkit.course.files import write_whole
from urlkit.course.folder.filling import filled
from urlkit.course.folder.notebook import Notebook, as_bytes, read_notebook, source_of
from urlkit.course.folder.updating import fresh_copy, lesson_names, updated
from urlkit.course.folder.written_cells import written_answers
from urlkit.course.work import store
from urlkit.views.blocks import count

BACKUPS = "backups"


class Changes(NamedTuple):
    writes: dict[str, Notebook]  # by path from the folder. A backup comes before its notebook.
    news: list[str]


def changes_for(found: Mapping[str, Notebook | None], progress: store.Progress) -> Changes:
    """`found` has None for a file that is no notebook."""
    writes: dict[str, Notebook] = {}
    corrected, restored = [], []
    for name, before in sorted(found.items()):
        if before is None:
            continue
        notebook = (name in lesson_names() and updated(name, before, fresh_copy(name))) or before
        if list(map(source_of, notebook["cells"])) != list(map(source_of, before["cells"])):
            corrected.append(name)
            writes[f"{BACKUPS}/{Path(name).stem} {time.strftime('%Y-%m-%d %H%M%S')}.ipynb"] = before
        if "urlkit" in notebook["metadata"]:
            notebook, answers = filled(notebook, progress)
            restored += [f"{name} ({', '.join(answers)})"] if answers else []
        if notebook is not before:
            writes[name] = notebook
    news = [f"Your answers are back in {', '.join(restored)}."] if restored else []
    if corrected:
        which = corrected[0] if len(corrected) == 1 else count(len(corrected), "notebook")
        news.append(f"Updated {which}, keeping all that you typed. {BACKUPS}/ has a backup.")
    return Changes(writes, news)


def record_written(notebooks: Iterable[Notebook | None]) -> None:
    """No cell runs to record a written answer. If two copies differ, both are kept."""
    found: dict[str, list[str]] = defaultdict(list)
    for notebook in filter(None, notebooks):
        for name, text in written_answers(notebook["cells"]).items():
            found[name] += [text] if text and text not in found[name] else []
    for name in (name for name in found if found[name]):
        store.add("written", name, False, "\n\n".join(found[name]))


def refresh_on_disk(folder: Path) -> Changes:
    found = {path.name: read_notebook(path) for path in folder.glob("*.ipynb")}
    changes = changes_for(found, store.load(folder))
    for name, notebook in changes.writes.items():
        write_whole(folder / name, as_bytes(notebook))
    return changes
