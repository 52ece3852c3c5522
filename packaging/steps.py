"""The steps that every system's build shares."""

import os
import re
import shutil
import subprocess
import sys
import tomllib
from collections.abc import Mapping
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD, DIST = ROOT / "build", ROOT / "dist"
PINS = HERE / "constraints.txt"
OLDEST_MACOS = "12.0"
FROZEN_PYTHON = "3.12"
"""For the builds that fetch a Python of their own."""
(VERSION,) = re.findall(
    r'__version__ = "(.+)"', (ROOT / "id3desk" / "__init__.py").read_text("utf-8")
)


def run(*command: object, env: Mapping[str, str] | None = None, timeout: int = 1800) -> None:
    words = [str(word) for word in command]
    if subprocess.call(words, env={**os.environ, **(env or {})}, timeout=timeout):
        # Only the program is named, since an argument may be a password.
        sys.exit(f"The build failed in {Path(words[0]).name}.")


def install_debian_packages(*packages: str) -> None:
    if packages and shutil.which("apt-get"):
        root = ["sudo"] if sys.platform == "linux" and os.geteuid() else []
        apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", *packages)
    elif packages:
        sys.exit(f"Install the equivalents of these Debian packages: {' '.join(packages)}")


def requirements(*extras: str) -> list[str]:
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    further = (each for extra in extras for each in project["optional-dependencies"][extra])
    return [*project["dependencies"], *further]


def environment(name: str, *packages: str) -> Path:
    """The Python of an environment with nothing but these, which no stray package can bloat."""
    python = BUILD / name / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    if not python.exists():
        run(sys.executable, "-m", "venv", BUILD / name)
    pip = [python, "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
    run(*pip, "--no-compile", "--constraint", PINS, *packages)
    return python


def pyinstaller(work: Path, into: Path) -> list[object]:
    """The arguments that make a Python freeze the program as `into`/ID3Desk."""
    options = ["--noconfirm", "--log-level", "ERROR", "--workpath", work, "--distpath", into]
    return ["-m", "PyInstaller", *options, HERE / "id3desk.spec"]


def freeze(python: Path | None = None) -> Path:
    run(python or environment("venv", *requirements("build")), *pyinstaller(BUILD / "frozen", DIST))
    return DIST / "ID3Desk"


def release_file(ending: str) -> Path:
    return DIST / f"ID3Desk-{VERSION}-{ending}"


def report_size(path: Path, most: float = float("inf")) -> None:
    files = [path, *path.rglob("*")]
    size = sum(file.lstat().st_size for file in files if not file.is_dir()) / 1e6
    print(f"{path.relative_to(ROOT)}: {size:.1f} MB")
    if size > most:
        sys.exit(f"That is over the limit of {most} MB.")
