"""A game of Hot Potato: what is saved, and the way from each screen to the next."""

import os

from firmware.gamekit.animals import animal_name
from firmware.gamekit.game import Game
from firmware.gamekit.once import meet_once, teach_once
from firmware.games.potato.asking import Answer, ask_who
from firmware.games.potato.bang import Bang
from firmware.games.potato.burning import Burning
from firmware.games.potato.card import Card
from firmware.games.potato.dealer import Dealer
from firmware.games.potato.ending import Winners
from firmware.games.potato.ready import Between, Prompt, Roll
from firmware.games.potato.rules import Round, Table

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.gamekit.results import Results


class Potato(Game):
    """From a bang until the table has said who had the box, the round waits in `state["bang"]`."""

    def carry_on(self) -> None:
        self._replay()
        if self.is_over():
            self.stage.show(Winners(self, is_win=True))
        else:
            meet_once(self.stage, self.table.players, self._teach)

    def begin(self) -> None:
        self.carry_on()
        self.save()

    def is_over(self) -> bool:
        return bool(self.table.winners())

    def lesson(self) -> str:
        """The key of the lesson on how to play with this deck."""
        return "cards" if self.card.answer else "topic"

    def next_card(self) -> None:
        self.dealer.move_on()
        self._take_card()

    def skip(self) -> None:
        self.next_card()
        self.save()
        self._show_prompt()

    def light(self) -> None:
        """Light a new fuse. It owes nothing to the game code, or it could be learnt."""
        chance = int.from_bytes(os.urandom(3), "big") + self.stage.now
        self.stage.show(Burning(self, Round(self.table, self.state["fuse"], chance)))

    def bang(self, rules: Round, missed: list[str]) -> None:
        card = self.card
        played = {"prompt": card.id, "answers": rules.answers}
        if missed:
            played["missed"] = missed
        self.state["bang"] = [played, list(rules.suspects())]
        self.next_card()
        self.save()
        answer = Answer(self, card, self.say("answer"), self._ask_who)
        self.stage.show(Bang(self, answer.resume if card.answer else self._ask_who))

    def finish(self) -> None:
        """Keep the result, once. That is slow, so it waits until the winners are on show."""
        if "beaten" not in self.state:
            self.save_with_results(self._keep_result)
            self.stage.play(self.stage.art.tune(self.name + "/won"))

    def put_away(self) -> None:
        """The set-up reads which cards this game had, so that the next can avoid them."""
        last = {"crc": self.crc(), "state": {"cards": self.state["cards"][: self.state["at"]]}}
        self.stage.saves.put("dealt-" + self.name, last)
        super().put_away()

    def deal_facts(self) -> list[str]:
        facts = super().deal_facts()
        if "turned" in self.state["record"]:
            facts.append(self.say("sides.turned"))
        if "reordered" in self.state:
            facts.append(self.say("reordered"))
        return facts

    def can_undo(self) -> bool:
        return bool(self.rounds) and "bang" not in self.state

    def describe_undo(self) -> str:
        return self.say("undo.gem", animal=animal_name(self.stage, self.rounds[-1]["holder"]))

    def undo(self) -> None:
        """Give the last gem back, and ask again who had the box."""
        had_ended = self.is_over()
        played = self.rounds.pop()
        holder = played.pop("holder")
        self._replay()
        self.state["bang"] = [played, self.state.pop("asked", [holder, self.table.after(holder)])]
        if had_ended:
            self.save_with_results(lambda results: results.take_back(self.state))
        else:
            self.save()
        self._ask_who()

    def _replay(self) -> None:
        """Work out the gems from the record, and take up the present card."""
        state, record = self.state, self.state["record"]
        self.rounds = record["rounds"]
        if "at" not in state:  # It was saved by release 1.1.
            state.update({"at": len(self.rounds), "again": [], "avoid": [], "fuse": "medium"})
        self.table = Table(record["players"], record.get("final", False))
        for played in self.rounds:
            self.table.lose(played["holder"])
        self.dealer = Dealer(self.deck, state)
        self._take_card()

    def _take_card(self) -> None:
        is_turned = "turned" in self.state["record"]
        self.card = Card(self.deck, self.dealer.present(), self.stage.strings.code, is_turned)

    def _teach(self) -> None:
        if "bang" in self.state:
            self._ask_who()
        else:
            teach_once(self, self.lesson(), lambda: teach_once(self, "oops", self._show_starter))

    def _ask_who(self) -> None:
        left, right = self.state["bang"][1]
        ask_who(self, "holder" if min(self.table.gems) else "finalist", (left, right), self._lose)

    def _lose(self, holder: int) -> None:
        """If nobody had the box, the round does not count."""
        played, suspects = self.state.pop("bang")
        if holder:
            self.state["asked"] = suspects  # An undo asks about the same two.
            played["holder"] = holder
            self.rounds.append(played)
            self.table.lose(holder)
        if self.is_over():
            self.carry_on()
            return
        self.save()
        if not holder:
            self._show_starter()
        elif holder == self.table.starter:
            self.stage.show(Between(self, holder, "loses", self._show_prompt))
        else:
            self.stage.show(Between(self, holder, "out", self._show_starter))

    def _show_starter(self) -> None:
        key = "begins" if self.rounds else "opens"
        starter = Between(self, self.table.starter, key, self._show_prompt)
        self.stage.show(starter if min(self.table.gems) else Roll(self, "final", starter.resume))

    def _show_prompt(self) -> None:
        self.stage.show(Prompt(self))

    def _keep_result(self, results: "Results") -> None:
        """The table's score is its longest run of answers on one fuse."""
        longest = max([played["answers"] for played in self.rounds])
        key, fuse = str(self.table.players), self.state["fuse"]
        if fuse != "medium":
            key += " " + fuse
        results.keep(self.state, self.state["record"], key, [longest] if longest else [])


GAME = Potato
