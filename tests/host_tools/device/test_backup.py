import contextlib
import json
import shutil
import zipfile
from pathlib import Path

import pytest

from firmware.storage import saves
from host_tools.common.errors import UserError
from host_tools.decks.build import deck_file
from host_tools.device import archive, backup
from host_tools.device.archive import Archive
from host_tools.games.twenty.driving import faulty_round, start_twenty
from tests.host_tools.device.workbench import (
    SETTINGS,
    boot,
    includes,
    users_files,
    without,
    write_deck,
)

PINS = "/pins.json"


def test_a_backup_turns_a_new_box_into_the_old_one(plug, oopsbox, flashed):
    old = plug(flashed | users_files())
    oopsbox("flash", old, "--remove-deck", "quiet", "--deck", write_deck("twenty"))
    assert "2 decks, 2 saves, 4 other files" in oopsbox("backup", old).out
    (folder,) = Path().glob("oopsbox-backup-*")
    new = plug(flashed)
    oopsbox("restore", new, folder)
    assert new.files() == without(old.files(), PINS)
    assert "up to date" in oopsbox("flash", new).out


def test_a_board_can_be_restored_before_it_is_flashed(plug, oopsbox, flashed):
    theirs = users_files() | {"/decks/twenty.deck": flashed["/decks/quiet.deck"]}
    archive.save(Archive(theirs, ["/languages/fr.lang"], box="another"), Path("copy"))
    board = plug()
    assert "no firmware yet" in oopsbox("restore", board, "copy").out
    oopsbox("flash", board)
    expected = without(flashed, "/languages/fr.lang", "/oopsbox.json") | without(theirs, PINS)
    assert without(board.files(), "/oopsbox.json") == expected


def test_the_last_games_can_be_replayed(plug, oopsbox, flashed):
    with boot(flashed | SETTINGS) as box:
        start_twenty(box, players=8, mode="Each for oneself")
        faulty_round(box, place=0)
        faulty_round(box, place=0)
        box.wait(3000, tick_ms=5)
        played = {path: box.read_file(path) for path in box.list_files()}
    oopsbox("backup", plug(played), "class")
    (record,) = Path("class/games").iterdir()
    result = json.loads(oopsbox("replay", None, record, "--json").out)
    assert (result["state"], len(result["rounds"])) == ("out", 2)


def test_what_a_restore_replaces_is_backed_up_first(plug, oopsbox, flashed):
    theirs = users_files()
    earlier = {"/decks/farm.deck": deck_file(str(write_deck("farm", "Baa")))[1]}
    archive.save(Archive(earlier | {"/pins.json": b'{"pins": {"battery": 35}}'}, []), Path("copy"))
    board = plug(flashed | theirs)
    told = oopsbox("restore", board, "copy").out
    assert 'replaces deck "farm"' in told and "keeps its own pins" in told
    assert board.files() == flashed | theirs | earlier
    (folder,) = Path().glob("oopsbox-backup-*")
    assert str(folder) in told and archive.load(folder).files == theirs


def test_a_box_with_no_pin_file_keeps_its_wiring_too(plug, oopsbox, flashed):
    archive.save(Archive({PINS: b'{"display": "ssd1309", "pins": {"latch": 2}}'}, []), Path("copy"))
    board = plug(flashed)
    assert "The backup's are: display ssd1309" in oopsbox("restore", board, "copy").out
    assert board.files() == flashed


def test_saves_that_the_box_had_yet_to_finish_do_not_undo_a_restore(plug, oopsbox, flashed):
    archive.save(Archive(SETTINGS, []), Path("copy"))
    board = plug(flashed | {"/saves/batch.sav": saves.encode({"settings": {"language": "fr"}})})
    assert "backed up first" in oopsbox("restore", board, "copy").out
    with boot(board.files()) as box:
        assert "Twenty" in box.text


def test_a_restore_harms_neither_firmware_nor_sound_files(plug, oopsbox, flashed):
    odd = {"/main.py": b"print(1)", "/saves/settings.sav": b"torn", "/crash.log": b"KeyError"}
    assert "settings.sav (it is cut short)" in oopsbox("backup", plug(odd), "copy").out
    assert archive.load(Path("copy")).files == odd
    board = plug(flashed | SETTINGS)
    assert "Left out /saves/settings.sav" in oopsbox("restore", board, "copy").out
    assert board.files() == flashed | SETTINGS | {"/kept/main.py": b"print(1)"}


def test_a_backup_that_does_not_fit_changes_nothing(plug, oopsbox):
    archive.save(Archive(SETTINGS | {"/song.wav": bytes(90_000)}, []), Path("copy"))
    board = plug(blocks=20)
    assert "too full" in oopsbox("restore", board, "copy", code=1).err
    assert board.files() == {}


def test_a_backup_says_how_many_games_the_box_no_longer_has(plug, oopsbox):
    log = b"\n" + saves.encode({"game": "snap", "id": "a", "number": 402, "record": None})
    board = plug({"/saves/records.sav": saves.encode({"games": 402}), "/saves/00004.log": log})
    assert "401 earlier games are missing" in oopsbox("backup", board).out


def test_a_backup_never_overwrites_a_folder(plug, oopsbox):
    Path("copy").mkdir()
    oopsbox("backup", plug(SETTINGS), "copy")
    assert "exists already" in oopsbox("backup", None, "copy", code=1).err
    assert includes(archive.load(Path("copy")).files, SETTINGS)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"version": 2}, "Update Oopsbox"),
        ({"version": "1"}, '"version" must be'),
        ({"files": []}, '"files" must give'),
        ({"files": {"/../../secret": "0"}}, "no path on a box"),
        ({"files": {"/saves/game.sav": "0"}}, "game.sav: is missing"),
        ({"files": {"/saves/settings.sav": "0"}}, "settings.sav: has changed"),
        ({"removed": ["/main.py"]}, '"removed" must list'),
    ],
)
def test_a_faulty_backup_is_refused_before_a_board_is_looked_for(oopsbox, change, message):
    archive.save(Archive(SETTINGS, []), Path("copy"))
    index = Path("copy/backup.json")
    index.write_text(json.dumps(json.loads(index.read_text()) | change))
    assert message in oopsbox("restore", None, "copy", code=1).err


def test_what_is_no_backup_is_refused(oopsbox):
    assert "has no backup.json" in oopsbox("restore", None, "nowhere", code=1).err
    Path("backup.json").write_text("{")
    assert "is not JSON" in oopsbox("restore", None, "backup.json", code=1).err


def test_an_index_saved_by_a_windows_editor_still_loads():
    made = Archive({"/saves/past-1.sav": saves.encode({"unlike": "a game"}), "/é:?": b"x"}, [])
    archive.save(made, Path("copy"))
    index = Path("copy/backup.json")
    index.write_bytes(index.read_text("utf-8").replace("\n", "\r\n").encode("utf-16"))
    assert archive.load(Path("copy")) == made


def test_a_zipped_backup_is_as_good_as_its_folder(plug, oopsbox, flashed):
    made = Archive(users_files(), [])
    Path("studio.zip").write_bytes(archive.zipped(made))
    shutil.unpack_archive("studio.zip", "Class 3")
    shutil.make_archive("zipped again", "zip", base_dir="Class 3")
    assert archive.load(Path("Class 3")) == archive.load(Path("zipped again.zip")) == made
    board = plug(flashed)
    oopsbox("restore", board, "studio.zip")
    assert board.files() == flashed | without(made.files, PINS)


def test_a_zip_file_of_several_backups_is_not_taken_for_one_of_them(oopsbox):
    for box in ("owls", "bats"):
        archive.save(Archive(SETTINGS, []), Path("monday", box))
    shutil.make_archive("monday", "zip", base_dir="monday")
    assert "holds 2 backups" in oopsbox("restore", None, "monday.zip", code=1).err


def test_a_class_is_backed_up_into_one_folder_a_few_boxes_at_a_time(plug, oopsbox, monkeypatch):
    board = plug(SETTINGS)
    monkeypatch.setattr(backup, "find_ports", lambda *given: [board.port])
    oopsbox("backup", None, "--all", "monday")
    assert archive.load(Path("monday")).files == SETTINGS
    oopsbox("backup", None, "--all", "monday")
    told = oopsbox("restore", None, "monday", code=1).err
    assert "holds 2 backups. Name one" in told and told.count("monday/oopsbox-backup-") == 2
    for arguments in (["monday"], ["--all", next(Path("monday").iterdir())]):
        assert "exists already" in oopsbox("backup", None, *arguments, code=1).err


def test_a_zip_file_with_any_byte_spoilt_is_refused_or_read_whole():
    made = Archive(SETTINGS, [])
    data = archive.zipped(made)
    for place in range(len(data)):
        spoilt = data[:place] + bytes([data[place] ^ 0x8C]) + data[place + 1 :]
        with contextlib.suppress(UserError):
            assert archive.unzipped(spoilt, Path("copy.zip")) == made


def test_a_zip_file_that_is_no_backup_is_refused(oopsbox):
    Path("half.zip").write_bytes(archive.zipped(Archive(SETTINGS, []))[:-40])
    assert "half.zip: is damaged" in oopsbox("restore", None, "half.zip", code=1).err
    for size_bytes, message in ((1, "has no backup.json"), (17_000_000, "more than any box")):
        with zipfile.ZipFile("photos.zip", "w", zipfile.ZIP_DEFLATED) as file:
            file.writestr("photo.bmp", bytes(size_bytes))
        assert message in oopsbox("restore", None, "photos.zip", code=1).err


def test_a_game_that_is_left_without_a_deck_is_noticed(plug, oopsbox, flashed):
    archive.save(Archive({}, ["/decks/towers.deck"]), Path("removed"))
    archive.save(Archive({}, []), Path("empty"))
    lost = plug(without(flashed, "/decks/towers.deck"))
    for board, folder, code in ((plug(flashed), "removed", 0), (lost, "empty", 1)):
        for told in (oopsbox("restore", board, folder), oopsbox("doctor", board, code=code)):
            assert "the game towers has none. `oopsbox flash --deck towers`" in told.out
            assert told.out.count("has none") == 1


def test_a_backup_of_format_1_goes_on_loading():
    Path("old/files/lib").mkdir(parents=True)
    Path("old/files/lib/what%3F").write_bytes(b"abc")
    sha256 = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    index = {"version": 1, "files": {"/lib/what?": sha256}, "removed": ["/decks/quiet.deck"]}
    Path("old/backup.json").write_text(json.dumps(index))
    assert archive.load(Path("old")) == Archive({"/lib/what?": b"abc"}, ["/decks/quiet.deck"])
