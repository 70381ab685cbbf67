"""The menu of the box's own settings. Those that only it offers load when they are opened."""

from firmware.programs.menus.catalogue import Catalogue
from firmware.shell.battery import kind_of_cells
from firmware.shell.volume import VolumeMenu
from firmware.ui.menu import Item, Menu
from firmware.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from firmware.ui.menu import Row


def open_settings(stage: Stage, catalogue: Catalogue, index: int = 0) -> None:
    say, has_voice = stage.say, stage.settings.get("has-voice") is not False

    def reopen() -> None:
        open_settings(stage, catalogue, menu.index)

    def volume() -> None:
        stage.show(VolumeMenu(stage, reopen))

    def language() -> None:
        from firmware.programs.menus.language_menu import LanguageMenu

        stage.show(LanguageMenu(stage, catalogue, reopen))

    def brightness() -> None:
        from firmware.programs.menus.brightness_menu import BrightnessMenu

        stage.show(BrightnessMenu(stage, reopen))

    def cells() -> None:
        from firmware.programs.menus.cells_menu import open_cells

        open_cells(stage, reopen)

    def voice() -> None:
        stage.remember("has-voice", not has_voice)
        reopen()

    def row(key: str, value_key: str, action: "Callable[[], None]") -> "Row":
        return lambda: Item(say("settings." + key), say("settings." + value_key), action)

    items = [
        row("volume", "volume.%d" % stage.buzzer.volume, volume),
        row("language", "language.name", language),
        row("brightness", "brightness.%d" % stage.brightness, brightness),
    ]
    if stage.voice:
        items.append(row("voice", "voice.on" if has_voice else "voice.off", voice))
    if stage.battery_percent is not None:
        items.append(row("cells", kind_of_cells(stage), cells))
    menu = Menu(stage, say("home.settings"), items, back=stage.navigator.go_home, index=index)
    stage.show(menu)
