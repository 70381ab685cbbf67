"""A difficulty, head starts, and waiting for everyone."""

import io
import re

import pytest

from firmware.games.towers.card import Card
from firmware.games.towers.dealer import next_card
from firmware.games.towers.rules import DIFFICULTIES
from firmware.storage.deck import Deck
from host_tools.games.towers.cards import read_card
from host_tools.games.towers.driving import (
    accept,
    await_card,
    finish,
    gems_on,
    open_figures,
    open_setup,
    reveal,
    scores,
    sit_down,
)
from host_tools.games.towers.grades import grade
from host_tools.games.towers.replay import replay
from host_tools.replay.fields import RecordError
from host_tools.sim.driving import choose, find, pass_lessons, pause
from host_tools.sim.observing import bests, lit_lamps, saved, saved_game
from tests.firmware.sturdy.games import carry_on, says
from tests.firmware.sturdy.test_old_saves import FORMAT_1
from tests.firmware.sturdy.test_released_decks import released, todays


def give_head_start(box, animal, steps=1):
    choose(box, "Head start", *[animal] * steps)
    box.press("north")


def deal(deck, code, without):
    cards = []
    for _ in range(7):
        cards.append(next_card(deck, code, without, cards))
    return cards


def test_every_code_deals_as_in_the_release_unless_a_difficulty_is_chosen():
    assert deal(todays("towers"), 62, 0)[:3] == [23, 36, 6]  # From a game that the release saved.
    old, new = released("towers"), todays("towers")
    for code in range(0, 10_000, 97):
        assert deal(new, code, code % 32) == deal(old, code, code % 32)


@pytest.mark.parametrize(
    ("difficulty", "grades"),
    [("easy", {"easy"}), ("medium", {"easy", "medium"}), ("hard", {"medium", "hard"})],
)
def test_a_difficulty_deals_every_kind_but_only_its_grades(difficulty, grades):
    deck = todays("towers")
    dealt = {at for code in range(40) for at in deal(deck, code, DIFFICULTIES[difficulty])}
    cards = [Card(deck, at) for at in dealt]
    assert {grade(read_card(card.kind, card.notation).challenge) for card in cards} == grades
    assert len({card.kind for card in cards}) == 6


def test_a_deck_of_the_release_plays_but_offers_no_difficulty(make_box):
    data = (FORMAT_1 / "towers.deck").read_bytes()
    assert Deck(io.BytesIO(data)).count == 52
    box = make_box(files={"/decks/towers.deck": data})
    open_setup(box, only=["build"])
    choose(box, "Difficulty")
    with pytest.raises(AssertionError, match="no 'Easy cards'"):
        find(box, "Easy cards")
    box.press("north")
    choose(box, "Start!")
    sit_down(box)
    reveal(box)
    card = box.pixels
    finish(box, "east")
    box.wait(4500, tick_ms=5)  # The last call's words have covered its top, and gone again.
    assert box.pixels[:108] == card[:108] != bytes(108)
    finish(box, "west")
    accept(box)
    assert scores(box)["▶"] == (2, 2)


def test_a_difficulty_that_leaves_too_few_cards_is_not_offered(box):
    open_setup(box, only=["secret"])
    choose(box, "Difficulty")
    with pytest.raises(AssertionError, match="no 'Easy cards'"):
        find(box, "Easy cards")


def test_a_difficulty_gives_way_to_too_few_cards_in_words_and_comes_back(box):
    open_setup(box)
    others = ["Number towers", "Colour towers", "Equations", "Target numbers", "3-D builds"]
    choose(box, "Difficulty", "Easy cards", "Leave cards out", *others)
    box.press("north")
    find(box, "Difficulty")
    assert "Too few easy cards" in box.lines
    choose(box, "Leave cards out", *others)
    box.press("north")
    find(box, "Start!")
    assert "Easy cards" in box.text


def test_small_children_get_easy_cards_and_the_youngest_a_head_start(box):
    open_setup(box, 3)
    choose(box, "Small children", "Yes", "Start!")
    assert "Youngest at ▶" in box.text
    sit_down(box)
    box.press("west")
    pass_lessons(box)
    assert "Fox goes first. The others wait!" in box.text
    await_card(box)
    box.wait(300)
    assert (lit_lamps(box), "Only Fox! 10" in box.text) == (["east"], True)
    box.wait(10_000, tick_ms=10)
    assert "Everyone, go!" in box.text
    assert saved_game(box)["state"]["without"] == DIFFICULTIES["easy"]
    pause(box)
    assert "Game code" in box.text and "Easy cards" in box.text


def test_the_others_wait_out_a_head_start_and_their_presses_count_for_nothing(box):
    open_setup(box, 3, only=["numbers"])
    give_head_start(box, "Fox", 2)
    give_head_start(box, "Dolphin")
    choose(box, "Start!")
    sit_down(box)
    reveal(box)
    finish(box, "west", "south")
    assert (lit_lamps(box), gems_on(box, "west"), gems_on(box, "south")) == (["east"], 5, 2)
    box.wait(1700, tick_ms=5)
    box.wait(200)  # The gems' turn comes after a dozen other jobs, which take a tick each.
    assert (lit_lamps(box), gems_on(box, "west"), "3" in box.lines) == (["east", "south"], 3, True)
    box.wait(2800, tick_ms=5)
    box.wait(200)
    assert (lit_lamps(box), box.gems_lit) == (["east", "south", "west"], 0)
    finish(box, "west", "south", "east")
    accept(box)
    assert scores(box) == {"◀": (3, 3), "▼": (2, 2), "▶": (1, 1)}


def test_a_table_can_wait_for_everyone(box):
    open_setup(box, only=["numbers"])
    choose(box, "Last builder", "Wait for all", "Start!")
    sit_down(box)
    reveal(box)
    finish(box, "west")
    box.wait(90_000, tick_ms=100)
    assert lit_lamps(box) == ["east"]
    finish(box, "east")
    accept(box)
    assert scores(box)["▶"] == (1, 1)


def test_the_choices_are_shown_played_saved_recorded_and_have_their_own_best(box):
    open_setup(box)
    choose(box, "Difficulty", "Easy cards", "Last builder", "Wait for all")
    give_head_start(box, "Fox")
    find(box, "Start!")
    facts = ["Easy cards", "Fox 3 s early", "Wait for all"]
    assert all(fact in box.text for fact in facts)
    box.press("south")
    sit_down(box)
    for card in range(7):
        reveal(box)
        finish(box, "west", "east")
        box.wait(40_000 if card == 3 else 3000, tick_ms=50)
        finish(box, "west")
        accept(box)
        if card == 2:
            box.wait(1500, tick_ms=10)
            carry_on(box)
            sit_down(box)
    assert says(box, "menu.animals.wins", animals="Fox")
    record = saved(box)["past-1"]["record"]
    assert (record["difficulty"], record["head_start_ms"]) == ("easy", [0, 3000])
    assert replay(record)["totals"] == [7, 14]
    assert "2" not in bests(box, "towers")
    open_figures(box)
    box.press("south")
    choose(box, "Play again", "More", "Best results")
    assert all(fact in box.text for fact in ["14 points", *facts])


def test_the_last_call_waits_for_the_end_of_a_head_start():
    def points(last_ms):
        rounds = [{"finish_ms": [last_ms, 2000]}]
        record = {"game": "towers", "players": 2, "head_start_ms": [0, 10_000], "rounds": rounds}
        return replay(record)["totals"]

    assert (points(40_000), points(40_001)) == ([1, 2], [0, 2])


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"difficulty": "tough"}, 'difficulty is "tough"'),
        ({"last_call": 0}, "must be true or false"),
        ({"head_start_ms": [5]}, "must be a list of 2"),
        ({"head_start_ms": [0, -1]}, "head_start_ms of seat 2 is -1"),
        ({"head_start_ms": [0, 3000]}, "must be at least 3000"),
        ({"rounds": [{"finish_ms": [1, 2], "stopped_ms": "x"}]}, "stopped_ms in round 1"),
    ],
)
def test_a_record_with_impossible_choices_is_refused(keys, message):
    record = {"game": "towers", "players": 2, "rounds": [{"finish_ms": [100, 200]}]}
    with pytest.raises(RecordError, match=re.escape(message)):
        replay(record | keys)
