import sys

import pytest
from support import EXAMPLES

from id3desk.cli import progress_bar
from id3desk.cli.main import main


@pytest.mark.parametrize("terminal", [True, False])
def test_long_work_shows_a_bar_only_in_a_terminal(monkeypatch, capsys, terminal):
    monkeypatch.setattr(progress_bar, "_PATIENCE", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: terminal)
    assert main(["evaluate", str(EXAMPLES / "play-tennis.csv"), "--lang", "en"]) == 0
    out, err = capsys.readouterr()
    assert ("% Testing..." in err) == terminal
    assert err.rpartition("\r")[2].startswith("'Day' only identifies")
    assert "\r" not in out
