"""What the studio's page asks of Python. Structured values cross over as JSON."""

import contextlib
import copy
import dataclasses
import io
import json
import re
import tempfile
from pathlib import Path
from typing import cast

import ftfy  # noqa: F401  The reader imports it for the first accent, which would delay that key.

from firmware.storage import saves
from firmware.storage.deck import Deck
from host_tools.build.languages.build import BUILT_IN
from host_tools.build.screens import draw_frame
from host_tools.common import tables
from host_tools.common.errors import UserError
from host_tools.common.messages import tr
from host_tools.common.tables.grid import Unreadable
from host_tools.decks import build, compiler, emoji, pictures
from host_tools.decks.game import CardError, CompiledCard, DeckGame, Source
from host_tools.decks.games import games
from host_tools.studio import paper
from host_tools.studio.document import Document, table_of, title_cells
from host_tools.studio.imaging import image
from host_tools.studio.opening import Buffer

_MOST_SCREENS = 4  # Of one card: itself, and the first of its answers.


def emoji_rows(text: str) -> str:
    return emoji.emoji_rows(text).hex()


class Editing:
    """One deck, for as long as it is open. All but `add_...` speak of the last `check`."""

    def __init__(self) -> None:
        self._games = {name: _remembering(game) for name, game in games().items()}
        self._folder = tempfile.TemporaryDirectory()
        self._files: dict[str, Path] = {}
        self._document: Document
        self._game: DeckGame
        self._name = ""
        self._draft = compiler.Draft([], [], b"", [])
        self._cards: dict[str, int] = {}  # Each row's place in the deck, by its id.
        self._deck: Deck

    def add_file(self, name: str, file: Buffer) -> None:
        """A file that cells may name."""
        path = self._files[name] = Path(self._folder.name, name)
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(file.to_bytes())

    def add_picture(self, name: str, file: Buffer, width: int, height: int, rgba: Buffer) -> None:
        """An image file, with its pixels as the browser has decoded them."""
        pixels = image.frombytes("RGBA", (width, height), rgba.to_bytes())
        is_opaque = pixels.getchannel("A").getextrema() == (255, 255)
        image.decoded[file.to_bytes()] = pixels.convert("RGB") if is_opaque else pixels
        self.add_file(name, file)
        # Traced here, so that the page can breathe between pictures. `check` reports any fault.
        with contextlib.suppress(CardError):
            pictures.named_picture(name, Path(self._folder.name))

    def check(self, document_json: str, untitled: str) -> str:
        """Compiles the deck. A remark's row is an id, or "" if it is about the deck as a whole.

        A deck that only wants more cards has no problem to show, but says how many are `lacking`.
        """
        document = self._document = json.loads(document_json)
        self._game = self._games[document["game"]]
        self._name = _file_name(document) or untitled
        path = Path(self._folder.name, f"{self._name}.xlsx")
        lacking = 0
        try:
            self._draft = compiler.draft_of(path, table_of(document, self._game), self._game)
            if [row for row, _ in self._draft.problems] == [0]:
                lacking = max(0, self._game.fewest_cards - len(self._draft.card_rows))
        except (UserError, Unreadable) as error:
            problem = tr("this deck {fault}", fault=str(error).removeprefix(f"{path}: "))
            self._draft = compiler.Draft([(0, problem)], [], b"", [])
        problems, notes, data, card_rows, _ = self._draft
        ids = {number: row["id"] for number, row in enumerate(document["rows"], 1)}
        self._cards = {ids[number]: index for index, number in enumerate(card_rows)}
        if card_rows:
            self._deck = Deck(io.BytesIO(data))
        remarks = [
            {"row": ids.get(row, ""), "text": _for_page(text), "kind": kind}
            for kind, found in (("problem", [] if lacking else problems), ("note", notes))
            for row, text in dict.fromkeys(found)
        ]
        counts = {"cards": len(card_rows), "problems": len(set(problems)), "lacking": lacking}
        return json.dumps({"name": self._name, "remarks": remarks, **counts})

    def screens(self, row_id: str, language: str, most: int = _MOST_SCREENS) -> str:
        """The frames of that row's card and its answers, in hex. None, if it makes no card."""
        if row_id not in self._cards:
            return "[]"
        screens = self._game.screens(self._deck, self._cards[row_id], language)
        return json.dumps([draw_frame(screen).hex() for screen in screens[:most]])

    def deck_file(self) -> bytes:
        """Read back as `oopsbox deck build` reads it. The deck must have no problems."""
        return self._loaded().data

    def sound_file(self) -> bytes:
        """The recordings, as they go beside the deck. It is empty if there are none."""
        return self._draft.sound

    def spreadsheet(self) -> tuple[str, bytes]:
        """A file's name and its bytes."""
        from host_tools.studio.workbook import spreadsheet_of  # openpyxl is slow to import.

        return spreadsheet_of(self._name, self._document, self._game, self._files)

    def paper(self, language: str) -> str:
        rows = [self._document["rows"][row - 1]["cells"] for row in self._draft.card_rows]
        return json.dumps(paper.sets_of_cards(self._loaded(), rows, language))

    def trial(self, language: str) -> str:
        """The `cards`, and the `files` with which a box starts at their game, with them chosen."""
        loaded, game = self._loaded(), self._game.name
        settings = {
            "language": language if language in BUILT_IN else "en",
            "game": game,
            game: {"deck": loaded.name},
        }
        files = {
            **build.files_of(dataclasses.replace(loaded, sound=self._draft.sound)),
            saves.path_of("settings"): saves.encode(settings),
        }
        stem = next(iter(self._game.translated), "")
        texts = [cast("dict[str, str]", card.get(stem, {})) for card in loaded.cards]
        cards = [
            {"id": row_id, "text": texts[index].get(language, "")}
            for row_id, index in self._cards.items()
        ]
        in_hex = {path: data.hex() for path, data in files.items()}
        return json.dumps({"cards": cards, "files": in_hex})

    def _loaded(self) -> build.LoadedDeck:
        assert not self._draft.problems, "the page offers this only for a sound deck"
        return build.read_deck(self._draft.data, build.flash_name(self._name))


def _file_name(document: Document) -> str:
    """The title. It is never a built-in deck's name, whose place the file would take on a box."""
    title = next(iter(title_cells(document).values()), "")
    name = " ".join(re.sub(r'[\0-\x1f/\\:*?"<>|]', " ", title[:60]).split()).strip(". ")
    return f"my-{name}" if build.flash_name(name) in build.built_in_names() else name


def _for_page(remark: str) -> str:
    """The page marks notes itself, and its table has no columns A, B and C."""
    text = remark.removeprefix("note: ").strip()
    text = re.sub("^" + tr("cell {name}", name=r"[A-Z]+\d+"), tr("a cell"), text)
    return text[0].upper() + text[1:]


def _remembering(game: DeckGame) -> DeckGame:
    """The game, but with each row compiled only once: an edit leaves all but one as they were."""
    cards: dict[str, CompiledCard] = {}

    def compile_once(row: tables.Row, source: Source) -> CompiledCard:
        key = repr((row.cells, source))
        if key not in cards:
            if len(cards) > 2 * tables.MOST_ROWS:
                cards.clear()
            cards[key] = game.compile(row, source)
        return cards[key]

    remembering = copy.copy(game)
    remembering.compile = compile_once  # type: ignore[method-assign]
    return remembering
