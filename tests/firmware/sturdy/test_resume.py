"""Switching off costs at most the round that was cut."""

import pytest

from host_tools.games.towers import driving as towers
from host_tools.games.twenty import driving as twenty
from host_tools.sim.driving import choose, find, pause, press_once_read
from host_tools.sim.observing import saved
from tests.firmware.sturdy import games
from tests.firmware.sturdy.games import (
    GAMES,
    ROUNDS,
    carry_on,
    restart,
    says,
    standing,
    view,
)

SAVED_WITHIN_MS = 300


def new_game(make_box, game, **options):
    box = make_box(**options)
    games.set_up(box, game)
    games.deal(box)
    return box


@pytest.mark.parametrize("game", GAMES)
def test_a_game_switched_off_between_all_its_rounds_is_the_same_game(make_box, game):
    steady, cut = new_game(make_box, game), new_game(make_box, game)
    directions = set()
    for play in ROUNDS[game]:
        carry_on(cut)
        assert standing(cut, game) == standing(steady, game)
        if game == "twenty":
            cut.press("south")
            directions.add(games.goes_anticlockwise(cut))
            twenty.open_pairs(cut)
        play(steady)
        play(cut)
    assert cut.lines == steady.lines
    assert says(cut, "twenty.end.won") or says(cut, "menu.animals.wins", animals="Fox")
    assert game == "towers" or directions == {True, False}


@pytest.mark.parametrize("game", GAMES)
def test_at_every_moment_of_a_round_the_flash_holds_its_start_or_its_outcome(make_box, game):
    box = new_game(make_box, game)
    wait, moments = box.wait, []

    def watched_wait(ms, tick_ms=None):
        for step in range(0, ms, 100):
            wait(min(100, ms - step), tick_ms)
            moments.append(box.read_file(f"/saves/game-{game}.sav"))

    box.wait = watched_wait
    for play in ROUNDS[game]:
        before = box.read_file(f"/saves/game-{game}.sav")
        moments.clear()
        play(box)
        after = box.read_file(f"/saves/game-{game}.sav")
        # Towers also saves the answer before it shows it, and each mark on it. Twenty saves
        # a round that was made before it turns the card.
        at_answer = [moment for moment in moments if b'"answer"' in moment or b"made_it" in moment]
        assert bool(at_answer) == (game == "towers" or play is twenty.clean_round)
        changed_at = moments.index(after)
        assert before != after
        assert moments == (
            [before] * (changed_at - len(at_answer))
            + at_answer
            + [after] * (len(moments) - changed_at)
        )


def _to_verdict(box):
    twenty.start_round(box)
    twenty.play_turns(box, 15)
    twenty.call_oops(box)


def _to_hands_off(box):
    towers.reveal(box)
    towers.finish(box, "west", "east")


MOMENTS = {
    "who starts": ("twenty", twenty.leave_pairs),
    "ready": ("twenty", lambda box: [twenty.leave_pairs(box), press_once_read(box, "south")]),
    "counting": ("twenty", lambda box: [twenty.start_round(box), twenty.play_turns(box, 15)]),
    "verdict": ("twenty", _to_verdict),
    "other answers": ("twenty", lambda box: [_to_verdict(box), twenty.open_corrections(box)]),
    "paused count": ("twenty", lambda box: [twenty.start_round(box), pause(box)]),
    "quit": ("twenty", lambda box: [pause(box), choose(box, "Quit")]),
    "3-2-1": ("towers", lambda box: box.press("east")),
    "race": ("towers", lambda box: [towers.reveal(box), towers.finish(box, "west")]),
    "hands off": ("towers", _to_hands_off),
    "paused race": ("towers", lambda box: [towers.reveal(box), pause(box)]),
}


@pytest.mark.parametrize("moment", MOMENTS)
def test_a_cut_round_starts_again(box, moment):
    game, reach = MOMENTS[moment]
    games.start(box, game)
    before = standing(box, game)
    reach(box)
    assert view(box) != before[0]
    carry_on(box)
    assert standing(box, game) == before


def test_a_cut_race_is_run_again_with_the_same_card(box):
    games.start(box, "towers")
    towers.reveal(box)
    card = box.pixels
    carry_on(box)
    towers.reveal(box)
    assert box.pixels == card


def test_a_dropped_gem_is_saved_while_it_falls(box):
    games.start(box, "twenty")
    _to_verdict(box)
    box.down("south")
    box.up("south", box.ms + 60)
    box.wait(SAVED_WITHIN_MS)
    carry_on(box)
    assert box.gems_lit == 14


def test_an_undo_is_saved_and_can_be_asked_for_after_a_cut(box):
    games.start(box, "twenty")
    carry_on(box)
    assert box.gems_lit == 15
    pause(box)
    choose(box, "Undo")
    carry_on(box)
    assert box.gems_lit == 16


def test_settings_and_the_last_set_up_persist(make_box):
    box = make_box(language="Français")
    choose(box, "Vingt", 7)
    pause(box)
    choose(box, "Volume")
    box.press("east")
    box.press("south")
    box.down("east")
    box.wait(10)
    loud = box.duty
    box.up("east")
    restart(box)
    box.wait(100)  # The home screen is on its way to the display.
    box.down("south")
    box.wait(10)
    assert box.duty == loud == 32768
    box.up("south")
    box.wait(300)
    assert box.lines[0] == "Vingt"
    assert "7" in box.text
    assert box.gems_lit == 20


@pytest.mark.parametrize(("game", "best"), [("twenty", "Won, 14 ◆"), ("towers", "15 points")])
def test_the_best_result_persists_and_a_game_that_was_left_is_not_offered(make_box, game, best):
    box = new_game(make_box, game)
    for play in ROUNDS[game]:
        play(box)
    games.leave_the_end(box)
    choose(box, "Other games")
    restart(box)
    assert box.lines[0] == "Oopsbox"
    choose(box, game.capitalize(), "More", "Best results")
    assert best in box.lines
    assert saved(box)["records"]["games"] == 1


@pytest.mark.parametrize("game", GAMES)
def test_nothing_is_written_while_a_clock_runs_however_slow_the_flash(make_box, game):
    box = new_game(make_box, game, engine="micropython")
    ROUNDS[game][0](box)
    box.slow_flash(400)
    pause(box)
    choose(box, "Volume")
    find(box, "Loud")
    at_first = box.flash_operations
    box.press("south")
    box.press("north")
    box.wait(400)
    box.press("south" if game == "twenty" else "west")
    box.wait(300 * (game == "twenty"))
    box.press("south")
    games.wait_until(box, lambda: any(box.lamps.values()), 5)
    at_go = box.flash_operations
    assert at_go > at_first
    if game == "twenty":
        twenty.play_turns(box, 19, each_ms=800)
        box.wait(1400)
    else:
        towers.finish(box, "west", "east")
        box.wait(29_000, tick_ms=20)
    assert box.flash_operations == at_go


def test_the_new_screen_is_out_before_it_is_saved(box):
    games.start(box, "twenty")
    before = saved(box)
    box.press("north")
    box.down("south")
    box.up("south", box.ms + 25)
    unsaved = []
    while saved(box) == before:
        unsaved.append(box.pixels)
        box.wait(1)
        assert len(unsaved) < SAVED_WITHIN_MS
    new_screen = box.pixels
    assert unsaved[0] != unsaved[-1] == new_screen
