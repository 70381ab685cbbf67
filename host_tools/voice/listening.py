"""Passes the box's English through a speech recogniser: `python -m host_tools.voice.listening`.

It needs the extra `voice`, and `torch` and `transformers`. The exit code is 1 if the recogniser
hears too little of whole games, or mishears a card, an animal or a number.
"""

import argparse
import difflib
import functools
import random
import sys
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from tqdm import tqdm

from firmware.core.sound import RATE_HZ
from host_tools.build.game_folder import host_modules
from host_tools.build.languages.build import built_in_texts
from host_tools.sim.box import VirtualBox
from host_tools.sim.listeners import Listeners
from host_tools.sound import codec, voices
from host_tools.sound.packs import key_of
from host_tools.voice import phrases
from host_tools.voice.synthesis import Speaker

LEAST_SHARE = 0.9  # Of the words that it hears in clean speech.

_MODEL = "openai/whisper-base"
_MODEL_HZ = 16_000
_WINDOW_SECONDS = 20  # The model takes 30 at most.
_GAP_SECONDS = 0.6
_SAID_LAG_MS = 100  # The table notes a text up to this long after it has begun.
_TRIES = 3  # Each among other phrases, since neighbours sway the recogniser.


class Utterance(NamedTuple):
    words: str  # As they were given to the synthesiser.
    samples: Sequence[float]  # At the recogniser's rate.


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=_MODEL, help="a Whisper on the hub, or its folder")
    model = parser.parse_args().model
    played = [*dict(_whole_games()).values()]
    speaker = Speaker(voices.english().about["speaker"])
    clean = [
        Utterance(words, speaker.samples(words, _MODEL_HZ))
        for words, _ in tqdm(played, desc="Clean speech")
    ]
    total = sum(len(_plain(model, words)) for words, _ in played)
    heard, heard_clean = (sum(count for count, _ in _hear(model, one)) for one in (played, clean))
    print(
        f"Of {total} words in whole games, {model} hears {heard} from the speaker and "
        f"{heard_clean} in clean speech: {heard / heard_clean:.0%}."
    )
    clips = [Utterance(_spoken(text), _upsampled(_decoded(text))) for text in vital_texts()]
    wrong = misheard(model, clips)
    print(f"Of {len(clips)} cards, animals and numbers, it mishears {len(wrong)}.")
    for words, taken_for in wrong.items():
        print(f"  {words!r} as {taken_for!r}")
    return int(heard < LEAST_SHARE * heard_clean or bool(wrong))


def vital_texts() -> list[str]:
    strings = built_in_texts("en")
    kinds = phrases.box_texts("en", strings)
    texts = [text for key, text in strings.items() if key.startswith("menu.animal.")]
    for kind, of_that_kind in kinds.items():
        if any(word in kind for word in ("numbers", "cards", "decks")):
            texts += [text for text in of_that_kind if any(map(str.isalnum, text))]
    return [*dict.fromkeys(texts)]


def misheard(model: str, clips: list[Utterance]) -> dict[str, str]:
    """The phrases that it gets wrong at every try, each with what it last took it for."""
    wrong: dict[str, str] = {}
    for attempt in range(_TRIES):
        random.Random(attempt).shuffle(clips)
        wrong = {
            words: taken_for
            for (words, _), (count, taken_for) in zip(clips, _hear(model, clips), strict=True)
            if count < len(_plain(model, words))
        }
        clips = [clip for clip in clips if clip.words in wrong]
    return wrong


def _whole_games() -> Iterator[tuple[str, Utterance]]:
    """Each text that a table hears out, cut from the samples that `sim --wav` would write."""
    for game in host_modules("by_ear").values():
        with VirtualBox(speaker=True) as box:
            box.keep_sound()
            table = Listeners(box)
            game.play(table)
            table.wait(2000)
            samples = box.sound()
        ends_ms = [ms - _SAID_LAG_MS for ms, _ in table.heard[1:]] + [box.ms]
        for (ms, text), end_ms in zip(table.heard, ends_ms, strict=True):
            span = samples[(ms - _SAID_LAG_MS) * RATE_HZ // 1000 : end_ms * RATE_HZ // 1000]
            if any(span) and not any(ms <= pressed < end_ms for pressed in table.presses_ms):
                last = max(at for at, sample in enumerate(span) if sample)
                yield text, Utterance(_spoken(text), _upsampled(span[: last + 1]))


def _spoken(text: str) -> str:
    (phrase,) = phrases.phrases_of("en", {"": [text]}, built_in_texts("en")).values()
    return phrase.spoken


def _decoded(text: str) -> Sequence[int]:
    return codec.decode(voices.english().clips[key_of("en", text)])


def _upsampled(samples: Sequence[int]) -> Sequence[float]:
    import soxr

    scaled = [sample / codec.FULL_SCALE for sample in samples]
    return list(soxr.resample(scaled, RATE_HZ, _MODEL_HZ))


def _hear(model: str, utterances: Sequence[Utterance]) -> Iterator[tuple[int, str]]:
    """For each, how many of its words are heard, and what is heard in the place of the others."""
    processor, network = _recogniser(model)
    for window in tqdm([*_windows(utterances)], desc="Listening"):
        gap = [0.0] * int(_GAP_SECONDS * _MODEL_HZ)
        sound = [sample for _, samples in window for sample in (*samples, *gap)]
        features = processor(sound, sampling_rate=_MODEL_HZ, return_tensors="pt").input_features
        tokens = network.generate(features, language="en", max_length=200)
        heard = _plain(model, processor.batch_decode(tokens, skip_special_tokens=True)[0])
        wanted = [(at, word) for at, one in enumerate(window) for word in _plain(model, one.words)]
        counts, others = [0] * len(window), [""] * len(window)
        matcher = difflib.SequenceMatcher(None, [word for _, word in wanted], heard, autojunk=False)
        for kind, first, end, heard_first, heard_end in matcher.get_opcodes():
            for at, _ in wanted[first:end]:
                if kind == "equal":
                    counts[at] += 1
                else:
                    others[at] = " ".join(heard[heard_first:heard_end])
        yield from zip(counts, others, strict=True)


def _windows(utterances: Sequence[Utterance]) -> Iterator[list[Utterance]]:
    window: list[Utterance] = []
    seconds = 0.0
    for utterance in utterances:
        window.append(utterance)
        seconds += len(utterance.samples) / _MODEL_HZ + _GAP_SECONDS
        if seconds >= _WINDOW_SECONDS or utterance is utterances[-1]:
            yield window
            window, seconds = [], 0.0


def _plain(model: str, text: str) -> list[str]:
    """Its words in one spelling, by the recogniser's own rules: "Colour", "color", "6", "six"."""
    normalize = _recogniser(model)[0].tokenizer.normalize
    words = [plain for word in text.replace(",", " ").split() for plain in normalize(word).split()]
    return ["1" if word == "one" else word for word in words]


@functools.cache
def _recogniser(model: str) -> tuple[Any, Any]:
    import transformers

    transformers.logging.set_verbosity_error()
    network = transformers.WhisperForConditionalGeneration.from_pretrained(model)
    return transformers.WhisperProcessor.from_pretrained(model), network


if __name__ == "__main__":
    sys.exit(main())
