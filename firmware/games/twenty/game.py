"""A game of Twenty on the box: its saved state, the table's decisions, and what comes next."""

import gc

from firmware.core import cues
from firmware.gamekit.game import Game
from firmware.gamekit.once import has_met, meet_once, teach_once
from firmware.games.twenty import rules
from firmware.games.twenty.card import CallCard, Card
from firmware.games.twenty.dealer import Dealer
from firmware.games.twenty.marks import CALL_IDS, CONVEYS_NUMBER, REVERSES
from firmware.games.twenty.scores import count_title
from firmware.games.twenty.seats import Seats
from firmware.ui.strings import Strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.games.twenty.rules import Entry
    from firmware.games.twenty.state import Stop, TwentyState


_ERRORS_BEFORE_PAUSE_LESSON = 3


class TwentyGame(Game):
    state: "TwentyState"
    rules: rules.Twenty
    dealer: Dealer
    seats: Seats
    _is_meeting = False  # An undo would go on with play, and keep the meeting in RAM.

    def begin(self) -> None:
        dealer = Dealer(self.deck, self.state)
        dealer.deal_standing_cards()
        self.state["record"]["swap"] = dealer.swap
        self._replay_record()
        if "practice" in self.state:
            from firmware.games.twenty.practice import begin_practice

            begin_practice(self)
        else:
            self.save()
            self.reveal(0)

    def carry_on(self) -> None:
        if "decision" not in self.state:
            from firmware.games.twenty.old_saves import upgrade_first_release

            upgrade_first_release(self.state, self.stage.settings.get("costume", 0))
        self._replay_record()
        players = len(self.seats.people)
        if players > 1 and not has_met(self.stage, players):
            self._is_meeting = True
            meet_once(self.stage, players, lambda: self.restart("carry_on"))  # That frees its RAM.
        elif "made_it_ms" in self.state:
            self.clean_round()
        else:
            self.show_pairs()

    def suits_rebuilt_deck(self, state: "Any") -> bool:
        from firmware.games.twenty.old_saves import is_released_game_of

        return is_released_game_of(self.deck, state)

    def _replay_record(self) -> None:
        self.dealer = Dealer(self.deck, self.state)
        self.rules = rules.replay(self.state["record"])
        if not self.is_over():
            self.stage.settings.pop(self.name, None)  # Only the ending needs the set-up's options.
        self.seats = Seats(self)
        self.is_hands_free = self.state["pace"] == "hands_free"
        self._glyphs = self._read_glyphs()
        self.word_font = self.stage.canvas.body.extended(self._glyphs)
        gc.collect()  # The screens load next, and would leave the heap in pieces among garbage.

    def glyphs(self) -> bytes:
        return self._glyphs

    def _read_glyphs(self) -> bytes:
        """A count's words come from the deck, or from a language that need not be the box's."""
        if not self.state["count_language"]:
            return self.deck.glyphs()
        try:
            return Strings(self.state["count_language"], verify=False).glyphs()[0][1]
        except (OSError, ValueError):  # The language has gone. Its plain letters still show.
            return b""

    def is_over(self) -> bool:
        return self.rules.state != rules.PLAYING

    def card(self, index: int) -> Card:
        """The card at this position in the deck, or Fizz or Buzz."""
        if index in CALL_IDS:
            return CallCard(self.say("standing." + CALL_IDS[index]))
        card = Card(self.deck, index, self.stage.strings.code)
        is_alphabet = len(self.label(1)) == 1 and not self.label(1).isdigit()
        if is_alphabet and card.marks & (CONVEYS_NUMBER | REVERSES):
            card.text = self.stage.strings.find("twenty.letter." + card.id) or card.text
        return card

    def cards_at(self, place: int) -> list[int]:
        """Where in the deck the cards that replace this place are."""
        at = self.rules.pair_at(place)
        if at is not None:
            return [self.state["cards"][at]]
        return [self.state["standing"][at] for at in self.rules.standing_at(place)]

    def label(self, place: int) -> str:
        """The number or word that this place has in the plain count."""
        return str(self.rules.count[place - 1])

    def pages(self) -> int:
        """How many things the table has to remember: standing cards, the swap and drawn cards."""
        return len(self.rules.every) + bool(self.rules.swap) + self.rules.drawn

    def show_pairs(self) -> None:
        if self.is_over():
            from firmware.games.twenty.ending import TwentyEnding

            self.stage.show(TwentyEnding(self))
        elif self.pages():
            from firmware.games.twenty import screens

            self.stage.show(screens.Pairs(self, self.pages() - 1))
        else:
            self.go_on(1)

    def reveal(self, page: int) -> None:
        """Show this page and any after it, and then say who starts."""
        from firmware.games.twenty import screens

        def show() -> None:
            self.stage.show(screens.Pairs(self, page, is_new=True))

        if page >= self.pages():
            self.go_on(1)
        elif self.rules.drawn:
            flip = ("twenty/flip", 40, 0)
            self.stage.show(screens.Breather(self.stage, flip, self.say("new_card"), show))
        else:
            show()

    def go_on(self, place: int, drops_gem: bool = False) -> None:
        """Say who plays `place`, and count on from there. A lesson that is due comes first."""
        from firmware.games.twenty import screens

        def show() -> None:
            self.stage.show(screens.Starter(self, place, drops_gem))

        lesson = self._lesson_due() if place == 1 else ""
        if lesson:
            drawn = self.rules.drawn
            newest = self.label(self.rules.pile[drawn - 1][0]) if drawn else ""
            teach_once(self, lesson, show, place=newest)
        else:
            show()

    def _lesson_due(self) -> str:
        """The lesson about what has just happened, if there is one."""
        rounds = self.state["record"]["rounds"]
        if rounds and isinstance(rounds[-1], dict):
            errors = [entry for entry in rounds if isinstance(entry, dict)]
            return "gems" if len(errors) < _ERRORS_BEFORE_PAUSE_LESSON else "pause"
        if not self.rules.drawn:
            return ""
        return "reverse" if self.rules.pile[self.rules.drawn - 1][1] == rules.REVERSE else "card"

    def count(self, place: int) -> None:
        from firmware.games.twenty import screens

        self.stage.show(screens.Counting(self, place))

    def made_it(self, took_ms: int) -> None:
        """The last place has been played. `took_ms` is 0 for a round that was interrupted."""
        from firmware.games.twenty import screens

        self.state.update({"made_it_ms": took_ms, "decision": None})
        self.save()
        self.stage.show(screens.MadeIt(self))

    def stop(self, running: int, is_slow: bool = False) -> bool:
        """Stop the count in the turn `running`. False if it has reached no person's turn."""
        suspect = self.seats.person_from(running if is_slow else max(1, running - 1), -1)
        suspect = suspect or self.seats.person_from(running, -1)
        if self.is_hands_free:
            running = self.rules.places + 1  # With no presses, it may have been anywhere.
        if suspect:
            self.stage.play(cues.STOP)  # Before all else, as the table is waiting to hear it.
            from firmware.games.twenty import screens

            stop: Stop = {"running": running, "suspect": suspect, "is_slow": is_slow}
            # This OOPS may turn out to be a pause, so nothing of the turn shows yet.
            why, wince = self.say("why.slow" if is_slow else "why.oops"), ("wince", 48, 6)
            self.stage.show(screens.Breather(self.stage, wince, why, lambda: self.judge(stop)))
        return bool(suspect)

    def judge(self, stop: "Stop") -> None:
        """Lead the table from a stop to its verdict."""
        from firmware.games.twenty import screens

        if self.state.pop("made_it_ms", None) is not None:
            self.save()
        screens.Inquiry(self, stop).open()

    # The table's decisions. The last of them can be undone.

    def clean_round(self, stop: "Stop | None" = None) -> None:
        """`stop` is the verdict that this overrules, if any."""
        last = self.rules.places
        suspect = self.seats.person_from(last, -1)
        self._decide("clean", stop or {"running": last + 1, "suspect": suspect, "is_slow": False})
        took_ms = self.state.pop("made_it_ms", 0)
        if took_ms:
            self.state["quickest_ms"] = min(took_ms, self.state["quickest_ms"] or took_ms)
        if self.rules.cards_left():
            self._cover_next_draw()
        self._record(rules.CLEAN)
        if self.is_over():
            self.restart("end", self.say("clean"), "cheer")
        else:
            self.reveal(self.pages() - 1)

    def call_error(self, stop: "Stop", place: int, culprit: int) -> None:
        error: rules.Error = {"error": place, "slow": stop["is_slow"] and place == stop["running"]}
        if culprit != self.rules.seat_at(place):
            error.update({"by": culprit, "slow": False})
        self._decide("error", stop)
        self._record(error)
        if self.is_over():
            self.restart("end", self.say("last_gem"), "twenty/drop")
        else:
            self.go_on(1, drops_gem=True)

    def end(self) -> None:
        """Keep the result and show it. This is the start of the ending's own interpreter."""
        from firmware.games.twenty.ending import keep_result

        self._replay_record()
        keep_result(self)
        self.show_pairs()

    def false_call(self, stop: "Stop") -> None:
        self._decide("no_mistake", stop)
        self.save()
        if self.is_hands_free:
            from firmware.games.twenty import screens

            self.stage.show(screens.Counting(self, 1, is_whole=False))
        elif stop["running"] > self.rules.places:
            self.made_it(took_ms=0)
        else:
            self.go_on(stop["running"])

    def add_a_level(self) -> None:
        """Play on after a win. This is the start of a fresh interpreter."""
        self._replay_record()
        pages = self.pages()
        self.stage.settings.pop(self.name, None)
        self._decide("play_on")
        self._cover_next_draw()
        self._record(rules.CONTINUE)
        if self.pages() > pages:
            self.reveal(pages)
        else:
            self.show_pairs()

    def redraw(self, also_without: int) -> bool:
        """Change the newest card for another, if the deck has one to spare."""
        has_spare = self.dealer.has_cards_for(self.rules.level, spare=1)
        if not (has_spare and self.dealer.redraw(self.rules.drawn - 1, also_without)):
            return False
        self._decide("redraw")
        self.rules = rules.replay(self.state["record"])
        self.save()
        self.reveal(self.pages() - 1)
        return True

    def deal_facts(self) -> list[str]:
        facts, state = super().deal_facts(), self.state
        if "count" in state["record"]:
            facts.append(count_title(self.rules.count))
        for (number, _), index in zip(self.rules.every, state["standing"]):
            facts.append(self.say("fact." + CALL_IDS.get(index, "card"), number=number))
        if not state["has_swap"]:
            facts.append(self.say("swapping.off"))
        if state["without"] & REVERSES:
            facts.append(self.say("fact.two_seats"))
        return facts

    def can_undo(self) -> bool:
        return bool(self.state["decision"]) and not self._is_meeting

    def describe_undo(self) -> str:
        decision = self.state["decision"]
        assert decision
        return self.say("undo." + decision["kind"])

    def undo(self) -> None:
        state, decision, was_over = self.state, self.state["decision"], self.is_over()
        words = self.describe_undo()
        assert decision
        state["decision"] = None
        if decision["kind"] == "redraw":
            self.dealer.undo_redraw(self.rules.drawn - 1)
        elif decision["kind"] != "no_mistake":
            state["record"]["rounds"].pop()
        self.dealer.cut_pile_to(decision["dealt"])
        self.rules = rules.replay(state["record"])
        state["quickest_ms"] = decision["quickest_ms"]
        if was_over:
            self.save_with_results(lambda results: results.take_back(state))
            self.stage.remember("costume", decision["costume"])
        if was_over or self.is_over():
            state["reopened"] = decision["stop"]
            self.restart("reopen", words)
        else:
            self.save()
            self._return_to(decision["stop"])

    def reopen(self) -> None:
        """Go on after an undo that has crossed between play and the ending."""
        self._replay_record()
        self._return_to(self.state.pop("reopened"))

    def _return_to(self, stop: "Stop | None") -> None:
        if stop:
            self.judge(stop)
        else:
            self.show_pairs()

    def _decide(self, kind: str, stop: "Stop | None" = None) -> None:
        """Note what an undo will need, before a decision changes it."""
        self.state["decision"] = {
            "kind": kind,
            "stop": stop,
            "dealt": len(self.state["cards"]),
            "quickest_ms": self.state["quickest_ms"],
            "costume": self.stage.settings.get("costume", 0),
        }

    def _cover_next_draw(self) -> None:
        """The pile is dealt a pair at a time, and must hold one for the rules to draw."""
        if self.rules.drawn == len(self.rules.pile):
            self.dealer.add_to_pile()

    def _record(self, entry: "Entry") -> None:
        """Play an entry of the record's rounds, and save."""
        self.rules.play(entry)
        self.state["record"]["rounds"].append(entry)
        self.save()


GAME = TwentyGame
