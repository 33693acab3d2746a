"""Make a learner's copy of the course."""

import json
from pathlib import Path

import urlkit


def course_files() -> Path:
    """The notebooks: inside the package in a wheel, and beside it in a checkout."""
    package = Path(urlkit.__file__).parent
    return (
        package / "notebooks" if (package / "notebooks").is_dir() else package.parent / "notebooks"
    )


def copy_course(folder: Path) -> list[Path]:
    """Add the files that the folder lacks, and return them. No file is ever overwritten."""
    source, added = course_files(), []
    for original in sorted([*source.glob("*.ipynb"), *source.glob("pages/*.*")]):
        target = folder / original.relative_to(source)
        if not (target.exists() or target.is_symlink()):
            content = original.read_bytes()
            target.parent.mkdir(parents=True, exist_ok=True)
            with target.open("xb") as file:
                file.write(without_outputs(content) if original.suffix == ".ipynb" else content)
            added.append(target)
    return added


def without_outputs(content: bytes) -> bytes:
    """Stored results would spoil the predictions."""
    notebook = json.loads(content)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            cell.update(outputs=[], execution_count=None)
    return json.dumps(notebook, indent=1, ensure_ascii=False).encode()
