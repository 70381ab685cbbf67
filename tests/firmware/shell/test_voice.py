"""The voice, through the buttons and the bytes that reach the amplifier."""

import itertools
import math
import random
from array import array

import pytest

from firmware import config
from host_tools.build.game_folder import host_modules
from host_tools.games.potato import driving as potato
from host_tools.games.twenty import driving as twenty
from host_tools.sim import speech
from host_tools.sim.board.signals import Refused
from host_tools.sim.driving import choose, find, meet, open_self_test, pass_title, pause
from host_tools.sim.listeners import Listeners
from host_tools.sound import codec, packs, voices
from host_tools.sound.packs import key_of

ABOUT_SETTINGS = "Sound, light and language"


@pytest.fixture
def speaking(make_box):
    def make(**options):
        box = make_box(speaker=True, tick_ms=5, **options)
        pass_title(box)
        box.keep_sound()
        return box

    return make


def hear(box, button, ms=3000):
    """The texts and the samples that follow a press in silence."""
    box.wait(7000, tick_ms=20)
    box.take_said()
    began_ms = box.ms
    box.press(button)
    box.wait(ms)
    return box.take_said(), box.sound()[8 * began_ms :]


def before_settings(box):
    find(box, "Settings")
    box.press("west")


def clip(text):
    return voices.english().clips[key_of("en", text)]


def set_volume(box, volume):
    choose(box, "Settings", "Volume", volume)
    box.press("north")


@pytest.mark.parametrize("engine", ["cpython", "micropython"])
def test_at_its_loudest_the_speaker_plays_the_very_samples_of_a_screens_clips(speaking, engine):
    box = speaking(engine=engine)
    set_volume(box, "Loud")
    before_settings(box)
    said, samples = hear(box, "east", 4000)
    assert said == ["Settings", ABOUT_SETTINGS]
    rest = samples.tobytes()
    for text in said:
        before, found, rest = rest.partition(codec.decode(clip(text)).tobytes())
        assert found and not any(before)
    assert not any(rest)
    assert len(box.speaker_clocks[-1]) == 1
    box.wait(2500)
    assert len(box.speaker_clocks[-1]) == 2


def test_a_button_with_no_job_asks_again_and_an_answer_follows_its_heading(speaking):
    box = speaking()
    choose(box, "Hot Potato", 2, "More", "Deck", "Times tables", "Start!")
    meet(box)
    potato.light(box)
    potato.await_bang(box)
    box.wait(9000, tick_ms=10)
    *_, heading, answer, hint = box.take_said()
    assert (heading, answer.isdigit(), hint) == ("The answer was", True, "▼ next")
    asked = hear(box, "south", 7000)[0]
    assert asked[0] == "Who loses the gem?" and hear(box, "south", 7000)[0] == asked


def test_a_press_cuts_speech_short_and_a_tap_of_oops_says_all_of_it_again(speaking):
    box = speaking()
    before_settings(box)
    box.press("east")
    box.wait(1200)
    box.take_said()
    pressed_ms = box.ms
    box.down("oops")
    box.wait(500)
    assert any(box.sound()[8 * (pressed_ms - 100) : 8 * pressed_ms])
    assert not any(box.sound()[8 * (pressed_ms + 170) :])
    box.up("oops")
    box.wait(7000)
    assert box.take_said()[-4:] == ["Settings", ABOUT_SETTINGS, "◀ or ▶ to choose", "▼ OK"]


def test_the_volume_applies_and_weak_cells_lower_it(speaking):
    box = speaking(files={config.PATH: speech.PIN_FILE.replace(b"}}", b', "battery": 35}}')})

    def decibels(volume, battery_mv=None):
        box.set_battery(battery_mv)
        set_volume(box, volume)
        before_settings(box)
        return 20 * math.log10(math.hypot(*hear(box, "east")[1]) or 1)

    loud = decibels("Loud")
    assert decibels("Medium") == pytest.approx(loud - 6, abs=0.3)
    assert decibels("Quiet") == pytest.approx(loud - 15, abs=0.3)
    assert decibels("Sound off") == 0
    assert decibels("Loud", battery_mv=3500) == pytest.approx(loud - 6, abs=0.3)
    box.set_battery(2500)
    box.wait(1300)
    began_ms = box.ms
    box.wait(4000)
    assert "flat" in box.text and not any(box.sound()[8 * began_ms :])


def test_the_settings_turn_the_voice_off_for_good_and_the_buzzer_stays(speaking, make_box):
    box = speaking()
    choose(box, "Settings", "Voice")
    assert "Off" in box.text
    box.reboot()
    box.wait(4000)
    said, samples = hear(box, "east")
    assert not said and not any(samples) and box.tones[-2][0] > box.ms - 4000
    silent = make_box()
    choose(silent, "Settings")
    with pytest.raises(AssertionError, match="no 'Voice'"):
        find(silent, "Voice")
    assert not silent.run("result = board.interpreter.loaded('firmware.ui.voice')")


@pytest.mark.parametrize("harm", ["a bit", "cut short", "missing", "index"])
def test_a_damaged_or_missing_clip_is_silence_with_its_text_on_show(speaking, harm):
    box = speaking()
    index = box.read_file("/voice/index-en")
    place = packs.read_index(index)[0][key_of("en", ABOUT_SETTINGS)]
    path = f"/voice/part-{place.part:08x}"
    data = bytearray(box.read_file(path))
    data[place.end - 200] ^= 1
    if harm == "missing":
        box.remove_file(path)
    elif harm == "index":
        box.write_file("/voice/index-en", index[:12] + random.Random(1).randbytes(len(index)))
    else:
        box.write_file(path, data[: place.end - 300] if harm == "cut short" else data)
    box.reboot()
    box.wait(500)
    before_settings(box)
    said, _ = hear(box, "east")
    assert said == ([] if harm == "index" else ["Settings"]) and "light and" in box.text


def test_a_deck_speaks_in_its_own_recordings_on_a_box_with_no_speech_for_its_language(
    speaking, tmp_path
):
    moo = array("h", (int(9000 * math.sin(at / 2)) for at in range(4000)))
    (tmp_path / "moo.wav").write_bytes(codec.wav_of(moo))
    (tmp_path / "farm.csv").write_text("prompt_de,sound\nDie Kuh,moo.wav\n")
    box = speaking(decks=[str(tmp_path / "farm.csv")])
    box.remove_file("/voice/index-en")
    box.remove_file("/decks/potato.deck")
    box.remove_file("/decks/potato-times.deck")
    box.reboot()
    box.wait(500)
    choose(box, "Hot Potato")
    box.take_said()
    while "Die Kuh" not in box.text:
        assert box.ms < 60_000
        box.press("south")
        box.wait(500)
    assert box.take_said() == ["Die Kuh"]


@pytest.mark.parametrize("seed", [1, 2])
def test_no_run_of_hasty_presses_makes_a_gap_a_click_or_a_stale_loop(speaking, seed):
    box, chance = speaking(seed=seed), random.Random(seed)
    for _ in range(seed - 1):
        box.press("west")
        box.press("west")
    for turn in range(90):
        if turn % 30 == 29:
            pause(box)
        button = chance.choice(["south"] * 7 + ["east", "north", "oops"])
        box.down(button)
        box.up(button, box.ms + 40)
        box.wait(chance.randrange(80, 900))
    assert len(box.take_said()) > 15 and box.run("result = board.soft_resets")
    assert any(path.startswith("/saves/game") for path in box.list_files())


def test_the_self_test_tries_the_speaker_with_a_tone_that_needs_no_speech(speaking):
    box = speaking()
    open_self_test(box)
    while "Speaker" not in box.text:
        assert "Done" not in box.text
        box.press("south")
    began_ms = box.ms
    box.wait(2500)
    tone = box.sound()[8 * (began_ms - 150) :][:800]  # From the middle of it.
    assert sum(a < 0 < b for a, b in itertools.pairwise(tone)) == pytest.approx(100, abs=1)
    assert box.take_said()[-1] == "Hello! I am Pip."


_OPEN = """
m = board.modules["machine"]
i2s = m.I2S(0, sck=m.Pin(%d), ws=m.Pin(5), sd=m.Pin(15), mode=m.I2S.TX, bits=16, format=m.I2S.MONO,
            rate=8000, ibuf=2048)
loud, quiet, sleep = b"\\1\\x20" * 256, b"\\1\\0" * 128 + bytes(256), board.modules["time"].sleep_ms
save = lambda: board.flash.open("/file", "w").close()
"""


@pytest.mark.parametrize(
    ("steps", "fault"),
    [
        ("i2s.write(loud); sleep(200); i2s.write(quiet)", "a gap"),
        ("i2s.write(loud + bytes(512)); sleep(200); i2s.deinit()", "stopped dead"),
        ("i2s.write(loud + quiet); i2s.deinit()", "a click"),
        ("i2s.write(loud + quiet); save()", "over and over"),
        ("sleep(200); save(); i2s.write(quiet)", "out of order"),
        ("i2s.write(loud + quiet); m.freq(240_000_000)", "change of speed"),
        ("i2s.write(loud + quiet); m.soft_reset()", "program ended"),
        ("i2s.write(loud[:100])", "part filled"),
    ],
)
def test_the_virtual_board_refuses_what_would_be_heard(make_box, steps, fault):
    box = make_box(language=None, pins=speech.PINS)
    box.run(_OPEN % 12 + "i2s.write(loud + quiet); sleep(130); save(); sleep(100)")
    with pytest.raises(Refused, match=fault):
        box.run(_OPEN % 12 + steps)
    with pytest.raises(Refused, match="DC on a speaker"):
        box.run(_OPEN % 2)


@pytest.mark.parametrize("game", ["twenty", "potato"])
def test_a_table_that_cannot_see_plays_from_switching_on_to_the_end(make_box, game):
    box = make_box(language=None, speaker=True)
    ending = host_modules("by_ear")[game].play(Listeners(box))
    assert ending[-2] in box.text and box.read_file("/saves/records.sav")


def test_the_box_speaks_its_own_turns_and_nobody_elses(speaking):
    box = speaking()
    twenty.start_twenty(box, players=1, code=twenty.CODE)
    twenty.start_round(box)
    box.take_said()
    for _ in range(2):
        box.press("south")
        box.wait(1300)
    assert box.take_said() == ["2", "16", "5", "6"]  # It has two seats, and 3 and 16 swap.
