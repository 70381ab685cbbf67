"""Playing Twenty through the buttons. Most steps begin and end on the page of pairs."""

import re
from collections.abc import Sequence

from firmware.games.twenty.turn_clock import SAME_HOLDER_MS
from host_tools.build.languages.build import built_in_texts
from host_tools.sim.box import VirtualBox
from host_tools.sim.driving import (
    SIDES,
    choose,
    enter_code,
    meet,
    pass_lessons,
    press_once_read,
    shows_hint,
)
from host_tools.sim.observing import lit_lamps

READY_MS = 900
# 3 and 16 swap. Then 10 reverses, 2 shakes the head, 14 is a trunk, 8 shuts the eyes, and so on.
CODE = 8108
MIDDLE = "In the middle"
PASSED = "Passed round"
ANIMALS = [built_in_texts("en")[f"menu.animal.{player}"] for player in range(1, 33)]

_HAND_OVER_LAMPS = ["south"]
_READING_MS = 300


def open_setup(box: VirtualBox, players: int = 4, way: str = MIDDLE) -> None:
    """From the home screen of a box that has never played Twenty."""
    choose(box, "Twenty", players)
    if way != PASSED:
        set_up(box, "The box is", way)


def set_up(box: VirtualBox, *labels: str | int) -> None:
    """Choose these, and accept whatever else the box says has to change with them."""
    for label in labels:
        choose(box, label)
        if box.lines[0] == "This changes too:":
            press_once_read(box, "south")


def start_twenty(
    box: VirtualBox,
    players: int = 4,
    code: int | None = None,
    more: Sequence[str | int] = (),
    way: str = MIDDLE,
    **choices: str | int,
) -> None:
    """As far as the first pair.

    Each choice names a row of the set-up and its value. `more` is a way through the rarer ones.
    """
    open_setup(box, players, way)
    for row, value in choices.items():
        set_up(box, {"mode": "Team or not"}.get(row, row.capitalize()), value)
    if more:
        set_up(box, "More", *more)
        while box.lines[0] != "Twenty":
            box.press("north")
    if code is None:
        choose(box, "Start!")
    else:
        enter_code(box, code)
    reach_first_pair(box)


def reach_first_pair(box: VirtualBox) -> None:
    """From the press that starts a game, past the animals and the first lessons."""
    meet(box)
    pass_lessons(box)
    box.wait(_READING_MS, tick_ms=10)


def open_pairs(box: VirtualBox) -> None:
    """From who starts, or from a lesson before that. At the end of a game, nothing happens."""
    pass_lessons(box)
    if shows_hint(box, "twenty.start.count") or lit_lamps(box) == ["north", "south"]:
        press_once_read(box, "north")
        box.wait(_READING_MS, tick_ms=10)


def leave_pairs(box: VirtualBox) -> None:
    """From the pair, or from the press that starts a game, to who starts."""
    reach_first_pair(box)
    box.press("south", tick_ms=5)
    pass_lessons(box)


def start_round(box: VirtualBox) -> None:
    """From the pair to the open clock."""
    leave_pairs(box)
    go(box)


def go(box: VirtualBox) -> None:
    """From the screen that says who starts."""
    press_once_read(box, "south")
    box.wait(READY_MS - 480, tick_ms=10)
    box.wait(100)


def play_turns(box: VirtualBox, turns: int, each_ms: int = 150) -> None:
    """A box that is passed round gets the time that it needs to change hands."""
    for turn in range(turns):
        side = SIDES[turn % len(SIDES)]
        box.down(side)
        box.wait(40, tick_ms=2)
        box.up(side)
        box.wait(each_ms - 40, tick_ms=5)
        if each_ms <= SAME_HOLDER_MS and lit_lamps(box) == _HAND_OVER_LAMPS:
            box.wait(SAME_HOLDER_MS + 20 - each_ms, tick_ms=10)


def clean_round(box: VirtualBox) -> None:
    """From one pair to the next."""
    start_round(box)
    play_turns(box, 20)
    finish_round(box)


def finish_round(box: VirtualBox) -> None:
    """From the last turn of a clean round to its new pair, or to the end of the game."""
    box.wait(3700, tick_ms=20)


def stop_count(box: VirtualBox) -> None:
    """Hit OOPS, and wait until the box listens again."""
    box.press("oops", tick_ms=4)
    box.wait(1000, tick_ms=20)


def call_oops(box: VirtualBox, side: str = "west") -> None:
    """Stop the count, and go as far as a verdict. West blames the player who pressed last."""
    stop_count(box)
    pick(box, side)


def pick(box: VirtualBox, side: str) -> None:
    """If the box asks who made the mistake, answer with this side."""
    if is_asking_who(box):
        press_once_read(box, side)
    pass_lessons(box)
    box.wait(_READING_MS, tick_ms=10)


def is_asking_who(box: VirtualBox) -> bool:
    """The lamps tell in any language, and the words on a box with no lamps."""
    return shows_hint(box, "twenty.who.other") or lit_lamps(box) == ["north", "east", "west"]


def confirm(box: VirtualBox) -> None:
    """From the verdict to the next pair."""
    press_once_read(box, "south")
    open_pairs(box)


def faulty_round(box: VirtualBox, place: int = 1) -> None:
    """OOPS is called on this place, or with 0 before anybody has pressed."""
    start_round(box)
    play_turns(box, place)
    call_oops(box, "east" if place == 20 else "west")
    confirm(box)


def lose(box: VirtualBox) -> None:
    """From a pair to the end of the game, by hitting OOPS on every first turn."""
    while not is_over(box):
        faulty_round(box, 0)


def is_over(box: VirtualBox) -> bool:
    """Unlike a pair, the end of a game has the bar of hints along the bottom."""
    return all(column & 0x80 for column in box.pixels[7 * 128 + 1 : 7 * 128 + 40])


def open_figures(box: VirtualBox) -> None:
    """From the show at the end of a game, past its closing message."""
    open_message(box)
    if not box.lamps["north"]:  # Winners who kept the most gems have no show before them.
        box.press("south")


def open_message(box: VirtualBox) -> None:
    """From the show at the end of a game to its closing message."""
    box.wait(1000, tick_ms=10)
    box.press("south")


def redraw(box: VirtualBox) -> None:
    """From the newest pair to the one that takes its place, or to the notice that none can."""
    press_once_read(box, "north")
    box.press("south")
    if not any(box.lamps.values()):
        box.wait(1300, tick_ms=20)


def open_corrections(box: VirtualBox) -> None:
    """From a verdict, or from the question of who made the mistake."""
    if not is_asking_who(box):
        press_once_read(box, "north")
    if is_asking_who(box):
        press_once_read(box, "north")
    box.wait(_READING_MS, tick_ms=10)


def correct(box: VirtualBox, *labels: str) -> None:
    open_corrections(box)
    for label in labels:
        choose(box, label)
        pass_lessons(box)
        box.wait(_READING_MS, tick_ms=10)


def pair(box: VirtualBox) -> tuple[int, str]:
    """The number and the words of the card on show."""
    number = next(line for line in box.lines if line.isdigit())
    return int(number), " ".join(line for line in box.lines if not re.search(r"[▲▼◀◆\d]", line))


def suspect(box: VirtualBox) -> tuple[int, int]:
    """The player and the place that a verdict names."""
    players = [ANIMALS.index(line) + 1 for line in box.lines if line in ANIMALS]
    places = re.findall(r"\b(?:[Ss]ay|on|of) (\d+)", box.text)
    assert len(players) == 1 and places, f"no verdict in {box.lines}"
    return players[0], int(places[-1])


def starter(box: VirtualBox) -> tuple[str, str]:
    """From a pair: who starts, and who is next. Comes back to the pair."""
    leave_pairs(box)
    lines = box.lines
    open_pairs(box)
    assert any(line.startswith("starts at") for line in lines)
    return lines[0], next(line[5:] for line in lines if line.startswith("Then "))


def bar_px(box: VirtualBox) -> int:
    """How much of the time bar is left."""
    return sum(column >> 7 for column in box.pixels[7 * 128 :])
