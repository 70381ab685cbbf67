"""Whatever is wrong with a file, the box says so plainly and can still be played."""

import copy
import struct
from binascii import crc32

import pytest

from firmware.storage import saves
from host_tools.build import bundle
from host_tools.games.twenty import driving as twenty
from host_tools.sim.box import VirtualBox
from host_tools.sim.driving import choose, label_of, meet, pause, press_once_read
from host_tools.sim.observing import bests, saved, saved_game
from host_tools.sim.variants import small_flash
from tests.firmware.sturdy import games
from tests.firmware.sturdy.games import GAMES, ROUNDS, carry_on, restart, says, standing


def _sealed(body):
    return saves.SAVE_MAGIC + struct.pack("<BI", saves.SAVE_VERSION, crc32(body)) + body


DAMAGE = {
    "empty": lambda data: b"",
    "cut in the header": lambda data: data[:6],
    "cut": lambda data: data[:-1],
    "flipped": lambda data: data[:-3] + bytes([data[-3] ^ 1]) + data[-2:],
    "erased": lambda data: b"\xff" * len(data),
    "huge": lambda data: data * 100,
    "newer": lambda data: data[:4] + bytes([data[4] + 1]) + data[5:],
}
SAVE_DAMAGE = DAMAGE | {
    "no JSON": lambda data: _sealed(b"{"),
    "no text": lambda data: _sealed(b'{"\xff":1}'),
    "a list": lambda data: _sealed(b"[1]"),
}


def damage(box, path, how):
    bad = how(box.read_file(path))
    box.write_file(path, bad)
    return bad


def play_a_new_game(box, game):
    """From its set-up."""
    choose(box, "Start!")
    games.play_round(box, game)
    assert box.gems_lit == (15 if game == "twenty" else 6)


@pytest.mark.parametrize("engine", ["cpython", "micropython"])
def test_a_damaged_saved_game_is_named_once_and_its_bytes_are_kept(make_box, engine):
    box = make_box(engine=engine)
    games.start(box, "twenty")
    for how in SAVE_DAMAGE.values():
        bad = damage(box, "/saves/game-twenty.sav", how)
        restart(box)
        assert says(box, "fault.save.game")
        assert box.read_file("/saves/game-twenty.bad") == bad
        restart(box)
        choose(box, "Twenty", "Start!")
    games.play_round(box, "twenty")
    assert box.gems_lit == 15


@pytest.mark.parametrize("how", SAVE_DAMAGE)
def test_damaged_settings_give_way_to_the_usual_ones_and_spare_the_game(box, how):
    games.start(box, "twenty")
    before = standing(box, "twenty")
    damage(box, "/saves/settings.sav", SAVE_DAMAGE[how])
    restart(box)
    assert says(box, "fault.save.settings")
    box.wait(300)
    box.press("east")
    choose(box, "English")
    box.press("south")
    meet(box)  # The settings knew that this table had met.
    assert standing(box, "twenty") == before


@pytest.mark.parametrize(
    "wrong",
    [
        {"volume": 2.0},
        {"volume": 9},
        {"volume": [1]},
        {"game": ["twenty"]},
        {"twenty": 5},
        {"twenty": {"players": 0, "level": 99, "box": -1, "pace": "warp", "deck": "../x"}},
        {"twenty": {"players": "4", "without": [1, {}], "mode": None}},
    ],
    ids=str,
)
def test_settings_of_the_wrong_shape_give_way_to_the_usual_ones(make_box, wrong):
    settings = saves.encode({"language": "en"} | wrong)
    box = make_box(language=None, files={"/saves/settings.sav": settings})
    choose(box, "Twenty")
    if label_of(box) != "Start!":
        choose(box, 4)
    choose(box, "Start!")
    twenty.reach_first_pair(box)
    assert box.gems_lit in (13, 16)
    assert says(box, "twenty.next")
    assert box.tones


DAMAGED_RESULTS = {
    "torn": ("records", b"torn"),
    "no table": ("records", {"towers": 5}),
    "no list": ("records", {"towers": {"3": 7}}),
    "no number": ("records", {"towers": {"3": ["x"]}}),
    "no count": ("records", {"games": "many"}),
    "torn page": ("bests-towers", b"torn"),
    "no rows": ("bests-towers", {"rows": 5}),
    "no score": ("bests-towers", {"rows": [["3", 7]]}),
    "no page below": ("bests-towers", {"rows": [["3", 1, "x"]]}),
}


@pytest.mark.parametrize("how", DAMAGED_RESULTS)
def test_damaged_records_do_not_stop_a_game_from_ending(make_box, how):
    name, data = DAMAGED_RESULTS[how]
    box = make_box(tick_ms=4)
    box.write_file(f"/saves/{name}.sav", data if isinstance(data, bytes) else saves.encode(data))
    restart(box)
    is_told_at_the_start = says(box, "fault.save.records")
    if is_told_at_the_start:
        box.wait(300)
        box.press("south")
    games.set_up(box, "towers")
    games.deal(box)
    for play in ROUNDS["towers"]:
        play(box)
    box.wait(1000)
    if not is_told_at_the_start:
        assert says(box, "fault.save.records")
        box.press("south")
    assert says(box, "menu.animals.wins", animals="Fox")
    assert (saved(box)["records"], bests(box, "towers")) == ({"games": 1}, {"3": [15]})


def test_a_damaged_batch_changes_nothing(box):
    games.start(box, "towers")
    before = standing(box, "towers")
    box.write_file("/saves/batch.sav", b"torn")
    carry_on(box)
    assert standing(box, "towers") == before


def _misshapen(data):
    """Copies in which one value, at any depth of dictionaries, is missing or of another type."""
    for key, value in data.items():
        yield {other: data[other] for other in data if other != key}
        yield data | {key: 7 if isinstance(value, str | list | dict) else "x"}
        if isinstance(value, dict):
            yield from (data | {key: inner} for inner in _misshapen(value))


@pytest.mark.parametrize("game", GAMES)
def test_no_shape_of_saved_game_keeps_the_table_from_a_new_one(make_box, game):
    box = make_box(allow_crash=True, tick_ms=10)
    games.start(box, game)
    for wrong in _misshapen(copy.deepcopy(saved_game(box))):
        box.write_file(f"/saves/game-{game}.sav", saves.encode(wrong))
        restart(box)
        for _ in range(4):
            box.press("south")
        restart(box)
        if says(box, "home.saved"):
            box.press("north")
        else:
            choose(box, game.capitalize())
        assert label_of(box) == "Start!", wrong


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("wrong", [{"state": {}}, {"state": 5}])
def test_a_saved_game_that_makes_no_sense_is_called_unreadable(box, game, wrong):
    games.start(box, game)
    box.write_file(f"/saves/game-{game}.sav", saves.encode(saved_game(box) | wrong))
    restart(box)
    if says(box, "home.saved"):
        box.press("south")
    assert says(box, "fault.save.game")
    restart(box)
    assert box.lines[0] == "Oopsbox"


@pytest.mark.parametrize("engine", ["cpython", "micropython"])
def test_a_full_flash_is_named_once_and_the_game_goes_on_until_there_is_room(make_box, engine):
    box = make_box(**small_flash(engine))
    games.start(box, "twenty")
    box.fill_flash()
    games.play_round(box, "twenty")
    box.wait(500)
    assert says(box, "fault.full")
    box.press("south")
    games.play_round(box, "twenty")
    pause(box)
    choose(box, "Quit", "Carry on")
    assert box.gems_lit == 13
    assert len(saved_game(box)["state"]["record"]["rounds"]) == 2
    assert not [path for path in box.list_files() if path.endswith(".new")]
    box.free_flash()
    games.play_round(box, "twenty")
    carry_on(box)
    assert box.gems_lit == 12


def test_a_box_that_is_full_from_the_start_can_be_played():
    with VirtualBox(on=False, **small_flash("cpython")) as box:
        box.fill_flash()
        box.switch_on()
        box.wait(500)
        choose(box, "English")
        box.wait(300)
        assert says(box, "fault.full")
        box.press("south")
        games.start(box, "twenty")
        assert box.gems_lit == 15


@pytest.mark.parametrize("change", ["changed", "removed", "damaged"])
def test_a_game_whose_deck_is_not_as_it_was_says_so_and_waits_for_it(box, change):
    games.start(box, "twenty")
    before, path = standing(box, "twenty"), "/decks/twenty.deck"
    deck = box.read_file(path)
    if change == "removed":
        box.remove_file(path)
    else:
        box.write_file(path, box.read_file("/decks/quiet.deck") if change == "changed" else b"OOPS")
    carry_on(box)
    assert says(box, f"fault.deck_{'changed' if change == 'changed' else 'gone'}", name="twenty")
    box.write_file(path, deck)
    carry_on(box)
    assert standing(box, "twenty") == before
    box.remove_file(path)
    carry_on(box)
    box.wait(300)
    box.press("south")
    choose(box, "Start!", "New game")
    games.play_round(box, "twenty")
    assert box.gems_lit == 15


@pytest.mark.parametrize("how", DAMAGE)
def test_a_damaged_or_newer_deck_is_named_and_skipped(make_box, how):
    bad = DAMAGE[how](bundle.content_files()["/decks/quiet.deck"])
    box = make_box(files={"/decks/mine.deck": bad})
    choose(box, "Twenty")
    assert says(box, "fault.new_deck" if how == "newer" else "fault.bad_deck", name="mine")
    box.wait(300)
    box.press("south")
    press_once_read(box, "south")
    choose(box, 4)
    play_a_new_game(box, "twenty")


def test_a_game_with_no_deck_at_all_leads_back_to_the_other(box):
    games.start(box, "towers")
    box.remove_file("/decks/towers.deck")
    carry_on(box)
    box.wait(300)
    box.press("south")
    assert says(box, "fault.no_deck")
    box.press("south")
    games.start(box, "twenty")
    assert box.gems_lit == 15


@pytest.mark.parametrize("how", ["removed", "flipped", "newer"])
def test_a_lost_language_is_named_and_another_is_asked_for(make_box, how):
    box = make_box(language="Français")
    if how == "removed":
        box.remove_file("/languages/fr.lang")
    else:
        damage(box, "/languages/fr.lang", DAMAGE[how])
    restart(box)
    assert says(box, "fault.language", name="fr")
    box.wait(300)
    box.press("south")
    choose(box, "English")
    assert label_of(box) == "Twenty"


@pytest.mark.parametrize("engine", ["cpython", "micropython"])
def test_a_bad_pin_file_is_named_and_the_usual_pins_work(make_box, engine):
    box = make_box(engine=engine)
    for text in [
        b"",
        b"{",
        b"\xff\xfe{\x00}\x00",
        b"[]",
        b"[" * 2000,
        b'{"version": 2}',
        b'{"display": ["lcd"]}',
        b'{"pins": {"north": 6}}',
        b'{"pins": {"north": 26}}',
        b'{"pins": {"north": null}}',
        b'{"pins": {"nroth": 5}}',
        b'{"pins": {"buzzer": 23.0}}',
    ]:
        box.write_file("/pins.json", text)
        restart(box)
        assert says(box, "fault.pins"), text
        box.wait(300)
        box.press("north")
        assert box.lines[0] == "Oopsbox"
