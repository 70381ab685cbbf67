"""What is needed once, at power-on. It leaves RAM again afterwards."""

from firmware import config
from firmware.core import modules
from firmware.core.buttons import NORTH, SOUTH
from firmware.drivers.oled import Oled
from firmware.storage import files, loading
from firmware.storage.pack import FONTS, Pack
from firmware.storage.saves import Saves
from firmware.ui import font
from firmware.ui.stage import Stage

_SELF_TEST_CHORD = 1 << NORTH | 1 << SOUTH


class PowerOn:
    def __init__(self) -> None:
        self._pin_file_is_bad = False
        try:
            data = files.read(config.PATH, config.LIMIT_BYTES)
            self.config = config.Config(None if data is None else data.decode())
        except (OSError, ValueError):
            self.config = config.Config()
            self._pin_file_is_bad = True

    def saves(self) -> Saves:
        saves = Saves()
        loading.take_up_batch(saves)
        return saves

    def fonts(self) -> list[font.Font]:
        with open(font.PATH, "rb") as stream:
            pack = Pack(stream, FONTS)
            return [font.Font(pack.record(index)) for index in range(pack.count)]

    def first_screen(self, stage: Stage, oled: Oled, down: int, woke: bool, flat: bool) -> None:
        """With `flat` cells, their message is on show already and only needs its language."""
        welcome = modules.borrow("shell.welcome")
        welcome.read_settings(stage)
        if self._pin_file_is_bad:
            stage.notify("fault.pins")
        if flat:
            return
        if down & _SELF_TEST_CHORD == _SELF_TEST_CHORD:
            test = modules.borrow("shell.self_test").SelfTest
            stage.show(test(stage, self.config, oled, lambda: welcome.start(stage)))
        else:
            welcome.start(stage, woke)
