"""What a game of Twenty works out once, as it loads, so that no press has to wait for it."""

from firmware.core.chance import Chance
from firmware.games.twenty.rules import PLACES
from firmware.storage import dealing

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.twenty.game import TwentyGame


def survey(game: "TwentyGame") -> None:
    game.numbers = bytes(Chance(game.state["code"], 0).shuffled(list(range(1, PLACES + 1))))
    game.dealable = dealing.available(game.deck, game.state["without"], game.deck.count)
