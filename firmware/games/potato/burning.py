"""The fuse burns while the box goes round. Only the bang depends on how long the fuse is."""

from firmware.core import cues
from firmware.core.buttons import OOPS
from firmware.core.colours import DARK, GEM_COUNT, WHITE
from firmware.gamekit.picture_card import PICTURE_SIZE, ROWS_WITH_PICTURE, TEXT_COLUMNS
from firmware.games.potato.gems import colour_of
from firmware.games.potato.question import Question
from firmware.games.potato.rules import Round, tick_ms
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
_DOUBLE_PRESS_MS = 400  # Nobody passes the box and answers as quickly as this.
_TAIL_GEMS = 4


class Burning(Screen):
    hears_oops = True

    def __init__(self, game: "Potato", rules: Round) -> None:
        super().__init__(game.stage)
        self.game = game
        self.rules = rules
        self._ticks = self._due_at = 0
        self._has_corners = len(wrap(game.card.text, TEXT_COLUMNS)) <= ROWS_WITH_PICTURE

    def enter(self, now: int) -> None:
        """The fuse burns only while this screen shows, so it waits for a challenge or a pause."""
        self.timed = False
        self._pressed_at = now
        self._ticks += 1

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
            self.game.bang(rules.holder, rules.answers)
        elif now >= self._due_at:
            self._ticks += 1
            self._tick(now)

    def press(self, button: int, now: int) -> None:
        if button == OOPS:
            self._challenge()
        elif now - self._pressed_at >= _DOUBLE_PRESS_MS:
            self.stage.play(_PASS)
            self.rules.pass_on()
            self._pressed_at = now
            self._due_at = max(self._due_at, now + _PASS_MS)
            self._light()
            if self._has_corners:
                self.stage.paint(self._draw_holder)

    def draw(self, canvas: Canvas) -> None:
        game, card = self.game, self.game.card
        if card.picture or not self._has_corners:
            card.draw(canvas)
        else:
            font = canvas.body.extended(card.glyphs)
            canvas.paragraph(card.text, PICTURE_SIZE + 1, ROWS_WITH_PICTURE, font)
        if self._has_corners:
            self.stage.art.draw(canvas, game.name + "/lit", 0, 0)
            self._draw_spark(canvas)
            self._draw_holder(canvas)

    def _draw_holder(self, canvas: Canvas) -> None:
        canvas.erase(104, 6, 16, 20)
        canvas.text(str(self.rules.holder), 104, 6, canvas.big)

    def _draw_spark(self, canvas: Canvas) -> None:
        canvas.erase(27, 0, 8, 7)
        canvas.picture(_SPARKS[self._ticks % 2], 27, 0, 8)

    def _tick(self, now: int) -> None:
        self._due_at = now + tick_ms(self.rules.burnt_ms)
        self.stage.play(_TICKS[self._ticks % 2])
        self._light()
        if self._has_corners:
            self.stage.paint(self._draw_spark)

    def _light(self) -> None:
        """A spark runs round and round the ring, with a tail in the holder's colour."""
        gems, colour = self.stage.gems, colour_of(self.rules.holder)
        gems.fill(DARK)
        for behind in range(_TAIL_GEMS + 1):
            gems.set((self._ticks - behind) % GEM_COUNT, colour if behind else WHITE)

    def _challenge(self) -> None:
        self.stage.play(cues.BACK)
        can_challenge = self.rules.can_challenge
        question = Question(self.game, "challenge" if can_challenge else "wait", "worry")
        question.yes = self.resume
        if can_challenge:
            question.no = self._take_back
        self.stage.show(question)

    def _take_back(self) -> None:
        self.stage.play(cues.STOP)
        self.rules.take_back()
        question = Question(self.game, "back", "wince", self.rules.holder)
        question.yes = self.resume
        self.stage.show(question)
