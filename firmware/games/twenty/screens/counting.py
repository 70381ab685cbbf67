"""Counting. Every turn looks and sounds the same, as remembering the rest is the game."""

from firmware.core import cues
from firmware.core.buttons import ALL_SIDES, OOPS, SOUTH
from firmware.games.twenty import drawing, rules, turn_clock
from firmware.games.twenty.gems import light_gems
from firmware.games.twenty.scores import count_title
from firmware.games.twenty.screens.corner import Corner
from firmware.games.twenty.sounds import PASS_TUNE, TURN_TUNE, WARNING_TUNES
from firmware.ui.canvas import Canvas
from firmware.ui.screen import SECOND_PRESS_MS, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.games.twenty.game import TwentyGame

_BLIP_STRIDE = 4  # With no clock the bar empties too fast for the display to show every step.
_GO_MS = 500
_SEEN_MS = 250

_BOX_TURN = (2093, 35, 0, 60, 1319, 50, 1661, 70)
_REFUSAL = (196, 90)


class Counting(Screen):
    """A short "ready", in which saves are finished, and then the clock."""

    deaf_ms = SECOND_PRESS_MS
    hears_oops = True
    lamps = 0

    def __init__(self, game: "TwentyGame", place: int, is_whole: bool = True) -> None:
        super().__init__(game.stage)
        self._game = game
        self._place = place
        self._is_whole = is_whole and place == 1  # Only such a round can be the quickest.
        self._clock = turn_clock.TurnClock(game.state["pace"], 1000 * game.state["hand_over_s"])
        self._is_passed = game.seats.is_passed_round
        self._corner = Corner(game)
        self._box_cards: list[int] = []  # What the box has yet to show in its turn.
        self._is_box_turn = False
        self._is_early = False  # The first turn was played before "Go!".
        self._bar_steps = 0
        self._last_button = OOPS
        self._pressed_at = -turn_clock.LAST_CALL_MS * 10
        self._ready_at = self._round_at = self._checked_at = self.stage.now

    def enter(self, now: int) -> None:
        self.stage.play(cues.READY)

    def speech(self) -> tuple[str, ...]:
        return ()

    def resume(self) -> None:
        """A pause tells nothing: the table has to know where it was."""
        self.stage.show(Counting(self._game, self._place, is_whole=False))

    def press(self, button: int, now: int) -> None:
        if button == OOPS:
            self._call_oops()
        elif self._game.is_hands_free:
            if button == SOUTH and self.timed and now - self._round_at > turn_clock.LAST_CALL_MS:
                self._finish(now)
            elif button == SOUTH:
                self.stage.play(_REFUSAL)
        elif self._is_second_press(button, now):
            return
        elif not self._may_play(now):
            self.stage.play(_REFUSAL)
        else:
            self._last_button, self._pressed_at = button, now
            next_place = self._place + (2 if self._is_box_turn else 1)
            if self.timed or next_place > self._game.rules.places:
                self._begin_turn(next_place, now)
            else:
                self._place, self._is_early = next_place, True
                self.stage.play(PASS_TUNE if self._is_passed else TURN_TUNE)

    def _is_second_press(self, button: int, now: int) -> bool:
        """A doubled press, or a chord, is one turn."""
        since_ms = now - self._pressed_at
        if self._is_passed:
            return since_ms < turn_clock.SAME_HOLDER_MS
        return since_ms < (turn_clock.SAME_BUTTON_MS if button == self._last_button else 1)

    def _call_oops(self) -> None:
        if not ((self.timed or self._is_early) and self._game.stop(self._place)):
            self.stage.play(_REFUSAL)

    def _may_play(self, now: int) -> bool:
        """Whether it is a person's turn, and there is still time."""
        place, game = self._place, self._game
        if not self.timed:
            return not game.seats.is_box_at(place)
        if self._is_box_turn:  # Whoever is next need not wait, once they have seen the box play.
            return (
                self._clock.elapsed_ms(now) > _SEEN_MS
                and place < game.rules.places
                and not game.seats.is_box_at(place + 1)
            )
        # The press came at some moment since the last look at the buttons: take the kindest.
        return not self._clock.is_late(self._checked_at + 1)

    def _finish(self, now: int) -> None:
        self.stage.play(TURN_TUNE)
        self._game.made_it(took_ms=now - self._round_at if self._is_whole else 0)

    def _begin_turn(self, place: int, now: int, is_first: bool = False) -> None:
        stage, game, corner = self.stage, self._game, self._corner
        if place > game.rules.places:
            self._finish(now)
            return
        stage.play(cues.GO if is_first else PASS_TUNE if self._is_passed else TURN_TUNE)
        seat = game.rules.seat_at(place)
        was_box_turn, self._is_box_turn = self._is_box_turn, seat in game.state["box"]
        self._place, self._checked_at = place, now
        self._clock.start(now, has_extra_time=seat in game.state["extra"])
        if self._is_box_turn:
            stage.play(_BOX_TURN)
            stage.lamps.set(0)
            corner.word = ""
            self._box_cards = game.cards_at(place)
            self._show_box_play()
            return
        was_passing, corner.is_passing = corner.is_passing, self._is_passed and not is_first
        corner.box_says, corner.box_card = "", None
        stage.lamps.set(1 << SOUTH if corner.is_passing else ALL_SIDES)
        if was_box_turn or corner.is_passing != was_passing:
            corner.repaint()

    def _show_box_play(self) -> None:
        """Show the box's number, or the next of its cards."""
        game, corner = self._game, self._corner
        corner.box_says, corner.box_card = str(game.rules.said_at(self._place)), None
        if self._box_cards:
            index = self._box_cards.pop(0)
            if index >= 0:
                corner.box_card = index
            else:
                corner.box_says = game.card(index).text
        corner.repaint()
        if self.stage.voice:
            self.stage.paint(corner.speak)

    def update(self, now: int) -> None:
        self._checked_at = now
        if not self.timed:
            self._start_when_ready(now)
            return
        corner = self._corner
        if corner.word and now - self._round_at >= _GO_MS:
            corner.word = ""
            corner.repaint()
        if self._is_box_turn:
            self._play_box_turn(now)
        elif self._clock.is_late(now):
            self._game.stop(self._place, is_slow=True)
        elif corner.is_passing and self._clock.elapsed_ms(now) >= self._clock.hand_over_ms:
            corner.is_passing = False
            corner.repaint()
            self.stage.lamps.set(ALL_SIDES)
        else:
            self._warn(now)
            self._show_time_left(self._clock.bar_left_ms(now))

    def _start_when_ready(self, now: int) -> None:
        if self._is_early or now - self._ready_at >= turn_clock.READY_MS:
            self.timed = True
            self._round_at = now
            self._corner.word = "" if self._is_early else self._game.say("go")
            self._corner.repaint()
            self._begin_turn(self._place, now, is_first=not self._is_early)

    def _play_box_turn(self, now: int) -> None:
        clock = self._clock
        self._show_time_left(clock.bar_ms if clock.has_limit else 0)
        is_number = self._corner.box_card is None
        shown_ms = turn_clock.BOX_NUMBER_MS if is_number else turn_clock.BOX_CARD_MS
        if clock.elapsed_ms(now) < shown_ms or self.stage.is_speaking():
            return
        if self._box_cards:
            clock.start(now, has_extra_time=False)
            self._show_box_play()
        else:
            self._begin_turn(self._place + 1, now)

    def _warn(self, now: int) -> None:
        """The lamps go out with the second warning, for the last second."""
        warning = self._clock.take_warning(now)
        if warning is not None:
            self.stage.play(WARNING_TUNES[warning])
            self.stage.lamps.set(0 if warning else ALL_SIDES)

    def _show_time_left(self, left_ms: int) -> None:
        bar_ms = self._clock.bar_ms
        steps = (left_ms * drawing.BAR_STEPS + bar_ms - 1) // bar_ms  # Rounded up.
        if not self._clock.has_limit:
            steps += -steps % _BLIP_STRIDE
        if steps != self._bar_steps:
            self._bar_steps = steps
            self.stage.paint(self._draw_bar)

    def draw(self, canvas: Canvas) -> None:
        game = self._game
        if game.rules.drawn or game.rules.swap:
            drawing.draw_pair(canvas, game, game.pages() - 1)
        else:
            self.stage.art.draw(canvas, "wait", 22, 0)
            canvas.centred(count_title(game.rules.count), 39, game.word_font)
        self._corner.draw(canvas)

    def _draw_bar(self, canvas: Canvas) -> None:
        drawing.draw_time_bar(canvas, self._bar_steps)


class MadeIt(Screen):
    """Cheers the last place at once, but turns no card while a late OOPS may come."""

    hears_oops = True
    lamps = 0

    def __init__(self, game: "TwentyGame") -> None:
        super().__init__(game.stage)
        self._game = game
        self._ends_at = 0

    def enter(self, now: int) -> None:
        self._ends_at = now + turn_clock.LAST_CALL_MS
        self.stage.animate("twenty/hooray", 0, 0)

    def animation_ended(self, now: int) -> None:
        self.leave()

    def leave(self) -> None:
        light_gems(self.stage, self._game.rules)

    def press(self, button: int, now: int) -> None:
        if button == OOPS:
            self._game.stop(self._game.rules.places + 1)

    def update(self, now: int) -> None:
        if now >= self._ends_at:
            self._game.clean_round()

    def draw(self, canvas: Canvas) -> None:
        game = self._game
        label = game.label(game.rules.places)
        if label.isdigit():
            canvas.centred(label + "!", 6, canvas.big, 88)
        else:
            canvas.paragraph(label + "!", 3, 2, game.word_font, 48)
        streak = 1
        for entry in game.state["record"]["rounds"]:
            streak = 1 if isinstance(entry, dict) else streak + (entry == rules.CLEAN)
        cheer = game.say("streak", rounds=streak) if streak > 1 else game.say("clean")
        canvas.paragraph(cheer, 28, 2, canvas.body, 48)
        canvas.centred(game.say("late_oops"), 54, canvas.small)
