"""Windows: a portable zip and a per-user installer, which is tried out before it is called done."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path, PureWindowsPath

from steps import BUILD, HERE, VERSION, freeze, release_file, report_size, run

_MOST_INSTALLER, _MOST_FOLDER = 50, 150
"""Megabytes."""


def build() -> None:
    places = os.pathsep.join([os.environ["PATH"], rf"{os.environ['PROGRAMFILES(X86)']}\NSIS"])
    if not shutil.which("makensis", path=places):
        if shutil.which("choco"):
            run("choco", "install", "--yes", "--no-progress", "nsis")
        else:
            run("winget", "install", "--exact", "--id", "NSIS.NSIS")
    makensis = shutil.which("makensis", path=places) or sys.exit("Install NSIS, and try again.")
    package(freeze(), BUILD / "frozen", [makensis], run, str)


def package(
    folder: Path,
    work: Path,
    makensis: list[str],
    launch: Callable[..., None],
    spelled: Callable[[Path], str],
) -> None:
    """`launch` runs a Windows program, and `spelled` gives a path as that program sees it."""
    report_size(folder, _MOST_FOLDER)
    zipped = shutil.make_archive(
        str(release_file("windows-portable")), "zip", folder.parent, folder.name
    )
    installer, removals = release_file("windows-setup.exe"), work / "removals.nsh"
    removals.write_text(_removals(folder), encoding="utf-8")
    facts = {
        "VERSION": VERSION,
        "FOLDER": folder,
        "ICON": work / "id3desk" / "id3desk.ico",
        "REMOVALS": removals,
        "OUTPUT": installer,
    }
    defines = (f"-D{name}={value}" for name, value in facts.items())
    run(*makensis, "-V2", "-INPUTCHARSET", "UTF8", *defines, HERE / "installer.nsi")
    report_size(Path(zipped))
    report_size(installer, _MOST_INSTALLER)
    # On a person's own PC, a trial would take over the entries of the copy that they use.
    if sys.platform != "win32" or os.environ.get("CI"):
        _try_out(installer, work / "试用 目录" / "ID3 Desk", launch, spelled)
    else:
        launch(folder / "id3desk-cli.exe", "--self-test")


def _removals(folder: Path) -> str:
    """The uninstaller names each file, so that whatever a user has saved among them stays."""
    return "".join(
        f"{'RMDir' if path.is_dir() else 'Delete'} "
        f'"$INSTDIR\\{PureWindowsPath(path.relative_to(folder))}"\n'
        for path in sorted(folder.rglob("*"), reverse=True)
    )


def _try_out(
    installer: Path, place: Path, launch: Callable[..., None], spelled: Callable[[Path], str]
) -> None:
    shutil.rmtree(place, ignore_errors=True)
    place.mkdir(parents=True)
    (place / "作业.id3").write_text("A user's own file.")
    # NSIS takes the rest of the line as the folder, and takes no quotes.
    words = spelled(place).split(" ")
    launch(installer, "/S", f"/D={words[0]}", *words[1:])
    for program, screen in (("id3desk-cli.exe", "offscreen"), ("ID3Desk.exe", "windows")):
        launch(place / program, "--self-test", env={"QT_QPA_PLATFORM": screen})
    launch(place / "uninstall.exe", "/S", f"_?={words[0]}", *words[1:])
    left = {path.name for path in place.iterdir()} - {"uninstall.exe"}
    if left != {"作业.id3"}:
        sys.exit(f"The uninstaller left {sorted(left)!a}.")
