"""What the box asks of a game, and the saving and record-keeping that all games share."""

from firmware.core.imports import unload
from firmware.storage.deck import Deck, open_deck
from firmware.ui.menu import Item
from firmware.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: UP035

    from firmware.gamekit.results import Results

# What the end of a game loads. A game that plays on after its end can unload them again.
ENDING_MODULES = (
    "firmware.gamekit.ending",
    "firmware.gamekit.figures",
    "firmware.gamekit.results",
    "firmware.storage.bests",
)


class Game:
    """`state` is all that there is to save: plain JSON data, with the game's `code` in it.

    It is empty unless a game is on. A subclass can give it an exact type.
    """

    deck: Deck
    state: "Any"

    def __init__(self, stage: Stage, name: str) -> None:
        self.stage = stage
        self.name = name
        self._prefix = name + "."
        self.state = {}
        self.deck_name = ""
        self.is_saved = False  # A practice never is.

    def start(self, deck_name: str, state: object) -> None:
        """Take over from the set-up, which has checked the deck."""
        if deck_name:
            self.open_deck(deck_name, verify=False)
        self.state = state
        if "practice" not in self.state:
            self._keep_replaced_game()
        self.begin()

    def _keep_replaced_game(self) -> None:
        """Put the saved game among the past ones, if it is unfinished and has any rounds."""
        save = self.stage.saves.load("game")
        state = save.get("state") if save and not save.get("over") else None
        record = state.get("record") if isinstance(state, dict) else None
        if state and isinstance(record, dict) and record.get("rounds"):
            self.results().keep_record(state, record)
            unload(ENDING_MODULES)

    def begin(self) -> None:
        """Start from the new `state` that the set-up made."""
        self.save()
        self.carry_on()

    def carry_on(self) -> None:
        """Work everything out from `state`, and show the start of the present round."""
        raise NotImplementedError

    def is_over(self) -> bool:
        """A finished game is not offered to be carried on, and another may replace it unasked."""
        return False

    def can_undo(self) -> bool:
        return False

    def describe_undo(self) -> str:
        """What `undo` would take back, for the pause menu."""
        return self.say("undo")

    def undo(self) -> None:
        raise NotImplementedError

    def pause_items(self, resume: "Callable[[], None]") -> list[Item]:
        """The game's own rows in the pause menu. `resume` leads back to the paused screen."""
        return []

    def set_up(self) -> None:
        """Leave the game for its set-up menus."""
        self.stage.navigator.set_up(self.name)

    def say(self, key: str, **values: object) -> str:
        """One of this game's strings, by its key without the game's name."""
        return self.stage.strings.say(self._prefix + key, values)

    def open_deck(self, name: str, verify: bool = True) -> None:
        """If this raises OSError or ValueError, the deck in use stays."""
        if not self.deck_name or name != self.deck_name:
            deck = open_deck(name, verify)
            self.close_deck()
            self.deck, self.deck_name = deck, name
        elif verify:
            self.deck.verify()

    def close_deck(self) -> None:
        if self.deck_name:
            self.deck.close()
            self.deck_name = ""

    def save(self) -> None:
        save = {"game": self.name, "deck": self.deck_name, "crc": self.crc(), "state": self.state}
        if self.is_over():
            save["over"] = True
        self.stage.saves.put("game", save)
        self.stage.saved_game = "" if self.is_over() else self.name
        self.is_saved = True

    def crc(self) -> int:
        """The deck's checksum, by which a saved game knows that its deck has not changed."""
        return self.deck.crc if self.deck_name else 0

    def suits_rebuilt_deck(self, state: "Any") -> bool:
        """Whether a saved game may go on although its deck's checksum has changed."""
        return False

    def put_away(self) -> None:
        """The table has left a finished game, so there is nothing to carry on with."""
        self.state = {}
        self.stage.saves.put("game", None)
        self.stage.saved_game = ""

    def results(self) -> "Results":
        from firmware.gamekit.results import Results

        return Results(self.stage.saves, self.name)

    def save_with_results(self, change: "Callable[[Results], None]") -> None:
        """In place of `save`, at an end or its undo: the game and its result are saved as one."""
        change(self.results())
        self.save()
