"""A walk past every kind of screen in Towers, in any language."""

from collections.abc import Iterator

from firmware.core.buttons import SHAPES
from firmware.games.towers.card import KINDS
from host_tools.games.towers.driving import (
    accept,
    await_card,
    await_check,
    await_hands_off,
    call_wrong,
    finish,
    open_figures,
    play_round,
    read,
    reveal,
    stop_race,
)
from host_tools.manual.guide import Guide
from host_tools.sim.driving import pause, press_once_read
from host_tools.sim.observing import lit_lamps

IN_THE_MANUAL: set[str] = set()  # The manual's pictures of Towers come from pictures.py.
ALSO_KEPT = {"towers-wrong", "towers-tie"}

_EVERY_KIND_CODE = 108  # Its seven cards are of all six kinds.
_SHOW_MS = 5000


def walk(guide: Guide) -> Iterator[str]:
    for stage in (_set_up, _four_players, _head_start, _tie, _alone):
        for name in stage(guide):
            yield f"towers-{name}"


def _lessons(guide: Guide, name: str) -> Iterator[str]:
    """Stop at each lesson that is waiting. Its only lit lamp and its only hint are OK's."""
    box, page = guide.box, 0
    while box.lines[-1] == guide.words["menu.ok"] and lit_lamps(box) == ["south"]:
        page += 1
        yield f"{name}-{page}"
        press_once_read(box, "south")


def _start(guide: Guide, name: str) -> Iterator[str]:
    """From the set-up of a new table to its first card."""
    box = guide.box
    guide.enter_code(_EVERY_KIND_CODE)
    if guide.words["menu.replace"] in box.lines:
        guide.choose("menu.replace.new")
    yield from _lessons(guide, f"{name}-seats")
    while box.lines[-1] in [
        guide.words["menu.animals.me"].format(button=shape) for shape in SHAPES
    ]:
        yield f"{name}-meet-{lit_lamps(box)[0]}"
        press_once_read(box, *lit_lamps(box))
    read(box)


def _set_up(guide: Guide) -> Iterator[str]:
    guide.choose("home.towers")
    yield from guide.rows("players")
    guide.choose(4)
    yield from guide.rows("set-up")
    for key in ("towers.difficulty", "towers.waiting", "setup.leave_out"):
        yield from guide.look_into(key)


def _four_players(guide: Guide) -> Iterator[str]:
    box = guide.box
    yield from _start(guide, "four")
    yield "first-card"
    for card in range(1, 8):
        box.press(*lit_lamps(box))
        yield from _lessons(guide, f"lesson-{card}")
        if card == 1:
            yield "get-ready"
        await_card(box)
        box.wait(100)
        if box.lines:  # A build has no words.
            yield f"card-{card}"
        finish(box, "west", "east", "south")
        if card == 1:
            box.wait(2500, tick_ms=10)
            yield "last-call"
        finish(box, "north")
        if card == 1:
            yield "hands-off"
        await_hands_off(box)
        yield from _lessons(guide, f"answer-lesson-{card}")
        read(box)
        yield f"answer-{card}"
        if card == 1:
            yield from _corrections(guide)
        if card == 7:
            box.down("south")
            box.wait(50)
            yield "drum-roll"
            box.up("south")
            break
        accept(box)
        if card == 1:
            yield "points"
            pause(box)
            yield from guide.rows("pause")
            box.press("north")
            read(box)
    box.wait(_SHOW_MS, tick_ms=60)
    yield "won"
    box.press("south")
    yield "final-points"
    press_once_read(box, "south")
    yield "won-figures"
    press_once_read(box, "south")
    guide.choose("menu.again", "towers.guide")
    yield from _lessons(guide, "how-to-play")
    guide.choose("setup.more")
    yield from guide.look_into("setup.bests")
    box.press("north")


def _head_start(guide: Guide) -> Iterator[str]:
    box = guide.box
    guide.choose("towers.head_start")
    yield "no-head-start"
    box.press("south")
    yield "head-start"
    box.press("north")
    guide.find("setup.start")
    yield "start"
    yield from _start(guide, "head-start")
    box.press("west")
    yield "who-goes-first"
    await_card(box)
    box.wait(500)
    yield "only-one-builds"
    box.wait(3000, tick_ms=10)
    yield "everyone-builds"
    finish(box, "oops")
    read(box)
    yield "give-up"
    finish(box, "oops")
    await_check(box)
    yield "given-up"
    pause(box)
    guide.choose("pause.quit", "home.towers")


def _corrections(guide: Guide) -> Iterator[str]:
    box = guide.box
    box.press("oops")
    yield "whose"
    press_once_read(box, "north")
    yield "wrong"
    read(box)
    call_wrong(box, "west")
    yield "two-wrong"
    pause(box)
    guide.find("pause.undo")
    yield "undo"
    box.press("south")


def _tie(guide: Guide) -> Iterator[str]:
    box = guide.box
    guide.choose("towers.players", 2, "towers.head_start")
    for button in (*["south"] * 4, "north"):  # Round to no head start.
        box.press(button)
    guide.choose("setup.leave_out", f"towers.tag.{KINDS[-1]}")
    yield "kind-left-out"
    box.press("north")
    guide.find("setup.start")
    yield "kinds-out"
    yield from _start(guide, "two")
    for _ in range(3):
        play_round(box, "west", "east")
        play_round(box, "east", "west")
    box.press(*lit_lamps(box))
    yield "kind-to-come"
    await_card(box)
    stop_race(box)
    accept(box)
    yield "tie"
    box.reboot()
    box.wait(500)
    yield "saved"
    box.press("south")
    pause(box)
    guide.choose("pause.quit")
    yield "carry-on"
    guide.choose("home.towers", "setup.start")
    guide.find("menu.replace.new")
    yield "replace"
    guide.choose("home.carry_on")
    read(box)
    reveal(box)
    finish(box, "west")
    box.wait(29_800, tick_ms=200)
    box.wait(800)
    yield "time-up"
    accept(box)
    box.wait(_SHOW_MS, tick_ms=60)
    yield "tie-break"
    pause(box)
    guide.find("pause.undo")
    finish(box, "south")
    yield "end-undone"
    accept(box)
    open_figures(box)
    box.press("south")
    guide.choose("menu.again")


def _alone(guide: Guide) -> Iterator[str]:
    box = guide.box
    guide.choose("towers.players", 1)
    for game, wait_ms in (("first", 500), ("best", 100)):
        yield from _start(guide, "alone")
        for card in range(7):
            if (game, card) == ("first", 3):
                yield "alone-so-far"
            reveal(box)
            box.wait(wait_ms, tick_ms=20)
            finish(box, *lit_lamps(box))
            accept(box)
        box.wait(_SHOW_MS, tick_ms=60)
        yield f"alone-{game}"
        open_figures(box)
        yield f"figures-{game}"
        box.press("south")
        guide.choose("menu.again" if game == "first" else "menu.home")
