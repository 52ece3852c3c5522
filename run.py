"""Run ID3 Desk from a checkout, setting up whatever is missing first.

python3 run.py [ARGUMENTS]   the program, with the arguments of `id3desk`
python3 run.py test          the tests; further arguments go to pytest
python3 run.py check         ruff, mypy and the import rules
python3 run.py libraries     only install the system libraries that Qt needs
"""

import ctypes
import hashlib
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
TOOLS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
PINS = ROOT / "packaging" / "constraints.txt"

# What Qt loads on Linux, and the Debian package that holds it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-image.so.0": "libxcb-image0",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-render-util.so.0": "libxcb-render-util0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-xkb.so.1": "libxcb-xkb1",
}


def set_up(*command: object) -> None:
    words = [str(word) for word in command]
    # Standard output is kept for the program's results.
    if subprocess.call(words, stdout=sys.stderr):
        sys.exit(f"Set-up failed at: {' '.join(words)}")


def has_library(name: str) -> bool:
    try:
        ctypes.CDLL(name)
    except OSError:
        return False
    return True


def install_system_packages() -> None:
    missing = [package for library, package in QT_LIBRARIES.items() if not has_library(library)]
    if importlib.util.find_spec("ensurepip") is None:
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if missing and shutil.which("apt-get"):
        print("Installing system packages:", *missing, file=sys.stderr)
        root = ["sudo"] if os.geteuid() else []
        apt = [*root, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        set_up(*apt, "update")
        set_up(*apt, "install", "-y", "--no-install-recommends", *missing)
    elif missing:
        print("If the window does not open, install the equivalents of:", *missing, file=sys.stderr)


def install_python_packages(developing: bool) -> None:
    wanted = (ROOT / "pyproject.toml").read_bytes() + PINS.read_bytes() + os.fsencode(ROOT)
    stamp = ENVIRONMENT / hashlib.sha256(wanted).hexdigest()[:16]
    if stamp.exists() and (stamp.read_text() == "dev" or not developing):
        return
    print("Installing Python packages into .venv; this is done once.", file=sys.stderr)
    set_up(sys.executable, "-m", "venv", ENVIRONMENT)
    project = f"{ROOT}[dev]" if developing else ROOT
    pip = [TOOLS / "python", "-m", "pip", "--disable-pip-version-check", "install", "--quiet"]
    set_up(*pip, "--constraint", PINS, "--editable", project)
    stamp.write_text("dev" if developing else "")


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("ID3 Desk needs Python 3.11 or later.")
    task = arguments[0] if arguments else ""
    if sys.platform == "linux":
        install_system_packages()
    if task == "libraries":
        return 0
    install_python_packages(developing=task in ("test", "check"))
    if task == "test":
        return subprocess.call([TOOLS / "python", "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if task == "check":
        checks = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports"])
        return max(subprocess.call([TOOLS / tool, *rest], cwd=ROOT) for tool, *rest in checks)
    return subprocess.call([TOOLS / "python", "-m", "id3desk", *arguments])


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
