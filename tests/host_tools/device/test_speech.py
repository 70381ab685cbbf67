"""Speech and recordings on their way to a box."""

import base64
import math
import random
import zlib
from array import array
from pathlib import Path

import pytest

from host_tools.device import image
from host_tools.device.update import Update
from host_tools.sound import codec, packs, voices
from host_tools.sound.packs import Sounds, key_of
from tests.host_tools.device.rom import download
from tests.host_tools.device.test_micropython import esptool  # noqa: F401
from tests.host_tools.device.workbench import write_deck

CLIP_BYTES = 132 * 30


def some_voice(code, changed=()):
    clips = {
        key_of(code, str(number)): random.Random(f"{code}{number}{number in changed}").randbytes(
            CLIP_BYTES
        )
        for number in range(20)
    }
    keys = [key.hex() for key in clips]
    kinds = {"numbers": keys[:4], "lessons": keys[4:]}
    return Sounds(clips, {"language": code, "speaker": code, "kinds": kinds})


@pytest.fixture
def small_english(monkeypatch):
    monkeypatch.setattr(voices, "_PART_BYTES", 4 * CLIP_BYTES)
    monkeypatch.setattr(voices, "english", lambda: some_voice("en"))


def parts(files):
    return {path: data for path, data in files.items() if path.startswith("/voice/part")}


def clips_on(files, code):
    places, _ = packs.read_index(files[f"/voice/index-{code}"])
    found = {key: (files.get(f"/voice/part-{at.part:08x}"), at) for key, at in places.items()}
    return {key: part[at.start : at.end] for key, (part, at) in found.items() if part}


def test_an_update_sends_only_the_clips_that_changed_or_were_damaged(
    plug, oopsbox, flashed, small_english, monkeypatch
):
    assert not parts(flashed)
    Path("fr.sound").write_bytes(some_voice("fr").encode())
    board = plug(flashed)
    told = oopsbox("flash", board, "--build", "board", "--voice", "fr.sound").out
    assert "Speech (en): all 20" in told and "Speech (fr): all 20" in told
    before = board.files()
    damaged = next(
        path for path in parts(before) if some_voice("en").clips[key_of("en", "19")] in before[path]
    )
    board = plug(before | {damaged: before[damaged][::-1]})
    assert "16 of 20 phrases. Left out, wholly or in part: lessons" in oopsbox("doctor", board).out
    monkeypatch.setattr(voices, "english", lambda: some_voice("en", changed=[1]))
    oopsbox("flash", board)
    after = board.files()
    assert [len(data) for path, data in parts(after).items() if path not in before] == [CLIP_BYTES]
    assert clips_on(after, "en") == some_voice("en", changed=[1]).clips
    assert clips_on(after, "fr") == some_voice("fr").clips
    assert "up to date" in oopsbox("flash", board).out
    assert "Left out the speech in fr" in oopsbox("backup", board).out
    oopsbox("flash", board, "--remove-language", "fr")
    assert len(parts(board.files())) == 6 and "/voice/index-fr" not in board.files()


def test_a_small_box_is_told_what_was_left_out_and_its_speech_gives_way_to_a_deck(
    plug, oopsbox, flashed, small_english
):
    roomy = plug(flashed)
    used = sum(block != b"\xff" * 4096 for block in _blocks(roomy.image.read_bytes()))
    board = plug(flashed, blocks=used + 118)
    told = oopsbox("flash", board, "--build", "board").out
    assert "no room for more" in told and "in part: lessons." in told
    had = len(parts(board.files()))
    hum = array("h", (int(9000 * math.sin(at / 2)) for at in range(32_000)))
    Path("hum.wav").write_bytes(codec.wav_of(hum))
    deck = write_deck("farm")
    deck.write_text(deck.read_text().replace("text", "text,sound").replace("2 times", "2,hum.wav"))
    oopsbox("flash", board, "--deck", deck)
    files = board.files()
    assert 0 < len(parts(files)) < had and key_of("en", "0") in clips_on(files, "en")
    assert "Sound of the deck farm: 1 clips" in oopsbox("doctor", board).out
    oopsbox("backup", board, "kept")
    spare = plug(flashed)
    oopsbox("restore", spare, "kept")
    assert spare.files()["/decks/farm.sound"] == files["/decks/farm.sound"]
    assert not parts(spare.files())


@pytest.mark.parametrize(("blocks", "is_long"), [(512, False), (3584, True)])
def test_a_long_wait_is_foretold_only_if_that_much_speech_fits(
    plug, oopsbox, monkeypatch, blocks, is_long
):
    monkeypatch.setattr(Update, "apply", lambda update: None)
    told = oopsbox("flash", plug(blocks=blocks), "--build", "board").out
    assert ("the speech comes last" in told) == is_long


def test_a_deck_with_one_new_recording_sends_only_that_and_any_that_was_damaged(
    plug, oopsbox, flashed, monkeypatch
):
    deck = write_deck("farm")
    oopsbox("deck", None, "build", deck)
    old, new = (Sounds(some_voice("en", changed).clips).encode() for changed in ([], [7]))
    on_box = {
        "/decks/farm.deck": Path("farm.deck").read_bytes(),
        "/decks/farm.sound": old[:-1] + b"?",
    }
    Path("farm.sound").write_bytes(new)
    sent, encode = [], base64.b64encode
    monkeypatch.setattr(base64, "b64encode", lambda data: sent.append(data) or encode(data))
    board = plug(flashed | on_box)
    told = oopsbox("flash", board, "--deck", "farm.deck").out
    assert 'Replaced the recordings of the deck "farm"' in told and "no speaker" in told
    assert board.files()["/decks/farm.sound"] == new
    assert 2 * CLIP_BYTES < sum(len(data) for data in sent if data in new) < 3 * CLIP_BYTES


def test_only_its_table_takes_a_decks_recordings_off_a_box(plug, oopsbox, use_release):
    use_release({"/main.py": b"pass"})
    deck = write_deck("farm")
    oopsbox("deck", None, "build", deck)
    board = plug({"/decks/farm.deck": Path("farm.deck").read_bytes(), "/decks/farm.sound": b"Moo"})
    oopsbox("flash", board, "--deck", "farm.deck")
    assert board.files()["/decks/farm.sound"] == b"Moo"
    assert "Removed the recordings" in oopsbox("flash", board, "--deck", deck).out
    assert "/decks/farm.sound" not in board.files()


def _blocks(data):
    return (data[at : at + 4096] for at in range(0, len(data), 4096))


def test_a_first_install_with_all_of_english_takes_under_4_modelled_minutes(
    plug,
    oopsbox,
    flashed,
    esptool,  # noqa: F811
):
    esptool.detect_flash_size.return_value = "16MB"
    oopsbox("flash", plug(flashed), "--micropython", "new.bin", "--yes")
    _, *pieces = esptool.write_flash.call_args.args[1]
    flash = bytearray(b"\xff" * 2**24)
    for address, data in pieces:
        flash[address : address + len(data)] = data
    files = image.unpack(flash[2**21 :])
    assert clips_on(files, "en") == voices.english().clips
    by_bootloader = 1_200_000 + sum(len(zlib.compress(data, 1)) for _, data in pieces)
    by_repl = 30_000 + sum(len(data) * 4 / 3 for path, data in flashed.items() if path not in files)
    erasing_s, hashing_s = 40, 2 * sum(map(len, files.values())) / 400_000
    assert by_bootloader / 46_080 + by_repl / 11_520 + erasing_s + hashing_s < 240


def test_an_image_has_speech_if_its_box_has_a_speaker(oopsbox, small_english):
    Path("new.bin").write_bytes(download())
    for build, has_speech in (("board", True), ("drawer", False)):
        told = oopsbox("image", None, "--micropython", "new.bin", "--build", build).out
        files = image.unpack(Path("oopsbox.bin").read_bytes()[2**21 :])
        assert bool(parts(files)) == ("Speech (en): all" in told) == has_speech
