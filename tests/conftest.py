import os

import pytest
from hypothesis import settings

from id3desk.cli.main import main
from id3desk.explain.notation import set_notation
from id3desk.i18n import set_language

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def private_home(tmp_path, monkeypatch):
    """No test reads or changes the real user's settings, language or recovery files."""
    monkeypatch.setenv("ID3DESK_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    set_language("en")
    set_notation()


@pytest.fixture
def run(capsys):
    """Run the command line; gives the exit code, standard output and standard error."""

    def run(*words):
        code = main([str(word) for word in words])
        return code, *capsys.readouterr()

    return run
