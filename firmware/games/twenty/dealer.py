"""Dealing Twenty's numbers and cards from a game code."""

from firmware.core.chance import Chance
from firmware.games.twenty import rules
from firmware.games.twenty.card import REVERSES, Card
from firmware.storage import dealing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.twenty.game import TwentyGame

    Draw = tuple[int, tuple[int, str]]  # Where the card is in the deck, and its pair.


class Dealer:
    def __init__(self, game: "TwentyGame") -> None:
        self._game = game
        self._state = game.state

    def next_draw(self, rather_without: int = 0) -> "Draw":
        """What would go on the end of the pile. This changes nothing."""
        at = len(self._state["cards"])
        index = self._draw(at, rather_without)
        if index is None:
            index = self._draw(at, 0)
        assert index is not None
        return index, self._pair(at, index)

    def redraw(self, also_without: int) -> bool:
        """Put the newest card back and take another, if the deck has one to spare."""
        game, cards = self._game.rules, self._state["cards"]
        at = game.drawn - 1
        index = self._draw(at, also_without) if self._game.deck_has(game.level, 1) else None
        if index is None:
            return False
        self._state["put_back"].append(cards[at])
        cards[at] = index
        game.pile[at] = self._pair(at, index)
        self._game.rules = rules.replay(self._state["record"])
        self._game.next_draw = None
        self._game.save()
        return True

    def _draw(self, at: int, also_without: int) -> int | None:
        state = self._state
        chance, used = Chance(state["code"], 1 + at), state["cards"] + state["put_back"]
        return dealing.deal(self._game.deck, chance, state["without"] | also_without, used)

    def _pair(self, at: int, index: int) -> tuple[int, str]:
        """As the record has it."""
        game = self._game
        number, card = game.numbers[2 + at], Card(game.deck, index, game.stage.strings.code)
        if card.marks & REVERSES:
            return number, rules.REVERSE
        return number, card.id + "-card" if card.id == rules.REVERSE else card.id
