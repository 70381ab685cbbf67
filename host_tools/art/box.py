"""The box's own art: Pip's moods and costumes, the players' animals, and the menus' pictures."""

import math

from PIL import Image

from firmware.core import colours
from host_tools.art.drawing import DARK, LIT, Drawing, Pen, frames, lights, rainbow, sparkle, stamp
from host_tools.art.pip import COSTUMES, Pose, draw_pip, jumping
from host_tools.decks.emoji import emoji_rows

_DROP = ".#. .#. ### ### .#."
# In the order of the strings "menu.animal.1" to "menu.animal.32".
_ANIMALS = "🦊🐬🐰🦉🦒🦀🦕🐧🐼🦓🐨🐭🦔🦩🦄🐙🦢🦈🦜🐌🦋🕷🦫🐊🦅🐫🦦🦚🐹🦝🦙🐺"


def drawings() -> dict[str, Drawing]:
    moods = {
        "greet": Drawing(frames(32, 32, 17, _greet), loops=True),
        "wait": Drawing(frames(32, 32, 34, _wait), loops=True),
        "cheer": Drawing(frames(32, 32, 17, _cheer)),
        "wince": Drawing(frames(32, 32, 13, _wince)),
        "worry": Drawing(frames(32, 32, 16, _worry), loops=True),
        "dance": Drawing(frames(32, 32, 25, _dance), loops=True),
        "sob": Drawing(frames(32, 32, 19, _sob), loops=True),
    }
    costumes = {f"costume{number}": _costume(rows) for number, rows in COSTUMES.items()}
    others = {
        "hello": Drawing(frames(48, 50, 28, _hello), lights=lights(28, _rainbow_unrolls)),
        "logo": Drawing(frames(80, 50, 1, _logo)),
        "settings": Drawing(frames(32, 32, 8, _cog), loops=True),
    }
    animals = {f"animal{at + 1}": animal(at + 1) for at in range(len(_ANIMALS))}
    return moods | costumes | animals | others


def animal(player: int) -> Drawing:
    return emoji(_ANIMALS[player - 1])


def emoji(character: str) -> Drawing:
    return Drawing([Image.frombytes("1", (32, 32), emoji_rows(character))])


def _costume(rows: str) -> Drawing:
    return Drawing(frames(16, 9, 1, lambda pen, _: stamp(pen, 0, 0, rows)))


def _greet(pen: Pen, at: int) -> None:
    arm = ("up", "high", "up", "out")[at % 4]
    draw_pip(pen, 16, 32, Pose("happy" if 3 < at < 13 else "open", "laugh", right_arm=arm))


def _wait(pen: Pen, at: int) -> None:
    look = ([0, -1] + [-2] * 8 + [-1, 0, 1] + [2] * 8 + [1] + [0] * 12)[at]
    draw_pip(pen, 16, 32, Pose("shut" if at in (28, 29) else "open", look=look))


def _cheer(pen: Pen, at: int) -> None:
    draw_pip(pen, 16, 32, jumping(at) if at < 16 else Pose("happy", "laugh", "up", "up"))
    for turn, (x, y) in enumerate(((3, 7), (28, 4))):
        sparkle(pen, x, y, (0, 1, 2, 3, 2, 1, -1, -1)[(at + 4 * turn) % 8] if at < 16 else 2)


def _wince(pen: Pen, at: int) -> None:
    if at < 2:
        draw_pip(pen, 16, 32, Pose("wide", "oh", "out", "out", lift=2 + at, squash=-1))
    else:
        squash = (1, 3, 4, 3, 2, 1)[min(at - 2, 5)]
        shake = (0, 1, 0, -1)[at % 4] if at < 12 else 0
        draw_pip(pen, 16, 32, Pose("screwed", "wobbly", "high", "high", squash=squash, look=shake))


def _worry(pen: Pen, at: int) -> None:
    draw_pip(pen, 16 + (0, 1, 0, -1)[at % 4], 32, Pose("wide", "wobbly", "high", "high"))
    stamp(pen, 28, 3 + at // 2, _DROP)


def _dance(pen: Pen, at: int) -> None:
    to_the_right = at // 6 % 2
    arms = ("down", "up") if to_the_right else ("up", "down")
    lift, squash = ((0, 2), (2, 0), (3, -1), (3, 0), (2, 0), (0, 1))[at % 6]
    draw_pip(pen, 16, 32, Pose("happy", "laugh", *arms, lift, squash, look=2 * to_the_right - 1))


def _sob(pen: Pen, at: int) -> None:
    step = at % 6
    draw_pip(pen, 16, 32, Pose("sad", "frown", squash=(1, 2, 2, 1, 0, 0)[step]))
    for x in (2 - step // 3, 27 + step // 3):
        stamp(pen, x, 12 + (2, 0, 0, 2, 6, 12)[step], _DROP)


def _hello(pen: Pen, at: int) -> None:
    """A box rattles, and Pip springs out of it."""
    x = 24 + ((0, -1, 0, 1)[at % 4] if at < 5 else 0)
    if at >= 5:
        ground = (50, 42, 34, 30, 28, 29, 32, 35, 36, 35, 34)[min(at - 5, 10)]
        arm = ("up", "high", "up", "out")[at % 4] if at > 14 else "up"
        pose = Pose("happy" if at < 20 else "open", "laugh", "up" if at < 15 else "down", arm)
        if at > 5:
            draw_pip(pen, x, ground, pose)
        for side in (-1, 1):  # The flaps.
            reach = min(at - 4, 3)
            pen.line((x + side * 15, 34, x + side * (11 + 4 * reach), 26 + reach), LIT, 2)
        if 7 < at < 16:
            for spark_x, spark_y in ((4, 12), (43, 8)):
                sparkle(pen, spark_x, spark_y, (0, 1, 2, 3, 3, 2, 1, 0)[at - 8])
    else:
        pen.rectangle((x - 17, 31 - at % 2, x + 16, 33 - at % 2), LIT)
    pen.rectangle((x - 15, 34, x + 14, 49), DARK, LIT)
    pen.ellipse((x - 5, 37, x + 4, 46), LIT)
    stamp(pen, x - 1, 39, "## ## ## ## .. ##", DARK)


def _rainbow_unrolls(gem: int, at: int) -> int:
    is_lit = gem < 2 * (at - 4)
    return rainbow(gem) if is_lit else colours.DARK


def _logo(pen: Pen, _: int) -> None:
    """OOPS, whose two O's are eyes, over BOX on a plate."""
    for x, y in ((1, 2), (22, 0)):
        pen.ellipse((x, y, x + 19, y + 25), LIT)
        pen.ellipse((x + 4, y + 9, x + 12, y + 19), DARK)
        pen.rectangle((x + 8, y + 11, x + 9, y + 12), LIT)
    pen.rectangle((44, 3, 48, 27), LIT)
    pen.rounded_rectangle((44, 3, 60, 19), 7, LIT)
    pen.rounded_rectangle((49, 8, 55, 14), 2, DARK)
    pen.arc((62, 1, 78, 15), 90, 335, LIT, 5)
    pen.arc((62, 11, 78, 26), 270, 155, LIT, 5)
    pen.rounded_rectangle((12, 31, 68, 49), 4, LIT)
    pen.rectangle((19, 33, 21, 46), DARK)
    pen.ellipse((19, 36, 30, 46), None, DARK, 3)
    pen.ellipse((34, 36, 45, 46), None, DARK, 3)
    pen.line((50, 37, 59, 45), DARK, 3)
    pen.line((50, 45, 59, 37), DARK, 3)


def _cog(pen: Pen, at: int) -> None:
    corners = []
    for tooth in range(8):
        for part, radius in ((0.0, 10), (0.15, 14), (0.45, 14), (0.6, 10)):
            angle = 2 * math.pi * (tooth + part + at / 8 + 0.2) / 8
            corners.append((15.5 + radius * math.sin(angle), 16.5 - radius * math.cos(angle)))
    pen.polygon([(round(x), round(y)) for x, y in corners], LIT)
    pen.ellipse((11, 12, 20, 21), DARK)
