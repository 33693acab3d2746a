"""The command that starts a worker, confined by bubblewrap.

The worker sees system libraries and a copy of the URL library, all read-only. It has no other
files, no network and no environment, and its processes end with it.
"""

import compileall
import marshal
import os
import shutil
import subprocess
import sys
from pathlib import Path

import idna

import urlkit
from urlkit.errors import CourseError

ENVIRONMENT = {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"}  # a regrade sees sets in the same order
WORKER_MODULES = [
    "*",
    *(f"views/{name}" for name in ("__init__", "bundled", "pages")),
    *(f"course/checker/{name}" for name in ("defining", "running", "surroundings", "watchdog")),
]
NO_SANDBOX = """\
Students' code is run only inside a sandbox, and none is available: {reason}
  Linux:    install bubblewrap, as in: sudo apt install bubblewrap
  Windows:  grade inside WSL 2, with bubblewrap installed there
  macOS:    grade inside a Linux virtual machine
To run the code unconfined, with full access to your files, pass --no-sandbox."""


def worker_command(stage: Path, confined: bool) -> list[str]:
    """Put the worker's files in an empty folder, and return the command that runs them."""
    copy_library(stage)
    python = str(Path(getattr(sys, "_base_executable", sys.executable)).resolve())
    if not confined:
        return [python, "-S", "-B", str(stage / "worker.py")]
    bwrap = shutil.which("bwrap")
    if bwrap is None:
        raise CourseError(NO_SANDBOX.format(reason="bubblewrap (bwrap) is not installed."))
    command = [bwrap, "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]
    for folder in library_folders():
        command += ["--ro-bind", folder, folder]
        # An installed urlkit has the solutions in it.
        for packages in map(str, Path(folder).glob("python3*/*-packages")):
            if not Path(packages).parent.is_symlink() and not Path(packages).is_symlink():
                command += ["--tmpfs", packages, "--remount-ro", packages]
    command += [
        "--ro-bind-try",
        "/etc/ld.so.cache",
        "/etc/ld.so.cache",
        "--ro-bind",
        python,
        python,
    ]
    command += ["--dev-bind", os.devnull, os.devnull, "--ro-bind", str(stage), "/grader"]
    command += ["--remount-ro", "/", "--chdir", "/", python, "-S", "/grader/worker.py"]
    trial = subprocess.run(command, input=marshal.dumps([]), capture_output=True, env=ENVIRONMENT)
    if trial.returncode:
        reason = trial.stderr.decode(errors="replace").strip()[-300:]
        raise CourseError(NO_SANDBOX.format(reason=reason))
    return command


def library_folders() -> list[str]:
    own = Path(sys.base_prefix).resolve()
    folders = ["/lib", "/lib64", "/usr/lib", "/usr/lib64", f"{own}/lib", f"{own}/{sys.platlibdir}"]
    return sorted({folder for folder in folders if Path(folder).is_dir()})


def copy_library(stage: Path) -> None:
    package = Path(urlkit.__file__).parent
    for pattern in WORKER_MODULES:
        for module in package.glob(f"{pattern}.py"):
            copy = stage / module.relative_to(package.parent)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(module, copy)
    shutil.copy(package / "grading/sandbox/guest.py", stage / "worker.py")
    shutil.copytree(Path(idna.__file__).parent, stage / "idna")
    compileall.compile_dir(stage, quiet=2)  # the worker cannot write bytecode itself
