"""What the builds rely on. `packaging/build.py` itself runs the self-test of the frozen program."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtGui import QImageReader

ROOT = Path(__file__).parent.parent


def python(*words, **options):
    return subprocess.run(
        [sys.executable, *words], capture_output=True, encoding="utf-8", timeout=120, **options
    )


def test_the_self_test_passes_without_touching_the_network_or_the_users_files(tmp_path):
    watched = """
import sys
sys.addaudithook(lambda event, _: event.startswith("socket.") and print("USED", event))
from id3desk.cli.main import main
sys.exit(main(["--self-test"]))
"""
    done = python("-c", watched, cwd=ROOT)
    # On Windows, Python reads the computer's own name when a library asks which system it is.
    said = done.stdout.replace("USED socket.gethostname\n", "")
    assert (done.returncode, said[:20]) == (0, "The self-test passed"), done.stderr
    assert "USED" not in said
    assert not (tmp_path / "home").exists()


@pytest.mark.parametrize("lost", ["id3desk/files/long_text.py", "resources/examples/data.xls"])
def test_the_self_test_fails_when_a_part_is_missing(tmp_path, lost):
    for folder in ("id3desk", "resources"):
        shutil.copytree(ROOT / folder, tmp_path / folder, copy_function=shutil.copyfile)
    (tmp_path / lost).unlink()
    done = python("-m", "id3desk", "--self-test", cwd=tmp_path)
    assert done.returncode == 1
    assert "The self-test failed." in done.stdout


def test_a_file_from_the_finder_opens():
    opened = """
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication
from id3desk.gui.app import start
window = start(None, "en")
QApplication.sendEvent(QApplication.instance(), QFileOpenEvent("resources/examples/xor.csv"))
while window.workspace.jobs.busy:
    QApplication.processEvents()
print(window.workspace.document.source.name)
window.close()
"""
    assert python("-c", opened, cwd=ROOT).stdout.strip() == "xor.csv"


def test_the_icon_files_hold_every_size(qapp, tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(ROOT / "packaging")
    import icons

    ico = QImageReader(str(icons.write_ico(tmp_path / "a.ico")))
    assert (ico.imageCount(), ico.read().width()) == (6, 16)
    icns = QImageReader(str(icons.write_icns(tmp_path / "a.icns")))
    assert (icns.imageCount(), icns.read().width()) == (6, 32)


@pytest.mark.skipif(sys.platform != "linux", reason="The menu entry is for Linux.")
def test_the_menu_entry_names_the_program_where_it_lies(tmp_path):
    folder = shutil.copytree(ROOT / "packaging" / "desktop", tmp_path / "课程 100%")
    shutil.copy(ROOT / "resources" / "icons" / "id3desk.svg", folder)
    environment = {**os.environ, "XDG_DATA_HOME": str(tmp_path)}
    subprocess.run(["sh", folder / "add-to-menu.sh"], env=environment, check=True)
    entry = (tmp_path / "applications" / "id3desk.desktop").read_text(encoding="utf-8")
    assert f'Exec="{tmp_path}/课程 100%%/ID3Desk" %f\n' in entry
