import io
import itertools
import math
import random

import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from firmware.core.sound import RATE_HZ
from firmware.storage.errors import Damaged
from host_tools.sound import codec, packs, voices
from host_tools.sound.levelling import SoundError, clip_of, levelled
from host_tools.sound.packs import Sounds, key_of
from host_tools.sound.recordings import clip_of_file


def tone(seconds, level=0.3, hz=700, rate=RATE_HZ):
    return [level * math.sin(2 * math.pi * hz * at / rate) for at in range(int(seconds * rate))]


def hiss(seconds, level, rate=RATE_HZ):
    chance = random.Random(1)
    return [chance.uniform(-level, level) for _ in range(int(seconds * rate))]


def saved(samples, format="WAV", rate=RATE_HZ, **options):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, format=format, **options)
    return file.getvalue()


def dbfs(samples):
    return 20 * math.log10(math.hypot(*samples) / math.sqrt(len(samples)) / codec.FULL_SCALE)


def pitch_hz(samples):
    rises = sum(a < 0 <= b for a, b in itertools.pairwise(samples))
    return rises * RATE_HZ / len(samples)


@settings(max_examples=20)
@given(st.floats(0.01, 1), st.integers(100, 3900))
def test_at_any_level_the_noise_of_the_coding_is_17_db_down_and_a_clip_ends_in_silence(level, hz):
    samples = tone(0.1, level, hz)
    played = codec.decode(codec.encode(samples))
    wanted = [codec.FULL_SCALE * sample for sample in samples]
    assert dbfs([a - b for a, b in zip(wanted, played, strict=False)]) < dbfs(wanted) - 17
    assert not any(played[-64:])


@pytest.mark.parametrize(
    ("format", "subtype", "rate"),
    [
        ("WAV", "PCM_24", 44100),
        ("WAV", "PCM_U8", 11025),
        ("MP3", "MPEG_LAYER_III", 44100),
        ("OGG", "VORBIS", 22050),
        ("OGG", "OPUS", 48000),
        ("FLAC", "PCM_16", 16000),
    ],
)
def test_a_recording_of_any_kind_is_trimmed_and_levelled(format, subtype, rate):
    sound = [0.0] * (rate // 2) + tone(0.5, 0.1, rate=rate) + [0.0] * (rate // 2)
    clip = clip_of_file(
        saved([(sample, -sample) for sample in sound], format, rate, subtype=subtype)
    )
    middle = codec.decode(clip)[1000:3000]
    assert 0.5 < codec.seconds_of(clip) < 0.7
    assert dbfs(middle) == pytest.approx(-16, abs=1)
    assert pitch_hz(middle) == pytest.approx(700, abs=10)


@pytest.mark.parametrize("muted_start", [[], [0.0] * RATE_HZ], ids=["open", "muted"])
def test_the_noise_of_a_room_and_the_click_of_the_stop_button_are_trimmed(muted_start):
    sound = hiss(1, 0.01) + tone(0.5) + hiss(1, 0.01) + hiss(0.01, 0.5) + hiss(0.1, 0.01)
    assert 0.5 < codec.seconds_of(clip_of(muted_start + sound)) < 0.7


def test_a_knock_does_not_keep_a_soft_voice_quiet():
    samples = levelled(tone(0.5, 0.02) + hiss(0.005, 1) + tone(0.5, 0.02))
    assert max(map(abs, samples)) <= 1
    assert dbfs([codec.FULL_SCALE * one for one in samples[-3000:]]) == pytest.approx(-16, abs=1)


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (lambda: saved([0.0] * 4000), "silent"),
        (lambda: saved([0.4] * 4000), "silent"),
        (lambda: saved(hiss(1, 0.002)), "silent"),
        (lambda: saved(hiss(1, 0.01)), "silent"),
        (lambda: saved(tone(1, 0.05, hz=50)), "silent"),
        (lambda: saved(tone(10.5)), "long"),
        (lambda: saved([0.0] * 61 * RATE_HZ, "FLAC"), "long"),
        (lambda: b"", "damaged"),
        (lambda: b"RIFF" + bytes(100), "damaged"),
        (lambda: saved(tone(1))[:44], "damaged"),
        (lambda: saved(tone(1))[:9000], "damaged"),
        (lambda: saved(hiss(2, 0.5), "MP3")[:-1500], "damaged"),
        (lambda: saved(tone(1), "FLAC")[:-2000], "damaged"),
        (lambda: saved(hiss(2, 0.5), "MP3") * 2, "damaged"),
        (lambda: saved([*tone(1), math.nan], subtype="FLOAT"), "damaged"),
    ],
)
def test_a_recording_that_cannot_be_used_says_why(data, kind):
    with pytest.raises(SoundError) as error:
        clip_of_file(data())
    assert error.value.kind == kind


def test_a_wav_that_was_recorded_as_a_stream_is_whole():
    whole = saved(tone(1))
    streamed = whole[:4] + b"\xff" * 4 + whole[8:40] + b"\xff" * 4 + whole[44:]
    assert clip_of_file(streamed) == clip_of_file(whole)


def some_voice(count, changed=()):
    chunks = {number: random.Random(number + 0.5 * (number in changed)) for number in range(count)}
    clips = {key_of("en", str(number)): chunks[number].randbytes(132 * 100) for number in chunks}
    return Sounds(clips, {"language": "en"})


def test_a_sound_file_reads_back_in_its_order_and_any_damage_is_noticed():
    voice = some_voice(30)
    data = voice.encode()
    assert list(packs.read_sounds(data).clips.items()) == list(voice.clips.items())
    for damaged in (data[:-1], data[:200] + b"?" + data[201:], b"", b"OOPS" + bytes(500)):
        with pytest.raises(Damaged):
            packs.read_sounds(damaged)


def test_only_the_clips_that_changed_go_into_new_parts():
    on_box = voices.flash_files(some_voice(30))
    old, _ = packs.read_index(on_box["/voice/index-en"])
    voice = some_voice(31, changed=[3])
    new, staying = voices.changed_files(voice, old.values(), on_box)
    assert sum(len(data) for path, data in new.items() if "part" in path) == 2 * 132 * 100
    files = {path: on_box[path] for path in staying} | new
    places, _ = packs.read_index(files["/voice/index-en"])
    assert voice.clips == {
        key: files[f"/voice/part-{place.part:08x}"][place.start : place.end]
        for key, place in places.items()
    }
