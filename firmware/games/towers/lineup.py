"""Players side by side, as their animals, in the order in which they sit."""

from firmware.ui.canvas import WIDTH, Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.towers.game import Towers

_STAR = b"\x10\x10\xfe\x7c\x38\x6c\x44"  # 7 by 7.
_CROWN = b"\x84\x20\xce\x60\xee\xe0\xff\xe0\xff\xe0\x7f\xc0"  # 11 by 6.


def draw_lineup(game: "Towers", canvas: Canvas, seats: list[int], y: int) -> list[tuple[int, int]]:
    """Gives each seat with the middle of its picture, which is 32 high."""
    pitch = min(48, WIDTH // len(seats))
    middles = []
    for column, seat in enumerate(game.sides.from_the_left(seats)):
        middle_x = (WIDTH + pitch * (2 * column + 1 - len(seats))) // 2
        if picture := game.sides.picture(seat):
            canvas.picture(picture, middle_x - 16, y, 32)
        middles.append((seat, middle_x))
    return middles


def draw_points(game: "Towers", canvas: Canvas, has_gains: bool) -> None:
    """Everyone with their total, and under it what the last card has added."""
    table = game.table
    canvas.describe("towers.points", ", ".join(points_in_words(game)))
    for seat, middle_x in draw_lineup(game, canvas, game.sides.seats, 0 if has_gains else 8):
        total, y = str(table.totals[seat - 1]), 32 if has_gains else 41
        x = middle_x - (9 + 7 * len(total)) // 2
        canvas.picture(_STAR, x, y + 3, 7)
        canvas.text(total, x + 9, y, canvas.bold)
        if seat == table.winner:  # After an extra card, the totals do not show who has won.
            canvas.picture(_CROWN, middle_x - 5, 0, 11)
        if has_gains:
            canvas.centred("+%d" % table.points[seat - 1], 44, canvas.small, middle_x)


def points_in_words(game: "Towers") -> list[str]:
    """Such as "Fox 12", with the leader first."""
    totals = game.table.totals
    seats = sorted(game.sides.seats, key=lambda seat: (-totals[seat - 1], seat))
    return ["%s %d" % (game.sides.names([seat]), totals[seat - 1]) for seat in seats]
