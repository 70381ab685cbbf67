"""Makes a clip of any recording: trimmed, fitted to a small speaker, and as loud as the others."""

import itertools
import math
from collections.abc import Sequence

from firmware.core.sound import RATE_HZ
from host_tools.sound.codec import encode

LIMIT_SECONDS = 10

_FRAME_SAMPLES = 80
_MUTED_RMS = 0.00001  # Many recorders start with this, which is not the sound of the room.
_SILENT_RMS = 0.003  # A recording that never holds -50 dBFS is only noise,
_HUM_RMS = 0.01  # and so is one that stays at one level below -40 dBFS.
_EDGE_SHARE = 0.01  # The ends are trimmed while they are 40 dB below the loudest part.
_NOISE_MARGIN = 2.5  # Or while they are not clearly above the room's noise,
_NOISIEST_SHARE = 0.08  # unless that is so loud that it is the sound itself.
_SHORTEST_FRAMES = 4  # Anything briefer is a knock, or the click of a button.
_KEPT_FRAMES = 3  # At each end, for soft consonants.
_TARGET_RMS = 0.16  # -16 dBFS, which the circuit board's supply is simulated with.
_BASS_POLE = 0.8  # Cuts below about 280 Hz, which a small speaker turns into heat.


class SoundError(ValueError):
    """`kind` is "silent", "long" or "damaged"."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind)
        self.kind = kind


def clip_of(samples: Sequence[float]) -> bytes:
    """Samples are mono, from -1 to 1, at RATE_HZ."""
    return encode(levelled(samples))


def levelled(samples: Sequence[float]) -> list[float]:
    if not all(map(math.isfinite, samples)):
        raise SoundError("damaged")
    sound = _trimmed(_without_bass(samples))
    if len(sound) > LIMIT_SECONDS * RATE_HZ:
        raise SoundError("long")
    frames = _loudness(sound)
    loudest = max(_held(frames))
    spoken = [min(rms, 2 * loudest) for rms in frames if rms > loudest / 10]
    gain = _TARGET_RMS / _rms(spoken)
    # The gain dips round a peak, so that one knock does not keep all the rest quiet.
    peaks = [max(map(abs, frame)) for frame in _frames(sound)]
    gains = [1 / max(1 / gain, *pair) for pair in itertools.pairwise([0, *peaks, 0])]
    gains[0] = gains[-1] = 0  # It fades in and out.
    return [
        sample * (start + (end - start) * at / len(frame))
        for frame, (start, end) in zip(_frames(sound), itertools.pairwise(gains), strict=True)
        for at, sample in enumerate(frame)
    ]


def _without_bass(samples: Sequence[float]) -> list[float]:
    steps = (after - before for before, after in itertools.pairwise(samples))
    return list(itertools.accumulate(steps, lambda total, step: _BASS_POLE * total + step))


def _trimmed(sound: list[float]) -> list[float]:
    frames = _loudness(sound)
    held = _held(frames)
    loudest = max(held, default=0)
    if loudest < _SILENT_RMS:
        raise SoundError("silent")
    heard = sorted(rms for rms in held if rms > _MUTED_RMS)
    noise = _NOISE_MARGIN * heard[len(heard) // 20]
    if loudest < min(noise, _HUM_RMS):
        raise SoundError("silent")
    edge = max(_EDGE_SHARE * loudest, min(noise, _NOISIEST_SHARE * loudest))
    starts = [at for at, rms in enumerate(held) if rms > edge]
    first, end = max(0, starts[0] - _KEPT_FRAMES), starts[-1] + _SHORTEST_FRAMES + _KEPT_FRAMES
    return sound[first * _FRAME_SAMPLES : end * _FRAME_SAMPLES]


def _frames(sound: list[float]) -> list[list[float]]:
    starts = range(0, len(sound) - _FRAME_SAMPLES + 1, _FRAME_SAMPLES)
    return [sound[at : at + _FRAME_SAMPLES] for at in starts]


def _loudness(sound: list[float]) -> list[float]:
    return [*map(_rms, _frames(sound))]


def _held(frames: list[float]) -> list[float]:
    """For each frame, the loudness that lasts from there for longer than a click."""
    starts = range(len(frames) - _SHORTEST_FRAMES + 1)
    return [min(frames[at : at + _SHORTEST_FRAMES]) for at in starts]


def _rms(values: list[float]) -> float:
    return math.hypot(*values) / math.sqrt(len(values))
