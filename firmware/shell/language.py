"""Choosing the box's language."""

from firmware.storage import files
from firmware.ui import strings
from firmware.ui.menu import Item, Menu
from firmware.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035


def speak(stage: Stage, code: str) -> bool:
    """False, with a notice, if the language cannot be read."""
    try:
        words = stage.strings if code == stage.strings.code else strings.Strings(code)
        stage.canvas.use_glyphs([words.pack.record(at) for at in range(strings.FIRST_BUCKET)])
        stage.strings = words
    except (OSError, ValueError):
        stage.notify("fault.language", name=code[:21])
        return False
    return True


class LanguageMenu(Menu):
    """The whole screen is in the language on show, so that anyone can find theirs."""

    pausable = False

    def __init__(self, stage: Stage, done: "Callable[[], None]", is_first: bool) -> None:
        before = stage.strings.code

        def leave(code: str) -> None:
            speak(stage, code)
            stage.remember("language", stage.strings.code)
            done()

        codes = files.names_in(strings.FOLDER, ".lang")
        back = None if is_first else lambda: leave(before)
        items = [Item("", "", code) for code in codes]
        super().__init__(stage, "", items, back, leave, codes.index(before))
        self.moved(before)

    def moved(self, value: str) -> None:
        item, say = self.item(), self.stage.say
        usable = speak(self.stage, value)
        self.title = say("settings.language")
        item.label = say("settings.language.name") if usable else value
        item.detail = say("settings.language.pick" if usable else "settings.language.bad")
