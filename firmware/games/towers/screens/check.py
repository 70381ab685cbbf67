"""The answer, and calling the towers that are wrong."""

from firmware.core import cues
from firmware.core.buttons import EAST, NORTH, OOPS, SHAPES, SOUTH, WEST
from firmware.core.colours import DARK, RED
from firmware.games.towers.lineup import draw_lineup
from firmware.games.towers.screens.hands_off import SAVE_AFTER_MS
from firmware.ui.canvas import Canvas
from firmware.ui.screen import SECOND_PRESS_MS, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Sequence  # noqa: UP035

    from firmware.games.towers.game import Towers

_WRONG = (392, 90, 294, 180)
_WRONG_GEMS = (RED, DARK, RED, DARK, RED)  # No trophy has gaps.
_CROSS = b"\xc6\xee\x7c\x38\x7c\xee\xc6"  # 7 by 7.


class Check(Screen):
    """South agrees with the towers, west and east turn the pages, and OOPS asks whose is wrong."""

    deaf_ms = SECOND_PRESS_MS
    hears_oops = True
    hands_may_rest = True

    def __init__(self, game: "Towers") -> None:
        super().__init__(game.stage)
        self._game = game
        self._race = game.table.race(game.state["answer"]["finish_ms"])
        self._asks_whose = False
        self._page = self._save_at = 0
        self._held = 0  # The stuck sides that the bottom line takes into account.

    def enter(self, now: int) -> None:
        self.stage.gems.fill(DARK)
        for seat in self._race.finished:
            self._light(seat)
        self._refresh()

    def update(self, now: int) -> None:
        if 0 < self._save_at <= now and not self.stage.is_speaking():
            self.leave()
        elif self._held != self.stage.held:
            self._refresh()

    def press(self, button: int, now: int) -> None:
        pages = self._game.card.answer_pages
        if button == OOPS or self.stage.held >> button & 1:
            return  # Here a tap of OOPS has its own meaning, and stands in for no stuck side.
        if self._asks_whose:
            if self._game.sides.seat(button) in self._race.finished:
                self._stop_asking(self._game.sides.seat(button), now)
        elif button in (SOUTH, self._agreeing_button()):
            self._game.score()
        elif button != NORTH and pages > 1:
            self._page = (self._page + (1 if button == EAST else -1)) % pages
            self.stage.play(cues.MOVE)
            self.stage.redraw()

    def tap(self, now: int) -> None:
        finished = self._race.finished
        if len(finished) == 1:
            self._stop_asking(finished[0], now)
        elif self._asks_whose:
            self._stop_asking(0, now)
            # OOPS answers for the stuck sides. With several, it goes through every choice of them.
            for seat in self._game.sides.held(finished):
                self._stop_asking(seat, now)
                if seat in self._wrong():
                    break
        elif finished:
            self._asks_whose = True
            self.stage.play(cues.BACK)
            self._refresh()

    def leave(self) -> None:
        if self._save_at:
            self._save_at = 0
            self._game.save()

    def speech(self) -> "Sequence[str]":
        say, sides, answers = self._game.say, self._game.sides, self._game.card.answers
        if self._asks_whose:
            finished = self._race.finished
            buttons = [sides.shapes([seat]) + " " + sides.names([seat]) for seat in finished]
            return [say("check.ask")] + buttons
        tower = "" if " " in answers else " ".join(answers)  # A target has many.
        return (say("card.answer"), tower) + self._hints()

    def draw(self, canvas: Canvas) -> None:
        card = self._game.card
        if self._asks_whose:
            self._draw_question(canvas)
            return
        card.draw_answer(canvas, self._page, self._game.say)
        if card.answer_pages > 1:
            canvas.erase(84, 0, 44, 10)
            canvas.plate(84, 0, 44, 10)
            canvas.centred(
                "◀ %d/%d ▶" % (self._page + 1, card.answer_pages), 0, canvas.small, 107, 0
            )
        canvas.hints(*self._hints())

    def _draw_question(self, canvas: Canvas) -> None:
        game, finished = self._game, self._race.finished
        canvas.centred(game.say("check.ask"), 0, canvas.small)
        for seat, middle_x in draw_lineup(game, canvas, finished, 10):
            canvas.plate(middle_x - 6, 43, 13, 10)
            canvas.text(game.sides.shapes([seat]), middle_x - 2, 43, canvas.small, 0)
            if seat in self._wrong():
                canvas.picture(_CROSS, middle_x + 9, 44, 7)
        stuck = game.sides.shapes(game.sides.held(finished))
        canvas.hints(game.say("check.stuck" if stuck else "check.nobody", sides=stuck), "")

    def _hints(self) -> tuple[str, str]:
        """What agreeing would cost whom or, with no tower called wrong, how to call one."""
        game, wrong = self._game, self._wrong()
        say, agree = game.say, SHAPES[self._agreeing_button()]
        if self._race.finished and not wrong:
            return say("check.oops"), say("check.all_right", side=agree)
        if game.table.players == 1 or not wrong:
            cost = say("check.no_points")
        elif len(wrong) == 1:
            cost = say("check.wrong.one", animal=game.sides.names(wrong))
        else:
            cost = say("check.wrong.many", count=len(wrong))
        return cost, say("check.agree", side=agree)

    def _wrong(self) -> list[int]:
        return self._game.state["answer"]["wrong"]

    def _agreeing_button(self) -> int:
        for button in (SOUTH, NORTH, EAST):
            if not self.stage.held >> button & 1:
                return button
        return WEST

    def _stop_asking(self, seat: int, now: int) -> None:
        """Go back to the answer. This seat's tower, if any, changes between right and wrong."""
        if seat:
            self._game.mark(seat)
            self._light(seat)
            self._save_at = now + SAVE_AFTER_MS
        self.stage.play(_WRONG if seat in self._wrong() else cues.ACCEPT)
        self._asks_whose = False
        self._refresh()

    def _light(self, seat: int) -> None:
        if seat in self._wrong():
            self._game.sides.show_colours(seat, _WRONG_GEMS)
        else:
            self._game.sides.show_trophy(seat, self._race)

    def _refresh(self) -> None:
        stage = self.stage
        stage.deaf_until = stage.now + self.deaf_ms
        self._held = stage.held
        if self._asks_whose:
            stage.lamps.set(self._game.sides.lamps(self._race.finished))
        else:
            stage.lamps.set(1 << self._agreeing_button())
        stage.redraw()
