"""The menu of the box's own settings: volume and language."""

from firmware.core import modules
from firmware.shell.language import LanguageMenu
from firmware.ui.menu import Item, Menu
from firmware.ui.stage import Stage


def open_menu(stage: Stage, index: int = 0) -> None:
    def volume() -> None:
        modules.borrow("shell.volume").open_menu(stage, lambda: open_menu(stage, 0))

    def language() -> None:
        stage.show(LanguageMenu(stage, lambda: open_menu(stage, 1), False))

    say = stage.say
    items = [
        Item(say("settings.volume"), say("settings.volume.%d" % stage.buzzer.volume), volume),
        Item(say("settings.language"), say("settings.language.name"), language),
    ]
    stage.show(Menu(stage, say("home.settings"), items, stage.go_home, index=index))
