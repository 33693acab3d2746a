"""Import, check, the widgets' callbacks and the commands."""

import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from statistics import median

import ipywidgets
import nbformat
from nbclient import NotebookClient

from benchmarks.timing import command, seconds
from urlkit import widgets
from urlkit.course.catalog import built_in
from urlkit.course.challenge import Challenge
from urlkit.course.lessons import LESSONS
from urlkit.views.bundled import NOTEBOOKS

HUGE = {"a/../": "https://example.com/", "a=1&": "", "<a href=x>\n": ""}
SPOILED = "\n{0} = lambda *case, right={0}: right(*case) if sum(ascii(case).encode()) % 7 else 0.5"
TIMED = "\nimport time; start = time.perf_counter()\ncheck({})\ntime.perf_counter() - start"


def main(_: Namespace) -> None:
    code = "import time; t = time.perf_counter(); import {}; print(time.perf_counter() - t)"
    for module in ("urlkit", "urllib.parse", "urlkit.course"):
        times = (
            float(subprocess.check_output([sys.executable, "-c", code.format(module)]))
            for _ in range(7)
        )
        print(f"import {module}: {min(times) * 1000:.0f} ms")
    with tempfile.TemporaryDirectory() as folder:
        os.environ["URLKIT_PROGRESS"] = str(Path(folder, "progress.jsonl"))
        checks()
        callbacks()
        urlkit = [sys.executable, "-m", "urlkit"]
        for arguments in (
            ["parse", "https://example.com/a?b"],
            ["join", "https://example.com/a/b", "../c"],
            ["join", "https://example.com/a/b", *(f"../{n}" for n in range(1000))],
            ["lab", f"{folder}/course", "--copy-only"],
            ["assign", f"{folder}/all.ipynb"],
        ):
            took = command(
                *urlkit, *arguments, rounds=7 if arguments[0] in ("parse", "join") else 1
            )
            print(
                f"urlkit {arguments[0]} with {len(arguments) - 1} arguments: {took * 1000:.0f} ms"
            )


def checks() -> None:
    """In a real kernel, in each lesson as a learner runs it, so first calls count too."""
    times: dict[str, dict[str, float]] = {"wrong": {}, "right": {}}
    for lesson in LESSONS:
        cells, timed = [], []
        for cell in nbformat.read(NOTEBOOKS / lesson.notebook, 4).cells:
            kind, _, name = cell.metadata.get("tags", [""])[0].partition(":")
            if kind == "starter" and not isinstance(built_in()[name], Challenge):
                right = built_in()[name].worked_answer
                for verdict, code in (("wrong", right + SPOILED.format(name)), ("right", right)):
                    cells.append(nbformat.v4.new_code_cell(code + TIMED.format(name)))
                    timed.append((verdict, name, len(cells) - 1))
            else:
                cells.append(cell)
        ran = NotebookClient(nbformat.v4.new_notebook(cells=cells)).execute(cwd=NOTEBOOKS).cells
        for verdict, name, position in timed:
            shown, took = (output.data["text/plain"] for output in ran[position].outputs)
            assert shown.startswith("✓" if verdict == "right" else "✗"), shown
            times[verdict][name] = float(took)
    for kind, found in times.items():
        slowest = max(found, key=found.__getitem__)
        print(
            f"check, {kind}: median {median(found.values()) * 1000:.0f} ms, slowest {found[slowest] * 1000:.0f} ms ({slowest})"
        )


def callbacks() -> None:
    for name in sorted(set(widgets.__all__) - {"Source", "OnThisPython"}):
        panel = getattr(widgets, name)()
        boxes = [
            box
            for box in vars(panel).values()
            if isinstance(box, (ipywidgets.Text, ipywidgets.Textarea))
        ]
        boxes = boxes or panel.fields

        def typing(box: ipywidgets.Text, text: str) -> float:
            original = box.value
            took = seconds(lambda: setattr(box, "value", text))
            box.value = original
            return took * 1000

        usual = median(typing(boxes[-1], boxes[-1].value + "a" * n) for n in range(1, 10))
        pastes = (start + run * (2**20 // len(run)) for run, start in HUGE.items())
        huge = max(typing(box, paste) for paste in pastes for box in boxes)
        print(f"{name:18} keystroke {usual:.1f} ms, slowest 1 MiB paste {huge:.0f} ms", flush=True)
