"""Where the notebooks and their pages are: inside the package in a wheel, beside it in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).parent.parent
NOTEBOOKS = (
    PACKAGE / "notebooks" if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent / "notebooks"
)
