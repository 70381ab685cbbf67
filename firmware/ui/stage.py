"""All that a screen can reach: words, lights, sound, saves, and the way to the next screen."""

from firmware.storage.saves import Saves
from firmware.ui.canvas import Canvas
from firmware.ui.screen import Screen
from firmware.ui.strings import ENGLISH, Strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: UP035

    from firmware.drivers.buzzer import Buzzer
    from firmware.drivers.gems import Gems
    from firmware.drivers.lamps import Lamps
    from firmware.ui.game import Game


class Stage:
    # The shell sets these.
    go_home: "Callable[[], None]"
    set_up: "Callable[[str], None]"
    begin: "Callable[[str, str, dict[str, Any]], None]"  # A game's name, deck and state.
    load_game: "Callable[[str], Game]"

    def __init__(
        self, canvas: Canvas, buzzer: "Buzzer", lamps: "Lamps", gems: "Gems", saves: Saves
    ) -> None:
        self.canvas = canvas
        self.buzzer = buzzer
        self.lamps = lamps
        self.gems = gems
        self.saves = saves
        self.settings: dict[str, Any] = {}
        self.strings = Strings(ENGLISH)
        self.now = 0
        self.battery_percent: int | None = None
        self.screen = Screen(self)
        self.is_new = False  # The screen has yet to reach the display.
        self.painters: list[Callable[[Canvas], None]] = []
        self.notices: list[str] = []
        # Work that the new screen can do without. It is done when that is out, and in any case
        # before the next save or press.
        self.chores: list[Callable[[], None]] = []
        self.saved_game = ""  # The name of the one that there is to carry on with.

    def show(self, screen: Screen) -> None:
        self.screen.leave()
        self.screen = screen
        self.is_new = True
        self.lamps.set(screen.lamps)
        self.redraw()
        screen.enter(self.now)

    def redraw(self) -> None:
        self.painters = [self._draw_screen]

    def _draw_screen(self, canvas: Canvas) -> None:
        canvas.clear()
        self.screen.draw(canvas)

    def paint(self, painter: "Callable[[Canvas], None]") -> None:
        """Change a part of the picture. Each painter has a tick to itself, so keep it small."""
        self.painters.append(painter)

    def do_chores(self) -> None:
        while self.chores:
            self.chores.pop(0)()

    def play(self, tune: tuple[int, ...]) -> None:
        self.buzzer.play(tune, self.now)

    def switch_off(self) -> None:
        self.buzzer.off()
        self.lamps.off()
        self.gems.off()

    def say(self, key: str, **values: object) -> str:
        return self.strings.say(key, values)

    def notify(self, key: str, **values: object) -> None:
        """Show a message as soon as no clock is running."""
        text = self.say(key, **values)
        if text not in self.notices:
            self.notices.append(text)

    def remember(self, name: str, value: object) -> None:
        if self.settings.get(name) != value:
            self.settings[name] = value
            self.saves.put("settings", self.settings)
