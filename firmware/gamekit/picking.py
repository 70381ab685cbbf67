"""Asking the table which player is meant, where the box cannot know."""

from firmware.core import cues
from firmware.core.buttons import EAST, NORTH, WEST
from firmware.core.colours import DARK, GEMS_A_SIDE
from firmware.gamekit.animals import animal_clip, animal_colour, animal_name, draw_animal
from firmware.ui.canvas import Canvas
from firmware.ui.menu import Item, Menu
from firmware.ui.screen import SECOND_PRESS_MS, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, Sequence  # noqa: UP035

    from firmware.ui.menu import Row
    from firmware.ui.stage import Stage


class Pick(Screen):
    """Two animals, each beside the button that picks it, so that it reads from any chair."""

    deaf_ms = SECOND_PRESS_MS

    def __init__(
        self,
        stage: "Stage",
        question: str,
        players: tuple[int, int],
        picked: "Callable[[int], None]",
        other: "Callable[[], None] | None" = None,
        other_hint: str = "",
    ) -> None:
        super().__init__(stage)
        self._question = question
        self._players = players
        self._picked = picked
        self._other = other
        self._other_hint = other_hint
        self.lamps = 1 << WEST | 1 << EAST | bool(other) << NORTH

    def enter(self, now: int) -> None:
        self.stage.gems.fill(DARK)
        for side, player in zip((WEST, EAST), self._players):
            self.stage.gems.fill(animal_colour(player), side * GEMS_A_SIDE, GEMS_A_SIDE)

    def press(self, button: int, now: int) -> None:
        if button in (WEST, EAST):
            self.stage.play(cues.ACCEPT)
            self._picked(self._players[button == EAST])
        elif button == NORTH and self._other:
            self.stage.play(cues.BACK)
            self._other()

    def speech(self) -> "Sequence[str]":
        left, right = [animal_name(self.stage, player) for player in self._players]
        return self._question, "◀ " + left, "▶ " + right, self._other_hint

    def draw(self, canvas: Canvas) -> None:
        canvas.centred(self._question, 0, canvas.small)
        for player, middle in zip(self._players, (32, 96)):
            draw_animal(self.stage, canvas, player, middle - 16, 11)
            canvas.centred(animal_name(self.stage, player), 43, canvas.small, middle)
        for shape, x in (("◀", 0), ("▶", 117)):
            canvas.plate(x, 19, 11, 15)
            canvas.text(shape, x + 3, 20, canvas.body, 0)
        if self._other:
            canvas.hints(self._other_hint, "")


def pick_anyone(
    stage: "Stage",
    title: str,
    players: int,
    picked: "Callable[[Any], None]",
    back: "Callable[[], None]",
    first: int = 1,
    extra: "Sequence[Item]" = (),
) -> None:
    """Show a menu of the table's animals, and then of the `extra` items."""

    def describe() -> Item:
        """Only the animal on show is kept, as a class's would take 4 KB."""
        menu.items[:players] = [describe] * players
        player = menu.index + 1
        return Item(animal_name(stage, player), "", player, picture=animal_clip(player))

    rows: list[Row] = [describe] * players
    rows += extra
    menu = Menu(stage, title, rows, back, picked, first - 1)
    menu.deaf_ms = SECOND_PRESS_MS
    stage.show(menu)
