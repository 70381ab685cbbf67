"""Between cards: how to race, each player's points, or a tie; and who reveals the next card."""

from firmware.core import cues
from firmware.core.colours import DARK
from firmware.games.towers.lineup import draw_lineup, draw_points, points_in_words
from firmware.games.towers.rules import CARDS
from firmware.games.towers.scores import seconds_text
from firmware.games.towers.sides import BESIDE_PICTURE_X
from firmware.ui.canvas import Canvas
from firmware.ui.screen import SECOND_PRESS_MS, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Sequence  # noqa: UP035

    from firmware.games.towers.game import Towers

_PIP_X, _PIP_Y = 5, 10


class Standings(Screen):
    deaf_ms = SECOND_PRESS_MS

    def __init__(self, game: "Towers") -> None:
        super().__init__(game.stage)
        self._game = game
        self.lamps = game.sides.lamps([game.table.revealer])

    def enter(self, now: int) -> None:
        sides, table = self._game.sides, self._game.table
        self.stage.gems.fill(DARK)
        for seat in table.racers:
            sides.light_animal(seat, 1)
        sides.light_animal(table.revealer)

    def shown(self, now: int) -> None:
        game = self._game
        game.fetch_card()
        game.sides.read_ahead()
        if game.table.players == 1 and game.table.played:
            self.stage.animate("cheer" if game.went_well() else "wince", _PIP_X, _PIP_Y)
            self.stage.redraw()

    def press(self, button: int, now: int) -> None:
        game = self._game
        if game.sides.seat(button) == game.table.revealer:
            self.stage.play(cues.ACCEPT)
            game.reveal()

    def tap(self, now: int) -> None:
        """OOPS stands in for the revealer's button, whichever others are stuck too."""
        sides = self._game.sides
        for seat in sides.held([self._game.table.revealer]):
            self.press(sides.buttons[seat - 1], now)

    def speech(self) -> "Sequence[str]":
        game, table = self._game, self._game.table
        if not table.played:
            return self._how_to_race(), self._hint()
        if table.players == 1:
            return self._tally(), self._hint()
        if table.played >= CARDS:
            return game.say("tie"), game.sides.names(table.racers), self._hint()
        return points_in_words(game) + [self._hint()]

    def draw(self, canvas: Canvas) -> None:
        game, table = self._game, self._game.table
        if not table.played:
            self.stage.art.draw(canvas, "towers/lesson-race", 0, 0)
            canvas.paragraph(self._how_to_race(), 1, 5, canvas.small, BESIDE_PICTURE_X)
        elif table.players == 1:
            self.stage.art.draw(canvas, "wait", _PIP_X, _PIP_Y)
            text = self._tally() + "\n" + seconds_text(game, game.total_ms())
            canvas.paragraph(text, 14, 2, canvas.body, BESIDE_PICTURE_X)
        elif table.played >= CARDS:
            canvas.describe("towers.tie", game.sides.names(table.racers))
            draw_lineup(game, canvas, table.racers, 0)
            canvas.paragraph(game.say("tie"), 33, 2, canvas.small)
        else:
            draw_points(game, canvas, has_gains=True)
        canvas.hints("", self._hint())

    def _how_to_race(self) -> str:
        return self._game.say("lesson.race" if self._game.table.players > 1 else "race.alone")

    def _tally(self) -> str:
        table = self._game.table
        return self._game.say("end.right", right=table.totals[0], cards=table.played)

    def _hint(self) -> str:
        game, revealer = self._game, [self._game.table.revealer]
        key = "reveal.who" if game.table.players > 1 else "reveal.alone"
        return game.say(key, animal=game.sides.names(revealer), side=game.sides.shapes(revealer))
