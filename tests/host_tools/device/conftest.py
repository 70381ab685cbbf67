import contextlib
import itertools

import pytest
from serial.tools import list_ports

from host_tools import cli
from host_tools.device import contents, download
from host_tools.device.stand_in import StandIn
from host_tools.sim import flash_folder
from tests.host_tools.device.workbench import Outcome


@pytest.fixture(autouse=True)
def usb_ports(monkeypatch, tmp_path):
    """What the computer seems to have plugged in. No test sees its real ports."""
    ports = []
    monkeypatch.setattr(list_ports, "comports", lambda: ports)
    monkeypatch.setattr("esp_pylib.serial_ports._comports", lambda: ports)  # esptool's own list.
    monkeypatch.chdir(tmp_path)
    return ports


@pytest.fixture(autouse=True)
def no_downloads(monkeypatch, tmp_path):
    """No test reaches MicroPython's site, or finds what the user has downloaded from it."""
    monkeypatch.setattr(download, "SOURCE", (tmp_path / "no-site").as_uri())
    monkeypatch.setattr(download, "cache_folder", lambda: tmp_path / "downloads")


@pytest.fixture
def plug(tmp_path):
    """Plugs in stand-in boards that hold the given files."""
    numbers = itertools.count()
    with contextlib.ExitStack() as boards:

        def plug_in(files=None, **options):
            folder = tmp_path / f"board-{next(numbers)}"
            flash_folder.keep(folder, files or {})
            return boards.enter_context(StandIn(folder, **options))

        yield plug_in


@pytest.fixture
def oopsbox(capsys):
    """Runs a command, on `board` if one is given, and insists on its exit code."""

    def run(command, board=None, *arguments, code=0):
        port = ["--port", getattr(board, "port", board)] if board else []
        found = cli.main([command, *port, *map(str, arguments)])
        outcome = Outcome(*capsys.readouterr())
        assert found == code, outcome
        return outcome

    return run


@pytest.fixture(scope="session")
def flashed():
    """The files of a blank board after one `oopsbox flash`."""
    with StandIn() as board:
        assert cli.main(["flash", "--port", board.port]) == 0
        return board.files()


@pytest.fixture(scope="session")
def bulk(flashed):
    """A board that has these is spared most of a first flash, which is slow and tested once."""
    return {path: data for path, data in flashed.items() if path.count("/") > 1}


@pytest.fixture
def use_release(monkeypatch):
    """Makes the commands those of another version of Oopsbox, which has these files."""
    return lambda files: monkeypatch.setattr(contents, "release", lambda: files)
