"""Entering a four-digit game code."""

from firmware.core import cues
from firmware.core.buttons import EAST, NORTH, SOUTH, WEST
from firmware.ui.canvas import Canvas
from firmware.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from firmware.ui.stage import Stage


class CodeEntry(Screen):
    """Given a `code`, it is one press from starting."""

    def __init__(
        self,
        stage: "Stage",
        accept: "Callable[[int], None]",
        back: "Callable[[], None]",
        code: int | None = None,
    ) -> None:
        super().__init__(stage)
        self._accept = accept
        self._back = back
        self._digits = [int(digit) for digit in "%04d" % (code or 0)]
        self._at = 0 if code is None else len(self._digits) - 1

    def press(self, button: int, now: int) -> None:
        self.stage.redraw()
        if button in (WEST, EAST):
            self.stage.play(cues.MOVE)
            self._digits[self._at] = (self._digits[self._at] + (1 if button == EAST else -1)) % 10
        elif button == NORTH:
            self.stage.play(cues.BACK)
            if self._at == 0:
                self._back()
            else:
                self._at -= 1
        elif button == SOUTH:
            self.stage.play(cues.ACCEPT)
            if self._at == len(self._digits) - 1:
                self._accept(int("".join([str(digit) for digit in self._digits])))
            else:
                self._at += 1

    def draw(self, canvas: Canvas) -> None:
        say = self.stage.say
        canvas.text(say("setup.code"), 0, 0, canvas.small)
        for at, digit in enumerate(self._digits):
            x = 20 + 24 * at
            if at == self._at:
                canvas.plate(x - 3, 14, 22, 26)
            canvas.text(str(digit), x, 17, canvas.big, 0 if at == self._at else 1)
        canvas.centred(say("setup.code.change"), 42, canvas.small)
        canvas.hints(say("menu.back"), say("menu.next" if self._at < 3 else "menu.start"))
