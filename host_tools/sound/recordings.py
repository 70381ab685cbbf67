"""Reading a user's recording as a clip."""

import io
import sys
import wave
from array import array
from collections.abc import Sequence

from firmware.core.sound import RATE_HZ
from host_tools.sound.codec import FULL_SCALE
from host_tools.sound.levelling import SoundError, clip_of

LIMIT_BYTES = 30_000_000
_LONGEST_FILE_SECONDS = 60  # With its silence. Anything longer is refused unread.
_MOST_CHANNELS = 8
_MP3_TAG_BYTES = 2048  # What may follow the sound of an mp3.
_LEAST_SHARE = 0.9
_RATES_HZ = range(4000, 192_001)


def clip_of_file(data: bytes) -> bytes:
    """Raises SoundError."""
    is_in_browser = sys.platform == "emscripten"
    return clip_of(_studio_samples(data) if is_in_browser else _samples(data))


def _samples(data: bytes) -> Sequence[float]:
    import soundfile  # With NumPy, these take a fifth of a second to import.
    import soxr

    stream = io.BytesIO(data)
    try:
        with soundfile.SoundFile(stream) as file:
            if file.channels > _MOST_CHANNELS or file.samplerate not in _RATES_HZ:
                raise SoundError("damaged")
            most = _LONGEST_FILE_SECONDS * file.samplerate
            channels = file.read(most + 1, dtype="float32", always_2d=True)
            if len(channels) > most:
                raise SoundError("long")
            # An mp3 with no true length in it is read only as far as its start suggests.
            is_part = file.format == "MP3" and len(data) - stream.tell() > _MP3_TAG_BYTES
            if is_part or not len(channels) or _is_cut_short(data, len(channels), file.frames):
                raise SoundError("damaged")
            # The loudest channel: an average would cancel two that are wired against each other.
            mono = channels[:, abs(channels).sum(axis=0).argmax()]
            samples: list[float] = soxr.resample(mono, file.samplerate, RATE_HZ).tolist()
    except soundfile.SoundFileError as error:
        raise SoundError("damaged") from error
    return samples


def _is_cut_short(data: bytes, frames: int, stated_frames: int) -> bool:
    """Whether a wav or an mp3 is well short of its stated length, as after a broken download."""
    if data.startswith(b"RIFF"):  # One that was recorded as a stream states a huge size.
        return len(data) / _LEAST_SHARE < int.from_bytes(data[4:8], "little") <= LIMIT_BYTES
    return frames < _LEAST_SHARE * stated_frames and (b"Xing" in data or b"Info" in data)


def _studio_samples(data: bytes) -> Sequence[float]:
    """The browser has decoded the recording, and hands it over as `codec.wav_of` would write it."""
    with wave.open(io.BytesIO(data)) as wav:
        return [sample / FULL_SCALE for sample in array("h", wav.readframes(wav.getnframes()))]
