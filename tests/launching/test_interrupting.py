"""What Ctrl+C does on Windows, as far as POSIX can show it.

A console sends Ctrl+C to every process in it, as `killpg` does. Jupyter leaves SIGINT alone on
Windows, and does the same here when its input is not a terminal.
"""

import json
import os
import signal
import subprocess
import sys
import time
import urllib.request
from pathlib import Path

import pytest

from tests.browser.driving import TOKEN, free_port, is_listening

ROOT = Path(__file__).parent.parent.parent
LAB = "import sys; from urlkit.launching.lab import run_here; run_here(sys.argv[1:])"
RUN_PY = "import sys, run; sys.exit(run.wait_for(sys.argv[1:]))"


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX's process groups")
def test_ctrl_c_lets_jupyter_stop_its_kernels_and_tidy_up(tmp_path):
    port, runtime = free_port(), tmp_path / "runtime"
    options = ["--no-browser", "--allow-root", f"--port={port}", "--ServerApp.port_retries=0"]
    environment = {
        "HOME": str(tmp_path),
        "JUPYTER_RUNTIME_DIR": str(runtime),
        "JUPYTER_TOKEN": TOKEN,
        "PYTHONPATH": str(ROOT),
    }
    with subprocess.Popen(
        [sys.executable, "-c", RUN_PY, sys.executable, "-c", LAB, *options],
        cwd=tmp_path,
        env=os.environ | environment,
        stdin=subprocess.DEVNULL,
        start_new_session=True,
    ) as launcher:
        try:
            deadline = time.monotonic() + 120
            while not is_listening(port):
                assert launcher.poll() is None
                assert time.monotonic() < deadline
                time.sleep(0.2)
            direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            with direct.open(f"http://127.0.0.1:{port}/api/kernels?token={TOKEN}", b"{}") as reply:
                kernel = runtime / f"kernel-{json.load(reply)['id']}.json"
            assert kernel.exists()
            os.killpg(launcher.pid, signal.SIGINT)
            assert launcher.wait(120) == 0
        finally:
            if launcher.poll() is None:
                os.killpg(launcher.pid, signal.SIGKILL)
    assert not kernel.exists()
    assert not list(runtime.glob("jpserver-*"))
