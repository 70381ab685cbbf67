"""A walk past every kind of screen in Hot Potato, in any language."""

from collections.abc import Iterator

from firmware.games.potato.bang import BANG_MS
from host_tools.games.potato.driving import agree, answer, await_bang, light, play_round
from host_tools.manual.guide import Guide
from host_tools.sim.driving import pause

IN_THE_MANUAL = {"potato-how", "potato-burning", "potato-holder", "potato-loses", "potato-check"}
ALSO_KEPT = {"potato-prompt", "potato-challenge", "potato-final", "potato-won", "potato-answer"}
_PLAYERS = 6


def walk(guide: Guide) -> Iterator[str]:
    box = guide.box
    guide.choose("home.potato", _PLAYERS)
    yield from guide.rows("potato-set-up")
    yield from guide.look_into("potato.fuse")
    guide.choose("potato.fuse", "potato.fuse.short", "setup.more", "setup.leave_out")
    yield from guide.rows("potato-leave-out")
    box.press("north")
    box.press("north")
    guide.enter_code(0)
    while box.lines[-1] == guide.words["menu.animals.me"].format(button="▼"):
        agree(box)
    yield "potato-how"
    agree(box)
    yield "potato-oops"
    agree(box)
    yield "potato-first"
    agree(box)
    yield "potato-prompt"
    yield from _round_with_a_challenge(guide)
    yield from _to_the_end(guide)
    guide.choose("menu.again", "setup.more", "setup.bests")
    yield "potato-bests"
    box.press("north")
    yield from _times_tables(guide)


def _round_with_a_challenge(guide: Guide) -> Iterator[str]:
    box = guide.box
    light(box)
    answer(box, 2)
    yield "potato-burning"
    box.press("oops")
    yield "potato-challenge"
    agree(box, "west")
    yield "potato-again"
    agree(box)
    await_bang(box)
    box.wait(900, tick_ms=25)
    yield "potato-bang"
    box.wait(BANG_MS, tick_ms=25)
    yield "potato-holder"
    agree(box, "north")
    yield "potato-anyone"
    box.press("north")
    agree(box, "west")
    yield "potato-loses"
    agree(box, "north")
    yield "potato-scores"
    agree(box)
    pause(box)
    yield from guide.rows("potato-pause")
    box.press("north")


def _to_the_end(guide: Guide) -> Iterator[str]:
    box = guide.box
    play_round(box)
    yield "potato-out"
    agree(box)
    yield "potato-final"
    for answers in (3, 0, 0, 0):
        play_round(box, answers)
    yield "potato-won"
    box.wait(1000, tick_ms=25)
    agree(box)
    yield "potato-figures"
    box.press("south")


def _times_tables(guide: Guide) -> Iterator[str]:
    box = guide.box
    guide.choose("setup.deck")
    box.press("east")
    box.press("south")
    yield from guide.look_into("potato.sides")
    guide.enter_code(0)
    yield "potato-how-cards"
    light(box)
    yield "potato-sum"
    box.press("oops")
    yield "potato-whose"
    agree(box, "west")
    yield "potato-check"
    agree(box)
    yield "potato-next"
    agree(box)
    await_bang(box)
    box.wait(BANG_MS, tick_ms=25)
    yield "potato-answer"
    agree(box)
    agree(box, "west")
    for _ in range(_PLAYERS - 1):  # A walk leaves no game to be carried on.
        play_round(box)
    box.wait(1000, tick_ms=25)
    agree(box)
    box.press("south")
    guide.choose("menu.home")
