import math
from array import array

import pytest
from PIL import Image

from host_tools.cli import main
from host_tools.common.errors import UserError
from host_tools.decks.build import deck_files, load_deck
from host_tools.sound import codec
from host_tools.sound.packs import key_of, read_sounds


@pytest.fixture(autouse=True)
def recordings(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name, seconds, level in (
        ("a", 0.3, 9000),
        ("b", 0.6, 900),
        ("long", 11, 9000),
        ("hush", 1, 0),
    ):
        samples = (int(level * math.sin(at / 2)) for at in range(int(8000 * seconds)))
        (tmp_path / f"{name}.wav").write_bytes(codec.wav_of(array("h", samples)))
    (tmp_path / "broken.mp3").write_bytes(b"ID3" + bytes(500))


def deck(*rows):
    with open("farm.csv", "w", encoding="utf-8") as table:
        table.write("\n".join(rows))
    return load_deck("farm.csv")


def tenths(loaded):
    clips = read_sounds(loaded.sound).clips
    return {key: int(10 * codec.seconds_of(clip)) for key, clip in clips.items()}


def test_recordings_go_beside_the_deck_by_language_and_leave_its_checksum_alone():
    plain = deck("prompt_en,prompt_fr", "Big\\ncow!,Vache", "Pig,Cochon")
    loaded = deck(
        "prompt_en,prompt_fr,Sound,sound_fr", "Big\\ncow!,Vache,A.WAV,b.wav", "Pig,Cochon,b.wav,"
    )
    assert loaded.data == plain.data and not plain.sound and not loaded.notes
    assert tenths(loaded) == {
        key_of("en", "Big cow"): 3,
        key_of("fr", "Vache"): 6,
        key_of("en", "Pig"): 6,
        key_of("fr", "Cochon"): 6,
    }
    assert list(deck_files("farm.csv")) == ["/decks/farm.deck", "/decks/farm.sound"]


def test_each_recording_that_cannot_be_used_is_named_with_its_row():
    files = ["hush.wav", "long.wav", "broken.mp3", "gone.ogg", "a.wav"]
    with pytest.raises(UserError) as error:
        deck(
            "prompt,sound", *(f"Card {at},{file}" for at, file in enumerate(files)), "Card 4!,b.wav"
        )
    lines = str(error.value).splitlines()
    causes = {2: "is silent", 3: "10 seconds", 4: "is damaged", 5: "be found", 7: "words of row 6"}
    for line, (row, cause) in zip(lines[:-1], causes.items(), strict=True):
        assert f"row {row}" in line and cause in line


@pytest.mark.parametrize(
    "cell", ["A", r"C:\Users\me\a.wav", r'"""C:\me\a.wav"""', "/Users/me/a.wav"]
)
def test_a_file_is_found_as_windows_and_macos_show_and_copy_its_name(cell, capsys):
    Image.frombytes("1", (32, 32), b"\x0f" * 128).save("a.png")
    loaded = deck("prompt,sound,picture", f"Cow,{cell},{cell.replace('wav', 'png')}")
    assert [file.name for file in loaded.sources] == ["farm.csv", "a.png", "a.wav"]
    assert main(["deck", "check", "farm.csv"]) == 0
    assert "and 1 recording." in capsys.readouterr().out


def test_a_column_of_animal_sounds_in_words_is_still_only_noted():
    loaded = deck("prompt,sound", "Cow,moo")
    assert not loaded.sound and "names no file" in loaded.notes[0]


def test_a_compiled_deck_keeps_its_sound_and_a_table_forgets_what_was_taken_out():
    loaded = deck("prompt,sound", "Cow,a.wav", "Pig,b.wav")
    assert main(["deck", "build", "farm.csv"]) == 0
    assert tenths(load_deck("farm.deck")) == tenths(loaded)
    assert tenths(deck("prompt,sound", "Cow,a.wav", "Pig,")) == {key_of("en", "Cow"): 3}
