"""Turns buttons into what screens hear: presses, a tap or a hold of OOPS, and stand-ins."""

from firmware.core.buttons import EAST, NORTH, OOPS, SHAPES, SOUTH, WEST

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from firmware.ui.screen import Screen
    from firmware.ui.stage import Stage

HOLD_MS = 800
STUCK_MS = 5000


class Controls:
    """A tap of OOPS stands in for a stuck side button, and holding a side for a stuck OOPS."""

    def __init__(self, stage: "Stage", pause: "Callable[[Screen], None]", stuck: int) -> None:
        self._stage = stage
        self._pause = pause
        self.pressed_at = 0
        self._down_since = [0] * len(SHAPES)
        self.stuck = stage.held = stuck  # Those of `held` that the table has been told about.
        self._undecided = 0  # Buttons that may yet be either tapped or held.
        self._before_oops: Screen | None = None
        self._after_oops: Screen | None = None

    def handle(self, pressed: int, down: int, now: int) -> bool:
        """Say whether a screen was told of anything."""
        self.stuck &= down
        self._stage.held &= down
        busy = down | self._undecided
        if not busy:
            return False
        screen = self._stage.screen
        heard = False
        for button in range(OOPS + 1):
            bit = 1 << button
            if not busy & bit:
                continue
            if pressed & bit:
                self.pressed_at = self._down_since[button] = now
                self._press(button, screen, now)
                heard = True
            elif self._undecided & bit:
                if not down & bit or now - self._down_since[button] >= HOLD_MS:
                    self._undecided ^= bit
                    self._decide(button, bool(down & bit), now)
                    heard = True
            elif down & bit & ~self.stuck and now - self._down_since[button] >= STUCK_MS:
                self._stage.held |= bit
                # Players rest a hand on their button until the race has been judged.
                if not (screen.timed or screen.hands_may_rest):
                    self._call_stuck(button)
        return heard

    def _call_stuck(self, button: int) -> None:
        self.stuck |= 1 << button
        if button == OOPS:
            self._stage.notify("fault.stuck_oops")
        else:
            name = self._stage.say("fault.side.%d" % button)
            self._stage.notify("fault.stuck", name=name, shape=SHAPES[button])

    def _press(self, button: int, screen: "Screen", now: int) -> None:
        may_stand_in = self.stuck >> OOPS and not screen.urgent >> button & 1
        is_early = now < self._stage.deaf_until
        if button == OOPS or (may_stand_in and not is_early):
            self._undecided |= 1 << button  # An early OOPS can still be held, for a pause.
        if is_early:
            return
        self._stage.speak()  # A press cuts speech short.
        if button == OOPS:
            self._before_oops = self._stage.screen
            self._before_oops.press(OOPS, now)
            self._after_oops = self._stage.screen
        elif not may_stand_in and self._stage.screen is screen:
            screen.press(button, now)  # The rest of a chord is not for the screen that it opened.
            is_unused = screen.lamps and not screen.lamps >> button & 1
            if self._stage.voice and is_unused and self._stage.screen is screen:
                self._stage.voice.repeat()  # A table that cannot see has pressed the wrong button.

    def _decide(self, button: int, held: bool, now: int) -> None:
        screen = self._stage.screen
        before, after = self._before_oops, self._after_oops
        self._before_oops = self._after_oops = None
        if button != OOPS:
            if not held:
                screen.press(button, now)
            elif screen.hears_oops:
                screen.press(OOPS, now)
                if self._stage.screen is screen:
                    screen.tap(now)
            else:
                self._pause(screen)
        elif held:
            self._pause(before if before and screen is after else screen)
        elif screen is before:
            screen.tap(now)
            if self._stage.screen is screen:
                for side in (SOUTH, EAST, NORTH, WEST):
                    if self.stuck >> side & 1:
                        screen.press(side, now)
                        break
