"""Makes the parts of the box, and runs them a short step at a time."""

from firmware.core import modules
from firmware.drivers.buttons import Buttons
from firmware.drivers.buzzer import Buzzer
from firmware.drivers.clock import Clock
from firmware.drivers.gems import Gems
from firmware.drivers.lamps import Lamps
from firmware.drivers.oled import Oled
from firmware.drivers.power import Power
from firmware.shell.care import Care
from firmware.shell.shell import Shell
from firmware.ui.canvas import Canvas
from firmware.ui.controls import Controls
from firmware.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.shell.power_on import PowerOn

_SAVE_PATIENCE_MS = 300  # How long a save waits for the buttons to be let go.


class App:
    def __init__(self) -> None:
        power_on: PowerOn = modules.borrow("shell.power_on").PowerOn()
        self._power_on: PowerOn | None = power_on
        config = power_on.config
        pins, gpio = config.pins, config.required
        self._clock = Clock()
        self._buzzer = Buzzer(pins["buzzer"])
        self._buttons = Buttons(config.buttons())
        self._gems = Gems(pins["gems"], pins["gem_power"])
        self._oled = Oled(config.display, gpio("sda"), gpio("scl"), pins["display_reset"])
        self._power = Power(pins["battery"], gpio("oops"))
        canvas = Canvas(self._oled.frame, power_on.fonts())
        lamps = Lamps(config.lamps())
        self._stage = Stage(canvas, self._buzzer, lamps, self._gems, power_on.saves())
        self._shell = Shell(self._stage)
        self._controls = Controls(self._stage, self._shell.pause)
        self._care = Care(self._stage, self._oled, self._power)

    def run(self) -> None:
        try:
            while True:
                self.tick()
                self._clock.rest()
        finally:  # Ctrl-C ends up here, and the buzzer would otherwise go on sounding.
            self._stage.switch_off()

    def tick(self) -> None:
        """Read the buttons, move the game and the tune on, and do at most one slow job."""
        stage = self._stage
        try:
            now = stage.now = self._clock.now()
            pressed = self._buttons.read(now)
            if self._power_on:
                self._start(self._power_on)
            if pressed:
                stage.do_chores()
            heard = self._controls.handle(pressed, self._buttons.down, now)
            painters = len(stage.painters)
            screen = stage.screen
            screen.update(now)
            self._buzzer.update(now)
            if not (heard or screen is not stage.screen or len(stage.painters) > painters):
                self._work(now)
        except Exception as error:
            self._recover(error)

    def _start(self, power_on: "PowerOn") -> None:
        self._power_on = None
        flat = self._care.cells_are_flat()
        power_on.first_screen(self._stage, self._oled, self._buttons.down, self._power.woke, flat)

    def _work(self, now: int) -> None:
        stage = self._stage
        if stage.painters:
            if stage.is_new and stage.screen.curtain:
                self._oled.curtain()
            stage.painters.pop(0)(stage.canvas)
            self._oled.changed()
        elif self._oled.update(now, stage.screen.timed) or self._gems.update(now):
            return
        elif stage.is_new:
            stage.is_new = False
            stage.screen.shown(now)
        elif stage.chores:
            stage.do_chores()
        elif stage.saves.waiting and not stage.screen.timed:
            waited = now - self._controls.pressed_at >= _SAVE_PATIENCE_MS
            if self._buttons.settled(now) and (waited or not self._buttons.down):
                self._save()
        else:
            self._care.update(now, self._controls.pressed_at, self._buttons.down)

    def _save(self) -> None:
        self._buzzer.hush()
        self._buttons.latch(True)
        try:
            self._care.save_next()
        finally:
            self._buttons.latch(False)

    def _recover(self, error: Exception) -> None:
        try:
            try:
                self._buzzer.off()
                self._shell.recover()
            finally:  # By now the game has left RAM, which makes room for this.
                modules.borrow("storage.crash_log").add(error)
        except Exception:
            pass  # Ending at the REPL would leave a dead box, and the next tick may fare better.
