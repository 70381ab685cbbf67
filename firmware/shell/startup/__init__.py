"""What the box needs at power-on, and after a crash."""

from firmware import config
from firmware.core.buttons import NORTH, SOUTH
from firmware.drivers.oled import Oled
from firmware.shell.catalogue import Catalogue
from firmware.shell.startup.failed_starts import check_start as check_start
from firmware.shell.startup.finding_games import find_games as find_games
from firmware.shell.startup.welcome import greet as greet
from firmware.shell.startup.welcome import read_settings as read_settings
from firmware.storage import files
from firmware.ui.stage import Stage

_SELF_TEST_CHORD = 1 << NORTH | 1 << SOUTH


def read_pin_file() -> tuple[config.Config, bool]:
    """The box's wiring, and whether the usual one stands in for a pin file that is bad."""
    try:
        data = files.read(config.PATH, config.LIMIT_BYTES)
        return config.Config(None if data is None else data.decode()), False
    except (OSError, ValueError):
        return config.Config(), True


def upgrade_saves(stage: Stage) -> None:
    """Bring what an earlier release stored into today's form."""
    records = stage.saves.load("records") or {}
    if any(name != "games" for name in records):
        from firmware.shell.old_records import move_old_bests

        move_old_bests(stage.saves, records)


def show_first_screen(
    stage: Stage, catalogue: Catalogue, oled: Oled, buttons_down: int, has_woken: bool
) -> None:
    if buttons_down & _SELF_TEST_CHORD == _SELF_TEST_CHORD:
        from firmware.shell.self_test import SelfTest

        stage.show(SelfTest(stage, read_pin_file()[0], oled))
    else:
        greet(stage, catalogue, has_woken)
