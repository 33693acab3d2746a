import io
import json
import tempfile
import zipfile
from pathlib import Path

from urlkit.course.choosing import choose
from urlkit.course.folder.written_cells import BLANK
from urlkit.course.homework import write_homework

FIRST = "def without_fragment(url):\n    return url.split('#')[0]"
SECOND = "from urllib.parse import urlsplit\ndef host_and_port(url):\n    p = urlsplit(url)\n    return p.hostname, p.port"
WRONG = "def without_fragment(url):\n    return 'no'"


def notebook(*cells):
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": WRONG}, *code], "nbformat": 4})


def homework(exercises, *answers):
    """A homework notebook, with these cells added."""
    with tempfile.TemporaryDirectory() as folder:
        write_homework(path := Path(folder, "hw.ipynb"), choose(exercises.split(","), None))
        written = json.loads(path.read_bytes())
    written["cells"] += [
        {"metadata": {}} | cell for cell in json.loads(notebook(*answers))["cells"][1:]
    ]
    return json.dumps(written)


def first_doing(*lines):
    """A right answer that does something else first."""
    return FIRST.replace(":\n", ":\n" + "".join(f"    {line}\n" for line in lines))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def totals(rows):
    return {student: row["total"] for student, row in rows.items()}


GOOD, BAD = notebook(FIRST), notebook(WRONG)


def written(exercises, words, *answers):
    """A homework with these words in its answer's cell."""
    return homework(exercises, *answers).replace(BLANK, json.dumps(words)[1:-1])
