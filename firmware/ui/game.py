"""What the box asks of a game, and the saving and record-keeping that all games share."""

from firmware.core import modules
from firmware.storage.deck import Deck

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: UP035

    from firmware.storage.results import Results
    from firmware.ui.stage import Stage

DECKS = "/decks"


class Game:
    """`state` is all that there is to save: plain JSON data, with the game's `code` in it."""

    deck: Deck
    module: object  # Its own code, which its parts build on.

    def __init__(self, stage: "Stage", name: str) -> None:
        self.stage = stage
        self.name = name
        self._prefix = name + "."
        self.state: dict[str, Any] = {}  # Empty unless a game is on.
        self.deck_name = ""
        self._part_name = ""
        self._part: Any = None

    def begin(self) -> None:
        """Start from the new `state` that the set-up made."""
        self.save()
        self.carry_on()

    def carry_on(self) -> None:
        """Work everything out from `state`, and show the start of the present round."""
        raise NotImplementedError

    def can_undo(self) -> bool:
        return False

    def undo(self) -> None:
        raise NotImplementedError

    def set_up(self) -> None:
        self.stage.set_up(self.name)

    def part(self, name: str) -> "Any":
        """A module of screens in the game's folder. Only the newest and those on show take up RAM.

        Loading one is slow, so a screen may ask for the next as soon as it is `shown`.
        """
        if name != self._part_name:
            self._part = self.borrow(name)
            self._part_name = name
        return self._part

    def borrow(self, name: str) -> "Any":
        return modules.borrow("games.%s.%s" % (self.name, name), self.module)

    def say(self, key: str, **values: object) -> str:
        return self.stage.strings.say(self._prefix + key, values)

    def open_deck(self, name: str, verify: bool = True) -> None:
        """If this raises OSError or ValueError, the deck in use stays."""
        deck = open_deck(name, verify)
        self.close_deck()
        self.deck, self.deck_name = deck, name

    def close_deck(self) -> None:
        if self.deck_name:
            self.deck.close()
            self.deck_name = ""

    def save(self) -> None:
        save = {"game": self.name, "deck": self.deck_name, "crc": self.crc(), "state": self.state}
        self.stage.saves.put("game", save)
        self.stage.saved_game = self.name

    def crc(self) -> int:
        return self.deck.crc if self.deck_name else 0

    def put_away(self) -> None:
        """The table has left a finished game, so there is nothing to carry on with."""
        self.state = {}
        self.stage.saves.put("game", None)
        self.stage.saved_game = ""

    def results(self) -> "Results":
        kind = modules.borrow("storage.results").Results
        results: Results = kind(self.stage.saves, self.name)
        return results

    def save_with_results(self, change: "Callable[[Results], None]") -> None:
        """In place of `save`, at an end or its undo. Both are done once the new screen is out."""

        def chore() -> None:
            change(self.results())
            self.save()

        self.stage.chores.append(chore)


def open_deck(name: str, verify: bool = True) -> Deck:
    stream = open("%s/%s.deck" % (DECKS, name), "rb")
    try:
        return Deck(stream, verify)
    except (OSError, ValueError):
        stream.close()
        raise
