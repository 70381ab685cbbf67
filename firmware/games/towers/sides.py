"""Each seat owns a side of the box: its button, its lamp, its five gems and its animal."""

from firmware.core.buttons import EAST, NORTH, SHAPES, SOUTH, WEST
from firmware.core.colours import BLUE, DARK, GEMS_A_SIDE, ORANGE, WHITE, YELLOW
from firmware.gamekit.animals import animal_clip, animal_colour, animal_names

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.towers.rules import Race
    from firmware.ui.stage import Stage

_MEDALS = (YELLOW, WHITE, ORANGE, BLUE)
BESIDE_PICTURE_X = 44  # Where the words start, on any screen with a picture at its left.
# By the number of players. Fox, the youngest, sits at the east, and the others follow clockwise.
_CLOCKWISE = ((SOUTH,), (EAST, WEST), (EAST, SOUTH, WEST), (EAST, SOUTH, WEST, NORTH))
_FROM_THE_LEFT = (WEST, NORTH, SOUTH, EAST)


class Sides:
    def __init__(self, stage: "Stage", players: int) -> None:
        self._stage = stage
        self._gems = stage.gems
        # Two players sit side by side at the south, so that both see the card upright.
        self._are_side_by_side = players == 2
        self.buttons = (WEST, EAST, SOUTH, NORTH)[:players] if players > 1 else (SOUTH,)
        self._names: dict[tuple[int, ...], str] = {}
        self._pictures: dict[int, bytes] = {}
        self.seats = list(range(1, players + 1))
        self.clockwise: tuple[int, ...] = _CLOCKWISE[players - 1]  # The animals' buttons.

    def seat(self, button: int) -> int:
        """0 for a button that is nobody's."""
        return self.buttons.index(button) + 1 if button in self.buttons else 0

    def animal(self, seat: int) -> int:
        return self.clockwise.index(self.buttons[seat - 1]) + 1

    def names(self, seats: list[int]) -> str:
        """What was read from flash once is kept, since the standings name everyone."""
        animals = tuple(sorted([self.animal(seat) for seat in seats]))
        if animals not in self._names:
            self._names[animals] = animal_names(self._stage, list(animals))
        return self._names[animals]

    def read_ahead(self) -> None:
        """Fetch everyone's name and picture, for which the standings could not wait."""
        for seat in self.seats:
            self.names([seat])
            self.picture(seat)

    def picture(self, seat: int) -> bytes:
        """The rows of the seat's animal, 32 by 32. There are none if the art is damaged."""
        if seat not in self._pictures:
            clip = self._stage.art.find(animal_clip(self.animal(seat)))
            try:
                self._pictures[seat] = clip.first_picture() if clip else b""
            except ValueError:
                return b""
        return self._pictures[seat]

    def from_the_left(self, seats: list[int]) -> list[int]:
        return [seat for seat in map(self.seat, _FROM_THE_LEFT) if seat in seats]

    def shapes(self, seats: list[int]) -> str:
        return " ".join([SHAPES[self.buttons[seat - 1]] for seat in seats])

    def lamps(self, seats: list[int]) -> int:
        mask = 0
        for seat in seats:
            mask |= 1 << self.buttons[seat - 1]
        return mask

    def light(self, seat: int, colour: int, count: int = GEMS_A_SIDE) -> None:
        """Light the first `count` of a player's gems, and put out the others."""
        first = self.buttons[seat - 1] * GEMS_A_SIDE
        self._gems.fill(DARK, first, GEMS_A_SIDE)
        skipped = 0 if self._runs_with_the_ring(seat) else GEMS_A_SIDE - count
        self._gems.fill(colour, first + skipped, count)

    def light_animal(self, seat: int, count: int = GEMS_A_SIDE) -> None:
        self.light(seat, animal_colour(self.animal(seat)), count)

    def light_everyone(self) -> None:
        self._gems.fill(DARK)
        for seat in self.seats:
            self.light_animal(seat)

    def show_colours(self, seat: int, colours: "list[int] | tuple[int, ...]") -> None:
        first = self.buttons[seat - 1] * GEMS_A_SIDE
        runs_with_the_ring = self._runs_with_the_ring(seat)
        self._gems.fill(DARK, first, GEMS_A_SIDE)
        for at, colour in enumerate(colours):
            self._gems.set(first + (at if runs_with_the_ring else GEMS_A_SIDE - 1 - at), colour)

    def _runs_with_the_ring(self, seat: int) -> bool:
        """A player reads gems from the left, or, side by side, from the near end like a tower."""
        return self._are_side_by_side and seat == 1

    def held(self, seats: list[int]) -> list[int]:
        """Those of these seats whose button is stuck, or has a hand resting on it."""
        return [seat for seat in seats if self._stage.held >> self.buttons[seat - 1] & 1]

    def show_trophy(self, seat: int, race: "Race") -> None:
        """A gem for each point: gold for the first trophy, then silver, bronze and blue."""
        trophy = race.trophies[seat - 1]
        self.light(seat, _MEDALS[len(race.building) + len(race.finished) - trophy], trophy)
