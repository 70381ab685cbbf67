"""Saves of format 1, as the first release wrote them. Every later release must open them.

Never write these files again. A new format gets a folder of its own beside them.
"""

import json
from pathlib import Path

import pytest

from firmware.storage import saves
from host_tools import cli
from host_tools.games.twenty import driving as twenty
from host_tools.sim.driving import choose, pause
from host_tools.sim.observing import saved
from tests.firmware.sturdy.games import ROUNDS, awaits_card, goes_anticlockwise, says

FORMAT_1 = Path(__file__).with_name("format-1")


def flash_of(game):
    """The settings, the records and a past game, with this game under way and its deck."""
    files = {f"/saves/{name}.sav": name + ".sav" for name in ("settings", "records", "past-1")}
    files |= {"/saves/game.sav": f"{game}.sav", f"/decks/{game}.deck": f"{game}.deck"}
    return {path: (FORMAT_1 / name).read_bytes() for path, name in files.items()}


@pytest.fixture(params=["cpython", "micropython"])
def old_box(request, make_box):
    return lambda game: make_box(engine=request.param, language=None, files=flash_of(game))


def test_a_game_of_twenty_goes_on_to_its_end(old_box):
    box = old_box("twenty")
    box.press("south")
    assert says(box, "menu.animals.youngest")  # That release had no animals.
    twenty.reach_first_pair(box)
    assert box.gems_lit == 14
    box.press("west")
    box.press("west")
    assert "13" in box.lines
    twenty.leave_pairs(box)
    assert box.lines[0] == "Fox"
    assert goes_anticlockwise(box)
    twenty.open_pairs(box)
    for play in ROUNDS["twenty"][6:]:
        play(box)
    assert says(box, "twenty.end.won")
    box.wait(500)
    assert saved(box)["records"]["games"] == 2


def test_a_game_of_towers_goes_on_to_its_end(old_box):
    box = old_box("towers")
    box.press("south")
    assert awaits_card(box, 4)
    assert box.lines[:3] == ["8", "3", "7"]
    for play in ROUNDS["towers"][3:]:
        play(box)
    assert says(box, "menu.animals.wins", animals="Fox")


def test_the_settings_and_the_best_result_hold(old_box):
    box = old_box("twenty")
    box.press("north")
    assert says(box, "twenty.summary", players=5, level=1)
    choose(box, "More", "Best results")
    assert says(box, "twenty.best.won", gems=14)
    pause(box)
    choose(box, "Volume")
    assert says(box, "settings.volume.1")


def test_a_past_game_replays(tmp_path, capsys):
    record = tmp_path / "past.json"
    record.write_text(json.dumps(saves.decode(flash_of("twenty")["/saves/past-1.sav"])["record"]))
    cli.main(["replay", str(record), "--json"])
    result = json.loads(capsys.readouterr().out)
    assert (result["state"], result["rounds"][-1]["gems"]) == ("won", [14])
