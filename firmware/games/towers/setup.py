"""The choices before a game of Towers."""

from firmware.gamekit import dealing
from firmware.gamekit.animals import animal_clip
from firmware.gamekit.setup import Setup
from firmware.gamekit.setup.cards import deck_title
from firmware.games.towers.choices import STATE_VERSION, Choices
from firmware.games.towers.rules import CARDS, DIFFICULTIES, EASY_CARD, MOST_PLAYERS
from firmware.games.towers.scores import Score
from firmware.games.towers.sides import Sides
from firmware.ui.menu import Item, when_shown
from firmware.ui.summary_menu import in_lines

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.games.towers.state import TowersRecord, TowersState
    from firmware.ui.menu import Row

_HEAD_STARTS_S = (0, 3, 5, 10, 15)


class TowersSetup(Setup):
    DEFAULTS = {"players": 2, "difficulty": "all", "head_start_s": [0] * 4, "waiting": "short"}
    FEWEST_CARDS = CARDS
    FOR_SMALL_CHILDREN = {"difficulty": "easy", "head_start_s": [0, 10, 0, 0]}  # Seat 2 is Fox.

    def values(self, key: str) -> "list[Any]":
        if key == "players":
            return list(range(1, MOST_PLAYERS + 1))
        if key == "waiting":
            return ["short", "everyone"]
        return ["all"] + [name for name in ("easy", "medium", "hard") if self._can_deal(name)]

    def describe(self, key: str, value: "Any") -> Item:
        if key == "players":
            return Item(value, self.game.say("players.%d.about" % value), value)
        if key == "difficulty" and value == self.options[key] != self._difficulty():
            return Item(self.game.say("difficulty.%s.lacking" % value), "", value)
        return super().describe(key, value)

    def settle(self) -> None:
        options = self.options
        for key in ("players", "waiting"):
            if options[key] not in self.values(key):
                options[key] = self.DEFAULTS[key]
        if options["difficulty"] not in DIFFICULTIES:
            options["difficulty"] = "all"
        seconds = options["head_start_s"]
        if len(seconds) != MOST_PLAYERS or not all(each in _HEAD_STARTS_S for each in seconds):
            options["head_start_s"] = self.DEFAULTS["head_start_s"]
        self._sides = Sides(self.stage, options["players"])
        self._sides.light_everyone()

    def without(self) -> int:
        return super().without() | DIFFICULTIES[self._difficulty()]

    def summary(self) -> str:
        choices = Choices.of_game(self.new_state(0), self.game.deck_name)
        players = self.game.say("players.%d" % choices.players)
        facts = self._facts(choices)
        if self._difficulty() != self.options["difficulty"]:
            facts.append(self.game.say("difficulty.%s.lacking" % self.options["difficulty"]))
        return in_lines([players] + (facts or [self.game.say("all_kinds")]))

    def rows(self) -> "list[Row]":
        say = self.game.say
        rows = [self.choice("players"), self.choice("difficulty")]
        if self.options["players"] > 1:
            rows += [self._head_start_row, self.choice("waiting")]
        rows.append(self.leave_out_row)
        rows.append(lambda: Item(say("guide"), say("guide.about"), self._explain))
        if self.options["players"] > 1:
            rows.append(self._meeting_row)
        return rows

    def new_state(self, code: int) -> "TowersState":
        options = self.options
        players = options["players"]
        record: TowersRecord = {"game": self.game.name, "players": players, "rounds": []}
        if self._difficulty() != "all":
            record["difficulty"] = self._difficulty()
        if players > 1 and any(options["head_start_s"][:players]):
            record["head_start_ms"] = [1000 * each for each in options["head_start_s"][:players]]
        if players > 1 and options["waiting"] == "everyone":
            record["last_call"] = False
        return {
            "version": STATE_VERSION,
            "code": code,
            "without": self.without(),
            "cards": [],
            "record": record,
        }

    def describe_best(self, key: str, score: list[int]) -> Item:
        choices = Choices.from_key(key)
        # Under a star, the first release kept one best for all other decks and kinds.
        facts = [self.game.say("own_cards")] if "*" in key else self._facts(choices)
        detail = in_lines([Score.from_stored(score).text(self.game)] + facts)
        return Item(self.game.say("players.%d" % choices.players), detail, None)

    def _facts(self, choices: Choices) -> list[str]:
        """All that sets a game apart from the usual one, in words."""
        say = self.game.say
        facts = [] if choices.deck == self.game.name else [deck_title(self.game, choices.deck)]
        if choices.difficulty() != "all":
            facts.append(say("difficulty." + choices.difficulty()))
        kinds = choices.without % EASY_CARD
        if kinds:
            facts.append(say("kinds_out", count=bin(kinds).count("1")))
        names = Sides(self.stage, choices.players).names
        for at, ms in enumerate(choices.head_start_ms):
            if ms:
                facts.append(say("head_start.who", animal=names([at + 1]), seconds=ms // 1000))
        if not choices.has_last_call:
            facts.append(say("waiting.everyone"))
        return facts

    def _difficulty(self) -> str:
        """The table's choice stays as it is, but gives way while too few cards suit it."""
        chosen: str = self.options["difficulty"]
        return chosen if chosen == "all" or self._can_deal(chosen) else "all"

    def _explain(self) -> None:
        from firmware.games.towers.lessons import ALL_LESSONS, teach_again

        teach_again(self.game, ALL_LESSONS, self.back)

    def _meeting_row(self) -> Item:
        def meet() -> None:
            from firmware.gamekit.meeting import Meeting

            buttons = self._sides.clockwise
            self.stage.show(Meeting(self.stage, len(buttons), self.back, buttons))

        return Item(
            self.stage.say("menu.animals.who"), self.stage.say("menu.animals.who.about"), meet
        )

    def _can_deal(self, difficulty: str) -> bool:
        """Whether the deck's cards have grades, and enough of them suit this difficulty."""
        deck = self.game.deck
        if deck.marks(0) < EASY_CARD:
            return False
        without = super().without() | DIFFICULTIES[difficulty]
        return dealing.available(deck, without, CARDS) == CARDS

    def _head_start_row(self) -> Item:
        say, seconds = self.game.say, self.options["head_start_s"]
        ahead = [seat for seat in self._sides.seats if seconds[seat - 1]]
        detail = self._sides.names(ahead) if ahead else say("head_start.about")
        return Item(say("head_start"), detail, self._open_head_starts)

    def _open_head_starts(self) -> None:
        say, sides = self.game.say, self._sides

        def detail(at: int) -> str:
            seconds = self.options["head_start_s"][at]
            return say("head_start.some" if seconds else "head_start.none", seconds=seconds)

        def lengthen(at: int) -> str:
            seconds = list(self.options["head_start_s"])
            seconds[at] = _HEAD_STARTS_S[
                (_HEAD_STARTS_S.index(seconds[at]) + 1) % len(_HEAD_STARTS_S)
            ]
            self.change("head_start_s", seconds)
            return detail(at)

        def describe(at: int) -> Item:
            picture = animal_clip(sides.animal(at + 1))
            return Item(sides.names([at + 1]), detail(at), at, picture=picture)

        rows = when_shown(describe, [sides.seat(button) - 1 for button in sides.clockwise])
        self.switches(say("head_start"), rows, lengthen)


SETUP = TowersSetup
