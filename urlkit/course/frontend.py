"""The kernel's half of the JupyterLab extension, whose other half is extension/static/lesson.js.

The page reads and writes the notebooks, since some are open in it and the static site has no disk.
What changes in them is decided here.
"""

import posixpath
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from comm import get_comm_manager
from comm.base_comm import BaseComm
from IPython.core.getipython import get_ipython

from urlkit.course.cells import HOMEWORK_IMPORTS, MY_WORK
from urlkit.course.checker import history
from urlkit.course.folder.notebook import as_notebook, source_of
from urlkit.course.folder.refreshing import changes_for, refresh_on_disk
from urlkit.course.folder.updating import fresh_copy, is_exercise, lesson_names
from urlkit.course.lessons import START
from urlkit.course.work import store

Listener = Callable[[list[str]], object]


class Page:
    """The browser tab that has this kernel's notebook open. Its paths are Jupyter's."""

    def __init__(self, path: str) -> None:
        folder, name = posixpath.split(path)
        self.own_folder = store.learners_folder(folder)
        self.course = folder.removesuffix(self.own_folder).rstrip("/")
        self.code = own_code(name)
        self.comm: BaseComm | None = None
        self.listeners: list[Listener] = []

    def connect(self, comm: BaseComm, _opening: object) -> None:
        self.comm = comm
        comm.on_msg(lambda message: self.receive(comm, message["content"]["data"]))

    def receive(self, comm: BaseComm, data: dict[str, Any]) -> None:
        if "done" in data:
            self.listeners.pop(0)(data["done"])
            return
        try:
            comm.send(self.changes(**data))
        except Exception as error:  # the page is waiting, and is the only one who can show it
            comm.send({"error": repr(error)})

    def changes(self, folder: str, notebooks: dict[str, object], is_whole: bool) -> dict[str, Any]:
        found = {posixpath.basename(path): as_notebook(each) for path, each in notebooks.items()}
        place = store.Place(store.place.course, store.learners_folder(folder))
        writes, news = changes_for(found, place, is_whole)
        paths = [(posixpath.join(folder, name), notebook) for name, notebook in writes.items()]
        return {"writes": paths, "news": news, "code": self.code}


page: Page | None = None


def attach(path: str) -> None:
    """The page calls this before any cell runs, and again after a restart or a reload."""
    global page
    page = Page(path)
    if sys.platform == "emscripten":  # there the kernel does not start in the notebook's folder
        store.place = store.place._replace(folder=page.own_folder)
    get_comm_manager().register_target("urlkit", page.connect)
    import_ahead(page.code)


def own_code(name: str) -> list[str]:
    """The code that the course itself put into the notebook of this name, without its exercises."""
    if name not in lesson_names():
        return [HOMEWORK_IMPORTS, MY_WORK, "my_work()"]  # the last is the first release's
    cells = [cell for cell in fresh_copy(name)["cells"] if cell["cell_type"] == "code"]
    return [source_of(cell) for cell in cells if not is_exercise(cell)]


def import_ahead(code: list[str]) -> None:
    """So that a learner who returns can start at any cell, and use `hint` or `urlsplit` in it."""
    lines = [line for cell in code for line in cell.split("\n")]
    history.run_ahead.clear()
    imported: dict[str, Any] = {}
    for line in dict.fromkeys(line for line in lines if line.startswith(("from ", "import "))):
        with suppress(ImportError, SyntaxError):  # its own cell will say so
            exec(line, imported)
            history.run_ahead.append(line)
    if shell := get_ipython():
        shell.user_ns.update(imported | shell.user_ns)


def refresh(place: store.Place, then: Listener) -> None:
    """Bring a learner's notebooks up to date and, if the learner is another, go to theirs."""
    start = posixpath.join(place.folder, START)
    if not (page and page.comm):  # another editor, which reloads a file when it changes
        news = refresh_on_disk(place).news
        then(news if place == store.place else [*news, f"Open {start} in the course folder."])
        return
    job = {"job": "refresh", "folder": posixpath.join(page.course, place.folder).rstrip("/")}
    if place == store.place:
        page.listeners.append(then)
    else:
        job["start"] = posixpath.join(page.course, start)
    page.comm.send(job)
