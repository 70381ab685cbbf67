import itertools
import re
import shutil
from pathlib import Path

import pytest

from host_tools import cli
from host_tools.decks.build import load_deck
from host_tools.games.potato.driving import (
    agree,
    answer,
    await_bang,
    is_burning,
    light,
    play_round,
    start_potato,
)
from host_tools.games.potato.replay import replay
from host_tools.sim.driving import choose, pause
from host_tools.sim.observing import assert_legible, bests, changes, saved

ROOT = Path(__file__).parents[4]
FOLDER = ROOT / "firmware/games/potato"


def holder(box):
    return int(box.lines[0])


def prompt(box):
    return " ".join(box.lines[1:])


def past_records(box):
    return [save["record"] for name, save in saved(box).items() if name.startswith("past") and save]


def test_how_to_play_shows_before_the_first_game_only(box):
    choose(box, "Hot Potato", 3, "Start!")
    assert box.lines[:3] == ["Answer", "Press", "Pass"]
    agree(box)
    pause(box)
    choose(box, "Quit", "Hot Potato", "Start!", "New game")
    assert box.lines[0] == "Youngest starts!"


def test_the_holder_at_the_bang_loses_a_gem_and_starts_another_prompt(box):
    start_potato(box, 3)
    assert box.gems_lit == 12
    light(box)
    first = prompt(box)
    answer(box, 4)
    assert holder(box) == 2
    await_bang(box)
    assert box.text.startswith("BANG! Player 2 loses a gem")
    agree(box)
    assert (box.lines[0], box.gems_lit) == ("Player 2 starts", 11)
    light(box)
    assert holder(box) == 2 and prompt(box) != first


def test_a_double_press_passes_once_and_a_late_one_does_not_answer_the_bang(box):
    start_potato(box)
    light(box)
    box.wait(500)
    for _ in range(2):
        box.down("east")
        box.wait(100)
        box.up("east")
        box.wait(100)
    assert holder(box) == 2
    await_bang(box)
    box.press("south")
    assert box.lines[0] == "BANG!"


def test_the_fuse_waits_for_a_challenge_and_a_refused_answer_goes_back(box):
    start_potato(box)
    light(box)
    answer(box, 2)
    box.press("oops")
    box.wait(40_000, tick_ms=200)
    agree(box)
    assert holder(box) == 3
    box.press("oops")
    agree(box, "north")
    assert "player 2" in box.text
    agree(box)
    assert holder(box) == 2
    box.press("oops")  # That answer is gone, and the one before it stood.
    agree(box, "north")
    assert "The fuse is waiting" in box.text


def test_a_pause_neither_burns_the_fuse_nor_renews_it(box):
    start_potato(box)
    light(box)
    for burns in itertools.count(1):
        box.wait(4500, tick_ms=50)
        if not is_burning(box):
            break
        assert burns < 7
        pause(box)
        box.wait(31_000, tick_ms=500)
        choose(box, "Resume")
    assert burns > 2 and box.lines[0] == "BANG!"


def test_nothing_tells_a_short_fuse_from_a_long_one_even_with_the_same_code(make_box):
    def burn(seed):
        box = make_box(seed=seed, record=True, tick_ms=5)
        choose(box, "Hot Potato", 4, "More", "Game code")
        for _ in range(6):
            agree(box)
        lit_ms = box.ms
        while is_burning(box):
            box.wait(100)
        heard = [changes(box, kind, lit_ms) for kind in ("tone", "gems", "frame")]
        return box.ms, heard, saved(box)

    (bang_ms, short, saves), (later_ms, long, same_saves) = sorted(
        [burn(1), burn(2)], key=lambda burnt: burnt[0]
    )
    assert later_ms - bang_ms > 2000 and saves == same_saves
    for one, other in zip(short, long, strict=True):
        before = [change for change in one if change[0] < bang_ms - 110]
        assert len(before) > 15 and before == other[: len(before)]
    ticks = [ms for ms, (hz, _) in long[0] if hz and ms < later_ms - 110]
    assert ticks[1] - ticks[0] > 1.5 * (ticks[-1] - ticks[-2])


def test_the_table_can_name_another_holder_or_nobody(box):
    start_potato(box)
    light(box)
    first = prompt(box)
    await_bang(box)
    agree(box, "north")
    choose(box, "Nobody")
    assert box.gems_lit == 16
    light(box)
    assert prompt(box) == first
    await_bang(box)
    agree(box, "north")
    choose(box, 4)
    assert (box.lines[0], box.gems_lit) == ("Player 4 starts", 15)


def test_a_power_cut_keeps_the_gems_and_the_prompt(box):
    start_potato(box)
    play_round(box, answers=2)
    light(box)
    before = box.lines
    answer(box)
    box.reboot()
    box.wait(3000, tick_ms=10)
    box.press("south")
    assert box.gems_lit == 15
    light(box)
    assert box.lines == before


def test_a_fuse_that_is_lit_among_drumming_fingers_waits_for_the_last_round_to_be_saved(box):
    start_potato(box)
    light(box)
    await_bang(box)
    box.wait(2000, tick_ms=10)
    box.down("east")  # From here on some button is always down, which puts a save off.
    for button in ["south", *["west"] * 5, "south"]:
        box.down(button)
        box.wait(50)
        box.up(button)
        box.wait(50)
    box.up("east")
    box.wait(1000)
    assert is_burning(box)
    box.reboot()
    box.wait(3000, tick_ms=10)
    box.press("south")
    assert box.gems_lit == 15


def test_an_end_is_kept_and_undo_takes_it_back(box):
    start_potato(box, 6)
    play_round(box, answers=1)
    play_round(box, answers=6)
    assert box.text.startswith("Hooray! Players 1 3 4 5 6 win!")
    (record,) = past_records(box)
    assert replay(record)["winners"] == [1, 3, 4, 5, 6]
    assert bests(box, "potato") == {"6": [6]}
    pause(box)
    choose(box, "Undo", "Nobody")
    box.wait(500)
    assert (box.lines[0], box.gems_lit) == ("Player 2 starts", 11)
    assert past_records(box) == [] and not bests(box, "potato").get("6")


@pytest.mark.parametrize(
    "cells", ["Owls,Bats", "Words that are far too long for two lines of it,Owls"]
)
def test_a_tiny_deck_with_no_pictures_goes_round_again(make_box, tmp_path, cells):
    table = tmp_path / "tiny.csv"
    table.write_text("\n".join(["prompt", *cells.split(",")]))
    box = make_box(files={"/decks/potato.deck": load_deck(str(table)).data})
    start_potato(box, 2)
    shown = []
    for _ in range(4):
        light(box)
        assert_legible(box)
        shown.append(box.lines)
        await_bang(box)
        agree(box)
    assert shown[0] != shown[1] and shown[:2] == shown[2:]


def test_the_deck_has_80_prompts_or_more_all_different_and_with_pictures():
    loaded = load_deck("potato")
    assert len({loaded.deck.card(at)[1] for at in range(loaded.deck.count)} - {b""}) >= 80
    for language in loaded.deck.languages:
        assert len({card["prompt"][language] for card in loaded.cards}) == loaded.deck.count


def test_a_renamed_copy_passes_the_check_and_plays_as_an_added_game(make_box, tmp_path):
    spud = shutil.copytree(FOLDER, tmp_path / "spud")
    (spud / "decks/potato.csv").rename(spud / "decks/spud.csv")
    for path in [*spud.glob("*.py"), *spud.glob("*/*.csv")]:
        text = path.read_text("utf-8").replace("potato", "spud").replace("Hot Potato", "Spud")
        path.write_text(text, "utf-8")
    assert cli.main(["game", "check", str(spud)]) == 0
    box = make_box(engine="micropython", games=[spud])
    start_potato(box, 8, title="Spud")
    light(box)
    assert any(box.pixels[256 : 256 + 32])  # The potato, from the copy's own art.
    await_bang(box)
    agree(box)
    play_round(box, answers=8)
    assert box.lines[0] == "Hooray!" and bests(box, "spud") == {"8": [8]}


def test_the_page_on_writing_a_game_quotes_this_one_exactly():
    page = (ROOT / "docs/third-game.md").read_text("utf-8")
    sources = [
        path.read_text("utf-8") for path in [*FOLDER.glob("*.py"), FOLDER / "strings/en.csv"]
    ]
    quotes = re.findall(r"^```\w+\n(.*?)```", page, re.M | re.S)
    words = " ".join(" ".join(sources).split())  # The formatter takes a quote's indent away.
    assert quotes and [quote for quote in quotes if " ".join(quote.split()) not in words] == []
