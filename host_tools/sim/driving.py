"""Finding the way through the box's menus, by reading its display."""

from collections.abc import Mapping

from firmware.core.buttons import NAMES, OOPS, SHAPES
from host_tools.build.languages.build import BUILT_IN, built_in_texts
from host_tools.sim.box import VirtualBox

SIDES = NAMES[:OOPS]
_LEAFING_TICK_MS = 10  # For presses that only lead somewhere. An idle ESP32 ticks no more often.
_TITLE_MS = 2500
_READING_MS = 300


def find(box: VirtualBox, label: str | int) -> None:
    """Press east until the menu shows this label, which is the line under its title."""
    seen: list[str] = []
    while (shown := label_of(box)) != str(label):
        assert shown not in seen, f"no {label!r} among {seen}"
        seen.append(shown)
        box.press("east", tick_ms=_LEAFING_TICK_MS)


def pass_title(box: VirtualBox) -> None:
    """Wait until the title has given way to the home screen. It alone has one line of text."""
    for _ in range(_TITLE_MS // 100):
        if len(box.lines) != 1:
            return
        box.wait(100, tick_ms=10)


def label_of(box: VirtualBox) -> str:
    pass_title(box)
    return next(line for line in box.lines[1:] if line not in "◀▶")


def choose(box: VirtualBox, *labels: str | int) -> None:
    for label in labels:
        find(box, label)
        box.press("south")
        if shows_hint(box, "setup.small.ask.no"):
            press_once_read(box, "south")


def shows_hint(box: VirtualBox, key: str) -> bool:
    """Whether the last line on the display is this string, in any built-in language."""
    last = box.lines[-1:]
    return any([built_in_texts(code)[key]] == last for code in BUILT_IN)


def press_once_read(box: VirtualBox, button: str) -> None:
    """Press on a screen that a press has just led to, and that would ignore a second one."""
    box.wait(_READING_MS, tick_ms=2 * _LEAFING_TICK_MS)
    box.press(button, tick_ms=_LEAFING_TICK_MS // 2)


def pass_lessons(box: VirtualBox) -> None:
    """Press through any lessons on show. Unlike a menu, a lesson has no arrows and no way back."""
    while shows_hint(box, "menu.ok") and not any(
        line[0] == "▲" or line == "◀" for line in box.lines
    ):
        press_once_read(box, "south")


def enter_code(box: VirtualBox, code: int, words: Mapping[str, str] | None = None) -> None:
    """From a game's set-up: start the game that has this code. `words` are English by default."""
    words = words or built_in_texts("en")
    choose(box, words["setup.more"], words["setup.code"])
    for digit in map(int, f"{code:04}"):
        for _ in range(min(digit, 10 - digit)):
            box.press("east" if digit <= 5 else "west", tick_ms=_LEAFING_TICK_MS)
        box.press("south")


def pause(box: VirtualBox) -> None:
    box.hold("oops", 900)


def lit(box: VirtualBox) -> list[int]:
    """The numbers of the gems that are lit."""
    return [gem for gem, colour in enumerate(box.gems) if colour != "#000000"]


def open_self_test(box: VirtualBox) -> None:
    box.switch_off()
    box.down("north")
    box.down("south")
    box.switch_on()
    box.wait(500)
    box.up("north")
    box.up("south")
    box.wait(100)


def meet(box: VirtualBox) -> None:
    """If players are meeting their animals, press for each. Any built-in language will do."""
    hints = [built_in_texts(code)["menu.animals.me"] for code in BUILT_IN]
    buttons = {
        hint.format(button=shape): side
        for hint in hints
        for shape, side in zip(SHAPES, NAMES, strict=True)
    }
    while buttons.keys() & box.lines[-1:]:
        press_once_read(box, buttons[box.lines[-1]])
