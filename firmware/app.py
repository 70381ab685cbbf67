"""Wires the box together, and runs it one short tick at a time."""

import gc

from firmware.drivers import flash
from firmware.drivers.buttons import Buttons
from firmware.drivers.buzzer import Buzzer
from firmware.drivers.clock import Clock
from firmware.drivers.gems import Gems
from firmware.drivers.lamps import Lamps
from firmware.drivers.oled import Oled
from firmware.drivers.power import Power
from firmware.drivers.processor import Processor
from firmware.shell.battery import BatteryWatch
from firmware.shell.display_alarm import DisplayAlarm
from firmware.shell.farewell import Farewell
from firmware.shell.notices import NoticeQueue
from firmware.shell.saver import Saver
from firmware.shell.shell import Shell
from firmware.shell.standby import SLEEP_MS, Standby
from firmware.storage.save_store import SaveStore
from firmware.ui.canvas import Canvas
from firmware.ui.controls import Controls
from firmware.ui.font import read_fonts
from firmware.ui.stage import Stage

_LOOK_AFTER_EVERY_MS = 10  # Doing it at every tick would double the cost of an idle one.


class App:
    def __init__(self) -> None:
        self._processor = Processor()
        self._processor.hurry()  # Until the first screen is on the display.
        from firmware.shell import startup  # Imported here, so that it can leave RAM again.

        gc.collect()  # What is made here stays for good, and must not be strewn among garbage.
        flash.remount()
        config, self._pin_file_is_bad = startup.read_pin_file()
        pins, gpio = config.pins, config.required
        self._clock = Clock()
        self._buttons = Buttons(config.buttons())
        self._oled = Oled(config.display, gpio("sda"), gpio("scl"), pins["display_reset"])
        self._power = Power(
            pins["battery"], config.battery_divider_kohm, gpio("oops"), pins["latch"]
        )
        self._stage = stage = Stage(
            Canvas(self._oled.frame, read_fonts()),
            Buzzer(pins["buzzer"], bool(config.odd_parts["buzzer_sounds_on_low"])),
            Lamps(config.lamps()),
            Gems(pins["gems"], pins["gem_power"], bool(config.odd_parts["gems_are_rgb"])),
            SaveStore(),
        )
        stage.has_latch = pins["latch"] is not None
        self._shell = Shell(stage, startup.find_games())
        self._controls = Controls(stage, self._shell.pause)
        self._saver = Saver(stage, self._buttons, self._processor)
        self._standby = Standby(stage, self._oled, self._power)
        self._battery = BatteryWatch(stage, self._power, self._standby)
        self._display_alarm = DisplayAlarm(stage, self._oled)
        self._notices = NoticeQueue(stage)
        self._has_started = False
        self._was_idle = False  # Whether the last tick found nothing to draw, send or save.
        self._has_garbage = False
        self._looks_after_at = 0

    def run(self) -> None:
        try:
            while True:
                self.tick()
                self._rest()
        finally:  # Ctrl-C ends up here, and the buzzer would otherwise go on sounding.
            self._power.release_latch()
            self._stage.switch_off()
            self._processor.relax()

    def _rest(self) -> None:
        """A doze can last 10 ms, which is too coarse for a clock, a race, a tune or a hold."""
        stage, buttons = self._stage, self._buttons
        if self._was_idle and not (stage.screen.timed or stage.buzzer.is_playing() or buttons.down):
            buttons.doze()
        else:
            self._clock.rest()

    def tick(self) -> None:
        """Read the buttons, move the game and the tune on, and do at most one slow job."""
        self._was_idle = False
        try:
            now = self._stage.now = self._clock.now()
            is_busy = self._respond(now)
            if self._stage.navigator.destination:
                self._shell.navigate()
            elif not (is_busy or self._buttons.unsure):  # A job would hold up the press.
                self._do_one_job(now)
        except (Exception, SystemExit) as error:
            self._shell.recover(error)
            if self._stage.now - self._controls.pressed_at >= SLEEP_MS:
                self._power.release_latch()  # Even a fault at every tick must not drain the cells.

    def _respond(self, now: int) -> bool:
        """Tell the screen of presses and of the time. True if that gave it something to do."""
        stage = self._stage
        pressed = self._buttons.read(now)
        if not self._has_started:
            self._start()
        heard = self._controls.handle(pressed, self._buttons.down, now)
        screen, painters = stage.screen, len(stage.painters)
        if not self._buttons.unsure:  # A press that began in time must beat a time-out.
            screen.update(now)
        stage.buzzer.update(now)
        if (heard or self._buttons.unsure) and not stage.screen.timed:
            self._processor.hurry()  # Until the answer to this press is on the display.
        return heard or screen is not stage.screen or len(stage.painters) > painters

    def _start(self) -> None:
        """Choose the first screen. This is in the first tick, so that a crash in it is caught."""
        from firmware.shell import startup

        self._has_started = True
        stage, catalogue = self._stage, self._shell.catalogue
        self._oled.update(stage.now)  # The display can wake from its reset meanwhile.
        startup.read_settings(stage, catalogue)
        self._standby.update(0, self._buttons.down)
        self._battery.update(stage.now)
        if not startup.check_start(stage.saves, self._battery, self._power.battery_mv()):
            self._standby.sleep(self._buttons.down)
        if self._pin_file_is_bad:
            stage.notify("fault.pins")
        if not self._battery.is_flat:
            startup.upgrade_saves(stage)
            down, has_woken = self._buttons.down, self._power.woke
            startup.show_first_screen(stage, catalogue, self._oled, down, has_woken)

    def _do_one_job(self, now: int) -> None:
        """The most urgent of drawing, sending, saving and looking after the box."""
        stage = self._stage
        if stage.painters:
            self._has_garbage = True
            if stage.is_new and stage.screen.curtain:
                self._oled.curtain()
            stage.painters.pop(0)(stage.canvas)
            self._oled.changed()
        elif self._oled.update(now, stage.sends_in_slices()) or stage.gems.update(now):
            return
        elif self._processor.is_hurrying:
            self._processor.relax()
        elif self._has_garbage and (stage.can_stall() or (stage.is_new and not stage.screen.timed)):
            self._collect()
        elif stage.is_new:
            stage.is_new = False
            stage.screen.shown(now)
        elif stage.animation and stage.animation.update(now):
            return
        elif stage.saves.waiting and stage.can_stall():
            self._saver.update(now, self._controls.pressed_at)
        else:
            self._was_idle = True
            if now >= self._looks_after_at:
                self._look_after_the_box(now)

    def _collect(self) -> None:
        """Empty the heap once a picture is out, and so before the next press or clock.

        A collection takes some 15 ms. Left to MicroPython, it might fall in the middle of a race.
        """
        self._has_garbage = False
        gc.collect()

    def _look_after_the_box(self, now: int) -> None:
        self._looks_after_at = now + _LOOK_AFTER_EVERY_MS
        self._battery.update(now)
        screen = self._stage.screen
        if isinstance(screen, Farewell):
            if now >= screen.stops_at:
                self._battery.pass_start()
                if not self._stage.saves.waiting:
                    self._standby.sleep(self._buttons.down)
            return
        self._display_alarm.update(now)
        self._notices.update(now)
        self._standby.update(now - self._controls.pressed_at, self._buttons.down)
