"""Time the Linux build and the source from process start until the tree is on the screen.

Run `packaging/build.py` first. It needs an otherwise empty display, such as xvfb-run's.
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from PySide6.QtGui import QGuiApplication, QImage

from id3desk.drawing.palette import class_colours
from id3desk.paths import RESOURCES

BUILD = Path(__file__).resolve().parent.parent / "dist" / "ID3Desk" / "ID3Desk"


def tree_is_shown() -> bool:
    """By a class's colour in the part of the screen where the tree stands."""
    shot = QGuiApplication.primaryScreen().grabWindow(0, 600, 140, 600, 250).toImage()
    shot.convertTo(QImage.Format.Format_RGB32)
    return class_colours(("No", "Yes"))[1].rgb() in np.frombuffer(shot.constBits(), np.uint32)


def seconds(*program: object) -> float:
    while tree_is_shown():
        time.sleep(0.05)
    with tempfile.TemporaryDirectory() as home:
        environment = {**os.environ, "ID3DESK_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        words, start = [*program, RESOURCES / "examples" / "data.xls"], time.perf_counter()
        with subprocess.Popen(words, env=environment) as process:
            while not tree_is_shown():
                if process.poll() is not None:
                    sys.exit(f"Failed: {words}")
                time.sleep(0.01)
            process.kill()
            return time.perf_counter() - start


if __name__ == "__main__":
    app = QGuiApplication([])
    source = min(seconds(sys.executable, "-m", "id3desk") for _run in range(5))
    frozen = min(seconds(BUILD) for _run in range(5))
    print(f"Source {source:.2f} s, build {frozen:.2f} s: {frozen / source:.2f} times as long")
