"""What several of Twenty's screens draw: a pair, a turn, and the time that is left."""

from firmware.games.twenty.card import (
    BESIDE_COLUMNS,
    TEXT_COLUMNS,
    TEXT_ROWS,
    TEXT_Y,
    draw_label,
    standing_label,
)
from firmware.ui.canvas import WIDTH, Canvas
from firmware.ui.font import Font
from firmware.ui.layout import fits, wrap

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.twenty.game import TwentyGame

CORNER_X = 80  # A pair leaves the top right corner free, from here.
BAR_STEPS = 32
_SWAP_COLUMNS = 4
_SWAP_ARROWS = b"\x08\x0c\xfe\x0c\x08\0\0\x20\x60\xfe\x60\x20"  # Rows of eight pixels.
_ICON_COLUMNS = 3  # An icon is 32 by 32: a card's picture, a number or a letter.
_BETWEEN_ICONS_COLUMNS = 10


def pair_on(game: "TwentyGame", page: int) -> tuple[str, int | None]:
    """What a page's card replaces, and where in the deck the card is. The swap has neither."""
    every = game.rules.every
    if page < len(every):
        return standing_label(game.rules.count, every[page][0]), game.state["standing"][page]
    at = page - len(every) - bool(game.rules.swap)
    if at < 0:
        return "", None
    return game.label(game.rules.pile[at][0]), game.state["cards"][at]


def draw_pair(canvas: Canvas, game: "TwentyGame", page: int) -> None:
    label, index = pair_on(game, page)
    if index is not None:
        game.card(index).draw(canvas, label, game.word_font)
        return
    low, high = map(game.label, game.rules.swap)
    text = game.say("swap", low=low, high=high)
    is_whole = fits(text, TEXT_COLUMNS, TEXT_ROWS)
    if is_whole and max(len(low), len(high)) <= _SWAP_COLUMNS:
        draw_label(canvas, low, game.word_font, 16, 0, BESIDE_COLUMNS)
        draw_label(canvas, high, game.word_font, 58, 0, BESIDE_COLUMNS)
        canvas.picture(_SWAP_ARROWS, 33, 9, 8)
    else:
        canvas.centred(game.say("swap.title"), 9, canvas.bold, 37)
    if not is_whole:
        text = game.stage.say("menu.animals.and", others=low, last=high)
    canvas.paragraph(text, TEXT_Y, TEXT_ROWS, game.word_font)


def is_icon(label: str) -> bool:
    return len(label) <= _ICON_COLUMNS


def draw_icon(canvas: Canvas, label: str, font: Font, x: int) -> None:
    draw_label(canvas, label, font, x + 16, 0, BESIDE_COLUMNS)


class Turn:
    """A player, and what is due at a place. The strings under `key` give its words a tense."""

    def __init__(self, game: "TwentyGame", place: int, seat: int, key: str) -> None:
        self._game = game
        self._seat = seat
        self._cards = [game.card(index) for index in game.cards_at(place)]
        self._said, label = str(game.rules.said_at(place)), game.label(place)
        self._label, self._where = label, game.say("on", place=label)
        self._verb = game.say(key)
        self.font = game.word_font
        for card in self._cards:
            self.font = self.font.extended(card.glyphs)
        owner = game.rules.seat_at(place)
        if seat != owner:
            self._verb = game.say("cut_in")
            self._due = game.say("cut_in.on", animal=game.seats.name(owner))
        elif len(self._cards) == 1:
            self._due = self._cards[0].text
        elif self._cards:
            self._due = " + ".join([card.text.replace("\n", " ") for card in self._cards])
        else:
            kind = ".number" if self._said == label else ".swapped"
            self._due = game.say(key + kind, number=self._said, place=label)
            if kind != ".number" and not fits(self._due, TEXT_COLUMNS, TEXT_ROWS):
                self._due = game.say(key + ".number", number=self._said)

    def texts(self) -> list[str]:
        where = [self._where] if self._cards else []
        return where + [self._game.seats.name(self._seat), self._verb, self._due]

    def draw_icons(self, canvas: Canvas, due_x: int) -> None:
        self._game.stage.art.draw(canvas, self._game.seats.clip(self._seat), 0, 0)
        label = self._cards[0].text if self._cards else self._said
        if self._cards and self._cards[0].picture:
            self._cards[0].draw_picture(canvas, due_x)
        elif is_icon(label):
            draw_icon(canvas, label, self.font, due_x)

    def draw(self, canvas: Canvas, top: str = "", has_arrows: bool = False) -> None:
        """The animal and an icon with three short lines between them, and then what is due."""
        name, lines = self._game.seats.name(self._seat), wrap(self._due, TEXT_COLUMNS)
        self.draw_icons(canvas, 96)
        if len(lines) > TEXT_ROWS:  # Standing cards meet, and only their pictures fit.
            for at, card in enumerate(self._cards[1:3]):
                card.draw_picture(canvas, 64 - 32 * at)
            lines = [top or self._where[:TEXT_COLUMNS], name + " " + self._verb]
        else:
            small = canvas.small.borrowing(self._game.glyphs())
            room = _BETWEEN_ICONS_COLUMNS - 2 * has_arrows
            where = self._where if len(self._where) <= room else self._label[:room]
            if has_arrows:
                top = "◀%s▶" % where
            elif self._cards and not top:
                top = where
            elif self._cards and len(lines) == 1:
                lines.append(self._where[:TEXT_COLUMNS])
            canvas.centred(top, 0, small)
            canvas.centred(name, 9 if top else 4, canvas.bold)
            canvas.centred(self._verb, 21 if top else 17, canvas.small)
        for row, line in enumerate(lines):
            canvas.centred(line, 30 + 11 * row if len(lines) > 1 else 36, self.font)


def draw_time_bar(canvas: Canvas, steps: int) -> None:
    width = steps * WIDTH // BAR_STEPS
    canvas.frame.fill_rect(0, 60, width, 4, 1)
    canvas.frame.fill_rect(width, 60, WIDTH - width, 4, 0)
