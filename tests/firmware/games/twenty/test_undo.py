"""Undo names the last decision, and gives the game as it was before it."""

import pytest

from host_tools.games.twenty import driving as twenty
from host_tools.sim.driving import choose, find, pass_lessons, pause
from host_tools.sim.observing import bests, saved, saved_game


def _call(*answers):
    def decide(box):
        twenty.start_round(box)
        twenty.play_turns(box, 5)
        twenty.call_oops(box)
        twenty.correct(box, *answers) if answers else box.press("south")

    return decide


# How each is decided, what Undo calls it, and a line of the screen that it comes back to.
DECISIONS = {
    "mistake": (_call(), "Get the gem back,", "Who made the mistake?"),
    "false call": (_call("No mistake"), '"No mistake"', "Who made the mistake?"),
    "finished": (_call("We had finished"), "the last good round", "Who made the mistake?"),
    "clean round": (twenty.clean_round, "the last good round", "Who made the mistake?"),
    "redraw": (twenty.redraw, "the change of card", "pass the other way"),
}


def standing(box):
    box.wait(1000, tick_ms=10)
    state = saved_game(box)["state"]
    return {key: state[key] for key in ("record", "cards", "put_back", "quickest_ms")}


def undo(box, name):
    pause(box)
    find(box, "Undo")
    assert name in box.lines
    box.press("south")


@pytest.mark.parametrize("decision", DECISIONS)
def test_undo_takes_back_the_last_decision_and_no_earlier_one(box, decision):
    decide, name, line = DECISIONS[decision]
    twenty.start_twenty(box, code=twenty.CODE)
    twenty.faulty_round(box)
    twenty.clean_round(box)
    before = standing(box)
    decide(box)
    undo(box, name)
    assert line in box.lines
    assert standing(box) == before


def test_a_stray_press_that_wins_a_hands_free_game_can_be_undone_and_so_can_playing_on(box):
    def granted_round():
        twenty.start_round(box)
        box.wait(2100, tick_ms=10)
        box.press("south")
        twenty.finish_round(box)

    twenty.start_twenty(box, pace="Hands free", more=("Last card", "Just turn it"))
    for _ in range(5):
        granted_round()
    before = standing(box)
    granted_round()
    assert "You did it!" in box.text
    undo(box, "the last good round")
    pass_lessons(box)
    assert standing(box) == before
    assert (bests(box, "twenty"), saved(box)["settings"]["costume"]) == ({}, 0)
    assert "past-1" not in saved(box)

    twenty.correct(box, "We had finished")
    won = standing(box)
    twenty.open_figures(box)
    box.press("south")
    choose(box, "Play on")
    undo(box, '"Play on"')
    assert ("You did it!" in box.text, standing(box)) == (True, won)
