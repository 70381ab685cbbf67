"""Whole games, held against a table that works out for itself whose turn it is."""

import json

import pytest

from host_tools.cli import main
from host_tools.games.twenty.driving import (
    ANIMALS,
    CODE,
    call_oops,
    clean_round,
    confirm,
    faulty_round,
    finish_round,
    go,
    leave_pairs,
    lose,
    open_figures,
    open_message,
    pair,
    play_turns,
    reach_first_pair,
    start_round,
    start_twenty,
    starter,
    suspect,
)
from host_tools.sim.driving import choose, enter_code, find, label_of, pause
from host_tools.sim.observing import notes, saved

CLEAN = None
# The mode, the players, each round's faulty place, the gems at the end, and the closing message.
GAMES = {
    "team won": ("One team", 5, [CLEAN, 13, CLEAN, 4, *[CLEAN] * 5], 14, "You did it!"),
    "team lost": ("One team", 3, [2, CLEAN, 11, *[1, 2, 3] * 3, 20, 1], 0, "Out of gems!"),
    "each won": ("Each for oneself", 3, [1, CLEAN, 2, *[CLEAN] * 6], 10, "Dolphin wins!"),
    "each out": ("Each for oneself", 6, [CLEAN, 12, 2, 1], 9, "Fox, Owl, Giraffe and Crab win!"),
}


def play(box, name):
    """Gives what the box showed after each round."""
    mode, players, rounds, gems_left, message = GAMES[name]
    start_twenty(box, players, CODE, mode=mode)
    box.reboot()  # The ticks wrap three seconds later, in the first round.
    box.wait(500)
    box.press("south")
    seat, step, reverses, gems, seen = 1, 1, False, box.gems_lit, []
    for fault in rounds:
        leave_pairs(box)
        assert (box.lines[0], "on the right" in box.lines) == (ANIMALS[seat - 1], step < 0)
        go(box)
        for place in range(1, fault or 20):
            step = -step if reverses and place == 10 else step
            seat = (seat - 1 + step) % players + 1
        play_turns(box, fault or 20)
        since = box.ms
        if fault:
            call_oops(box, "east" if fault == 20 else "west")
            assert suspect(box) == (seat, fault)
            confirm(box)
            gems -= 1
        else:
            finish_round(box)
            reverses = True
        is_moving = len(seen) == len(rounds) - 1  # The show at the end.
        shown = box.lines if is_moving else box.pixels
        seen.append((shown, box.gems, box.lamps, notes(box, since)))
        assert box.gems_lit == gems or len(seen) == len(rounds)
    box.wait(5000, tick_ms=5)
    assert box.gems_lit == gems_left
    assert (len(notes(box, since)) > 15) == (message != "Out of gems!")  # The fanfare.
    if name != "each out":
        open_message(box)
    assert box.text.startswith(message)
    return seen


@pytest.mark.parametrize("name", GAMES)
def test_a_whole_game_is_the_same_on_both_engines(make_box, name):
    on_cpython, on_micropython = (
        make_box(engine=engine, record=True) for engine in ("cpython", "micropython")
    )
    assert play(on_cpython, name) == play(on_micropython, name)
    assert len(on_cpython.recording) > 500
    for expected, found in zip(on_cpython.recording, on_micropython.recording, strict=True):
        assert found == expected


@pytest.mark.parametrize(
    ("name", "displays"),
    [
        ("team won", [("sh1106", 0x3C), ("ssd1309", 0x3D)]),
        ("team lost", [("sh1106", 0x3D), ("ssd1309", 0x3C)]),
        ("each won", [("ssd1306", 0x3D), ("ssd1309+2", 0x3C)]),
        ("each out", [("sh1106", 0x3C), ("ssd1309+2", 0x3D)]),
    ],
)
def test_a_whole_game_is_the_same_on_every_display(make_box, name, displays):
    expected = play(make_box(), name)
    for chip, address in displays:
        files = {"/pins.json": json.dumps({"display": chip}).encode()}
        assert play(make_box(chip=chip, address=address, files=files), name) == expected


def past_games(box):
    games = [save for name, save in saved(box).items() if name.startswith("past-")]
    return [game["record"] for game in sorted(games, key=lambda game: game["number"])]


@pytest.mark.parametrize(
    ("name", "state", "gems", "winners"),
    [("team won", "won", [14], []), ("each out", "out", [2, 0, 1, 2, 2, 2], [1, 4, 5, 6])],
)
def test_a_past_game_is_a_record_that_replay_reads(
    box, tmp_path, capsys, name, state, gems, winners
):
    play(box, name)
    (record,) = past_games(box)
    (tmp_path / "game.json").write_text(json.dumps(record))
    assert main(["replay", str(tmp_path / "game.json"), "--json"]) == 0
    result = json.loads(capsys.readouterr().out)
    assert [len(turns["due"]) for turns in result["rounds"]] == [p or 20 for p in GAMES[name][2]]
    assert (result["state"], result["rounds"][-1]["gems"]) == (state, gems)
    assert result["winners"] == winners


def test_winners_play_on_through_every_level_and_its_message(box):
    start_twenty(box, code=CODE)
    faulty_round(box)
    pairs = []
    for level, rounds, message, prize in [
        (1, 7, "level 1 of 4", "a party hat"),
        (2, 4, "Over half", "a cowboy hat"),
        (3, 4, "Only four", "a wizard's hat"),
        (4, 4, "more gems", "the crown"),
    ]:
        for _ in range(rounds):
            pairs += [pair(box)] if "▲ change" in box.lines else []
            clean_round(box)
        assert box.lines[0] == "You did it!"
        assert f"You won Pip {prize}!" in box.text
        assert len(set(box.gems)) > 1
        open_message(box)
        assert message in box.text
        assert saved(box)["settings"]["costume"] == level
        box.press("south")
        box.press("south")
        assert label_of(box) == ("Play again" if message == "more gems" else "Play on")
        assert box.gems_lit == 15
        box.press("south")
        box.wait(1700)
    numbers, cards = zip(*pairs, strict=True)
    assert sorted([*numbers, 3, 16]) == [*range(1, 21)]
    assert len(set(cards)) == 18
    (record,) = past_games(box)
    assert record["rounds"].count("continue") == 3


def test_to_the_letter_the_last_card_is_only_turned(box):
    start_twenty(box, more=("Last card", "Just turn it"))
    for _ in range(6):
        assert "You did it!" not in box.lines
        clean_round(box)
    assert "You did it!" in box.lines


DEALS = {
    0: ("Say 20 instead of 12", [(15, "yawn"), (14, "heart"), (4, "blue")]),
    2024: ("Say 18 instead of 3", [(16, "heart"), (13, "thumbs-up"), (15, "armpits")]),
    9999: ("Say 19 instead of 12", [(20, "yawn"), (11, "Moo"), (3, "SHOUT")]),
}


@pytest.mark.parametrize("code", DEALS)
@pytest.mark.parametrize(("engine", "seed", "players"), [("cpython", 1, 3), ("micropython", 2, 8)])
def test_a_code_gives_this_deal_on_every_box_for_ever(make_box, code, engine, seed, players):
    box = make_box(engine=engine, seed=seed)
    start_twenty(box, players, code)
    swap, pairs = DEALS[code]
    assert swap in box.text
    for number, word in pairs:
        clean_round(box)
        assert pair(box)[0] == number
        assert word in pair(box)[1]


def test_the_code_of_a_fresh_deal_gives_another_table_the_same_game(make_box):
    ours, theirs, others = make_box(seed=1), make_box(seed=2), make_box(seed=2)
    start_twenty(ours)
    start_twenty(others)
    assert others.lines != ours.lines
    pause(ours)
    code = next(line for line in ours.lines if line.startswith("Game code"))[-4:]
    choose(ours, "Resume")
    start_twenty(theirs, code=int(code))
    faulty_round(theirs)
    for _ in range(2):
        clean_round(ours)
        clean_round(theirs)
        assert ours.pixels == theirs.pixels


def figures(box):
    open_figures(box)
    return dict(zip(box.lines[:-2:2], box.lines[1:-2:2], strict=True))


def win(box, faults):
    for place in faults:
        faulty_round(box, place)
    for each_ms in (200, 150, 130, 150, 150, 150, 150):
        start_round(box)
        play_turns(box, 20, each_ms)
        finish_round(box)


def test_after_a_game_come_its_figures_and_the_best_is_kept(box):
    start_twenty(box, code=CODE)
    win(box, [3, 7, 7, 1, 3, 7, 5])
    assert figures(box) == {
        "Hardest number": "7",
        "Fastest round": "2.5 s",
        "New best!": "Won, 9 ◆",
    }
    box.press("south")
    choose(box, "Play again", "Level", 1, "Start!")
    reach_first_pair(box)
    clean_round(box)
    lose(box)
    assert figures(box)["Best"] == "Won, 9 ◆"
    box.press("south")
    choose(box, "Play again", "Players", 2)
    enter_code(box, 0)
    reach_first_pair(box)
    clean_round(box)
    lose(box)
    assert figures(box)["New best!"] == "Cards: 1"
    box.reboot()
    box.wait(500)
    choose(box, "Twenty", "More", "Best results")
    assert {"Cards: 1", "2 players, level 1"} <= set(box.lines)
    find(box, "Won, 9 ◆")
    assert "4 players, level 1" in box.lines
    assert len(past_games(box)) == 3


def test_equalling_the_best_is_no_new_best(box):
    start_twenty(box, 2, code=CODE)
    clean_round(box)
    lose(box)
    best = figures(box)["New best!"]
    box.press("south")
    choose(box, "Play again")
    enter_code(box, CODE)
    reach_first_pair(box)
    clean_round(box)
    lose(box)
    assert figures(box)["Best"] == best


def test_a_game_lost_before_the_first_card_is_no_best(box):
    start_twenty(box, 2)
    lose(box)
    assert "New best!" not in figures(box)


def test_a_paused_round_is_not_the_quickest(box):
    start_twenty(box, 8, mode="Each for oneself", pace="Hands free")
    start_round(box)
    box.wait(20_000, tick_ms=50)
    pause(box)
    choose(box, "Resume")
    box.wait(3000)
    box.press("south")
    finish_round(box)
    assert starter(box)[0] == "Owl"
    lose(box)
    assert figures(box)["Fastest round"] == "-"


def test_a_record_whose_numbers_were_given_a_point_replays_the_same(tmp_path, capsys):
    text = '{"game": "twenty", "players": 5%s, "level": 1, "swap": [3, 16], "cards": [], '
    text += '"rounds": [{"error": 9%s}]}'
    for name, point in [("plain", ""), ("pointed", ".0"), ("half", ".5")]:
        (tmp_path / name).write_text(text % (point, point))
    assert main(["replay", str(tmp_path / "plain"), str(tmp_path / "pointed"), "--json"]) == 0
    plain, pointed = capsys.readouterr().out.splitlines()
    assert pointed == plain
    assert main(["replay", str(tmp_path / "half")]) == 1


def test_past_games_are_kept_in_their_order(box):
    start_twenty(box, 8, mode="Each for oneself")
    swaps = []
    for _ in range(3):
        swaps.append([int(line) for line in box.lines if line.isdigit()])
        lose(box)
        open_figures(box)
        box.press("south")
        choose(box, "Play again", "Start!")
        reach_first_pair(box)
    assert [record["swap"] for record in past_games(box)] == swaps
