"""The fuse burns while the box goes round. Only the bang depends on how long the fuse is."""

from firmware.core import cues
from firmware.core.buttons import OOPS
from firmware.core.colours import DARK, GEM_COUNT, RAINBOW, WHITE
from firmware.gamekit.picture_card import PICTURE_SIZE, ROWS_WITH_PICTURE, TEXT_COLUMNS
from firmware.games.potato.card import Card
from firmware.games.potato.challenge import Challenge
from firmware.games.potato.rules import Round
from firmware.ui.canvas import Canvas
from firmware.ui.layout import wrap
from firmware.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.potato.game import Potato

_TICKS = ((1760, 14), (1319, 14))
_PASS = (784, 30, 1175, 30, 1568, 50)
_PASS_MS = 110  # No tick cuts that tune short.
_SPARKS = (b"\x10\x10\x00\xd6\x00\x10\x10", b"\x82\x44\x10\x38\x10\x44\x82")  # Rows of 8 pixels.
_DOUBLE_PRESS_MS = 700  # Nobody passes the box and answers as quickly as this.
_UNREAD_MS = 1000  # A card that comes this soon before the bang has not been missed.
_TAIL_GEMS = 4
_STEPS_MIDDLE = 105
_STEPS_COLUMNS = 7


class Burning(Screen):
    hears_oops = True

    def __init__(self, game: "Potato", rules: Round) -> None:
        super().__init__(game.stage)
        self.game = game
        self.rules = rules
        self.last_card = game.card  # The one that the last press was for.
        self._missed: list[str] = []
        self._ticks = self._due_at = self._dealt_ms = 0
        self._has_corners = False
        self._steps = wrap(game.say("steps." + game.lesson()), _STEPS_COLUMNS)

    def enter(self, now: int) -> None:
        """The fuse burns only while this screen shows, so it waits for a challenge or a pause."""
        self.timed = False
        self._pressed_at = now
        self._ticks += 1
        self.stage.gems.fill(DARK)

    def shown(self, now: int) -> None:
        self.timed = True
        self._since = now - self.rules.burnt_ms
        self._tick(now)

    def update(self, now: int) -> None:
        if not self.timed:
            return
        rules = self.rules
        rules.burnt_ms = now - self._since
        if rules.is_over():
            if rules.burnt_ms - self._dealt_ms >= _UNREAD_MS:
                self.miss(self.game.card)
            self.game.bang(rules, self._missed)
        elif now >= self._due_at:
            self._ticks += 1
            self._tick(now)

    def press(self, button: int, now: int) -> None:
        if button == OOPS:
            self.stage.play(cues.BACK)
            Challenge(self).ask_who()
        elif now - self._pressed_at >= _DOUBLE_PRESS_MS:
            self.stage.play(_PASS)
            self._pressed_at = now
            self._due_at = max(self._due_at, now + _PASS_MS)
            self.rules.pass_on()
            if self.timed:  # While a save holds the fuse back, it has no spark.
                self._light()
            if self.game.card.answer:
                self.deal_next()
                self.stage.redraw()
                self.stage.speak(self.game.card.text)

    def deal_next(self) -> None:
        self.last_card = self.game.card
        self._dealt_ms = self.rules.burnt_ms
        self.game.next_card()

    def miss(self, card: Card) -> None:
        if card.answer:
            self._missed.append(card.id)
            self.game.dealer.bring_back(card.index)

    def speech(self) -> tuple[str]:
        return (self.game.card.text,)

    def draw(self, canvas: Canvas) -> None:
        game, card = self.game, self.game.card
        self._has_corners = len(wrap(card.text, TEXT_COLUMNS)) <= ROWS_WITH_PICTURE
        if not self._has_corners:
            card.draw(canvas)
            return
        card.write(canvas, card.text, PICTURE_SIZE + 1, ROWS_WITH_PICTURE)
        if card.picture:
            canvas.picture(card.picture, 45, 0, PICTURE_SIZE)
        self.stage.art.draw(canvas, game.name + "/lit", 0, 0)
        self._draw_spark(canvas)
        for row, step in enumerate(self._steps):
            canvas.centred(step, 10 * row, canvas.small, _STEPS_MIDDLE)

    def _draw_spark(self, canvas: Canvas) -> None:
        if self._has_corners:
            canvas.erase(27, 0, 8, 7)
            canvas.picture(_SPARKS[self._ticks % 2], 27, 0, 8)

    def _tick(self, now: int) -> None:
        self._due_at = now + self.rules.tick_ms()
        self.stage.play(_TICKS[self._ticks % 2])
        self._light()
        self.stage.paint(self._draw_spark)

    def _light(self) -> None:
        """A spark runs round and round the ring. Its tail changes colour with each answer."""
        gems, colour = self.stage.gems, RAINBOW[3 * self.rules.answers % len(RAINBOW)]
        gems.fill(DARK)
        for behind in range(_TAIL_GEMS + 1):
            gems.set((self._ticks - behind) % GEM_COUNT, colour if behind else WHITE)
