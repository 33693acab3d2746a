"""Make a learner's copy of the course."""

import json
from pathlib import Path

from urlkit.views.bundled import NOTEBOOKS


def copy_course(folder: Path) -> list[Path]:
    """Add the files that the folder lacks, and return them. No file is ever overwritten."""
    added = []
    for original in sorted([*NOTEBOOKS.glob("*.ipynb"), *NOTEBOOKS.glob("pages/*.*")]):
        target = folder / original.relative_to(NOTEBOOKS)
        content = original.read_bytes()
        if add_file(target, without_outputs(content) if original.suffix == ".ipynb" else content):
            added.append(target)
    return added


def add_file(target: Path, content: bytes) -> bool:
    """Write a file unless its name is taken, and say whether it was written."""
    if target.exists() or target.is_symlink():
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    with target.open("xb") as file:
        file.write(content)
    return True


def without_outputs(content: bytes) -> bytes:
    """Stored results would spoil the predictions."""
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
