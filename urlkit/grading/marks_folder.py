"""Write the marks folder so that no file is ever half-written and no edit is ever lost."""

import json
import tempfile
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

from urlkit.errors import CourseError

MANIFEST = "run.json"
FORMAT = 2  # 1 also had a seed


class MarksFolder:
    """run.json records a digest of each file as urlkit wrote it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.written: dict[str, list[str]] = {}
        if path.exists() and not path.is_dir():
            raise CourseError(f"{path} is a file. --out needs a folder.")
        if (path / MANIFEST).exists():
            try:
                manifest = json.loads((path / MANIFEST).read_bytes())
                self.written = dict(manifest["files"])
            except (ValueError, KeyError, TypeError):
                raise CourseError(f"{path / MANIFEST} is damaged. Choose another --out.") from None

    def is_ours(self, name: str) -> bool:
        return sha256((self.path / name).read_bytes()).hexdigest() in self.written.get(name, [])

    def refuse_if_edited(self, names: Iterable[str]) -> None:
        for name in names:
            if (self.path / name).exists() and not self.is_ours(name):
                raise CourseError(
                    f"{self.path / name} has been edited, or is not urlkit's, so nothing was "
                    "written. Choose another --out, or rename that file."
                )

    def write(self, files: Iterable[tuple[str, bytes]]) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".writing-", dir=self.path) as folder:
            digests = {}
            for number, (name, content) in enumerate(files):
                Path(folder, str(number)).write_bytes(content)
                digests[name] = [sha256(content).hexdigest()]
            self.refuse_if_edited(digests)
            # Until the last file has moved, either version of each is one of ours.
            both = {name: [*self.written.get(name, []), *new] for name, new in digests.items()}
            self.write_manifest(Path(folder), self.written | both)
            for number, name in enumerate(digests):
                (self.path / name).parent.mkdir(exist_ok=True)
                Path(folder, str(number)).replace(self.path / name)
            for stale in self.written.keys() - digests.keys():
                if (self.path / stale).exists() and self.is_ours(stale):
                    (self.path / stale).unlink()
            self.write_manifest(Path(folder), digests)

    def write_manifest(self, scratch: Path, files: dict[str, list[str]]) -> None:
        manifest = {"format": FORMAT, "files": files}
        (scratch / MANIFEST).write_text(json.dumps(manifest, indent=1), "utf-8")
        (scratch / MANIFEST).replace(self.path / MANIFEST)
