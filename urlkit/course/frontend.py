"""The kernel's half of the JupyterLab extension, whose other half is extension/static/lesson.js.

The page reads and writes the notebooks, since some are open in it and the static site has no disk.
What changes in them is decided here.
"""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from comm import get_comm_manager
from comm.base_comm import BaseComm
from IPython.core.getipython import get_ipython

from urlkit.course.cells import DESK, DESK_NOTEBOOK, HOMEWORK_IMPORTS, MY_WORK
from urlkit.course.checker import history
from urlkit.course.checker.running import Printout
from urlkit.course.folder.notebook import (
    WIDGET,
    Notebook,
    as_notebook,
    read_notebook,
    source_of,
    tags_of,
)
from urlkit.course.folder.refreshing import changes_for, refresh_on_disk
from urlkit.course.folder.updating import fresh_copy, is_exercise, lesson_names
from urlkit.course.work import store

Listener = Callable[[list[str]], object]
Reader = Callable[[list[Notebook | None]], object]

tabs: list[BaseComm] = []  # each that has had this kernel's notebook open
listeners: list[Listener] = []
readers: list[Reader] = []


def attach(name: str) -> None:
    """The page calls this before any cell runs, and again after a restart or a reload."""
    code = own_code(name)
    widgets = [source for source, tags in code.items() if WIDGET in tags]
    get_comm_manager().register_target("urlkit", lambda tab, _: connect(tab, widgets))
    run_ahead(code)


def connect(tab: BaseComm, widgets: list[str]) -> None:
    tabs.append(tab)
    tab.on_msg(lambda message: receive(tab, message["content"]["data"], widgets))


def receive(tab: BaseComm, data: dict[str, Any], widgets: list[str]) -> None:
    if "done" in data:
        while listeners:
            listeners.pop(0)(data["done"])
        return
    if "as_typed" in data:
        while readers:
            readers.pop(0)(list(map(as_notebook, data["as_typed"])))
        return
    try:
        found = {name: as_notebook(each) for name, each in data["notebooks"].items()}
        writes, news = changes_for(found, store.load())
        tab.send({"writes": list(writes.items()), "news": news, "widgets": widgets})
    except Exception as error:  # the page is waiting, and is the only one who can show it
        tab.send({"error": repr(error)})


def own_code(name: str) -> dict[str, list[str]]:
    """Each cell that the course put into this notebook, apart from exercises, with its tags."""
    if name == DESK_NOTEBOOK:
        return {DESK: [WIDGET]}
    if name not in lesson_names():  # the last is the first release's
        return {HOMEWORK_IMPORTS: [], MY_WORK: [WIDGET], "my_work()": [WIDGET]}
    cells = [cell for cell in fresh_copy(name)["cells"] if cell["cell_type"] == "code"]
    return {source_of(cell): tags_of(cell) for cell in cells if not is_exercise(cell)}


def run_ahead(code: dict[str, list[str]]) -> None:
    """Run the imports and the cells tagged "shared", so that any exercise can come first."""
    lines = (line for cell in code for line in cell.split("\n"))
    imports = dict.fromkeys(line for line in lines if line.startswith(("from ", "import ")))
    history.run_ahead.clear()
    defined: dict[str, Any] = {"__name__": "__main__"}
    for source in [*imports, *(cell for cell, tags in code.items() if "shared" in tags)]:
        with suppress(ImportError, SyntaxError), Printout():  # its own cell will say so
            exec(source, defined)
            history.run_ahead.append(source)
    if shell := get_ipython():
        shell.user_ns.update(defined | shell.user_ns)


def refresh(then: Listener) -> None:
    """Bring the learner's notebooks up to date, and then pass on the news."""
    if not tabs:  # another editor, which reloads a file when it changes
        then(refresh_on_disk(store.folder).news)
        return
    listeners.append(then)
    for tab in tabs:
        tab.send({"job": "refresh"})


def read_homework(then: Reader) -> None:
    """Pass on the learner's notebooks apart from the lessons, with all that has been typed."""
    lessons = lesson_names()
    if not tabs:
        paths = sorted(store.folder.glob("*.ipynb"))
        then([read_notebook(path) for path in paths if path.name not in lessons])
        return
    readers.append(then)
    for tab in tabs:
        tab.send({"job": "read", "except": lessons})
