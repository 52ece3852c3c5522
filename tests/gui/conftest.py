import threading

import pytest
from driver import Driver

from id3desk.gui.toolkit.look import look


@pytest.fixture
def start(qtbot, tmp_path):
    """Opens windows, and fails the test if one leaves a thread behind."""
    look().restore("en")
    drivers = []

    def start():
        drivers.append(Driver(qtbot, tmp_path))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("id3desk")]


@pytest.fixture
def app(start):
    return start()


@pytest.fixture
def tennis(app):
    app.open("play-tennis.csv")
    return app
