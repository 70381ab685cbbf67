"""A game of Twenty on the box: its saved state, and which screen comes next."""

from firmware.core import cues
from firmware.games.twenty import rules
from firmware.games.twenty.card import Card
from firmware.ui.game import Game

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.games.twenty.dealer import Dealer, Draw
    from firmware.storage.results import Results


class TwentyGame(Game):
    """The state is a game record, from which the rules work out all the rest, and beside it:

    cards, put_back: where in the deck the pile's cards are, and those that were redrawn
    without, pace, extra, box: the set-up; the last two are lists of seats
    judged: the place of the last verdict while it can be undone, else 0
    quickest_ms: the quickest clean round, or 0
    """

    rules: rules.Twenty
    numbers = b""  # In the order drawn: the swap comes first.
    dealable = 0  # How many of the deck's cards the table has not left out.
    next_draw: "Draw | None" = None  # If it has been worked out ahead.

    def begin(self) -> None:
        self.borrow("survey").survey(self)
        self.state["record"]["swap"] = sorted(self.numbers[:2])
        if "practice" in self.state:
            self.part("practice").begin_practice(self)
        else:
            super().begin()

    def carry_on(self) -> None:
        if not self.numbers:
            self.borrow("survey").survey(self)
        self.rules = rules.replay(self.state["record"])
        self.between_rounds()

    def card(self, at: int) -> Card:
        """The card at this position in the pile."""
        return Card(self.deck, self.state["cards"][at], self.stage.strings.code)

    def deck_has(self, level: int, spare: int) -> bool:
        return self.dealable >= rules.cards_for(level) + spare + len(self.state["put_back"])

    def between_rounds(self) -> None:
        if self.rules.state == rules.PLAYING:
            self.stage.show(self.part("pairs").Pairs(self))
        else:
            self.stage.show(self.part("ending").TwentyEnding(self))

    def go_on(self, place: int) -> None:
        """Say who plays `place`, and count on from there."""
        if place > rules.PLACES:
            self.clean_round(0)
        else:
            self.stage.show(self.part("starter").Starter(self, place))

    def count(self, place: int) -> None:
        self.stage.show(self.part("counting").Counting(self, place))

    def stop(self, place: int, running: int, why: str) -> None:
        self.stage.play(cues.STOP)
        self.stage.show(self.part("verdict").Verdict(self, place, running, why))

    def cover_next_draw(self) -> None:
        if self.rules.drawn == len(self.rules.pile):
            index, pair = self.next_draw or self.dealer().next_draw()
            self.state["cards"].append(index)
            self.rules.pile.append(pair)
            self.next_draw = None

    def prepare_clean_round(self) -> None:
        """Do the slow part ahead, for when a press is to end the round."""
        if self.rules.cards_left() and self.rules.drawn == len(self.rules.pile):
            self.next_draw = self.next_draw or self.dealer().next_draw()
        self.part("ending" if self.rules.is_last_round() else "pairs")

    def clean_round(self, took_ms: int, judged: int = 0, sounding: tuple[int, ...] = ()) -> None:
        """`took_ms` is 0 for a round that was interrupted. The cheer follows what is `sounding`."""
        if took_ms:
            self.state["quickest_ms"] = min(took_ms, self.state["quickest_ms"] or took_ms)
        if self.rules.cards_left():
            self.cover_next_draw()
        self.play("clean", judged)
        cheer = cues.CHEER if self.rules.state == rules.PLAYING else cues.FANFARE
        self.stage.play(sounding + cheer)
        self.between_rounds()

    def call_error(self, place: int, culprit: int) -> None:
        entry = {"error": place}
        if culprit != self.rules.seat_at(place):
            entry["by"] = culprit
        self.play(entry, place)
        self.stage.show(self.part("drop").Drop(self, culprit))

    def can_undo(self) -> bool:
        return bool(self.state["judged"])

    def undo(self) -> None:
        place = self.state["judged"]
        self.state["judged"] = 0
        self.state["record"]["rounds"].pop()
        if self.rules.state == rules.PLAYING:
            self.save()
        else:
            self.save_with_results(lambda results: results.take_back(self.state))
        self.rules.take_back()
        self.stage.show(self.part("verdict").Verdict(self, place, place, None))

    def play(self, entry: "Any", judged: int) -> None:
        """Add an entry to the record's rounds, and save."""
        game = self.rules
        game.play(entry)
        self.state["record"]["rounds"].append(entry)
        self.state["judged"] = judged
        if game.state == rules.PLAYING:
            self.save()
        else:
            self.save_with_results(self._keep_result)

    def _keep_result(self, results: "Results") -> None:
        game = self.rules
        score = [1, game.gems[0]] if game.state == rules.WON else [0, game.drawn]
        score = [] if game.each_for_themselves or not game.drawn else score
        box = len(self.state["box"])
        key = "%d/%d/%d" % (game.level, game.players - box, box)
        results.keep(self.state, self.state["record"], key, score)

    def dealer(self) -> "Dealer":
        dealer: Dealer = self.part("pairs").dealer(self)
        return dealer


GAME = TwentyGame
