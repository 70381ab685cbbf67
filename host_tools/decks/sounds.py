"""A deck's sound, which is a file beside the deck, so that the deck's own checksum stands."""

import functools
import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from firmware.storage.sound_file import words_of
from host_tools.common.errors import UserError
from host_tools.common.files import read_limited
from host_tools.common.messages import tr
from host_tools.common.tables import Row
from host_tools.decks.game import CardError
from host_tools.decks.headings import SOUND
from host_tools.decks.pictures import file_named
from host_tools.sound import packs, recordings, voices
from host_tools.sound.levelling import LIMIT_SECONDS, SoundError
from host_tools.sound.packs import Sounds


class Recordings:
    """Gathers the recordings that a table names. The box finds each by its card's words."""

    def __init__(self, folder: Path) -> None:
        self.files: list[Path] = []
        self.problems: list[tuple[int, str]] = []
        self.notes: list[tuple[int, str]] = []
        self._folder = folder
        self._clips: dict[bytes, bytes] = {}
        self._rows: dict[bytes, int] = {}

    def add(self, row: Row, words: Mapping[str, str]) -> None:
        """`words` are the card's, by language. A plain `sound` column serves for all of them."""
        cells = {code: row[f"{SOUND}_{code}"] or row[SOUND] for code in words}
        for column in sorted(row.cells):
            code = column.removeprefix(f"{SOUND}_")
            if code != column and code not in words and row[column]:
                problem = tr(
                    "{column} is for a language that the deck has no text in. Head it {sound}.",
                    column=column,
                    sound=SOUND,
                )
                self.problems.append((row.number, problem))
        for cell in filter(None, dict.fromkeys(cells.values())):
            try:
                self._add(row, cell, {code: words[code] for code in words if cells[code] == cell})
            except CardError as error:
                self.problems.append((row.number, str(error)))

    def encode(self) -> bytes:
        """Nothing, if there are none."""
        return Sounds(self._clips).encode() if self._clips else b""

    def _add(self, row: Row, cell: str, words: Mapping[str, str]) -> None:
        path = file_named(cell, self._folder, (".wav", ".mp3", ".ogg", ".flac"))
        if not path and not re.search(r"\.\w{2,4}$|/", cell):
            note = tr("{cell!r} under sound names no file, so it is left out.", cell=cell[:60])
            self.notes.append((row.number, note))
            return
        if not path:
            raise CardError(
                tr(
                    "the recording {cell!r} cannot be found. Put that file beside the table.",
                    cell=cell[:60],
                )
            )
        status = path.stat()
        clip = _clip_in(path, status.st_mtime_ns, status.st_size)
        self.files.append(path)
        for code, text in words.items():
            key = packs.key_of(code, text)
            if not words_of(text):
                raise CardError(tr("a card with a recording needs a word or a number. Write one."))
            if self._clips.setdefault(key, clip) != clip:
                raise CardError(
                    tr(
                        "the card has the words of row {row} but another recording, and the box "
                        "finds a recording by its words. Change the words of one of them.",
                        row=self._rows[key],
                    )
                )
            self._rows.setdefault(key, row.number)


@functools.cache
def _clip_in(path: Path, changed_ns: int, size_bytes: int) -> bytes:
    """The time and size only keep the cache fresh."""
    try:
        return recordings.clip_of_file(read_limited(path, recordings.LIMIT_BYTES))
    except UserError as error:
        raise CardError(str(error)) from error
    except SoundError as error:
        raise CardError(_why(error, path.name)) from error


def _why(error: SoundError, name: str) -> str:
    if error.kind == "silent":
        return tr("the recording {name!r} is silent. Record it again, closer up.", name=name)
    if error.kind == "long":
        return tr(
            "the recording {name!r} is longer than the limit of {seconds} seconds. Shorten it.",
            name=name,
            seconds=LIMIT_SECONDS,
        )
    return tr(
        "the recording {name!r} is damaged, or is not wav, mp3, ogg or flac. "
        "Save it again as one of those.",
        name=name,
    )


def sound_of(source: Path, recorded: bytes | None) -> bytes:
    """All the sound of the deck that was read from `source`, or nothing.

    A compiled deck, which has None for `recorded`, takes the whole of the file beside it. A table
    takes only what `voice build` put there, as its recordings may have changed since.
    """
    path = source.with_suffix(packs.SUFFIX)
    beside = voices.read_file(path) if path.is_file() else Sounds()
    if "language" in beside.about:  # Such as fr.sound, beside a deck called fr.csv.
        beside = Sounds()
    if recorded is not None:
        own = packs.read_sounds(recorded).clips if recorded else {}
        spoken = {key: beside.clips[key] for key in _synthesised(beside) if key not in own}
        about = {**beside.about, "spoken": _only(beside.about.get("spoken", {}), spoken)}
        beside = Sounds(own | spoken, about)
    data = beside.encode() if beside.clips else b""
    if len(data) > packs.LIMIT_BYTES or len(beside.clips) > packs.MOST_CLIPS:
        raise UserError(
            f"{source}: has more than the limit of {packs.LIMIT_BYTES / 1e6:g} MB of sound, or "
            f"of {packs.MOST_CLIPS:,} recordings. Split it."
        )
    return data


def _synthesised(sounds: Sounds) -> Iterator[bytes]:
    keys = {key for spoken in sounds.about.get("spoken", {}).values() for key in spoken}
    return (key for key in sounds.clips if key.hex() in keys)


def _only(
    spoken: Mapping[str, Mapping[str, str]], clips: Mapping[bytes, bytes]
) -> dict[str, dict[str, str]]:
    keys = {key.hex() for key in clips}
    return {
        code: {key: text for key, text in texts.items() if key in keys}
        for code, texts in spoken.items()
    }
