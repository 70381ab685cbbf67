"""The figures of a game of Twenty, and the offer to play on."""

from firmware.gamekit.figures import Figures
from firmware.games.twenty.scores import Score
from firmware.ui.menu import Item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.twenty.game import TwentyGame

_TRIPPED_COLUMNS = 6


def can_play_on(game: "TwentyGame") -> bool:
    return game.rules.can_play_on() and game.dealer.has_cards_for(game.rules.level + 1)


class TwentyFigures(Figures):
    game: "TwentyGame"

    def figures(self) -> list[tuple[str, str]]:
        game, state = self.game, self.game.state
        errors = [entry["error"] for entry in state["record"]["rounds"] if isinstance(entry, dict)]
        worst = game.label(max(errors, key=errors.count)) if errors else "-"
        seconds, tenths = divmod((state["quickest_ms"] + 50) // 100, 10)
        quickest = game.say("seconds", seconds=seconds, tenths=tenths)
        if len(worst) > _TRIPPED_COLUMNS:
            worst = worst[: _TRIPPED_COLUMNS - 1] + "…"
        figures = [
            ("most_slips", worst),
            ("quickest", quickest if state["quickest_ms"] else "-"),
        ]
        best = state.get("best")
        if best and not game.rules.each_for_themselves:
            key = "new_best" if state.get("beaten") else "best"
            figures.append((key, Score.from_stored(best).text(game)))
        return figures

    def describe_again(self) -> str:
        return self.game.say("again", level=self._next_level())

    def play_again(self) -> None:
        options = self.stage.settings.get(self.game.name)
        if isinstance(options, dict):
            self.stage.remember(self.game.name, dict(options, level=self._next_level()))
        super().play_again()

    def _next_level(self) -> int:
        """A team that has won goes up a level."""
        game = self.game
        if can_play_on(game) and not game.rules.each_for_themselves:
            return game.rules.level + 1
        return game.rules.level

    def choices(self) -> list[Item]:
        game = self.game
        if not can_play_on(game):
            return []
        label = game.say("play_on")
        return [
            Item(
                label,
                game.say("play_on.about"),
                lambda: game.restart("add_a_level", label, "greet"),
            )
        ]
