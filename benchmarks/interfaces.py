"""Import, check, the widgets' callbacks and the commands."""

import io
import os
import subprocess
import sys
import tempfile
from argparse import Namespace
from contextlib import redirect_stdout
from pathlib import Path
from statistics import median

import ipywidgets

from benchmarks.timing import command, seconds
from urlkit import widgets
from urlkit.course import check
from urlkit.course.catalog import built_in

HUGE = {"a/../": "https://example.com/", "a=1&": "", "<a href=x>\n": ""}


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
    with redirect_stdout(io.StringIO()):
        times = {
            name: seconds(lambda e=each: check(e.solution)) for name, each in built_in().items()
        }
        wrong = {}
        for name, each in built_in().items():
            mistake = list(each.mistakes.values())[-1]
            mistake.__name__ = name
            wrong[name] = seconds(lambda m=mistake: check(m))
    for kind, found in (("right", times), ("wrong", wrong)):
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
