"""A game of Towers: what is saved, and the way from each screen to the next."""

from firmware.core import cues
from firmware.games.towers.card import Card
from firmware.games.towers.check import Check
from firmware.games.towers.rules import CARDS, Race, Table
from firmware.games.towers.sides import Sides
from firmware.ui.game import Game


class Towers(Game):
    """Its state has the `rounds` as a record has them, and the `cards` dealt so far."""

    card: Card

    def carry_on(self) -> None:
        self.table = Table(self.state["players"])
        self.sides = Sides(self.stage, self.table.players)
        self._before: Table | None = None
        self._best: list[int] = []
        self.is_record = bool(self.state.get("beaten"))  # For a lone player's ending.
        for played in self.state["rounds"]:
            self._advance(played["finish_ms"], played["wrong"])
        self._show_table()

    def deal(self) -> None:
        """Take up the present round's card."""
        state, cards, played = self.state, self.state["cards"], self.table.played
        if len(cards) == played:
            dealer = self.borrow("dealer")
            cards.append(dealer.next_card(self.deck, state["code"], state["without"], cards))
        self.card = Card(self.deck, cards[played])

    def check(self, race: Race, wrong: list[int]) -> None:
        self._before = None  # The marks can still be changed, so there is nothing to undo.
        self.stage.show(Check(self, race, wrong))
        self.stage.chores.append(self._prepare_for_score)

    def score(self, finish_ms: list[int | None], wrong: list[int]) -> None:
        self.state["rounds"].append({"finish_ms": finish_ms, "wrong": wrong})
        self._advance(finish_ms, wrong)
        if self.table.winner:
            self.stage.play(cues.FANFARE)
            self._keep_result()
        else:
            self.stage.play(cues.CHEER if any(self.table.points) else cues.ACCEPT)
            self.save()
        self._show_table()

    def can_undo(self) -> bool:
        return self._before is not None

    def undo(self) -> None:
        """Go back to the last answer, with the trophies and the marks as they were."""
        assert self._before is not None
        self.table = self._before
        undone = self.state["rounds"].pop()
        if self.state.get("beaten"):
            self.save_with_results(lambda results: results.take_back(self.state))
        else:
            self.save()
        self.deal()
        self.check(self.table.race(undone["finish_ms"]), undone["wrong"])

    def total_ms(self) -> int:
        """A lone player's clock."""
        return sum([played["finish_ms"][0] or 0 for played in self.state["rounds"]])

    def _keep_result(self) -> None:
        """Alone, the time settles which is the better of two games with as many right towers."""
        players, points = self.table.players, max(self.table.totals)
        record = {"game": self.name, "players": players, "rounds": self.state["rounds"]}
        score = [points] if players > 1 else [points, -self.total_ms()]
        score = score if points else []
        self.is_record = score > self._best
        key = self._result_key()
        self.save_with_results(lambda results: results.keep(self.state, record, key, score))

    def _prepare_for_score(self) -> None:
        """In the second for which the answer is deaf to presses."""
        may_end = self.table.played >= CARDS - 1
        if may_end and self.table.players == 1:
            self._best = self.results().bests.get(self._result_key(), [])
        self.part("ending" if may_end else "standings")

    def _result_key(self) -> str:
        """Other cards may be easier, so their results are kept apart from the whole deck's."""
        is_other = self.state["without"] or self.deck_name != self.name
        return "%d%s" % (self.table.players, "*" if is_other else "")

    def _advance(self, finish_ms: list[int | None], wrong: list[int]) -> None:
        self._before, self.table = self.table, self.table.after(finish_ms, wrong)

    def _show_table(self) -> None:
        if self.table.winner:
            self.stage.show(self.part("ending").Cup(self, True))
        else:
            self.stage.show(self.part("standings").Standings(self))


GAME = Towers
