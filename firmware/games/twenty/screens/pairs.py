"""Between rounds: a new pair, paging through the pairs, and redrawing the newest."""

from firmware.core import cues
from firmware.core.buttons import EAST, NORTH, SOUTH, WEST
from firmware.games.twenty import drawing
from firmware.games.twenty.marks import REVERSES
from firmware.games.twenty.rules import CLEAN, CONTINUE, REVERSE
from firmware.games.twenty.screens.facing import Facing
from firmware.games.twenty.sketch import Sketch
from firmware.games.twenty.sounds import motif
from firmware.ui.canvas import HEIGHT, Canvas
from firmware.ui.menu import Item, Menu
from firmware.ui.notice import Notice

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.twenty.game import TwentyGame


class Pairs(Facing):
    """A page for each pair. From a page that `is_new`, south leads to any later one."""

    words_height = HEIGHT

    def __init__(self, game: "TwentyGame", page: int, is_new: bool = False) -> None:
        super().__init__(game)
        self.hints = "", game.say("next")
        self._has_next = is_new and page + 1 < game.pages()
        self._can_page = game.pages() > 1 and not self._has_next
        self._open(page)
        if is_new:
            self.stage.play(motif(-4 if self._index is None else self._index))

    def _open(self, page: int) -> None:
        game = self.game
        self._page = page
        self._label, self._index = drawing.pair_on(game, page)
        self._card = None if self._index is None else game.card(self._index)
        self.font = game.word_font.extended(self._card.glyphs if self._card else b"")
        self.start_views()
        paging = 1 << WEST | 1 << EAST if self._can_page else 0
        self.lamps = 1 << SOUTH | paging | self._offers_redraw() << NORTH

    def _is_unplayed(self) -> bool:
        """Whether no round has been counted since the newest card was drawn."""
        return self.game.state["record"]["rounds"][-1] in (CLEAN, CONTINUE)

    def _offers_redraw(self) -> bool:
        """Rounds that were played with a reversal would come out differently without it."""
        game = self.game.rules
        if not game.drawn or self._page != self.game.pages() - 1:
            return False
        return self._is_unplayed() or game.pile[game.drawn - 1][1] != REVERSE

    def press(self, button: int, now: int) -> None:
        stage, game = self.stage, self.game
        if button == SOUTH:
            stage.play(cues.ACCEPT)
            game.reveal(self._page + 1 if self._has_next else game.pages())
        elif button in (WEST, EAST) and self._can_page:
            stage.play(cues.MOVE)
            self._open((self._page + (1 if button == EAST else -1)) % game.pages())
            stage.lamps.set(self.lamps)
            stage.redraw()
        elif button == NORTH and self._offers_redraw():
            stage.play(cues.BACK)
            item = Item(game.say("redraw.yes"), game.say("redraw.about"), self._redraw)
            stage.show(Menu(stage, game.say("redraw.ask"), [item], self.resume))

    def _redraw(self) -> None:
        game = self.game
        if not game.redraw(0 if self._is_unplayed() else REVERSES):
            self.stage.show(Notice(self.stage, game.say("no_spare"), self.resume))

    def texts(self) -> list[str]:
        game = self.game
        if not self._card:
            low, high = map(game.label, game.rules.swap)
            return [game.say("swap.title"), game.say("swap", low=low, high=high)]
        return [game.say("on", place=self._label), self._card.text]

    def draw_words(self, canvas: Canvas) -> None:
        drawing.draw_pair(canvas, self.game, self._page)

    def draw_hints(self, canvas: Canvas) -> None:
        """They go in the corner that the pair leaves free."""
        game, x = self.game, drawing.CORNER_X
        if self.views[0] != SOUTH:
            return
        if self._offers_redraw():
            canvas.text(game.say("redraw"), x, 0, canvas.small)
        if self._can_page:  # The swap and any standing cards come first, and have no number.
            card = self._page + 1 - game.pages() + game.rules.drawn
            cards = game.rules.drawn + game.rules.cards_left()
            number = "%d/%d" % (card, cards) if card > 0 else "   "
            canvas.centred("◀%s▶" % number, 10, canvas.small, x + 23)
        canvas.plate(x - 2, 21, 50, 11)
        canvas.text(self.hints[1], x, 21, canvas.small, 0)

    def draw_pictures(self, sketch: Sketch) -> bool:
        card = self._card
        if not (card and card.picture and drawing.is_icon(self._label)):
            return False
        drawing.draw_icon(sketch, self._label, self.font, 0)
        card.draw_picture(sketch, 32)
        return True
