"""The figures of a game of Twenty, and the offer to play on."""

from firmware.games.twenty import tally
from firmware.ui.figures import Figures
from firmware.ui.menu import Item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.twenty.game import TwentyGame


class TwentyFigures(Figures):
    game: "TwentyGame"

    def figures(self) -> list[tuple[str, str]]:
        game, state = self.game, self.game.state
        errors = [entry["error"] for entry in state["record"]["rounds"] if isinstance(entry, dict)]
        worst = sorted([(-errors.count(place), place) for place in set(errors)])[:3]
        seconds, tenths = divmod((state["quickest_ms"] + 50) // 100, 10)
        quickest = game.say("seconds", seconds=seconds, tenths=tenths)
        figures = [
            ("tripped", ", ".join([str(place) for _, place in worst]) or "-"),
            ("quickest", quickest if state["quickest_ms"] else "-"),
        ]
        best = state.get("best")
        if best and not game.rules.each_for_themselves:
            key = "new_best" if state.get("beaten") else "best"
            figures.append((key, tally.score_text(game, best)))
        return figures

    def choices(self) -> list[Item]:
        game = self.game
        if not (game.rules.can_play_on() and game.deck_has(game.rules.level + 1, 0)):
            return []
        self.stage.chores.append(self._deal_ahead)
        return [Item(game.say("play_on"), game.say("play_on.about"), self._play_on)]

    def _deal_ahead(self) -> None:
        """The heap has no room to keep the dealer beside these screens."""
        self.game.next_draw = self.game.borrow("pairs").dealer(self.game).next_draw()

    def _play_on(self) -> None:
        self.game.cover_next_draw()
        self.game.play("continue", 0)
        self.game.between_rounds()


FIGURES = TwentyFigures
