import json

import pytest

from host_tools.build.game_folder import built_in_games
from host_tools.cli import main
from host_tools.game_maker import trial
from host_tools.sim.driving import choose
from host_tools.sim.engines import micropython
from host_tools.sim.observing import assert_legible


@pytest.fixture
def game(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(trial, "STEPS", 40)
    assert main(["game", "new", str(tmp_path / "act_it")]) == 0
    capsys.readouterr()
    return tmp_path / "act_it"


@pytest.fixture
def check(game, capsys):
    """Adds lines at the end of the new game, and gives the errors of `game check`."""

    def check(*lines):
        with (game / "game.py").open("a") as file:
            file.write("\n".join(lines))
        assert main(["game", "check", str(game)]) == 1
        return capsys.readouterr().err

    return check


def test_a_new_game_passes_its_check(game, capsys):
    assert main(["game", "check", str(game)]) == 0
    assert capsys.readouterr().err == ""


def test_a_built_in_game_can_be_checked_where_it_is(monkeypatch):
    monkeypatch.setattr(trial, "STEPS", 30)
    assert main(["game", "check", str(built_in_games()[0].path)]) == 0


def test_a_new_game_plays_to_its_end(game, make_box):
    box = make_box(games=[game])
    choose(box, "Act it", 2, "Start!")
    for number, answer in enumerate(("south", "north", "south", None), 1):
        assert box.lines[0] == f"Card {number} of 4"
        assert_legible(box)
        box.press("south")
        assert box.gems_lit == 20
        assert_legible(box)
        box.press(answer) if answer else box.wait(30_500, tick_ms=50)
    assert "You guessed 2 of 4!" in box.text


def test_new_overwrites_nothing(game, capsys):
    (game / "game.py").write_text("mine")
    assert main(["game", "new", str(game)]) == 1
    assert "already exists" in capsys.readouterr().err
    assert (game / "game.py").read_text() == "mine"


def test_check_lists_bad_imports_and_missing_keys_by_line(game, check):
    first = len((game / "game.py").read_text().splitlines()) + 1
    faults = {
        "import itertools": "cannot count on a module itertools",
        "import machine": "may not use machine",
        "import setup": "as firmware.games.act_it.setup",
        "from typing import Any": "no module typing",
        "from firmware.drivers import oled": "may not use firmware.drivers.oled",
        "from firmware.games.twenty import rules": "may not use firmware.games.twenty.rules",
        "from .nowhere import thing": "no module firmware.games.act_it.nowhere",
        "import random; random.shuffle": "random has no shuffle",
        "from collections import Counter": "collections has no Counter",
        "cues.TADA": "firmware.core.cues has no TADA",
        "from firmware.core.colours import PLAID": "firmware.core.colours has no PLAID",
        "GAME.stage.animate('act_it/hop', 0, 0)": 'no picture "act_it/hop"',
        "GAME.stage.art.draw(None, GAME.name + '/cup', 0, 0)": 'no picture "act_it/cup"',
        "GAME.stage.art.tune('wait')": 'no tune "wait"',
        "GAME.say('nothing')": "no key act_it.nothing",
        "GAME.stage.notify('act_it.nothing')": "no key act_it.nothing",
        "GAME.stage.say('how')": 'whole key. Write "act_it.how"',
        "GAME.say('card', number=1, of=2)": "has a blank {cards}",
    }
    sound = (
        "from . import setup",
        "GAME.say('card', **blanks)",
        "from firmware.gamekit import game",
        "if TYPE_CHECKING: import enum",
    )
    errors = check(*faults, *sound).splitlines()
    for line, (error, fault) in enumerate(zip(errors, faults.values(), strict=True), first):
        assert error.startswith(f"{game / 'game.py'}: line {line}: ") and fault in error


def test_check_finds_a_crash_by_playing(game, check):
    error = check("Turn.press = lambda self, button, now: [][button]")
    assert "IndexError" in error and str(game / "game.py") in error


@pytest.mark.parametrize(
    ("module", "old", "new", "fault"),
    [
        ("setup", '"played": 0', '"played": 0, "seen": [set()]', "state['seen'][0] is a set"),
        ("game", "self.save()", "self.state[1] = 1; self.save()", "state has the key 1"),
    ],
)
def test_check_finds_a_state_that_would_not_come_back(game, check, module, old, new, fault):
    source = game / f"{module}.py"
    source.write_text(source.read_text().replace(old, new))
    assert fault in check()


def test_check_stops_a_game_that_hangs(check, monkeypatch):
    monkeypatch.setattr(trial, "_PATIENCE_S", 2)
    assert "hangs" in check("while True: sum(range(99))")


def test_check_tells_of_a_game_that_never_starts(game, check):
    (game / "decks/act_it.csv").unlink()
    assert "never starts" in check()


def test_check_tells_of_a_title_that_a_built_in_game_has(game, check):
    strings = game / "strings/en.csv"
    strings.write_text(strings.read_text("utf-8").replace("Act it", "Hot Potato"), "utf-8")
    assert "title of its own, in the row home.act_it" in check()


def test_sim_takes_games_decks_and_languages(game, tmp_path, monkeypatch, capsys):
    def shown(*presses):
        steps = "".join(f"press {button}\nshow\n" for button in presses)
        (tmp_path / "steps").write_text(f"wait 500\n{steps}")
        options = ["--game", "act_it", "--language", "xx.csv", "--deck", "mine.deck"]
        assert main(["sim", "steps", *options]) == 0
        lines = capsys.readouterr().out.splitlines()
        return [text for line in lines for text in json.loads(line)["text"]]

    monkeypatch.chdir(tmp_path)
    (tmp_path / "xx.csv").write_text("key,text\nsettings.language.name,Mine\n")
    assert main(["deck", "build", "act_it/decks/act_it.csv", "-o", "mine.deck"]) == 0
    capsys.readouterr()
    assert "Mine" in shown("west")
    texts = shown("south", "west", "west", "south", "south", "west", "south")
    assert "Act it" in texts and "2 to choose from" in texts


def test_on_windows_a_game_is_checked_without_micropython(game, monkeypatch, capsys):
    monkeypatch.setattr(micropython, "IS_AVAILABLE", False)
    micropython.executable.cache_clear()
    assert main(["game", "check", str(game)]) == 0
    assert "steps on cpython.\nnote: to check it on MicroPython too" in capsys.readouterr().out
