import io
import json
import os
import re
import shutil
import zipfile
from pathlib import Path

import pytest

from host_tools.build.code import code_files, compiled_files
from host_tools.build.games import (
    NAMES_IN_USE,
    added_game_files,
    added_games_files,
    rebuilt_game_files,
)
from host_tools.build.languages.source import wanted
from host_tools.common.errors import UserError

EXAMPLES = Path(__file__).parents[2] / "examples"
ON_FLASH = "/firmware/games/relay"


@pytest.fixture
def relay(tmp_path):
    return shutil.copytree(EXAMPLES / "relay", tmp_path / "relay")


def test_a_game_has_its_modules_strings_decks_and_source(relay):
    files = added_game_files(relay, compiled=True)
    modules = ("ending", "figures", "game", "rules", "setup", "turn", "words/cards")
    others = ("strings/en.lang", "strings/fr.lang", "source.zip", "game.json")
    own = [*(f"{module}.mpy" for module in modules), *others]
    assert set(files) == {"/decks/relay.deck", *(f"{ON_FLASH}/{name}" for name in own)}
    about = json.loads(files[f"{ON_FLASH}/game.json"])
    assert about == {"version": 1, "added": True, "decks": ["relay"]}
    assert rebuilt_game_files("relay", files[f"{ON_FLASH}/source.zip"], compiled=True) == files


def test_the_box_takes_no_name_that_an_added_game_may_have():
    keys = [key.split(".") for key in wanted()]
    taken = {key[0] for key in keys} | {key[1] for key in keys if key[0] == "home"}
    assert taken - NAMES_IN_USE == {"twenty", "towers", "potato"}
    source = b"".join(code_files(False).values()).decode()
    settings = set(re.findall(r'remember\("(\w+)"', source))
    assert settings - NAMES_IN_USE == {"costume"}  # Release 1.1 stored that already.
    assert not NAMES_IN_USE & {"animal", "animals", "deal", "voice"}


def test_an_ods_table_is_read_and_the_notes_on_a_game_s_tables_are_printed(relay, capsys):
    master = Path(__file__).parents[1] / "common" / "untidy.ods"
    shutil.copy(master, relay / "decks" / "relay.ods")
    (relay / "decks" / "more.csv").write_text("prompt,remarks\nSwim,easy")
    added_games_files([relay], compiled=False)
    told = capsys.readouterr().err
    assert "relay.ods: note: it is left out" in told and "'remarks' is ignored" in told
    shutil.copy(master, relay / "decks" / "other.ods")
    with pytest.raises(UserError, match=r"other\.ods: row 11: cell A11 shows the error"):
        added_game_files(relay, compiled=False)


def test_dates_and_litter_change_no_byte(relay):
    before = added_game_files(relay, compiled=False)
    os.utime(relay / "game.py", (0, 0))
    for litter in (".git/HEAD", "__pycache__/game.pyc", "decks/~$relay.xlsx", "game.py~"):
        (relay / litter).parent.mkdir(exist_ok=True)
        (relay / litter).write_text("(")
    assert added_game_files(relay, compiled=False) == before


def test_files_as_windows_saves_them_give_the_same_game(relay):
    def built():
        files = added_game_files(relay, compiled=True)
        return {path: data for path, data in files.items() if not path.endswith(".zip")}

    before = built()
    strings = relay / "strings/en.csv"
    strings.write_text(strings.read_text().partition("\n")[2].replace(",", ";"))  # No header.
    for path in (relay / "game.py", strings):
        path.write_text(path.read_text(), "utf-8-sig", newline="\r\n")
    assert built() == before


@pytest.mark.parametrize(
    ("path", "text", "error"),
    [
        ("setup.py", None, r"setup\.py: is missing"),
        ("strings/en.csv", None, r"en\.csv: is missing"),
        ("turn.py", "\n\ndef f(:\n", r"turn\.py: line 3: "),
        ("turn.py", "x = 1\nmatch x:\n  case 1: pass\n", r"turn\.py: line 2: MicroPython"),
        ("strings.py", "", r"strings\.py: is hidden by the folder"),
        ("strings/en.csv", "home.relay,Relay,16x1,\n", r"home\.relay\.about: is missing"),
        ("strings/en.csv", "home.relay,Relay,3x1,\n", r"row 1, home\.relay: is too long"),
        ("strings/en.csv", "key,text,room\nhome.relay,Relay,wide\n", r"row 2, .*'wide' is no room"),
        ("strings/fr.csv", "key,text\nrelay.turn,Carte\n", r"fr\.csv: row 2, .*same blanks"),
        ("decks/quiet.csv", "prompt\nHush\n", r"quiet\.csv: .* a built-in deck"),
        ("decks/relay.csv", f"prompt\n{'x' * 22}\n", r"relay\.csv: row 2: the prompt will not fit"),
        ("photo.png", "x" * 499_999, "limit of 500 KB"),
        ("big.py", "#" * 150_000, "limit of 150 KB"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_folder_is_refused_by_file_and_line(relay, path, text, error):
    if text is None:
        (relay / path).unlink()
    else:
        (relay / path).write_text(text)
    with pytest.raises(UserError, match=error):
        added_game_files(relay, compiled=False)


@pytest.mark.parametrize("name", ["twenty", "settings", "volume", "games", "My Game", "class"])
def test_a_name_that_is_taken_or_cannot_be_imported_is_refused(relay, name):
    with pytest.raises(UserError, match=r"Rename the folder|small letters"):
        added_game_files(relay.rename(relay.with_name(name)), compiled=False)


def test_two_games_may_not_share_a_deck_name(relay, tmp_path):
    snap = shutil.copytree(EXAMPLES / "snap", tmp_path / "snap")
    shutil.copytree(relay / "decks", snap / "decks")
    with pytest.raises(UserError, match='both have the deck "relay"'):
        added_games_files([relay, snap], compiled=False)


def test_a_damaged_source_is_refused():
    stray = io.BytesIO()
    with zipfile.ZipFile(stray, "w") as archive:
        archive.writestr("../game.py", "")
    for data in (b"PK", stray.getvalue()):
        with pytest.raises(UserError, match=r"source\.zip: is damaged"):
            rebuilt_game_files("relay", data, compiled=False)


def test_a_makers_list_of_games_from_the_first_release_does_not_stop_the_build():
    listed = {"/firmware/games/__init__.py": b'GAMES = ("twenty", "towers", "snap")'}
    assert compiled_files(code_files(False) | listed) == code_files(True)
