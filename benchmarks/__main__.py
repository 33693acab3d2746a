import argparse
import compileall
import os
import platform
from importlib import import_module
from pathlib import Path

from urlkit.views.bundled import PACKAGE

SUITES = ["library", "scaling", "interfaces", "pipes", "grading", "browser"]

parser = argparse.ArgumentParser("run.py bench", description="Time urlkit beside its peers.")
parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(SUITES)}")
parser.add_argument("--urls", type=Path, help="a file of URLs, one a line, for the library suite")
options = parser.parse_args()
if unknown := set(options.suites) - set(SUITES):
    parser.error(f"no such suite: {', '.join(unknown)}")

compileall.compile_dir(PACKAGE, quiet=1)
print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
for suite in options.suites or SUITES:
    print(f"\n## {suite}", flush=True)
    import_module(f"benchmarks.{suite}").main(options)
