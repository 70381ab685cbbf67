"""What the deck commands ask of a game."""

import abc
import argparse
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from firmware.storage.deck import Deck
from firmware.ui.canvas import Canvas
from host_tools.build.fonts import FIRST_BASE
from host_tools.build.languages.build import built_in_texts
from host_tools.build.screens import draw_frame, frame_image
from host_tools.common.messages import language
from host_tools.common.tables import Row

Screen = Callable[[Canvas], None]


class CardError(Exception):
    """Its arguments are all that is wrong with one row, each a sentence with its mend."""

    def __init__(self, *problems: str, tags: Sequence[str] = ()) -> None:
        super().__init__(*problems)
        self.tags = tags  # So that their faults are listed in the same run.


@dataclass(frozen=True)
class Source:
    """What a row may need to know of its table."""

    folder: Path
    languages: Sequence[str]
    on_the_box: str = FIRST_BASE  # The characters for which a card need not bring glyphs.
    has_answers: bool = False  # Then every card must have one.


@dataclass(frozen=True)
class CompiledCard:
    fields: Sequence[bytes]
    tags: Sequence[str] = ()  # The compiler gives each tag of the deck a mark, from the lowest.
    marks: int = 0  # Marks of the game's own, above those of the tags.
    notes: Sequence[str] = ()  # Doubts worth telling the author, which do not stop the build.
    files: Sequence[Path] = ()  # Those that went into it, which no output may replace.


@dataclass(frozen=True)
class PaperCard:
    picture: Image.Image | None  # One bit a pixel, with the ink lit.
    text: str = ""
    answers: Sequence[Image.Image] = ()  # Printed apart from the cards.
    heading: str = ""  # A few words above its picture.
    back: str = ""  # Its answer, for the other side of the paper.


@dataclass(frozen=True)
class DeckFacts:
    """What a table says of its deck as a whole."""

    about: Mapping[str, object]  # It is added to the deck's description.
    words: Sequence[str] = ()  # The deck brings glyphs for these.
    problems: Sequence[tuple[int, str]] = ()  # Each with its row, or 0 for the whole table.
    notes: Sequence[tuple[int, str]] = ()  # Likewise.


class DeckGame(abc.ABC):
    name: str
    fewest_cards: int
    columns: Mapping[str, Sequence[str]]  # Each with its other headings, as `tables.fold` has them.
    required: Sequence[str]  # The columns by which a table is known to be for this game.
    translated: Sequence[str] = ()  # Columns that come once a language: text_en, text_fr.
    unique: Sequence[str] = ()  # Columns in which no two cells may be alike.
    deck_columns: Sequence[str] = ()  # A row with nothing but these is no card.
    fixed_tags: Sequence[str] = ()  # Those that a deck uses come first, in this order.
    most_tags = 16
    ready_made = False  # Its decks can be read with no knowledge of the game, and say so.

    @property
    def title(self) -> str:
        """As on the home screen, in the language of the messages."""
        return built_in_texts(language()).get(f"home.{self.name}", self.name.title())

    def suggestions(self) -> Mapping[str, Sequence[str]]:
        """For each column that has usual values, those that the studio offers."""
        return {}

    def completed(self, rows: Sequence[Row], source: Source) -> Sequence[Row]:
        """The rows, with whatever an author may leave out and only the whole table can supply."""
        return rows

    def spoken(self, row: Row, source: Source, index: int) -> Mapping[str, str]:
        """By language, the words for which the box plays the card's recording.

        A card that has no text goes by its index, as in "#0".
        """
        if not self.translated:
            return dict.fromkeys(source.languages, f"#{index}")
        cells = {code: row[f"{self.translated[0]}_{code}"] for code in source.languages}
        stand_in = next(filter(None, cells.values()), "")
        return {code: (text or stand_in).replace("\\n", " ") for code, text in cells.items()}

    def facts(self, rows: Sequence[Row], card_rows: Sequence[Row]) -> DeckFacts:
        """`rows` are all of the table's, and `card_rows` those that become cards, in order."""
        return DeckFacts({})

    def describe_deck(self, deck: Deck) -> Mapping[str, Sequence[object]]:
        """Those facts for `show`. Raises ValueError if they are damaged."""
        return {}

    @abc.abstractmethod
    def compile(self, row: Row, source: Source) -> CompiledCard:
        """Raises CardError. A translated cell is found as `row["text_fr"]`."""

    @abc.abstractmethod
    def describe(self, deck: Deck, index: int) -> dict[str, object]:
        """The card for `show --json`, by the firmware's reader. Raises ValueError if damaged."""

    @abc.abstractmethod
    def line(self, deck: Deck, index: int) -> Sequence[str]:
        """The card as a row of strings for `show`. The first also labels it on the sheet."""

    @abc.abstractmethod
    def screens(self, deck: Deck, index: int, language: str) -> Sequence[Screen]:
        """The card as the box shows it, then any answers."""

    def paper(self, deck: Deck, index: int, language: str) -> PaperCard:
        card, *answers = [
            frame_image(draw_frame(screen)) for screen in self.screens(deck, index, language)
        ]
        return PaperCard(card, answers=answers)

    def number_cards(self, deck: Deck) -> Sequence[str]:
        """The numbers or words that the game also needs as cards, to be played on paper."""
        return ()

    def add_new_arguments(self, options: argparse._ArgumentGroup) -> None:  # noqa: B027
        """Options of `deck new` for this game alone. Each must default to None."""

    @abc.abstractmethod
    def new_rows(self, arguments: argparse.Namespace) -> Sequence[Sequence[str]]:
        """What `deck new` writes: a header, then enough cards to make a deck."""
