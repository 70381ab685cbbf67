"""A box that is full of its owner's decks, and the sound that gives way to them."""

import math
import random
from pathlib import Path

import pytest

from firmware.storage import saves
from host_tools.device import archive, contents
from host_tools.device.archive import Archive
from host_tools.device.connection import connect
from host_tools.device.contents import Contents
from host_tools.device.kinds import is_art
from host_tools.device.update import Update, Wishes
from host_tools.games.twenty.driving import faulty_round, start_twenty
from tests.host_tools.device.workbench import SETTINGS, boot, includes, without, write_deck

SMALL = {"/boot.py": b"version = 1", "/main.py": b"version = 1"}
SPEECH = {f"/voice/en/{rank}.sound": bytes([rank]) * 20_000 for rank in range(4)}


def filler(kilobytes):
    return {"/decks/mine.deck": random.Random(1).randbytes(kilobytes * 1022)}


def update(board, **wishes):
    with connect(board.port) as link:
        done = Update(Contents(link), Wishes(**wishes))
        done.apply()
    return done


def spoken(board):
    return [path for path in SPEECH if path in board.files()]


def test_a_full_box_is_updated_without_what_it_can_spare_and_gets_that_back(plug, oopsbox, flashed):
    free_kilobytes = 2048 - sum(4 * math.ceil(len(data) / 4096) for data in flashed.values())
    settings = saves.encode({"language": "en", "twenty": {"deck": "quiet"}})
    theirs = filler(free_kilobytes - 80) | {"/saves/settings.sav": settings}
    board = plug(theirs)
    assert "goes without these built-in parts" in oopsbox("flash", board).out
    files = board.files()
    assert includes(files, theirs) and "/decks/quiet.deck" in files
    assert "/languages/de.lang" not in files
    assert "up to date" in oopsbox("flash", board).out
    with boot(without(files, "/decks/mine.deck", *filter(is_art, files)) | SETTINGS) as box:
        start_twenty(box, players=4)
        faulty_round(box)
        assert box.gems_lit == 15
    oopsbox("flash", board, "--remove-deck", "mine")
    assert without(board.files(), "/saves/settings.sav") == flashed


def test_no_built_in_file_gives_way_to_a_new_deck(plug, oopsbox, use_release):
    french = "/languages/fr.lang"
    use_release(SMALL | {french: contents.release()[french]})
    board = plug(blocks=40)
    oopsbox("flash", board)
    with connect(board.port) as link:
        free_kilobytes = 4 * Contents(link).disk.space().free_blocks
    update(board, add=filler(free_kilobytes - 40))
    Path("more.txt").write_text("text\n" + "".join(f"Hop {n} times\n" for n in range(400)))
    assert "too full" in oopsbox("flash", board, "--deck", "more.txt", code=1).err
    assert french in board.files()


@pytest.fixture
def speaking(plug, use_release):
    """A box with room for its past games and three of the four files of speech."""
    use_release(SMALL)
    board = plug(blocks=112)
    update(board, speech=SPEECH)
    return board


def test_speech_is_not_backed_up_and_gives_way_to_decks(speaking, oopsbox):
    assert spoken(speaking) == [*SPEECH][:3]
    assert "no files" in oopsbox("backup", speaking, "copy").out
    update(speaking, add=filler(20))
    assert spoken(speaking) == [*SPEECH][:2]
    archive.save(Archive({"/diary.txt": bytes(200_000)}, []), Path("more"))
    oopsbox("restore", speaking, "more")
    assert spoken(speaking) == [] and "/diary.txt" in speaking.files()


def test_recordings_give_way_to_their_deck_with_a_note(speaking):
    deck = {"/decks/farm.deck": write_deck("farm").read_bytes()}
    done = update(speaking, add=deck | {"/decks/farm.sound": bytes(500_000)})
    assert 'no room for the recordings of the deck "farm"' in done.notes[0]
    assert includes(speaking.files(), deck) and "/decks/farm.sound" not in speaking.files()


def test_recordings_that_fill_a_box_can_be_replaced_and_give_way_to_no_new_ones(plug, use_release):
    def deck(name, size_bytes):
        table = write_deck(name).read_bytes()
        return {f"/decks/{name}.deck": table, f"/decks/{name}.sound": bytes(size_bytes)}

    use_release(SMALL)
    board = plug(deck("farm", 70_000), blocks=44)
    assert not update(board, add=deck("farm", 71_000)).notes
    assert 'recordings of the deck "zoo"' in update(board, add=deck("zoo", 60_000)).notes[0]
    assert includes(board.files(), deck("farm", 71_000))
