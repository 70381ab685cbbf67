"""A new table's way to its first count, and what it is taught after that."""

import pytest

from host_tools.games.twenty import driving as twenty
from host_tools.games.twenty.driving import ANIMALS, CODE, PASSED, start_twenty
from host_tools.sim.driving import choose, find, label_of, meet, pause, press_once_read
from host_tools.sim.observing import saved_game


def south_alone(box, until):
    """Each screen on which south was pressed. The clock of every count runs out."""
    seen = []
    while until not in box.text:
        box.wait(8000 if "Ready" in box.lines else 700, tick_ms=25)
        seen.append(box.text)
        box.press("south")
        assert len(seen) < 80
    return seen


def test_south_alone_is_counting_after_eight_presses_and_leads_on_to_the_next_game(make_box):
    box = make_box(language=None, tick_ms=10)
    seen = south_alone(box, "Ready")
    meetings = [text for text in seen if "that's me" in text]
    assert (len(seen) - len(meetings), len(meetings)) == (8, 4)
    seen = south_alone(box, "What next?")
    assert sum("Too slow!" in text and "▼ lose a gem" in text for text in seen) == 16
    assert sum("Each mistake costs a gem" in text for text in seen) == 1
    assert len(south_alone(box, "Ready")) == 4  # No meeting, and no lesson.


def test_each_player_meets_an_animal_and_only_another_table_meets_again(box):
    twenty.open_setup(box, 3, PASSED)
    choose(box, "Start!")
    box.press("south")  # The same press again.
    assert box.text.startswith("The youngest is Fox")
    press_once_read(box, "south")
    press_once_read(box, "north")
    colours = set()
    for player in range(3):
        assert ANIMALS[player] in box.lines
        colours |= set(box.gems)
        press_once_read(box, "south")
    assert len(colours) == 3
    twenty.reach_first_pair(box)
    for players, has_met in ((3, True), (5, False)):
        box.reboot()
        box.wait(500)
        box.press("north")
        choose(box, "Players", players, "Start!")
        assert ("The youngest is" not in box.lines) == has_met


def test_a_table_can_ask_who_is_who(box):
    twenty.open_setup(box, 2, PASSED)
    choose(box, "Who is who?")
    assert "Fox" in box.lines
    meet(box)
    assert label_of(box) == "Who is who?"


def test_a_card_and_a_reversal_are_each_taught_when_they_first_come_up(box):
    start_twenty(box, code=CODE)
    told = []
    for _ in range(3):
        twenty.clean_round(box)
        box.press("south")
        told.append(box.text)
        twenty.open_pairs(box)
    assert "After 10, keep counting" in told[0] and "get to 2," in told[1]
    assert "starts" in told[2]


@pytest.mark.parametrize(
    ("players", "choices", "words"),
    [(1, (), "You are Fox"), (3, ("The box is", "In the middle"), "▼ nearest to Fox")],
)
def test_the_first_lesson_suits_the_table(box, players, choices, words):
    choose(box, "Twenty", players, *choices, "Start!")
    meet(box)
    assert words in box.text


def test_small_children_get_pictures_and_time_until_the_choice_is_taken_back(box):
    box.press("south")
    box.press("south")  # The same press again.
    press_once_read(box, "west")
    choose(box, 4)
    assert "No reading" in box.text and "Relaxed" in box.text
    choose(box, "Small children", "No")
    find(box, "Start!")
    assert "Classic" in box.text and "3 seconds" in box.text
    choose(box, "Small children", "Yes", "Pace", "No clock", "Small children", "No", "Start!")
    twenty.reach_first_pair(box)
    assert (saved_game(box)["deck"], saved_game(box)["state"]["pace"]) == ("twenty", "no_clock")


def test_the_choice_holds_for_every_game_and_is_asked_once(box):
    twenty.open_setup(box, 4, PASSED)
    box.press("north")
    find(box, "Hot Potato")
    box.press("south")
    assert "under 7?" not in box.text
    choose(box, 4, "Small children", "Yes")
    box.press("north")
    choose(box, "Twenty")
    assert "No reading" in box.text


def test_a_pause_keeps_its_place_in_a_lesson(box):
    start_twenty(box)
    twenty.start_round(box)
    twenty.call_oops(box)
    box.press("south")
    lesson = box.text
    pause(box)
    choose(box, "Resume")
    assert box.text == lesson
