"""Open a learner's copy in JupyterLab."""

import os
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

START = "00_start_here.ipynb"


def open_lab(folder: Path, jupyter_options: list[str], notebook: str) -> None:
    """Jupyter's own defaults stay: it listens on loopback and asks for its token."""
    defaults = {"LabApp.default_url": f"/lab/tree/{quote(notebook)}"}
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        defaults["ServerApp.allow_root"] = "True"
    if (
        sys.platform == "linux"
        and not {"DISPLAY", "WAYLAND_DISPLAY", "BROWSER"} & os.environ.keys()
    ):
        defaults["LabApp.open_browser"] = "False"  # it prints the address instead
    given = " ".join(jupyter_options).replace("-", "_")
    options = [
        f"--{key}={value}" for key, value in defaults.items() if key.partition(".")[2] not in given
    ]
    command = [sys.executable, "-m", "jupyterlab", *options, *jupyter_options]
    os.chdir(folder)
    # This environment's kernel has urlkit. One that the user installed earlier may not.
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    if sys.platform == "win32":
        sys.exit(subprocess.call(command))
    os.execv(sys.executable, command)  # so that Ctrl+C and kill reach Jupyter itself
