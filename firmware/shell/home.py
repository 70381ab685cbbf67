"""The home screen."""

from firmware.core import modules
from firmware.games import GAMES
from firmware.ui import lights
from firmware.ui.menu import Item, Menu, when_shown
from firmware.ui.stage import Stage


def open_menu(stage: Stage) -> None:
    def describe(name: str) -> Item:
        about = stage.saved_game if name == "carry_on" else name + ".about"
        return Item(stage.say("home." + name), stage.say("home." + about), name)

    def accept(name: str) -> None:
        if name == "settings":
            modules.borrow("shell.settings").open_menu(stage)
        elif name == "carry_on":
            modules.borrow("shell.welcome").carry_on(stage)
        else:
            stage.remember("game", name)
            stage.set_up(name)

    names = GAMES + (("settings", "carry_on") if stage.saved_game else ("settings",))
    last = stage.settings.get("game")
    lights.rainbow(stage)
    index = GAMES.index(last) if last in GAMES else 0
    stage.show(Menu(stage, "Oopsbox", when_shown(describe, names), None, accept, index))
