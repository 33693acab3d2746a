"""Rewrite the generated cells of the notebooks, run them, and store their outputs.

Usage: python -m scripts.refresh_notebooks [NOTEBOOK ...]
"""

import os
import sys
from pathlib import Path

import nbformat
from nbclient import NotebookClient

from scripts import lesson_urls
from urlkit.course.catalog import find_exercise
from urlkit.course.cells import starter_cell, task_cell
from urlkit.course.lessons import LESSONS

NOTEBOOKS = Path(__file__).parent.parent / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def generated(tag: str, notebook_name: str) -> str | None:
    """What a cell with this tag must hold."""
    kind, _, name = tag.partition(":")
    if kind == "task":
        return task_cell(find_exercise(name))
    if kind == "starter":
        return starter_cell(find_exercise(name))
    if kind == "contents":
        return "\n".join(f"{each.number}. [{each.title}]({each.notebook})" for each in LESSONS)
    return navigation(notebook_name) if kind == "navigation" else None


def navigation(notebook_name: str) -> str:
    start = ("Start here", "00_start_here.ipynb")
    pages = [
        start,
        *((each.title, each.notebook) for each in LESSONS),
        ("Review", "review.ipynb"),
    ]
    here = [name for _, name in pages].index(notebook_name)
    links = ["← [{}]({})".format(*pages[here - 1]), "[{}]({}) →".format(*pages[here + 1])]
    if here > 1:
        links.insert(1, f"[Your progress]({start[1]})")
    return " · ".join(links)


def refresh(path: Path) -> None:
    notebook = nbformat.read(path, as_version=4)
    for cell in notebook.cells:
        for tag in cell.metadata.get("tags", []):
            cell.source = generated(tag, path.name) or cell.source
    client = NotebookClient(
        notebook, record_timing=False, coalesce_streams=True, store_widget_state=False
    )
    client.execute(cwd=path.parent, env=os.environ | {"URLKIT_PROGRESS": os.devnull})
    # A stored widget view has no model to show once the kernel is gone. Text and HTML remain.
    for cell in notebook.cells:
        for output in cell.get("outputs", []):
            output.get("data", {}).pop(WIDGET_VIEW, None)
    notebook.metadata.language_info = {"name": "python"}
    nbformat.write(notebook, path)


if __name__ == "__main__":
    lesson_urls.LIST.write_text(lesson_urls.listing(), "utf-8")
    for notebook_path in [Path(name) for name in sys.argv[1:]] or sorted(NOTEBOOKS.glob("*.ipynb")):
        print(notebook_path.name)
        refresh(notebook_path)
