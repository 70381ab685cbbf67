"""What the box asks of a game, and the saving and record-keeping that all games share."""

import gc
import sys

from firmware.core.joined import enter_library
from firmware.storage.deck import Deck, open_deck
from firmware.ui.layout import wrap
from firmware.ui.menu import Item
from firmware.ui.navigator import SAVED_GAME
from firmware.ui.stage import Stage
from firmware.ui.summary_menu import DETAIL_COLUMNS

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: UP035

    from firmware.gamekit.results import Results


def save_name(game: str) -> str:
    return "game-" + game


def load_from_game(game: str, module: str) -> "Any":
    enter_library(game)
    gc.collect()  # Code that is loaded among garbage would leave the heap in small pieces.
    name = "firmware.games.%s.%s" % (game, module)
    __import__(name)
    return sys.modules[name]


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
        self.begin()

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

    def deal_facts(self) -> list[str]:
        """All that another table needs, beside the code, to get this deal. Each is one line."""
        if not self.deck_name:
            return []
        stage, deck = self.stage, self.deck
        title = deck.titles[deck.language_index(stage.strings.code)]
        fact = stage.say("pause.deal.deck", deck=title)
        facts = [fact if len(fact) <= DETAIL_COLUMNS else title]
        without = self.state.get("without")
        for at, tag in enumerate(deck.tags):
            if type(without) is int and without >> at & 1:
                kind = stage.strings.find("%stag.%s" % (self._prefix, tag)) or tag
                fact = stage.say("pause.deal.without", kind=kind)
                facts.append(fact if len(fact) <= DETAIL_COLUMNS else "× " + kind)
        return facts

    def glyphs(self) -> bytes:
        """What a font needs in order to draw the `deal_facts`."""
        return self.deck.glyphs() if self.deck_name else b""

    def code_item(self, label: str, action: "Callable[[], None]") -> Item:
        """A row of a `SummaryMenu` that shows the game's code, and what has to go with it."""
        code = self.stage.say("pause.code", code="%04d" % self.state["code"])
        item = Item(label, "\n".join(wrap(code, DETAIL_COLUMNS) + self.deal_facts()), action)
        item.glyphs = self.glyphs()
        return item

    def set_up(self) -> None:
        """Leave the game for its set-up menus."""
        self.stage.navigator.set_up(self.name)

    def restart(self, method: str, words: str = "", picture: str = "wait") -> None:
        """Save, and call one of this game's methods in a fresh interpreter, with only `state` set.

        That frees the code loaded so far. `words` and `picture` are on show meanwhile.
        """
        if "practice" in self.state:  # It has no save to come back to.
            getattr(self, method)()
            return
        self.save()
        self.stage.navigator.leave_for(
            {"kind": SAVED_GAME, "game": self.name, "method": method}, words, picture
        )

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
        if "practice" in self.state:
            return
        save = {"game": self.name, "deck": self.deck_name, "crc": self.crc(), "state": self.state}
        if self.is_over():
            save["over"] = True
        self.stage.saves.put(save_name(self.name), save)
        self.is_saved = True

    def crc(self) -> int:
        """The deck's checksum, by which a saved game knows that its deck has not changed."""
        return self.deck.crc if self.deck_name else 0

    def suits_rebuilt_deck(self, state: "Any") -> bool:
        """Whether a saved game may go on although its deck's checksum has changed."""
        return False

    def put_away(self) -> None:
        """The table has left a finished game, so there is nothing to carry on with."""
        if "practice" not in self.state:
            if self.state and "beaten" not in self.state:  # It has kept no result of its own.
                self.results().keep_record(self.state, self.state.get("record"), True)
            self.stage.saves.put(save_name(self.name), None)
            self.state = {}

    def results(self) -> "Results":
        from firmware.gamekit.results import Results

        return Results(self.stage.saves, self.name, self.deck_name, self.crc())

    def save_with_results(self, change: "Callable[[Results], None]") -> None:
        """In place of `save`, at an end or its undo: the game and its result are saved as one."""
        if "practice" not in self.state:
            change(self.results())
            self.save()
