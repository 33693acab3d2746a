#!/bin/sh
# Rewrite the pinned requirements from pyproject.toml, for every supported Python. Needs uv.
set -eu
cd "$(dirname "$0")/.."
pin="uv pip compile pyproject.toml --universal --python-version 3.11 --no-annotate --no-header --quiet"
$pin -o requirements.txt "$@"
$pin -o requirements-dev.txt -c requirements.txt --extra site --group dev "$@"
$pin -o benchmarks/requirements.txt -c requirements.txt --extra site --group bench "$@"
