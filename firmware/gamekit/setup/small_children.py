"""The one choice, for the whole box, that makes every game suit small children."""

from firmware.core import cues
from firmware.core.buttons import NORTH, SOUTH, WEST
from firmware.ui.canvas import Canvas
from firmware.ui.menu import Item, Menu
from firmware.ui.screen import SECOND_PRESS_MS, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from firmware.gamekit.setup import Setup
    from firmware.ui.stage import Stage


class SmallChildren:
    """While the choice is on, the option "before_small" has the values that it replaced."""

    def __init__(self, setup: "Setup") -> None:
        self._setup = setup

    def ask_once(self, then: "Callable[[], None]") -> None:
        setup = self._setup

        def answered(has_small_children: bool) -> None:
            self._choose(has_small_children)
            then()

        if setup.FOR_SMALL_CHILDREN and "small-children" not in setup.stage.settings:
            setup.stage.show(_FirstQuestion(setup.stage, answered))
        else:
            self.follow()
            then()

    def follow(self) -> None:
        """Bring this game's options into line with the choice, wherever it was made."""
        setup, wanted = self._setup, self._setup.FOR_SMALL_CHILDREN
        before = setup.options.get("before_small")
        if wanted and setup.has_small_children and not before:
            setup.options["before_small"] = {key: setup.options[key] for key in wanted}
            for key in _deck_first(wanted):
                setup.change(key, wanted[key])
        elif before and not setup.has_small_children:
            for key in _deck_first(wanted):
                # What the table has changed since then stays as they left it.
                is_untouched = setup.options[key] == wanted[key]
                if is_untouched and type(before.get(key)) is type(wanted[key]):
                    setup.change(key, before[key])
            setup.change("before_small", {})

    def row(self) -> Item:
        label = self._setup.stage.say("setup.small")
        item = Item(label, self._describe(self._setup.has_small_children).detail, self._open)
        item.accept_hint = "menu.change"
        return item

    def _describe(self, has_small_children: bool) -> Item:
        key, say = "setup.small." + ("yes" if has_small_children else "no"), self._setup.stage.say
        return Item(say(key), say(key + ".about"), has_small_children)

    def _open(self) -> None:
        setup, stage = self._setup, self._setup.stage

        def accept(has_small_children: bool) -> None:
            self._choose(has_small_children)
            setup.back()

        items, index = [self._describe(False), self._describe(True)], int(setup.has_small_children)
        stage.show(Menu(stage, stage.say("setup.small"), items, setup.back, accept, index))

    def _choose(self, has_small_children: bool) -> None:
        self._setup.stage.remember("small-children", has_small_children)
        self.follow()


def _deck_first(options: "dict[str, object]") -> list[str]:
    """A dict has no order in MicroPython, and the other options may depend on the deck."""
    return sorted(options, key=lambda key: (key != "deck", key))


class _FirstQuestion(Screen):
    """Either answer takes one press."""

    deaf_ms = SECOND_PRESS_MS
    lamps = 1 << WEST | 1 << SOUTH

    def __init__(self, stage: "Stage", answered: "Callable[[bool], None]") -> None:
        super().__init__(stage)
        self._answered = answered

    def enter(self, now: int) -> None:
        self.stage.animate("greet", 2, 10)

    def press(self, button: int, now: int) -> None:
        if button == NORTH:
            self.stage.play(cues.BACK)
            self.stage.navigator.go_home()
        elif button in (WEST, SOUTH):
            self.stage.play(cues.ACCEPT)
            self._answered(button == WEST)

    def draw(self, canvas: Canvas) -> None:
        say = self.stage.say
        canvas.paragraph(say("setup.small.ask"), 0, 4, canvas.body, 40)
        canvas.hints(say("setup.small.ask.yes"), say("setup.small.ask.no"))
