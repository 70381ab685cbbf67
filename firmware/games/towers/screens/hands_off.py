"""Between a race and its answer."""

from micropython import const

from firmware.core.colours import DARK
from firmware.core.guard import Guard
from firmware.ui.canvas import Canvas
from firmware.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.towers.game import Towers
    from firmware.games.towers.rules import Race

SAVE_AFTER_MS = const(600)  # A write silences the buzzer, so a save lets the tune end first.
_LAST_PIECE_MS = const(3000)  # Someone whose time ran out may still finish, and press.


class HandsOff(Screen):
    """Stays until the race is saved and the buttons are quiet.

    So an answer that has been seen is never raced for again, and a late press agrees to nothing.
    """

    hands_may_rest = True
    lamps = 0

    def __init__(self, game: "Towers", race: "Race", is_time_up: bool) -> None:
        super().__init__(game.stage)
        self._game = game
        self._race = race
        self._is_time_up = is_time_up
        self._guard = Guard(game.stage.now + (_LAST_PIECE_MS if is_time_up else 0))
        self._save_at = game.stage.now + SAVE_AFTER_MS

    def enter(self, now: int) -> None:
        self.stage.gems.fill(DARK)
        for seat in self._race.finished:
            if self._race.finish_ms[seat - 1] is not None:
                self._game.sides.show_trophy(seat, self._race)

    def update(self, now: int) -> None:
        if 0 < self._save_at <= now and not self.stage.is_speaking():
            self.leave()
        elif self._guard.is_open(now):
            self._game.show_answer()

    def press(self, button: int, now: int) -> None:
        self._guard.admits(now)

    def leave(self) -> None:
        if self._save_at:
            self._save_at = 0
            self._game.save()

    def draw(self, canvas: Canvas) -> None:
        game = self._game
        self.stage.art.draw(canvas, "towers/hands-off", 40, 2)
        if self._is_time_up:
            text = game.say("check.time_up", animal=game.sides.names(self._race.building))
            canvas.paragraph(text, 43, 2, canvas.small)
        else:
            canvas.centred(game.say("check"), 46, canvas.body)
