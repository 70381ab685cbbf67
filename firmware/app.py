"""Wires the box together, and runs one program on it, a short tick at a time."""

import gc

from firmware.drivers.buttons import Buttons
from firmware.drivers.buzzer import Buzzer
from firmware.drivers.clock import Clock
from firmware.drivers.gems import Gems
from firmware.drivers.lamps import Lamps
from firmware.drivers.oled import Oled
from firmware.drivers.power import Power
from firmware.drivers.processor import Processor
from firmware.drivers.restart import soft_reset
from firmware.programs.play import Play
from firmware.shell.battery import BatteryWatch
from firmware.shell.display_alarm import DisplayAlarm
from firmware.shell.farewell import Farewell
from firmware.shell.handover import leave_note, take_note
from firmware.shell.notices import NoticeQueue
from firmware.shell.pause import open_pause
from firmware.shell.saver import Saver
from firmware.shell.standby import SLEEP_MS, Standby
from firmware.storage.save_store import SaveStore
from firmware.ui.canvas import Canvas
from firmware.ui.controls import Controls
from firmware.ui.font import read_fonts
from firmware.ui.navigator import APOLOGY, FIRST_ROUND, SAVED_GAME, WELCOME
from firmware.ui.screen import Screen
from firmware.ui.stage import Stage
from firmware.ui.strings import ENGLISH, Strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.programs.menus import Menus
    from firmware.shell.handover import Note
    from firmware.ui.navigator import Destination

_LOOK_AFTER_EVERY_MS = 10  # Doing it at every tick would double the cost of an idle one.


class App:
    def __init__(self) -> None:
        self._processor = Processor()
        self._processor.hurry()  # Until the first screen is on the display.
        note = take_note()
        self._first_destination = note.get("to")  # At power-on there is none.
        self._pin_file_is_bad = False
        if "wiring" not in note:
            from firmware.programs import power_on

            config, self._pin_file_is_bad = power_on.read_pin_file()
            note["wiring"] = config.wiring()
        wiring = self._wiring = note["wiring"]
        is_warm = bool(self._first_destination)
        gc.collect()  # What is made here stays for good, and must not be strewn among garbage.
        self._clock = Clock()
        self._buttons = Buttons(wiring["buttons"])
        gems = Gems(is_warm, *wiring["gems"])
        if wiring["gems"][0] is None:  # There is no strip.
            from firmware.drivers.gem_display import GemDisplay

            self._oled: Oled = GemDisplay(gems.levels, note.get("display", 0), *wiring["display"])
        else:
            self._oled = Oled(note.get("display", 0), *wiring["display"])
        self._power = Power(*wiring["power"])
        self._stage = stage = Stage(
            Canvas(self._oled.frame, read_fonts(verify=not is_warm)),
            Strings(ENGLISH, verify=not is_warm),  # Once after power-on is enough.
            Buzzer(*wiring["buzzer"]),
            Lamps(wiring["lamps"]),
            gems,
            SaveStore(note.get("saves")),
        )
        if wiring["speaker"]:
            from firmware.ui.voice import Voice

            stage.voice = Voice(stage, wiring["speaker"])
        stage.has_latch = self._power.has_latch
        stage.notices, stage.told = note.get("notices", []), note.get("told", [])
        stage.changed_settings = note.get("settings", {})
        stage.has_new_settings = bool(stage.changed_settings)
        stage.checked_decks = note.get("decks", {})
        self._program: Menus | Play | None = None
        self._controls = Controls(stage, self._pause, note.get("stuck", 0))
        self._saver = Saver(stage, self._buttons, self._processor)
        self._standby = Standby(stage, self._oled, self._power)
        self._battery = BatteryWatch(stage, self._power, self._standby, is_warm)
        self._battery.is_on_trial = note.get("trial", False)
        self._display_alarm = DisplayAlarm(stage, self._oled)
        self._notices = NoticeQueue(stage)
        self._follows_crash = is_warm and note["to"]["kind"] == APOLOGY
        self._has_started = self._has_ended = False
        self._was_idle = False  # Whether the last tick found nothing to draw, send or save.
        self._has_garbage = False
        self._looks_after_at = 0

    def run(self) -> None:
        try:
            while True:
                self.tick()
                self._rest()
        finally:
            if not self._has_ended:  # After Ctrl-C, the buzzer would otherwise go on sounding.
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
                self._navigate()
            elif not (is_busy or self._buttons.unsure):  # A job would hold up the press.
                self._do_one_job(now)
        except (Exception, SystemExit) as error:
            self._recover(error)
        if self._has_ended:
            soft_reset()

    def _respond(self, now: int) -> bool:
        """Tell the screen of presses and of the time. True if that gave it something to do."""
        stage = self._stage
        pressed = self._buttons.read(now)
        if not self._has_started:
            self._start()
        heard = self._controls.handle(pressed, self._buttons.down, now)
        screen, painters = stage.screen, len(stage.painters)
        # A press that began in time must beat a time-out, and no clock starts before a save.
        if not (self._buttons.unsure or stage.is_new or stage.must_save()):
            screen.update(now)
        stage.buzzer.update(now)
        if (heard or self._buttons.unsure) and not (stage.screen.timed or stage.is_speaking()):
            self._processor.hurry()  # Until the answer to this press is on the display.
        if stage.voice and stage.voice.feed():
            return True
        return heard or screen is not stage.screen or len(stage.painters) > painters

    def _start(self) -> None:
        """Show the first screen. This is in the first tick, so that a crash in it is caught."""
        self._has_started = True
        destination, self._first_destination = self._first_destination, None
        if destination:
            self._open_program(destination)
            self._stage.deaf_until = 0  # The wait for this screen has outlasted any early press.
            self._standby.update(0, self._buttons.down)
            self._battery.update(self._stage.now)
        else:
            self._power_on()

    def _power_on(self) -> None:
        from firmware.programs import power_on
        from firmware.programs.menus import Menus

        stage, down = self._stage, self._buttons.down
        self._oled.update(stage.now)  # The display can wake from its reset meanwhile.
        menus = self._program = Menus(stage)
        self._standby.update(0, down)
        self._battery.update(stage.now)
        if not power_on.check_start(stage.saves, self._battery, self._power.battery_mv()):
            self._standby.sleep(down)
        if self._pin_file_is_bad:
            stage.notify("fault.pins")
        if not self._battery.is_flat:
            power_on.show_first_screen(stage, menus, self._oled, down, self._power.woke)

    def _open_program(self, destination: "Destination") -> None:
        if destination["kind"] in (FIRST_ROUND, SAVED_GAME):
            self._program = Play(self._stage)
        else:
            from firmware.programs.menus import Menus

            self._program = Menus(self._stage, destination.get("game", ""))
        self._program.go_to(destination)

    def _pause(self, screen: Screen) -> None:
        if screen.pausable:
            open_pause(self._stage, screen, self._program.game if self._program else None)

    def _navigate(self) -> None:
        """Go where the navigator was asked to, in this program or in the next."""
        navigator = self._stage.navigator
        destination, navigator.destination = navigator.destination, None
        assert destination
        if self._program and self._program.can_reach(destination):
            self._program.go_to(destination)
            return
        if not self._stage.is_speaking():
            self._processor.hurry()
        self._show_at_once()
        self._stage.fall_silent()
        self._processor.hurry()
        try:
            self._hand_over(destination)
        except OSError:  # With no room for the note, only this interpreter knows the game.
            self._open_program(destination)

    def _show_at_once(self) -> None:
        stage = self._stage
        stage.buzzer.off()
        stage.painters.pop()(stage.canvas)
        self._oled.changed()
        while self._oled.update(self._clock.now()):
            self._clock.rest()

    def _hand_over(self, destination: "Destination") -> None:
        """Leave a note for the next program. This one ends with the tick."""
        stage, game = self._stage, destination.get("game")
        saves, decks = dict(stage.saves.unwritten()), stage.checked_decks
        has_new_settings = saves.pop("settings", None) or stage.has_new_settings
        self._notices.take_unreadable()
        note: Note = {
            "to": destination,
            "display": self._oled.running_address(),
            "settings": stage.changed_settings if has_new_settings else {},
            "saves": saves,
            "notices": stage.notices,
            "told": stage.told,
            "decks": {name: decks[name] for name in decks if game in (name, None)},
            "stuck": self._controls.stuck,
            "trial": self._battery.is_on_trial,
        }
        if destination["kind"] != WELCOME:  # The self-test leads there, and may have rewired.
            note["wiring"] = self._wiring
        leave_note(note)
        self._has_ended = True

    def _recover(self, error: BaseException) -> None:
        """After an unexpected exception, nothing in RAM is trusted: log it, and start afresh."""
        stage = self._stage
        stage.navigator.destination = None
        # A fault that comes back by itself would restart the box for ever, and drain the cells.
        is_repeat = self._follows_crash and not self._controls.pressed_at
        try:
            try:
                stage.fall_silent()
                if not is_repeat:
                    self._program, stage.screen = None, Screen(stage)  # This makes some room.
                    self._has_ended = True
                    self._hand_over({"kind": APOLOGY})
            finally:
                from firmware.storage import crash_log

                crash_log.add(error)
        except Exception:
            pass  # Ending at the REPL would leave a dead box. With no note, it starts as if new.
        if is_repeat and stage.now >= SLEEP_MS:
            self._power.release_latch()

    def _do_one_job(self, now: int) -> None:
        """Do the most urgent of drawing, sending, saving and looking after the box."""
        stage = self._stage
        if stage.painters:
            self._has_garbage = True
            if stage.is_new and stage.screen.curtain:
                self._oled.curtain()
            stage.painters.pop(0)(stage.canvas)
            self._oled.changed()
        elif self._oled.update(now, stage.sends_in_slices()) or stage.gems.update(now):
            return
        elif self._processor.is_hurrying and not self._keeps_speed():
            self._processor.relax()
        elif self._has_garbage and (stage.can_stall() or (stage.is_new and not stage.screen.timed)):
            self._collect()
        elif stage.must_save():
            if not stage.voice or stage.voice.make_way():
                self._saver.update(now, self._controls.pressed_at)
            if stage.screen.timed:
                self._clock.leave_out_tick()
        elif stage.is_new:
            stage.is_new = False
            stage.screen.shown(now)
        elif (stage.animation and stage.animation.update(now)) or (
            stage.voice and stage.voice.update()
        ):
            return
        else:
            self._was_idle = True
            if now >= self._looks_after_at:
                self._look_after_the_box(now)

    def _keeps_speed(self) -> bool:
        """The speed cannot change in mid-speech, so the slow menus speak at the top one.

        Play speaks at the usual one, which spares the cells.
        """
        voice = self._stage.voice
        is_in_menus = not isinstance(self._program, Play)
        return voice is not None and (voice.is_sounding() or (is_in_menus and voice.has_more()))

    def _collect(self) -> None:
        """Empty the heap once a picture is out, and so before the next press or clock.

        A collection takes some 15 ms. Left to MicroPython, it might fall in the middle of a race.
        """
        self._has_garbage = False
        if self._program and self._program.game:
            self._stage.art.open_files(self._program.game.name)
        gc.collect()

    def _look_after_the_box(self, now: int) -> None:
        self._looks_after_at = now + _LOOK_AFTER_EVERY_MS
        self._battery.update(now)
        screen = self._stage.screen
        if isinstance(screen, Farewell):
            if now >= screen.stops_at:
                self._battery.pass_start()
                if not self._stage.has_unsaved():
                    self._standby.sleep(self._buttons.down)
            return
        self._display_alarm.update(now)
        self._notices.update(now)
        self._standby.update(now - self._controls.pressed_at, self._buttons.down)
