import json
from pathlib import Path

import pytest

from host_tools.decks.build import deck_file
from host_tools.device import contents, kinds
from host_tools.device.board import Board
from host_tools.device.disk import Disk
from host_tools.games.twenty.driving import clean_round, faulty_round, start_twenty
from host_tools.sim.driving import choose
from tests.host_tools.device.workbench import (
    SETTINGS,
    boot,
    includes,
    users_files,
    without,
    write_deck,
)

TWENTY = "/decks/twenty.deck"
APP = "/firmware/__init__.mpy"


def test_a_blank_board_becomes_a_box_that_plays(flashed):
    assert without(flashed, "/oopsbox.json") == contents.release()
    with boot(flashed) as box:
        choose(box, "English")
        start_twenty(box, players=4)
        faulty_round(box)
        assert box.gems_lit == 15


def test_a_second_flash_writes_nothing(plug, oopsbox, flashed):
    board = plug(flashed | SETTINGS)
    before = board.image.read_bytes()
    assert "up to date" in oopsbox("flash", board).out
    assert board.image.read_bytes() == before


def test_only_what_changed_is_sent_and_the_rest_stays(plug, oopsbox, flashed, monkeypatch):
    theirs = users_files()
    board = plug(without(flashed, TWENTY) | theirs | {APP: b"worn out"})
    sent, write = set(), Disk.write
    monkeypatch.setattr(Disk, "write", lambda *given: sent.add(given[1]) or write(*given))
    assert "100%" in oopsbox("flash", board).err
    assert sent == {APP, TWENTY, "/main.py", "/oopsbox.json"}
    assert board.files() == flashed | theirs


def test_whatever_would_hide_a_module_goes(plug, oopsbox, flashed):
    stale = {
        "/firmware/__init__.py": b"print('my own')\n",
        "/firmware/gone.mpy": b"M",
        "/firmware/config/__init__.mpy": b"M",
        "/firmware/config/old/shapes.txt": b"o",
        "/oopsbox.draft": b"half",
    }
    board = plug(flashed | stale)
    assert "/kept/firmware/__init__.py" in oopsbox("flash", board).out
    assert board.files() == flashed | {
        "/kept/firmware/__init__.py": stale["/firmware/__init__.py"],
        "/kept/firmware/config/old/shapes.txt": b"o",
    }
    assert "PROBLEM" not in oopsbox("doctor", board).out


def test_another_projects_programs_are_kept_even_if_they_never_return(plug, oopsbox, flashed, bulk):
    loop = b"import time\nwhile True:\n    time.sleep(0.05)\n"
    board = plug(
        bulk | {"/boot.py": loop, "/main.py": b"second = 2", "/kept/main.py": b"first = 1"}
    )
    oopsbox("flash", board)
    assert board.files() == flashed | {
        "/kept/boot.py": loop,
        "/kept/main.py": b"first = 1",
        "/kept/2/main.py": b"second = 2",
    }


def test_a_users_deck_is_added_played_listed_replaced_and_removed(plug, oopsbox, flashed):
    board = plug(flashed | SETTINGS)
    assert 'Added the deck "farm"' in oopsbox("flash", board, "--deck", write_deck("Farm")).out
    with boot(without(board.files(), *filter(kinds.DECKS.has, flashed))) as box:
        start_twenty(box)
        clean_round(box)
        assert "Moo" in box.text
    listing = oopsbox("flash", board, "--deck", write_deck("Farm", "Baa"), "--list").out
    assert 'Replaced the deck "farm"' in listing
    rows = {line.split()[0]: line for line in listing.splitlines()}
    assert "yours" in rows["farm"] and "built in" in rows["twenty"] and "built in" in rows["fr"]
    assert board.files()["/decks/farm.deck"] == deck_file("Farm.csv")[1]
    oopsbox("flash", board, "--remove-deck", "Farm.csv")
    assert board.files() == flashed | SETTINGS


def test_listing_does_not_flash(plug, oopsbox):
    board = plug()
    assert oopsbox("flash", board, "--list").out.split() == ["Decks:", "none", "Languages:", "none"]
    assert board.files() == {}


def test_a_deck_named_like_a_built_in_one_stays_until_it_is_removed(plug, oopsbox, flashed):
    board = plug(flashed)
    oopsbox("flash", board, "--deck", write_deck("twenty"))
    assert "takes the place of the built-in" in oopsbox("flash", board).out
    assert board.files()[TWENTY] == deck_file("twenty.csv")[1] != flashed[TWENTY]
    assert "built-in one is back" in oopsbox("flash", board, "--remove-deck", "twenty").out
    assert board.files() == flashed


def test_a_deck_copied_over_a_built_in_one_by_hand_is_the_users(plug, oopsbox, flashed):
    mine = deck_file(str(write_deck("mine")))[1]
    board = plug(flashed | {TWENTY: mine, "/decks/quiet.deck": flashed["/decks/quiet.deck"][:-9]})
    oopsbox("flash", board)
    assert without(board.files(), "/oopsbox.json") == contents.release() | {TWENTY: mine}
    oopsbox("flash", board, "--deck", "twenty")
    assert without(board.files(), kinds.OFFERS) == flashed | {f"/kept{TWENTY}": mine}


def test_a_removed_built_in_stays_away_until_it_is_asked_for(plug, oopsbox, flashed):
    board = plug(flashed)
    oopsbox("flash", board, "--remove-deck", "quiet", "--remove-language", "fr")
    oopsbox("flash", board)
    assert flashed.keys() - board.files().keys() == {"/decks/quiet.deck", "/languages/fr.lang"}
    assert "--deck quiet brings it back" in oopsbox("flash", board, "--list").out
    oopsbox("flash", board, "--deck", "quiet", "--language", "fr")
    assert without(board.files(), kinds.OFFERS) == flashed


def test_a_users_language_is_added_and_removed(plug, oopsbox, flashed):
    Path("el.csv").write_text(
        "key,text\nsettings.language.name,Ελληνικά\nhome.twenty,Είκοσι\n", encoding="utf-8"
    )
    board = plug(flashed)
    oopsbox("flash", board, "--language", "el.csv")
    with boot(board.files()) as box:
        choose(box, "Ελληνικά")
        assert "Είκοσι" in box.text
    oopsbox("flash", board, "--remove-language", "el")
    assert board.files() == flashed


def test_wiring_options_add_to_what_is_set(plug, oopsbox, flashed):
    board = plug(flashed | SETTINGS)
    oopsbox("flash", board, "--display", "SH1106", "--pin", "lamp_north=none")
    oopsbox("flash", board, "--pin", "south=16", "--pin", "battery=GPIO35")
    pins = {"lamp_north": None, "south": 16, "battery": 35}
    assert json.loads(board.files()["/pins.json"]) == {
        "version": 1,
        "display": "sh1106",
        "pins": pins,
    }
    with boot(board.files(), chip="sh1106", pins=pins) as box:
        choose(box, "Twenty")
        assert "Oopsbox" not in box.text


def test_a_broken_pin_file_is_kept_when_the_wiring_is_set_anew(plug, oopsbox, flashed):
    board = plug(flashed | {"/pins.json": b'{"pins": {"north": 5,}'})
    oopsbox("flash", board, "--display", "ssd1309")
    assert json.loads(board.files()["/pins.json"])["display"] == "ssd1309"
    assert board.files()["/kept/pins.json"] == b'{"pins": {"north": 5,}'


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--pin north", "NAME=GPIO"),
        ("--pin north=six", "NAME=GPIO"),
        ("--pin north=24", "north must be one of GPIO"),
        ("--pin north=none", "north must be one of GPIO"),
        ("--pin nord=5", "nord is not one of"),
        ("--pin north=5 --pin north=15", "given twice"),
        ("--pin north=5 --pin east=5", "both on GPIO 5"),
        ("--deck missing.csv", "missing.csv"),
        ("--language missing.csv", "missing.csv"),
        ("--micropython farm.csv", "not a MicroPython image"),
    ],
)
def test_bad_input_is_refused_before_a_board_is_looked_for(oopsbox, options, message):
    write_deck("farm")
    assert message in oopsbox("flash", None, *options.split(), code=1).err


def test_what_does_not_suit_this_box_is_refused_before_any_write(plug, oopsbox, flashed):
    board = plug(flashed | SETTINGS | {"/decks/quiet.deck": b"due to be mended"})
    before = board.image.read_bytes()
    for options, message in {
        "--pin north=26": "east and north are both on GPIO 26",
        "--remove-deck farm": "no such deck. Choose from",
        "--remove-language en": "falls back on English",
        "--deck quiet --remove-deck quiet": "also being added",
    }.items():
        assert message in oopsbox("flash", board, *options.split(), code=1).err
    assert board.image.read_bytes() == before


def test_a_full_flash_is_refused_untouched_and_removing_a_deck_mends_it(plug, oopsbox, use_release):
    release = {"/main.py": b"pass", APP: bytes(40_000)}
    use_release(release)
    board = plug({"/decks/huge.deck": bytes(100_000)}, blocks=40)
    before = board.image.read_bytes()
    message = oopsbox("flash", board, code=1).err
    assert "too full" in message and "--remove-deck" in message and "/decks/huge.deck" in message
    assert board.image.read_bytes() == before
    oopsbox("flash", board, "--remove-deck", "huge")
    assert without(board.files(), "/oopsbox.json") == release


def test_a_flash_that_fills_up_unforeseen_says_so(plug, oopsbox, monkeypatch):
    monkeypatch.setattr("host_tools.device.room.Room.check", lambda *_: None)
    board = plug(blocks=24)
    assert "the flash is full" in oopsbox("flash", board, code=1).err
    assert "/oopsbox.draft" not in board.files()
    assert b"needs flashing again" in board.files()["/main.py"]


def test_a_garbled_file_never_takes_the_place_of_a_good_one(plug, oopsbox, flashed, monkeypatch):
    theirs = users_files()
    board = plug(flashed | theirs)
    run = Board.run
    monkeypatch.setattr(
        Board, "run", lambda self, code, *rest: run(self, code.replace("T09Q", "T09R"), *rest)
    )
    assert "garbled" in oopsbox("flash", board, "--deck", write_deck("farm", "Baa"), code=1).err
    assert board.files() == flashed | theirs


@pytest.mark.parametrize("damage", [b"", b"[1]", b'{"version": 1, "files": {"/a": 1}}'])
def test_a_damaged_manifest_costs_the_user_nothing(plug, oopsbox, flashed, damage):
    theirs = users_files()
    board = plug(flashed | theirs | {"/oopsbox.json": damage})
    oopsbox("flash", board)
    assert board.files() == flashed | theirs


def test_a_box_from_a_newer_oopsbox_is_left_alone(plug, oopsbox):
    newer = {"/oopsbox.json": b'{"version": 2}'}
    board = plug(newer)
    assert "newer Oopsbox" in oopsbox("flash", board, code=1).err
    assert includes(board.files(), newer) and len(board.files()) == 1


def test_a_manifest_of_format_1_still_tells_ours_from_the_users(plug, oopsbox, flashed, bulk):
    sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    manifest = {
        "version": 1,
        "files": {"/main.py": sha256},
        "earlier": {"/assets/old": [sha256]},
        "removed": [TWENTY],
    }
    files = dict.fromkeys(("/main.py", "/assets/old", "/assets/mine"), b"abc")
    board = plug(without(bulk, TWENTY) | files | {"/oopsbox.json": json.dumps(manifest).encode()})
    oopsbox("flash", board)
    assert board.files().keys() == flashed.keys() - {TWENTY} | {"/assets/mine"}
