"""Set up a virtual environment, then open the course or the desk, or run the tests.

python run.py lab [DIR] [-- jupyter options]
python run.py desk [DIR] [-- jupyter options]
python run.py test [--browsers] [pytest options]
python run.py notebooks [NOTEBOOK ...]
python run.py bench [options]
"""

import os
import signal
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
# The benchmarks get their own, because nbgrader adds its menus to any JupyterLab beside it.
DEFAULT_VENV = ROOT / (".venv-bench" if sys.argv[1:2] == ["bench"] else ".venv")
VENV = Path(os.environ.get("URLKIT_VENV", DEFAULT_VENV)).resolve()
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
TASKS = {
    "lab": ("requirements.txt", ["-m", "urlkit", "lab"]),
    "desk": ("requirements.txt", ["-m", "urlkit", "desk"]),
    "test": ("requirements-dev.txt", ["-m", "pytest", "-n", "2", "--dist", "loadgroup"]),
    "notebooks": ("requirements-dev.txt", ["-m", "scripts.refresh_notebooks"]),
    "bench": ("benchmarks/requirements.txt", ["-m", "benchmarks"]),
}


def install(requirements: str) -> None:
    # Even an editable install has its own copy of the JupyterLab extension.
    extension = [*sorted(ROOT.glob("extension/**/*.*")), ROOT / "urlkit/views/style.css"]
    files = [ROOT / requirements, ROOT / "pyproject.toml", *extension]
    inputs = b"".join(path.read_bytes() for path in files)
    done = VENV / f"installed-{sha256(inputs + bytes(ROOT)).hexdigest()[:16]}"
    if done.exists() and PYTHON.exists():
        return
    print(f"Installing into {VENV}. This takes a minute or two, the first time only.", flush=True)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    for what in (["-r", requirements], ["--no-deps", "-e", "."]):
        if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", *what], cwd=ROOT):
            sys.exit("The installation failed; pip's reason is above. Run this again to retry.")
    done.touch()


def wait_for(command: list[str]) -> int:
    """Run a command, and leave Ctrl+C to it. The console sends that to both processes."""
    # On a KeyboardInterrupt, subprocess would kill Jupyter before it had stopped its kernels.
    signal.signal(signal.SIGINT, lambda *_: None)  # not SIG_IGN, which a child may inherit
    return subprocess.call(command)


def main() -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("urlkit needs Python 3.11 or newer.")
    if len(sys.argv) < 2 or sys.argv[1] not in TASKS:
        sys.exit(__doc__)
    requirements, arguments = TASKS[sys.argv[1]]
    install(requirements)
    if sys.argv[1] not in ("lab", "desk"):
        os.chdir(ROOT)
    command = [str(PYTHON), *arguments, *sys.argv[2:]]
    if os.name == "nt":
        sys.exit(wait_for(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main()
