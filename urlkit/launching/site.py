"""Build the course as a JupyterLite site that asks no other host for anything."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Sequence
from hashlib import sha256
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

from jupyter_core.paths import jupyter_path

from urlkit.course.folder.notebook import as_bytes
from urlkit.course.folder.refreshing import HANDOUTS
from urlkit.course.folder.updating import fresh_copy, lesson_names
from urlkit.errors import CourseError
from urlkit.launching.copying import add_file, copy_course
from urlkit.launching.handouts import Handout, read_handouts, set_by
from urlkit.launching.lab import START
from urlkit.views.bundled import NOTEBOOKS, PACKAGE

HERE = Path(__file__).parent
PYODIDE = "pyodide@314.0.8"  # the version that the pinned kernel expects
RUNTIME = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm python_stdlib.zip pyodide-lock.json".split()
EXTENSIONS = [
    "@jupyterlite/pyodide-kernel-extension",
    "@jupyter-widgets/jupyterlab-manager",
    "urlkit-course",
]
KERNEL = "@jupyterlite/pyodide-kernel-extension:kernel"


def build_site(target: Path, homework: Sequence[Path] = ()) -> list[str]:
    """Build the site, and say what became of each homework."""
    handouts = homework_for(target, homework)
    if not all(map(find_spec, ("jupyterlite_pyodide_kernel", "pip"))):
        raise CourseError(
            'This needs the site extra. In the project\'s folder: pip install ".[site]"'
        )
    npm = shutil.which("npm")
    if npm is None:
        raise CourseError("This needs npm, to fetch Pyodide. Install Node.js, which includes it.")
    if target.exists() and any(target.iterdir()) and not (target / "jupyter-lite.json").exists():
        raise CourseError(f"{target} has other files in it. Choose a new or empty folder.")
    with tempfile.TemporaryDirectory() as scratch:
        lite = Path(scratch)
        copy_course(lite / "files")
        for handout in handouts:
            add_file(lite / "files" / handout.name, handout.content)
        packages = assemble_pyodide(lite / "static" / "pyodide", npm, list(handouts))
        configure(lite, packages)
        options = ["--apps=lab", "--no-sourcemaps", "--no-unused-shared-packages"]
        run("JupyterLite", [sys.executable, "-m", "jupyterlite_core", "build", *options], lite)
        finish(lite / "_output")
        shutil.copytree(lite / "_output", target, dirs_exist_ok=True)
    return list(handouts.values())


def homework_for(site: Path, paths: Sequence[Path]) -> dict[Handout, str]:
    """The new homework and that of earlier builds, each with a sentence for the teacher."""
    earlier = {path.name: path for path in sorted(site.glob("files/*.ipynb")) if set_by(path)}
    names = {path.name for path in paths}
    kept = [path for name, path in earlier.items() if name not in names]
    news = {}
    for handout in read_handouts([*kept, *paths]):
        name = handout.name
        if name not in earlier:
            news[handout] = f"Added {name}."
        elif name not in names or earlier[name].read_bytes() == handout.content:
            news[handout] = f"Kept {name} from the last build."
        else:
            news[handout] = (
                f"Replaced {name}. Learners who have opened it keep their own copy, and will not "
                "see this one. To reach them too, add it under a new name."
            )
        if handout.is_edited:
            news[handout] += (
                f"\nWarning: the code in {name} has changed since `urlkit assign` wrote it. "
                "Make sure that it holds no answers before you publish the site."
            )
    return news


def assemble_pyodide(folder: Path, npm: str, handouts: list[Handout]) -> list[str]:
    """Put the runtime and every wheel in one folder, and return the packages' names."""
    folder.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as download:
        run("npm", [npm, "install", "--ignore-scripts", "--prefix", download, PYODIDE], folder)
        for name in RUNTIME:
            shutil.copy(Path(download, "node_modules", "pyodide", name), folder)
    pure = ["--no-deps", "--only-binary=:all:", "--platform=any", "--python-version=3.14"]
    requirements = str(HERE / "site-requirements.txt")
    run("pip", [sys.executable, "-m", "pip", "download", *pure, "-r", requirements], folder)
    write_own_wheel(folder, handouts)
    shutil.copy(HERE / "boot.mjs", folder)

    # Pyodide's own list points at a CDN. Ours needs no dependencies, since all load at the start.
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    lock["packages"] = {entry["name"]: entry for entry in map(lock_entry, folder.glob("*.whl"))}
    (folder / "pyodide-lock.json").write_text(json.dumps(lock, sort_keys=True))
    return sorted(lock["packages"])


def lock_entry(wheel: Path) -> dict[str, object]:
    name, release, *_ = wheel.name.split("-")
    return {
        "name": name.lower().replace("_", "-"),
        "version": release,
        "file_name": wheel.name,
        "sha256": sha256(wheel.read_bytes()).hexdigest(),
        "package_type": "package",
        "install_dir": "site",
        "imports": [],
        "depends": [],
    }


def write_own_wheel(folder: Path, handouts: list[Handout]) -> None:
    """Pack the code that is running now. There may be no checkout to build a wheel from."""
    release = version("urlkit-tutorial")
    stem = f"urlkit_tutorial-{release}"
    files = {
        path: path.relative_to(PACKAGE)
        for path in PACKAGE.rglob("*")
        if path.suffix in (".py", ".css", ".toml")
    }
    files |= {page: Path("notebooks", "pages", page.name) for page in NOTEBOOKS.glob("pages/*.*")}
    with zipfile.ZipFile(folder / f"{stem}-py3-none-any.whl", "w", zipfile.ZIP_DEFLATED) as wheel:
        for path, name in sorted(files.items()):
            wheel.writestr(f"urlkit/{name.as_posix()}", path.read_bytes())
        for notebook, content in originals(handouts).items():
            wheel.writestr(f"urlkit/notebooks/{notebook}", content)
        metadata = f"Metadata-Version: 2.1\nName: urlkit-tutorial\nVersion: {release}\n"
        wheel.writestr(f"{stem}.dist-info/METADATA", metadata)


def originals(handouts: list[Handout]) -> dict[str, bytes]:
    """The kernel updates a browser's copies from these, and gives them to each new learner."""
    lessons = {name: as_bytes(fresh_copy(name)) for name in lesson_names()}
    return lessons | {f"{HANDOUTS}/{each.name}": each.content for each in handouts}


def configure(lite: Path, packages: list[str]) -> None:
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": packages}}
    settings = {"appName": "How URLs work", "litePluginSettings": {KERNEL: kernel}}
    (lite / "jupyter-lite.json").write_text(json.dumps({"jupyter-config-data": settings}))
    # Only these, whatever else the teacher's JupyterLab has installed.
    found = [
        next(filter(os.path.isdir, jupyter_path("labextensions", name))) for name in EXTENSIONS
    ]
    build = {
        "LiteBuildConfig": {
            "ignore_sys_prefix": ["federated_extensions"],
            "federated_extensions": found,
        }
    }
    (lite / "jupyter_lite_config.json").write_text(json.dumps(build))


def finish(site: Path) -> None:
    config = json.loads((site / "jupyter-lite.json").read_bytes())
    kernel = config["jupyter-config-data"]["litePluginSettings"][KERNEL]
    kernel["pyodideUrl"] = "./static/pyodide/boot.mjs"
    (site / "jupyter-lite.json").write_text(json.dumps(config, indent=1))
    # JupyterLite reads its settings from each index.html, so the redirect is added to its own.
    front = (site / "index.html").read_text("utf-8")
    redirect = f'<head><script>location.replace("lab/index.html?path={START}")</script>'
    (site / "index.html").write_text(front.replace("<head>", redirect, 1), "utf-8")
    (site / ".nojekyll").touch()  # or GitHub Pages drops files whose names start with "_"


def run(name: str, command: list[str], folder: Path) -> None:
    print(f"Running {name}…", flush=True)
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if done.returncode:
        raise CourseError(f"{name} failed:\n{(done.stdout + done.stderr)[-2000:]}")
