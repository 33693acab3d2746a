import csv

import pytest

from urlkit.cli import main


@pytest.fixture
def grade(tmp_path, monkeypatch):
    """Grade some files as a folder, in the sandbox, and give the rows by student."""
    monkeypatch.chdir(tmp_path)

    def run(files, *options, source="class"):
        for name, content in files.items():
            path = tmp_path / "class" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        main(["grade", *([source] if source else []), "--out", "marks", *options])
        with (tmp_path / "marks" / "grades.csv").open(encoding="utf-8-sig", newline="") as file:
            return {row["student"]: row for row in csv.DictReader(file)}

    return run
