"""Gathering the licences of what a build holds, a file for each, for the About window."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib import metadata
from pathlib import Path

_NOTICE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)


def gather(modules: Iterable[str], libraries: Iterable[str], folder: Path) -> list[Path]:
    """`modules` are names, and `libraries` are the paths that the binaries were copied from."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    paths = list(map(Path, libraries))
    for name, sources in (*_python(modules), *_debian(paths), *_conda(paths)):
        texts = [path.read_text("utf-8", "replace") for path in sources if path.is_file()]
        if texts:
            (folder / f"{name}.txt").write_text("\n\n".join(texts), encoding="utf-8")
    return sorted(folder.iterdir())


def _python(modules: Iterable[str]) -> Iterator[tuple[str, list[Path]]]:
    homes = (sysconfig.get_path("stdlib"), sys.base_prefix)
    yield "Python", [path for home in homes for path in Path(home).glob("LICENSE*.txt")]
    providers = metadata.packages_distributions()
    names = {name for module in modules for name in providers.get(module.split(".")[0], ())}
    for name in sorted({*names, "pyinstaller"}):
        files = (file for file in metadata.files(name) or () if file.parts[0].endswith("-info"))
        yield name, [Path(file.locate()) for file in files if _NOTICE.search(str(file))]


def _debian(libraries: list[Path]) -> Iterator[tuple[str, list[Path]]]:
    names = [path.resolve().name for path in libraries if path.parts[1] in ("lib", "usr")]
    if names and shutil.which("dpkg"):
        found = subprocess.run(["dpkg", "--search", *names], capture_output=True, text=True)
        for package in sorted({line.split(":")[0] for line in found.stdout.splitlines()}):
            yield package, [Path("/usr/share/doc", package, "copyright")]


def _conda(libraries: list[Path]) -> Iterator[tuple[str, list[Path]]]:
    """The libraries that came with a Python from conda-forge."""
    for path in Path(sys.base_prefix, "conda-meta").glob("*.json"):
        record = json.loads(path.read_text("utf-8"))
        files = {Path(sys.base_prefix, file) for file in record["files"]}
        if record["name"] != "python" and not files.isdisjoint(libraries):
            notices = Path(record["extracted_package_dir"], "info", "licenses")
            yield record["name"], sorted(notices.rglob("*"))
