"""Naming the winners of a game."""

from firmware.gamekit.animals import animal_names, draw_animal
from firmware.ui.canvas import WIDTH, Canvas
from firmware.ui.stage import Stage

_MOST_PICTURED = 3


def draw_winners(stage: Stage, canvas: Canvas, players: list[int]) -> None:
    """Fills the screen above the hints. Of many winners, only the names fit."""
    count = len(players)
    text = stage.say(
        "menu.animals.wins" if count == 1 else "menu.animals.win",
        animals=animal_names(stage, players),
    )
    if count > _MOST_PICTURED:
        canvas.paragraph(text, 1, 5, canvas.small)
        return
    for at, player in enumerate(players):
        draw_animal(stage, canvas, player, WIDTH // 2 + 20 * (2 * at + 1 - count) - 16, 0)
    if len(text) * canvas.bold.width <= WIDTH:
        canvas.centred(text, 37, canvas.bold)
    else:
        canvas.paragraph(text, 33, 2, canvas.small)
