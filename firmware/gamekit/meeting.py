"""The box goes round the table, and each player meets their animal."""

from firmware.core import cues
from firmware.core.buttons import NORTH, SHAPES, SOUTH
from firmware.core.colours import DARK, GEMS_A_SIDE
from firmware.gamekit.animals import animal_colour, animal_name, draw_animal
from firmware.ui.canvas import Canvas
from firmware.ui.screen import SECOND_PRESS_MS, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from firmware.ui.stage import Stage


class Meeting(Screen):
    """One player's page. With `buttons`, the box stays put and each player presses their own."""

    deaf_ms = SECOND_PRESS_MS

    def __init__(
        self,
        stage: "Stage",
        players: int,
        then: "Callable[[], None]",
        buttons: tuple[int, ...] = (),
        player: int = 1,
    ) -> None:
        super().__init__(stage)
        self._players = players
        self._then = then
        self._buttons = buttons
        self._player = player
        self._button = buttons[player - 1] if buttons else SOUTH
        self._can_go_back = player > 1 and not buttons
        self.lamps = 1 << self._button | self._can_go_back << NORTH

    def enter(self, now: int) -> None:
        gems, colour = self.stage.gems, animal_colour(self._player)
        gems.fill(DARK if self._buttons else colour)
        gems.fill(colour, self._button * GEMS_A_SIDE, GEMS_A_SIDE)

    def shown(self, now: int) -> None:
        """A lesson mostly follows, and the last press could not wait for it to load."""
        from firmware.gamekit import lesson  # noqa: F401

    def press(self, button: int, now: int) -> None:
        if button == self._button:
            self.stage.play(cues.ACCEPT)
            self._turn_to(self._player + 1)
        elif button == NORTH and self._can_go_back:
            self.stage.play(cues.BACK)
            self._turn_to(self._player - 1)

    def _turn_to(self, player: int) -> None:
        stage = self.stage
        if player <= self._players:
            stage.show(Meeting(stage, self._players, self._then, self._buttons, player))
        else:
            stage.remember("players-met", [self._players, list(self._buttons)])
            stage.gems.fill(DARK)
            self._then()

    def draw(self, canvas: Canvas) -> None:
        stage, player, shape = self.stage, self._player, SHAPES[self._button]
        if self._buttons:
            who = stage.say("menu.animals.at_button", button=shape)
        elif player == 1:
            who = stage.say("menu.animals.youngest")
        else:
            who = stage.say("menu.animals.next", animal=animal_name(stage, player - 1))
        canvas.centred(who, 0, canvas.body)
        draw_animal(stage, canvas, player, 6, 17)
        canvas.centred(animal_name(stage, player), 16, canvas.bold, 85)
        advice = stage.say("menu.animals.press" if self._buttons else "menu.animals.pass")
        canvas.paragraph(advice, 31, 2, canvas.small, 42)
        back = stage.say("menu.back") if self._can_go_back else ""
        canvas.hints(back, stage.say("menu.animals.me", button=shape))
