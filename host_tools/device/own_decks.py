"""Where a user's deck goes on a box: in the place of its earlier self, and of no other deck.

A name cannot tell which that is, as two files can have one name. So the box's manifest has each
deck's origin: "file:FOLDER/NAME", with a hash for the folder, or "studio:ID".
"""

import hashlib
import io
import itertools
import sys
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from firmware.storage.deck import Deck
from host_tools.common.messages import tr
from host_tools.decks import build
from host_tools.decks.games import game_named
from host_tools.device import kinds
from host_tools.device.contents import Contents
from host_tools.device.update import Wishes

_FILE, _STUDIO = "file:", "studio:"


class OwnDeck(NamedTuple):
    stem: str  # Its file's name without the suffix, or its title.
    data: bytes
    origin: str = ""  # Empty if it is not known.
    sound: bytes | None = b""  # Its recordings. None leaves the box those that it has.

    @property
    def path(self) -> str:
        """Where it goes unless another deck is there."""
        return kinds.DECKS.path(build.flash_name(self.stem))


def from_file(source: str) -> OwnDeck:
    """`source` may also be the name of a built-in deck. The deck's notes are printed."""
    loaded = build.load_deck(source)
    for note in (*loaded.notes, *build.check_name(loaded)):
        print(note, file=sys.stderr)
    if not loaded.sources:
        return OwnDeck(loaded.name, loaded.data)
    file = loaded.sources[0]
    # Only a table can say that a deck has no recordings. A .deck file may have lost its own.
    sound = loaded.sound or (None if file.suffix.lower() == ".deck" else b"")
    return OwnDeck(file.stem, loaded.data, _origin_of(file), sound)


def add_deck(box: Contents, wishes: Wishes, deck: OwnDeck) -> str:
    """Add it to the `wishes`, as the deck that its game offers next. Returns its path."""
    origins = box.manifest.origins | wishes.origins
    earlier = [path for path, origin in origins.items() if deck.origin and origin == deck.origin]
    path = next(
        path
        for path in itertools.chain(earlier, _numbered(deck.path))
        if _may_take(path, deck, box, wishes)
    )
    if path != deck.path and path not in earlier:
        remark = tr(
            'The box has another deck called "{taken}", so this one is "{name}".',
            taken=kinds.DECKS.name(deck.path),
            name=kinds.DECKS.name(path),
        )
        print(f"note: {remark}")
    wishes.add[path] = deck.data
    wishes.origins[path] = deck.origin
    wishes.offers[kinds.game_of(deck.data)] = kinds.DECKS.name(path)
    if deck.sound:
        wishes.add[kinds.recordings_of(path)] = deck.sound
    elif deck.sound is None:
        wishes.kept_recordings.add(kinds.recordings_of(path))
    return path


def made_from(box: Contents, file: str) -> str | None:
    """The path of the one deck that came from this file, or else from the one file of that name."""
    origins = box.manifest.origins
    whole = _origin_of(Path(file))
    name = _file_name(whole)
    exact = [path for path in origins if origins[path] == whole]
    alike = [path for path in origins if _file_name(origins[path]) == name]
    return next((found[0] for found in (exact, alike) if len(found) == 1), None)


def _may_take(path: str, deck: OwnDeck, box: Contents, wishes: Wishes) -> bool:
    if box.release.get(path) == deck.data:
        return True
    if path in wishes.add and wishes.add[path] != box.release.get(path):
        return _is_same(wishes.add[path], wishes.origins.get(path, ""), deck)
    if kinds.game_deprived(path, deck.data, box.release.get(path)):
        return False
    if not box.is_users(path) or path in wishes.remove or box.fault(path):
        return True
    return _is_same(box.read(path), box.manifest.origins.get(path, ""), deck)


def _is_same(data: bytes, origin: str, deck: OwnDeck) -> bool:
    """Whether `deck` is a later form of the one with this `data` and `origin`."""
    if kinds.game_of(data) != kinds.game_of(deck.data):
        return False
    if origin and origin == deck.origin:
        return True
    if origin.startswith(_STUDIO) and deck.origin.startswith(_STUDIO):
        return False
    plain = deck.stem.lower().replace(" ", "-").replace("_", "-")
    if not origin and kinds.DECKS.path(plain) == deck.path:
        return True  # An earlier release sent it, and its name is all that there is to go by.
    if origin.startswith(_FILE) and Path(_file_name(origin)).stem != _tidied(deck.stem):
        return data == deck.data
    # Its file has been moved, saved in another format, or sent from another computer.
    before = _cards(data)
    return 2 * len(before & _cards(deck.data)) > len(before)


def _cards(data: bytes) -> set[tuple[str, ...]]:
    deck = Deck(io.BytesIO(data))
    game = game_named(deck.game)
    return {tuple(game.line(deck, index)[:2]) for index in range(deck.count)}


def _numbered(path: str) -> Iterator[str]:
    yield path
    name = kinds.DECKS.name(path)[:17].rstrip("-")  # The box has 20 columns for a name.
    yield from (kinds.DECKS.path(f"{name}-{number}") for number in itertools.count(2))


def _origin_of(file: Path) -> str:
    """The folder is hashed, as a backup should not tell how its maker's computer is laid out."""
    folder = _tidied(str(file.absolute().parent.resolve())).encode(errors="replace")
    return f"{_FILE}{hashlib.sha256(folder).hexdigest()[:8]}/{_tidied(file.name)}"


def _file_name(origin: str) -> str:
    return origin.partition("/")[2] if origin.startswith(_FILE) else ""


def _tidied(name: str) -> str:
    """macOS stores an accent apart from its letter."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
