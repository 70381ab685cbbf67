"""The winner's show."""

from firmware.core.colours import DARK
from firmware.gamekit.animals import draw_animal
from firmware.gamekit.ending import Ending
from firmware.games.towers.rules import CARDS
from firmware.games.towers.scores import seconds_text
from firmware.games.towers.sides import BESIDE_PICTURE_X
from firmware.ui.canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.towers.game import Towers
    from firmware.ui.screen import Screen


class Cup(Ending):
    game: "Towers"

    def __init__(self, game: "Towers") -> None:
        super().__init__(game, is_win=False)  # The show has lights of its own.
        self._has_played = False
        self._is_earned = any(game.table.totals) or game.table.players > 1

    def enter(self, now: int) -> None:
        self.stage.gems.fill(DARK)
        self.game.sides.light_animal(self.game.table.winner)

    def shown(self, now: int) -> None:
        if not self._has_played:
            # Any sooner it would hold up this screen, and any later the next.
            from firmware.games.towers import figures  # noqa: F401

            self.game.sides.read_ahead()
            self._has_played = True
            if self._is_earned:
                self.stage.animate("towers/win", 0, 0)
                self.stage.redraw()

    def animation_ended(self, now: int) -> None:
        self.enter(now)

    def figures_screen(self) -> "Screen":
        from firmware.games.towers.figures import FinalPoints, TowersFigures

        return FinalPoints(self) if self.game.table.players > 1 else TowersFigures(self)

    def draw_message(self, canvas: Canvas) -> None:
        game, table = self.game, self.game.table
        if not self._is_earned:
            self.stage.art.draw(canvas, "towers/lesson-check", 0, 0)
        else:
            self.stage.art.draw(canvas, "towers/cup" if self._has_played else "towers/win", 0, 0)
        if table.players == 1:
            headline = game.say("end.best" if game.state.get("beaten") else "end.alone")
            canvas.centred(headline, 5, canvas.bold, 86)
            right = game.say("end.right", right=table.totals[0], cards=CARDS)
            text = "%s\n%s" % (right, seconds_text(game, game.total_ms()))
            canvas.paragraph(text, 22, 2, canvas.body, BESIDE_PICTURE_X)
        else:
            draw_animal(self.stage, canvas, game.sides.animal(table.winner), 70, 0)
            text = self.stage.say("menu.animals.wins", animals=game.sides.names([table.winner]))
            if len(text) <= 12:
                canvas.centred(text, 36, canvas.bold, 86)
            else:
                canvas.paragraph(text, 33, 2, canvas.small, BESIDE_PICTURE_X)
