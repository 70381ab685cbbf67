"""A deck of any game, read from flash a card at a time."""

from firmware.storage.errors import Damaged
from firmware.storage.pack import DECK, Pack, split_fields

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

DECKS = "/decks"

# After the description come glyphs for the title and tags, the marks, and a record a card.
_GLYPHS = 1
_MARKS = 2
_FIRST_CARD = 3


def _list_of_texts(value: "Any") -> list[str]:
    if not isinstance(value, list) or set(map(type, value)) - {str}:
        raise Damaged("its description cannot be read")
    return value


class Deck:
    """Each card has 16 marks, by which a table can leave it out. Mark n stands for `tags[n]`."""

    def __init__(self, stream: "BinaryIO", verify: bool = True) -> None:
        self._pack = Pack(stream, DECK, verify)
        about = self._about = self._pack.about()
        self.game = _list_of_texts([about.get("game")])[0]
        self.languages = _list_of_texts(about.get("languages"))
        self.titles = _list_of_texts(about.get("titles"))  # One a language.
        self.tags = _list_of_texts(about.get("tags"))
        self.crc: int = self._pack.crc
        self.count: int = self._pack.count - _FIRST_CARD
        if self.count < 1 or not 0 < len(self.languages) == len(self.titles):
            raise Damaged("it has no cards, or no title")
        self.marks(self.count - 1)

    def verify(self) -> None:
        self._pack.verify()

    def language_index(self, language: str) -> int:
        """The box's language (pt-br, or just pt) if the deck has it, else English, or its first."""
        language = language.replace("_", "-")
        for code in (language, language.split("-")[0], "en"):
            if code in self.languages:
                return self.languages.index(code)
        return 0

    def about(self) -> "dict[str, Any]":
        """The whole description, in which a game may keep facts of its own. Do not change it."""
        return self._about

    def stands_in_for(self, crc: int) -> bool:
        """Whether the deck with that checksum had these cards, in this order, with these marks."""
        earlier = self.about().get("stands_in_for")
        return isinstance(earlier, list) and crc in earlier

    def glyphs(self) -> bytes:
        return self._pack.record(_GLYPHS)

    def card(self, index: int) -> list[bytes]:
        """The fields of a card, which the deck's game knows how to read."""
        return split_fields(self._pack.record(_FIRST_CARD + index))

    def marks(self, index: int) -> int:
        low, high = self.mark_bytes(index, 1)
        return low | high << 8

    def mark_bytes(self, first: int, count: int) -> bytes:
        return self._pack.slice(_MARKS, 2 * first, 2 * count)

    def close(self) -> None:
        self._pack.close()


def open_deck(name: str, verify: bool = True) -> Deck:
    stream = open("%s/%s.deck" % (DECKS, name), "rb")
    try:
        return Deck(stream, verify)
    except (OSError, ValueError):
        stream.close()
        raise
