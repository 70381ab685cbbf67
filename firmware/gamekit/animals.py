"""Every player is an animal. Players count from 1, clockwise round the table from the youngest.

The names are strings and the pictures are clips, so both stay on flash.
"""

from firmware.core.colours import BLUE, GREEN, ORANGE, PINK, RED, TEAL, VIOLET, YELLOW
from firmware.ui.canvas import Canvas
from firmware.ui.stage import Stage

_ANIMAL_COLOURS = (ORANGE, BLUE, PINK, VIOLET, YELLOW, RED, GREEN, TEAL)


def animal_name(stage: Stage, player: int) -> str:
    return stage.say("menu.animal.%d" % player)


def animal_names(stage: Stage, players: list[int]) -> str:
    """Such as "Fox, Rabbit and Owl"."""
    names = [animal_name(stage, player) for player in players]
    last = names.pop()
    return stage.say("menu.animals.and", others=", ".join(names), last=last) if names else last


def animal_colour(player: int) -> int:
    return _ANIMAL_COLOURS[(player - 1) % len(_ANIMAL_COLOURS)]


def animal_clip(player: int) -> str:
    """The name of the animal's picture, which is 32 by 32."""
    return "animal%d" % player


def draw_animal(stage: Stage, canvas: Canvas, player: int, x: int, y: int, ink: int = 1) -> None:
    stage.art.draw(canvas, animal_clip(player), x, y, ink)
