"""macOS: an app in a disk image, signed and notarised if the environment has credentials."""

import os
import platform
import shutil
import subprocess
import time
from pathlib import Path

from steps import (
    BUILD,
    DIST,
    OLDEST_MACOS,
    PINS,
    environment,
    freeze,
    release_file,
    report_size,
    run,
)

_NOTARY = {"--apple-id": "APPLE_ID", "--team-id": "APPLE_TEAM_ID", "--password": "APPLE_PASSWORD"}


def _portable_numpy() -> Path:
    """pip would take the wheel for this Mac's system, which older ones cannot run."""
    wheels, oldest = BUILD / "wheels", OLDEST_MACOS.replace(".", "_")
    shutil.rmtree(wheels, ignore_errors=True)
    wanted = ["--only-binary", ":all:", "--platform", f"macosx_{oldest}_{platform.machine()}"]
    pip = [environment("venv", "pip"), "-m", "pip", "download", "--quiet", "--constraint", PINS]
    run(*pip, *wanted, "--dest", wheels, "numpy")
    return next(wheels.iterdir())


def build() -> None:
    shutil.rmtree(freeze(_portable_numpy()))  # The app holds its own copy.
    app = DIST / "ID3 Desk.app"
    for screen in ("offscreen", "cocoa"):
        run(app / "Contents" / "MacOS" / "ID3Desk", "--self-test", env={"QT_QPA_PLATFORM": screen})
    contents, image = BUILD / "dmg", release_file(f"macos-{platform.machine()}.dmg")
    shutil.rmtree(contents, ignore_errors=True)
    run("ditto", app, contents / app.name)
    (contents / "Applications").symlink_to("/Applications")
    layout = ["-volname", "ID3 Desk", "-fs", "HFS+", "-format", "UDZO"]
    create = ["hdiutil", "create", "-ov", *layout, "-srcfolder", str(contents), str(image)]
    # It fails now and then while the system is still scanning the new files.
    if subprocess.call(create):
        time.sleep(20)
        run(*create)
    if identity := os.environ.get("APPLE_SIGNING_IDENTITY"):
        run("codesign", "--timestamp", "--sign", identity, image)
        if all(map(os.environ.get, _NOTARY.values())):
            login = [word for flag, name in _NOTARY.items() for word in (flag, os.environ[name])]
            run("xcrun", "notarytool", "submit", image, *login, "--wait")
            run("xcrun", "stapler", "staple", image)
    report_size(image)
