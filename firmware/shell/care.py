"""Looking after the box between other jobs: notices, a lost display, the cells, and sleep."""

from firmware.core import cues, modules
from firmware.core.buttons import OOPS
from firmware.drivers.oled import Oled
from firmware.drivers.power import Power
from firmware.ui.menu import Menu
from firmware.ui.notice import Notice
from firmware.ui.stage import Stage

DIM_MS = 60_000
SLEEP_MS = 600_000

# Three alkaline cells. The supply gives out not far below the last figure.
FULL_MV = 4500
LOW_MV = 3300
FLAT_MV = 3000
_BATTERY_EVERY_MS = 1000
_LOW_READINGS = 3  # In a row, as the gems and the buzzer make the voltage dip.
_FAREWELL_MS = 5000

_ALARM_EVERY_MS = 3000
_ALARM_MS = 500
_CALM_MS = 2000  # After a count or a race, when late presses would put a notice away unread.


class Care:
    def __init__(self, stage: Stage, oled: Oled, power: Power) -> None:
        self._stage = stage
        self._oled = oled
        self._power = power
        self._dimmed = False
        self._display_was_missing = False
        self._alarm = False
        self._battery_due_at = 0
        self._low_readings = 0
        self._flat_readings = 0
        self._warned = False
        self._stops_at = 0
        self._flash_was_full = False
        self._calm_at = 0

    def cells_are_flat(self) -> bool:
        """For power-on, before anything is lit: a brown-out there would repeat for ever."""
        self._flat_readings = _LOW_READINGS - 1
        self._read_battery(self._stage.now)
        return bool(self._stops_at)

    def save_next(self) -> None:
        saving = modules.borrow("storage.saving")
        try:
            saving.write_next(self._stage.saves)
        except OSError:
            if not self._flash_was_full:
                self._stage.notify("fault.full")
            self._flash_was_full = True

    def update(self, now: int, pressed_at: int, down: int) -> None:
        """Runs when the display is up to date and no save can be written."""
        stage, screen = self._stage, self._stage.screen
        idle_ms = now - pressed_at
        is_over = now >= self._stops_at if self._stops_at else idle_ms >= SLEEP_MS
        if is_over and not down >> OOPS:  # A stuck OOPS would wake it at once, again and again.
            self._sleep()
        if now >= self._battery_due_at and not self._stops_at:
            self._read_battery(now)
        if self._stops_at:
            return
        if self._oled.missing or self._display_was_missing:
            self._signal_display(now)
        if stage.saves.spoilt:
            stage.notify("fault.save." + stage.saves.spoilt.pop(0))
        if screen.timed:
            self._calm_at = now + _CALM_MS
        if stage.notices and now >= self._calm_at and (screen.pausable or isinstance(screen, Menu)):
            stage.play(cues.TROUBLE)
            stage.show(Notice(stage, stage.notices.pop(0), screen.resume))
        if self._dimmed != (idle_ms >= DIM_MS and not screen.timed):
            self._dimmed = not self._dimmed
            self._oled.dim(self._dimmed)
            stage.gems.dim(self._dimmed)

    def _signal_display(self, now: int) -> None:
        missing = self._oled.missing
        if missing and not self._display_was_missing:
            self._stage.play(cues.TROUBLE)
        self._display_was_missing = missing
        if self._alarm != (missing and now % _ALARM_EVERY_MS < _ALARM_MS):
            self._alarm = not self._alarm
            self._stage.gems.alarm(self._alarm)
            self._stage.lamps.alarm(self._alarm)

    def _read_battery(self, now: int) -> None:
        stage = self._stage
        self._battery_due_at = now + _BATTERY_EVERY_MS
        mv = self._power.battery_mv()
        if mv is None:
            stage.battery_percent = None
            self._low_readings = self._flat_readings = 0
            return
        stage.battery_percent = max(0, min(100, 100 * (mv - FLAT_MV) // (FULL_MV - FLAT_MV)))
        self._low_readings = self._low_readings + 1 if mv < LOW_MV else 0
        self._flat_readings = self._flat_readings + 1 if mv < FLAT_MV else 0
        if self._flat_readings >= _LOW_READINGS:
            self._stops_at = now + _FAREWELL_MS
            stage.show(modules.borrow("shell.farewell").Farewell(stage))
            stage.switch_off()
        elif self._low_readings >= _LOW_READINGS and not self._warned:
            self._warned = True
            stage.notify("fault.battery_low")

    def _sleep(self) -> None:
        self._stage.switch_off()
        self._oled.off()
        self._power.sleep()
