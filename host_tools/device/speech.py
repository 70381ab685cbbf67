"""Which speech a box should have, and what it has. Only a box with a speaker gets any."""

import contextlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from firmware import config
from firmware.storage.sound_file import INDEX_PATH, PART_PATH
from firmware.ui.strings import ENGLISH
from host_tools.common.messages import tr
from host_tools.device import chips, room
from host_tools.device.contents import Contents
from host_tools.device.disk import BLOCKS_PER_FOLDER, Space, folders_of
from host_tools.device.wiring import SPEAKER_PINS
from host_tools.sim.board.flash import BLOCK_BYTES
from host_tools.sound import packs, voices
from host_tools.sound.packs import Place, Sounds

_CIRCUIT_BOARD_FLASH_BYTES = 16 * 2**20
_REPL_BYTES_A_MINUTE = 450_000  # As base64 at 115,200 baud, less the pauses for the flash.
_INSTALL_MINUTES = 4


class Index(NamedTuple):
    places: dict[bytes, Place]
    about: dict[str, Any]

    def parts(self) -> list[str]:
        return sorted({PART_PATH % place.part for place in self.places.values()})


def has_speaker(wiring: config.Config) -> bool:
    return all(wiring.pins[part] is not None for part in SPEAKER_PINS)


def wanted_files(
    box: Contents, given: Sequence[Sounds], languages: Collection[str]
) -> dict[str, bytes | None]:
    """By path, the most useful first, with None for a file that stays as it is.

    The box keeps what a user gave it for any of its `languages`, and that comes before English.
    """
    indexes, sound_parts = indexes_on(box), _sound_parts(box)
    chosen = {voice.about["language"]: voice for voice in given}
    english = indexes.get(ENGLISH)
    if not english or english.about.get("speaker") == voices.english().about["speaker"]:
        chosen.setdefault(ENGLISH, voices.english())
    files: dict[str, bytes | None] = {}
    codes = {*chosen, *(code for code in indexes if code in languages)}
    for code in sorted(codes, key=_english_last):
        old = indexes.get(code, Index({}, {}))
        if code not in chosen:
            files |= dict.fromkeys(
                [INDEX_PATH % code, *filter(sound_parts.__contains__, old.parts())]
            )
            continue
        # A part that came without its index, as by the bootloader, is known by its name.
        fresh = packs.read_index(voices.flash_files(chosen[code])[INDEX_PATH % code])[0]
        known = [*fresh.values(), *old.places.values()]
        new, staying = voices.changed_files(chosen[code], known, sound_parts)
        files |= dict(sorted((dict.fromkeys(staying) | new).items(), key=lambda file: file[0]))
    return files


def indexes_on(box: Contents) -> dict[str, Index]:
    """The sound ones, by language."""
    found = {}
    for path in filter(box.is_readable, box.disk.files):
        if path.startswith(INDEX_PATH % ""):
            with contextlib.suppress(ValueError):
                found[path.removeprefix(INDEX_PATH % "")] = Index(*packs.read_index(box.read(path)))
    return found


def users_languages(box: Contents) -> list[str]:
    """Those besides English that the box has speech for."""
    paths = [path for path in box.disk.files if path.startswith(INDEX_PATH % "")]
    return [code for path in paths if (code := path.removeprefix(INDEX_PATH % "")) != ENGLISH]


def note_on_waiting(files: Mapping[str, bytes]) -> str:
    """Nothing, unless installing afresh by the bootloader would be quicker."""
    minutes = sum(map(len, files.values())) // _REPL_BYTES_A_MINUTE
    if minutes <= _INSTALL_MINUTES:
        return ""
    return (
        f"note: the speech comes last, and takes some {minutes} minutes. The box plays if you stop "
        f"it with Ctrl-C. `oopsbox flash --micropython` does it all in under {_INSTALL_MINUTES}."
    )


def _sound_parts(box: Contents) -> set[str]:
    """A part's name ends as its hash begins."""
    files = box.disk.files
    return {path for path in files if path[-6:] == (files[path].sha256 or "")[:6]}


def summaries(box: Contents) -> Iterator[tuple[bool, str]]:
    """For each language that the box speaks, whether all its clips are there, and a sentence."""
    sound_parts = _sound_parts(box)
    for code, index in sorted(indexes_on(box).items()):
        count = len(index.places)
        some = sum(PART_PATH % place.part in sound_parts for place in index.places.values())
        if some == count:
            yield True, tr("Speech ({code}): all {count} phrases.", code=code, count=count)
            continue
        lacking = [
            kind
            for kind, parts in index.about.get("kinds", {}).items()
            if any(PART_PATH % part not in sound_parts for part in parts)
        ]
        text = tr(
            "Speech ({code}): {some} of {count} phrases. Left out, wholly or in part: {kinds}.",
            code=code,
            some=some,
            count=count,
            kinds=", ".join(lacking),
        )
        yield False, text


def is_expected(chip: chips.Chip, wiring: config.Config | None, flash_bytes: int) -> bool:
    """Whether a board that cannot be asked yet has a speaker. With no `wiring`, it may be ours."""
    if wiring:
        return has_speaker(wiring)
    return chip is chips.CLASSIC and flash_bytes >= _CIRCUIT_BOARD_FLASH_BYTES


def beside(files: Mapping[str, bytes], given: Sequence[Sounds], blocks: int) -> dict[str, bytes]:
    """As much speech as a new file system of this size has room for, once it holds `files`."""
    space = Space(BLOCK_BYTES, blocks, blocks)
    folders = {"/", *folders_of([*files, INDEX_PATH])}
    free = blocks - room.KEPT_FROM_SPEECH_BLOCKS - BLOCKS_PER_FOLDER * len(folders)
    free -= sum(space.blocks_for(len(data)) for data in files.values())
    chosen = {voice.about["language"]: voice for voice in (voices.english(), *given)}
    fitted = {}
    for code in sorted(chosen, key=_english_last):
        for path, data in voices.flash_files(chosen[code]).items():
            free -= space.blocks_for(len(data))
            if free >= 0:
                fitted[path] = data
    return fitted


def _english_last(code: str) -> tuple[bool, str]:
    return code == ENGLISH, code
