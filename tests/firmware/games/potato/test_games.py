import itertools
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from firmware.storage import saves
from host_tools import cli
from host_tools.games.potato.driving import (
    agree,
    answer,
    await_bang,
    await_question,
    is_burning,
    light,
    play_round,
    start_potato,
)
from host_tools.sim.driving import choose, enter_code, meet, pause
from host_tools.sim.observing import bests, changes
from tests.firmware.games.potato.playing import carry_on_after_a_power_cut, pick, prompt, record

ROOT = Path(__file__).parents[4]
FOLDER = ROOT / "firmware/games/potato"
RELEASED_CRC = 3235371146  # Of the built-in deck.


def test_a_new_table_meets_its_animals_and_is_taught_once(box):
    choose(box, "Hot Potato", 3, "Start!")
    assert "Fox" in box.lines
    meet(box)
    assert box.lines[:3] == ["Name", "Press ▼", "Pass"]
    agree(box)
    assert "hit OOPS" in box.text
    agree(box)
    pause(box)
    choose(box, "Quit", "Hot Potato", "Start!", "New game")
    assert box.text.startswith("Fox starts")


def test_with_small_children_the_fuse_is_long(box):
    choose(box, "Hot Potato", 3, "Small children", "Yes", "Start!")
    meet(box)
    for _ in range(3):
        light(box)
        box.wait(19_000, tick_ms=100)
        assert is_burning(box)
        await_question(box)
        agree(box, "west")


def test_a_prompt_shows_before_its_fuse_and_can_be_skipped(box):
    start_potato(box)
    agree(box)
    first = prompt(box)
    box.wait(60_000, tick_ms=500)
    box.press("east")  # This wakes the display.
    agree(box, "north")
    second = prompt(box)
    agree(box)
    assert is_burning(box) and prompt(box) == second != first


def test_the_holder_at_the_bang_loses_a_gem_and_starts_another_prompt(box):
    start_potato(box, 3)
    assert box.gems_lit == 12
    light(box)
    first = prompt(box)
    answer(box, 4)
    await_question(box)
    assert box.lines[0] == "Who loses the gem?" and {"Fox", "Dolphin"} < set(box.lines)
    pick(box, "Dolphin")
    assert box.text.startswith("Dolphin loses a gem, and starts") and box.gems_lit == 11
    agree(box, "north")
    assert box.text.startswith("Gems left 4 Fox 3 Dolphin 4 Rabbit")
    light(box)
    assert prompt(box) != first


def test_a_second_press_passes_nothing_and_answers_nothing(box):
    def twice(button):
        box.wait(1000, tick_ms=25)
        box.press(button)
        box.press(button)  # It comes 0.4 seconds after the first.

    start_potato(box)
    twice("south")
    assert box.lines[-1] == "▼ go!"
    light(box)
    twice("east")
    await_bang(box)
    box.press("west")
    assert box.lines[0] == "BANG!"
    box.wait(3000, tick_ms=25)
    twice("east")
    assert box.lines[0] == "Dolphin" and record(box)["rounds"][0]["answers"] == 1


@pytest.mark.parametrize(("speaker", "answers"), [("Dolphin", 1), ("Rabbit", 2), ("Nobody", 2)])
def test_the_fuse_waits_while_the_table_says_whose_answer_was_bad(box, speaker, answers):
    start_potato(box)
    light(box)
    answer(box, 2)
    box.press("oops")
    box.wait(31_000, tick_ms=500)
    pick(box, speaker)
    if speaker != "Nobody":
        assert box.text.startswith(f"{speaker} Take the box, and try again!")
        agree(box)
    assert is_burning(box)
    await_question(box)
    pick(box, "Owl")
    box.wait(400)
    assert [(one["answers"], one["holder"]) for one in record(box)["rounds"]] == [(answers, 4)]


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
    assert burns > 2 and "BANG" in box.lines[0]


def test_nothing_tells_a_short_fuse_from_a_long_one_even_with_the_same_code(make_box):
    def burn(seed):
        box = make_box(seed=seed, record=True, tick_ms=5)
        choose(box, "Hot Potato", 4)
        enter_code(box, 0)
        meet(box)
        light(box)
        lit_ms = box.ms
        while is_burning(box):
            box.wait(100)
        heard = [changes(box, kind, lit_ms) for kind in ("tone", "gems", "frame")]
        return box.ms, heard

    (bang_ms, short), (later_ms, long) = sorted([burn(1), burn(2)], key=lambda burnt: burnt[0])
    assert later_ms - bang_ms > 2000
    for one, other in zip(short, long, strict=True):
        before = [change for change in one if change[0] < bang_ms - 110]
        assert len(before) > 15 and before == other[: len(before)]
    ticks = [ms for ms, (hz, _) in long[0] if hz and ms < later_ms - 110]
    assert ticks[1] - ticks[0] > 1.5 * (ticks[-1] - ticks[-2])


def test_a_round_that_nobody_lost_does_not_count(box):
    start_potato(box)
    light(box)
    await_question(box)
    pick(box, "Nobody")
    assert (box.lines[0], box.gems_lit) == ("Fox", 16)


def test_a_power_cut_keeps_the_gems_the_prompt_and_a_bang(box):
    start_potato(box)
    play_round(box, answers=2)
    light(box)
    before = prompt(box)
    answer(box)
    carry_on_after_a_power_cut(box)
    assert (box.lines[0], box.gems_lit) == ("Rabbit", 15)
    light(box)
    assert prompt(box) == before
    await_bang(box)
    box.wait(300)
    carry_on_after_a_power_cut(box)
    pick(box, "Rabbit")
    assert box.gems_lit == 14


def test_a_fuse_that_is_lit_among_drumming_fingers_waits_for_the_last_save(box):
    start_potato(box)
    light(box)
    await_question(box)
    box.wait(1000, tick_ms=10)
    box.down("east")  # From here on some button is always down, which puts a save off.
    for _ in range(25):
        box.down("south")
        box.wait(50)
        box.up("south")
        box.wait(50)
    box.up("east")
    box.wait(1000)
    assert is_burning(box)
    carry_on_after_a_power_cut(box)
    assert box.gems_lit == 15


def test_a_tie_is_played_out_and_undo_takes_an_end_back(make_box):
    box = make_box(tick_ms=5)
    choose(box, "Hot Potato", 6, "Fuse", "Short fuse", "Start!")
    meet(box)
    play_round(box, answers=1)
    play_round(box, answers=6)
    assert box.text.startswith("Dolphin loses a gem, and is out")
    agree(box)
    assert "the final! Fox Rabbit Owl Giraffe Crab ▼" in box.text
    for _ in range(4):
        play_round(box)
    assert box.text.startswith("Fox wins!") and bests(box, "potato") == {"6 short": [6]}
    pause(box)
    choose(box, "Undo")
    box.wait(500)
    assert box.lines[0] == "Who is out?" and not bests(box, "potato").get("6 short")
    pick(box, "Fox")
    assert box.text.startswith("Crab wins!")


def test_undo_asks_about_the_same_two_players_even_after_a_power_cut(make_box):
    box = make_box(tick_ms=5)
    choose(box, "Hot Potato", 4, "Fuse", "Short fuse", "Start!")
    meet(box)
    light(box)
    await_question(box)
    asked = box.lines
    pick(box, "Dolphin")
    carry_on_after_a_power_cut(box)
    pause(box)
    choose(box, "Undo")
    box.wait(500)
    assert box.lines == asked and "Fox" in asked


def test_a_game_that_the_last_release_saved_carries_on_to_its_shared_win(make_box):
    rounds = [{"prompt": "fly", "answers": 3, "holder": 2}]
    state = {"code": 1234, "without": 0, "cards": [0, 5]}
    state["record"] = {"game": "potato", "players": 6, "rounds": rounds}
    save = {"game": "potato", "deck": "potato", "crc": RELEASED_CRC, "state": state}
    settings = {"language": "en", "game": "potato", "potato": {"players": 6, "taught": True}}
    files = {"/saves/game.sav": saves.encode(save), "/saves/settings.sav": saves.encode(settings)}
    box = make_box(None, files=files)
    carry_on_after_a_power_cut(box)
    meet(box)
    light(box)
    assert prompt(box) == "Birds"
    await_question(box)
    pick(box, "Dolphin")
    assert box.text.startswith("Fox, Rabbit, Owl, Giraffe and Crab win!")


def renamed(folder):
    for deck in folder.glob("decks/*.csv"):
        deck.rename(deck.with_name(deck.name.replace("potato", "spud")))
    for path in [*folder.glob("*.py"), *folder.glob("*/*.csv")]:
        text = path.read_text("utf-8").replace("potato", "spud").replace("Hot Potato", "Spud")
        path.write_text(text, "utf-8")
    return folder


def test_a_renamed_copy_passes_the_check_and_plays_as_an_added_game(make_box, tmp_path):
    spud = renamed(shutil.copytree(FOLDER, tmp_path / "spud"))
    assert cli.main(["game", "check", str(spud)]) == 0
    box = make_box(engine="micropython", games=[spud])
    start_potato(box, 8, title="Spud")
    light(box)
    assert any(box.pixels[256 : 256 + 32])  # The potato, from the copy's own art.
    await_question(box)
    pick(box, "Fox")
    assert box.text.startswith("Fox loses a gem") and box.gems_lit == 15


def test_a_renamed_copy_of_the_released_game_still_plays_to_its_end(make_box, tmp_path):
    zipfile.ZipFile(Path(__file__).with_name("released-game.zip")).extractall(tmp_path / "spud")
    box = make_box(engine="micropython", games=[renamed(tmp_path / "spud")])
    choose(box, "Spud", 8, "Start!")
    agree(box)
    for answers in (0, 8):
        agree(box)
        answer(box, answers)
        box.wait(31_000, tick_ms=100)
        agree(box)
    box.wait(500)
    assert box.lines[0] == "Hooray!" and bests(box, "spud") == {"8": [8]}


def test_the_page_on_writing_a_game_quotes_this_one_exactly():
    page = (ROOT / "docs/third-game.md").read_text("utf-8")
    sources = [
        path.read_text("utf-8") for path in [*FOLDER.glob("*.py"), FOLDER / "strings/en.csv"]
    ]
    quotes = re.findall(r"^```\w+\n(.*?)```", page, re.M | re.S)
    words = " ".join(" ".join(sources).split())  # The formatter takes a quote's indent away.
    assert quotes and [quote for quote in quotes if " ".join(quote.split()) not in words] == []
