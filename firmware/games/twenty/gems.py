"""Where on the ring each of a game's gems is, and pointing with them at a chair."""

from firmware.core import colours
from firmware.core.colours import DARK, GEM_COUNT, GEMS_A_SIDE, TEAL, WHITE
from firmware.games.twenty import rules
from firmware.ui.stage import Stage

# None is the teal of a team's gems. Their names are the strings "twenty.colour.0" and so on.
SEAT_COLOURS = (
    colours.RED,
    colours.BLUE,
    colours.YELLOW,
    colours.VIOLET,
    colours.GREEN,
    colours.ORANGE,
    colours.PINK,
    0x80FF00,
)
_SOUTH_GEM = 2 * GEMS_A_SIDE
_BLINK_MS = 450


def gem_of(game: rules.Twenty, reserve: int, nth: int) -> tuple[int, int]:
    """Where a reserve's nth gem is, and its colour. Seat 1 sits south, and the others clockwise."""
    if not game.each_for_themselves:
        return nth, TEAL
    share = rules.gems_for(game.players) // game.players
    first = _SOUTH_GEM + reserve * GEM_COUNT // game.players + (GEMS_A_SIDE - share) // 2
    return (first + nth) % GEM_COUNT, SEAT_COLOURS[reserve]


def light_gems(stage: Stage, game: rules.Twenty) -> None:
    stage.gems.fill(DARK)
    if not game.each_for_themselves:
        stage.gems.fill(TEAL, 0, game.gems[0])
        return
    for reserve in range(game.players):
        for nth in range(game.gems[reserve]):
            stage.gems.set(*gem_of(game, reserve, nth))


class Pointer:
    """Blinks a white gem between two of a seat's colour. The gems left never blink."""

    def __init__(self, stage: Stage, game: rules.Twenty, people: list[int], seat: int) -> None:
        self._stage = stage
        self._game = game
        chair = people.index(seat) * GEM_COUNT // len(people)  # The box's seats have no chairs.
        self._tip = _SOUTH_GEM + GEMS_A_SIDE // 2 + chair
        self._colour = SEAT_COLOURS[(seat - 1) % len(SEAT_COLOURS)]
        self._is_on = False
        self._changes_at = 0

    def update(self, now: int) -> None:
        if now < self._changes_at:
            return
        self._changes_at = now + _BLINK_MS
        self._is_on = not self._is_on
        light_gems(self._stage, self._game)
        if self._is_on:
            for offset, colour in enumerate((DARK, self._colour, WHITE, self._colour, DARK)):
                self._stage.gems.set((self._tip + offset - 2) % GEM_COUNT, colour)
