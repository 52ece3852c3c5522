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
    FROZEN_PYTHON,
    OLDEST_MACOS,
    PINS,
    environment,
    freeze,
    release_file,
    report_size,
    requirements,
    run,
)

_NOTARY = {"--apple-id": "APPLE_ID", "--team-id": "APPLE_TEAM_ID", "--password": "APPLE_PASSWORD"}


def _portable_python() -> Path:
    """A Python and libraries that old Macs can run. This Mac's own may be built for it alone."""
    uv, python = [environment("uv", "uv"), "-m", "uv", "--quiet"], BUILD / "mac" / "bin" / "python"
    run(*uv, "venv", "--clear", "--managed-python", "--python", FROZEN_PYTHON, BUILD / "mac")
    system = f"{platform.machine().replace('arm64', 'aarch64')}-apple-darwin"
    wanted = ["--python", python, "--python-platform", system, "--only-binary", ":all:", "-c", PINS]
    oldest = {"MACOSX_DEPLOYMENT_TARGET": OLDEST_MACOS}
    run(*uv, "pip", "install", *wanted, *requirements("build"), env=oldest)
    return python


def build() -> None:
    shutil.rmtree(freeze(_portable_python()))  # The app holds its own copy.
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
