"""A box that the first release flashed, and that a family has played with since.

release-1-box.zip holds every file of its flash. Never make it again: a later release adds its own.
The box has the deck "farm" and the language "el", the deck "quiet" removed, an SH1106, two moved
pins, a won game of Twenty, and a second game saved in its third round.
"""

import json
import zipfile
from pathlib import Path

import pytest

from host_tools.device import contents
from host_tools.games.twenty.driving import faulty_round, reach_first_pair
from tests.host_tools.device.workbench import boot, without

USERS = (
    "/decks/farm.deck",
    "/languages/el.lang",
    "/pins.json",
    "/saves/game.sav",
    "/saves/past-1.sav",
    "/saves/records.sav",
    "/saves/settings.sav",
)
HARDWARE = {"chip": "sh1106", "pins": {"buzzer": 15, "lamp_north": 12}}


@pytest.fixture(scope="module")
def released():
    with zipfile.ZipFile(Path(__file__).with_name("release-1-box.zip")) as box:
        return {f"/{name}": box.read(name) for name in box.namelist()}


def test_one_flash_keeps_its_data_and_leaves_nothing_stale(plug, oopsbox, released):
    board = plug(released)
    oopsbox("flash", board)
    ours = without(contents.release(), "/decks/quiet.deck")
    theirs = {path: released[path] for path in USERS}
    assert without(board.files(), "/oopsbox.json") == ours | theirs
    assert "PROBLEM" not in oopsbox("doctor", board).out

    with boot(board.files(), **HARDWARE) as box:
        box.wait(1000)
        box.press("south")  # Carry on.
        reach_first_pair(box)
        assert "Moo 8 times" in box.text and box.gems_lit == 15
        faulty_round(box)
        assert box.gems_lit == 14


def test_it_can_be_checked_and_backed_up_before_it_is_updated(plug, oopsbox, released):
    board = plug(released)
    assert "PROBLEM" not in oopsbox("doctor", board).out
    oopsbox("backup", board, "old")
    assert sorted(json.loads(Path("old/backup.json").read_text())["files"]) == list(USERS)
    result = json.loads(oopsbox("replay", None, "old/games/game-0001.json", "--json").out)
    assert result["state"] == "won"


def test_a_users_own_german_outlasts_updates_and_a_backup(plug, oopsbox, released, use_release):
    path, own = "/languages/de.lang", released["/languages/el.lang"]
    use_release({path: contents.release()[path], "/main.py": b"pass"})
    board = plug(released | {path: own})
    oopsbox("backup", board, "old")
    oopsbox("flash", board)
    assert board.files()[path] == own
    other = plug(without(board.files(), *USERS, path))
    oopsbox("flash", other)
    assert other.files()[path] == contents.release()[path]
    oopsbox("restore", other, "old")
    oopsbox("flash", other)
    assert other.files()[path] == own
