"""What the box shows is so: of a code, of the gems, and of the set-up."""

import pytest

from host_tools.build.screens import frame_image
from host_tools.games.twenty import driving as twenty
from host_tools.games.twenty.driving import CODE, MIDDLE, PASSED, start_twenty
from host_tools.sim.driving import choose, find, pause
from host_tools.sim.observing import saved_game


def in_turns(box):
    """The lines of a menu's row, whose later ones take turns."""
    lines = set()
    for _ in range(3):
        lines |= set(box.lines)
        box.wait(2000, tick_ms=20)
    return lines


def test_set_ups_that_deal_differently_show_different_things_beside_the_code(make_box):
    counts = ("Other counts",)
    set_ups = {
        "Deck: Classic": {},
        "Left out: Both hands": {"way": PASSED},
        "For two players": {"players": 2},
        "Deck: Quiet": {"more": ("Deck", "Quiet")},
        "1, 2…30": {"more": (*counts, "How far?", 30)},
        "No swap": {"more": (*counts, "The swap", "No swap")},
        "Buzz on 5": {"more": (*counts, "Fizz-buzz", "On 3 and 5")},
    }
    plain = set()
    for fact, set_up in set_ups.items():
        box = make_box(tick_ms=10)
        start_twenty(box, code=CODE, **set_up)
        pause(box)
        lines = in_turns(box)
        assert {"Game code 8108", fact} <= lines - (plain - {"Game code 8108"})
        plain = plain or lines


def test_undo_lights_the_gem_again(box):
    start_twenty(box, way=PASSED)
    twenty.faulty_round(box, 0)
    pause(box)
    choose(box, "Undo")
    assert (twenty.suspect(box), box.gems_lit) == ((1, 1), 16)


def test_each_for_oneself_the_gems_shown_are_the_players_own(box):
    start_twenty(box, 5, mode="Each for oneself")
    for _ in range(2):
        twenty.faulty_round(box, 0)
    twenty.leave_pairs(box)
    assert {"Fox", "◆ 1", "Last gem!"} <= set(box.lines)
    twenty.go(box)
    box.wait(600)
    assert "◆" not in box.text
    twenty.play_turns(box, 2)
    twenty.call_oops(box)
    box.press("south")
    twenty.pass_lessons(box)
    assert {"Dolphin", "◆ 2"} <= set(box.lines) and "Last gem!" not in box.lines


def test_play_again_takes_up_the_level_that_the_win_offered(make_box):
    box = make_box(tick_ms=10)
    start_twenty(box, more=("Last card", "Just turn it"))
    for _ in range(6):
        twenty.clean_round(box)
    twenty.open_message(box)
    assert "You have won level 1 of 4." in box.text
    box.press("south")
    box.press("south")
    find(box, "Same cards again")
    assert "Deck: Classic" in box.lines
    choose(box, "Play again")
    assert "4 players, level 2" in box.lines


def test_same_cards_again_deals_the_cards_of_the_game_that_has_ended(make_box):
    box = make_box(tick_ms=10)
    start_twenty(box, more=("Last card", "Just turn it"))
    for _ in range(6):
        twenty.clean_round(box)
    first = saved_game(box)["state"]
    twenty.open_message(box)
    box.press("south")
    box.press("south")
    choose(box, "Same cards again")
    box.press("south")
    twenty.reach_first_pair(box)
    twenty.clean_round(box)
    again = saved_game(box)["state"]
    assert (again["code"], again["record"]["rounds"]) == (first["code"], ["clean"])
    assert again["record"]["cards"] == first["record"]["cards"][:1]


def test_fizz_buzz_and_the_swap_stay_when_the_count_changes(box):
    twenty.open_setup(box)
    choose(box, "More", "Other counts", "Fizz-buzz", "On 3 and 5", "What to count", "A times table")
    choose(box, "Which table?", 7)
    for row, value in (("Fizz-buzz", "Fizz-buzz on 3, 5"), ("The swap", "With a swap")):
        find(box, row)
        assert value in box.lines


def test_a_choice_that_has_to_give_way_is_named_and_comes_back(box):
    twenty.open_setup(box)
    choose(box, "More", "Other counts", "Fizz-buzz", "On 3 and 5", "How far?", 10)
    assert box.lines[:3] == ["This changes too:", "Fizz-buzz on 3", "No swap"]
    box.reboot()
    box.wait(500)
    choose(box, "Twenty", "More", "Other counts", "How far?", 20)
    assert box.lines[:3] == ["This changes too:", "Fizz-buzz on 3, 5", "With a swap"]


def test_on_the_alphabet_a_card_speaks_of_a_letter_and_the_letter_is_large(box):
    start_twenty(box, code=0, more=("Other counts", "What to count", "The alphabet"))
    twenty.start_round(box)
    twenty.play_turns(box, 26)
    twenty.finish_round(box)
    _, top, _, bottom = frame_image(box.pixels).crop((0, 0, 36, 32)).getbbox()
    assert bottom - top >= 18
    texts = []
    while "no card to spare" not in box.text:
        texts.append(box.text)
        twenty.redraw(box)
    assert not [text for text in texts if "number" in text]
    assert sum("letter" in text for text in texts) >= 4


@pytest.mark.parametrize("way", [PASSED, MIDDLE])
def test_a_decks_own_letters_are_drawn_wherever_its_words_show(make_box, tmp_path, way):
    """The virtual box fails on any glyph that is missing."""
    count = ["раз", "два", "три", "четыре", "пять", "шесть", "семь", "восемь", "девять", "десять"]
    rows = [f"Хлопни {n},громко,{word},Счёт" for n, word in enumerate(count)]
    (tmp_path / "счёт.csv").write_text("\n".join(["text,tags,count,deck_title", *rows]), "utf-8")
    box = make_box(decks=[str(tmp_path / "счёт.csv")], tick_ms=10)
    twenty.open_setup(box, 2, way)
    twenty.set_up(box, "More", "Deck", "Счёт")
    assert {"раз, два…десять"} <= {line.removeprefix("We count ") for line in in_turns(box)}
    choose(box, "Start!")
    twenty.start_round(box)
    twenty.play_turns(box, 10)
    twenty.finish_round(box)
    in_turns(box)
    pause(box)
    assert "Deck: Счёт" in in_turns(box)
    box.press("north")
    twenty.lose(box)
    twenty.open_figures(box)
    assert "раз" in box.lines
    box.press("south")
    choose(box, "Play again")
    twenty.set_up(box, "More", "Deck", "Classic", "More", "Best results")
    assert "Other counts" in " ".join(in_turns(box))
