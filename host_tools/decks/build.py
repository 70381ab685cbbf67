"""Getting a deck that is known to be sound: from a table, a compiled file or a built-in name."""

import dataclasses
import functools
import hashlib
import io
import re
import sys
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from firmware.storage import pack
from firmware.storage.deck import Deck
from firmware.storage.errors import Damaged, TooNew
from firmware.ui.menu import LABEL_COLUMNS
from host_tools.build.cache import cached_files
from host_tools.build.game_folder import built_in_games
from host_tools.common import tables
from host_tools.common.errors import UserError
from host_tools.common.files import read_limited
from host_tools.common.messages import tr
from host_tools.decks import compiler
from host_tools.decks.game import DeckGame
from host_tools.decks.games import game_named, games
from host_tools.decks.lettering import check_glyphs
from host_tools.decks.sounds import sound_of

_MARKS_RECORD = 2  # The box reads this one a little at a time.
_LONGEST_NAME = 20  # The box has one line in which to name a damaged deck.


@dataclass(frozen=True)
class LoadedDeck:
    name: str  # On flash, without folder or suffix.
    data: bytes
    game: DeckGame
    deck: Deck
    cards: list[dict[str, object]]  # As the firmware's reader found them.
    notes: Sequence[str]
    sources: Sequence[Path]  # Its own file, then its pictures. A built-in deck has none.
    sound: bytes = b""  # It goes beside the deck, if there is any.


def deck_file(source: str) -> tuple[str, bytes]:
    """Where the deck goes on flash, and its bytes. Its notes are printed."""
    return next(iter(deck_files(source).items()))


def deck_files(source: str) -> dict[str, bytes]:
    """The same, and then its sound if it has any."""
    loaded = load_deck(source)
    for note in (*loaded.notes, *check_name(loaded)):
        print(note, file=sys.stderr)
    return files_of(loaded)


def files_of(loaded: LoadedDeck) -> dict[str, bytes]:
    sound = {f"/decks/{loaded.name}.sound": loaded.sound} if loaded.sound else {}
    return {flash_path(loaded.name): loaded.data} | sound


def check_name(loaded: LoadedDeck) -> list[str]:
    """A note if the deck takes a built-in one's place. Raises UserError if another game's."""
    if loaded.name not in built_in_names():
        return []
    built_in = built_in_files()[flash_path(loaded.name)]
    if built_in == loaded.data:
        return []
    game, path = Deck(io.BytesIO(built_in)).game, loaded.sources[0]
    replaces = f'the built-in {game.title()} deck "{loaded.name}"'
    mend = f"the file, to my-{path.name} for example."
    if game != loaded.deck.game:
        raise UserError(
            f"{path}: is a {loaded.deck.game.title()} deck, but by its name would take the place "
            f"of {replaces}. Rename {mend}"
        )
    return [f"{path}: note: by its name, it replaces {replaces}. To have both, rename {mend}"]


def load_deck(source: str) -> LoadedDeck:
    names = built_in_names()
    path = Path(source)
    if source.lower() in names:
        name = source.lower()
        return read_deck(built_in_files()[flash_path(name)], name)
    if not path.suffix and not path.is_file():
        raise UserError(f"{source}: is neither a file nor a built-in deck ({', '.join(names)}).")
    data = read_limited(path, tables.LIMIT_BYTES)
    if path.suffix.lower() == ".deck" or re.match(pack.MAGIC + rb"[\0-\x08]", data):
        loaded, recorded = read_deck(data, flash_name(path.stem), [path]), None
    else:
        data, notes, files, recorded = compiler.compile_table(path, data)
        loaded = read_deck(data, flash_name(path.stem), [path, *files], notes)
    return dataclasses.replace(loaded, sound=sound_of(path, recorded))


def read_deck(
    data: bytes, name: str, sources: Sequence[Path] = (), notes: Sequence[str] = ()
) -> LoadedDeck:
    """Reads every card as the box would, so that the box is never sent one that it cannot show."""
    where = sources[0] if sources else name
    try:
        if len(data) > compiler.LIMIT_BYTES:
            raise Damaged("it is too large")
        deck = Deck(io.BytesIO(data))
        records = pack.Pack(io.BytesIO(data), pack.DECK, verify=False)
        sizes = [records.span(at)[1] for at in range(records.count) if at != _MARKS_RECORD]
        if max(sizes) > compiler.RECORD_LIMIT_BYTES:
            raise Damaged("a part of it is too large for the box's memory")
        cards_kind = deck.about().get("cards")
        if deck.game not in games() and cards_kind != compiler.READY_MADE:
            raise TooNew(f"it is for the game {deck.game[:40]!r}")
        game = game_named(deck.game)
        _check_description(deck, game)
        game.describe_deck(deck)
        cards = [game.describe(deck, index) for index in range(deck.count)]
    except TooNew as error:
        raise UserError(
            tr(
                "{deck}: is from a newer Oopsbox: {cause}. Update Oopsbox, "
                "or build the deck again from its table.",
                deck=where,
                cause=error,
            )
        ) from error
    except ValueError as error:
        cause = error if isinstance(error, Damaged) else "a part of it cannot be read"
        raise UserError(
            tr(
                "{deck}: is damaged: {cause}. Build it again from its table.",
                deck=where,
                cause=cause,
            )
        ) from error
    return LoadedDeck(name, data, game, deck, cards, notes, sources)


def _check_description(deck: Deck, game: DeckGame) -> None:
    labels = deck.titles + deck.tags
    check_glyphs("".join(labels), deck.glyphs())
    if not (
        game.fewest_cards <= deck.count <= tables.MOST_ROWS
        and len(deck.tags) <= game.most_tags
        and len(deck.languages) <= compiler.MOST_LANGUAGES
        and all(re.fullmatch(r"[a-z-]{2,8}", language) for language in deck.languages)
        and all(0 < len(label) <= LABEL_COLUMNS for label in labels)
    ):
        raise Damaged("it is outside the limits of a deck")


def flash_name(stem: str) -> str:
    """Lower-case letters, digits and dashes. A name that loses more than accents gains a hash."""
    words = tables.fold(stem).replace("_", "-")
    plain = re.sub("[^a-z0-9-]", "", words).strip("-")
    if plain and plain == words and len(plain) <= _LONGEST_NAME:
        return plain
    whole = unicodedata.normalize("NFC", stem).encode(errors="replace")
    return (
        f"{plain[: _LONGEST_NAME - 7].strip('-') or 'deck'}-{hashlib.sha256(whole).hexdigest()[:6]}"
    )


def flash_path(name: str) -> str:
    return f"/decks/{name}.deck"


@functools.cache
def built_in_names() -> tuple[str, ...]:
    return tuple(table.stem for table in _built_in_tables())


def table_of(loaded: LoadedDeck) -> Path | None:
    """The table that a deck was compiled from. None if it came as a compiled file."""
    if not loaded.sources:
        return next((table for table in _built_in_tables() if table.stem == loaded.name), None)
    is_compiled = read_limited(loaded.sources[0], tables.LIMIT_BYTES) == loaded.data
    return None if is_compiled else loaded.sources[0]


def _built_in_tables() -> list[Path]:
    return sorted(
        (table for game in built_in_games() for table in game.deck_tables()),
        key=lambda table: table.stem,
    )


@functools.cache
def built_in_files() -> dict[str, bytes]:
    """Every built-in deck, by its path on flash. Do not change the result."""
    return cached_files("decks", _compiled_built_ins)


def _compiled_built_ins() -> dict[str, bytes]:
    return {
        flash_path(table.stem): compiler.compile_table(table, table.read_bytes()).data
        for table in _built_in_tables()
    }
