"""The choices before a game of Twenty."""

from firmware.gamekit import dealing
from firmware.gamekit.animals import animal_clip, animal_name
from firmware.gamekit.once import meet_once, teach_once
from firmware.gamekit.setup import Setup
from firmware.games.twenty import rules
from firmware.games.twenty.count_choices import COUNT_DEFAULTS, CountChoices
from firmware.games.twenty.gems import light_gems
from firmware.games.twenty.marks import CALL_IDS, REVERSES
from firmware.games.twenty.scores import Score, result_key
from firmware.games.twenty.summary import USUAL_HAND_OVER_S, describe_key
from firmware.ui.menu import Item, when_shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.gamekit.game import Game
    from firmware.games.twenty.state import TwentyState
    from firmware.ui.menu import Row

_TWO_HANDED = "hands"  # The tag of cards that the holder of the box cannot do.
# The options that another choice can force to change.
_MAY_GIVE_WAY = (
    "way",
    "pace",
    "mode",
    "level",
    "box",
    "every",
    "swapping",
    "order",
    "count",
    "length",
)
_CHOICES: "dict[str, list[Any]]" = {
    "way": ["passed", "middle"],
    "hand_over": [1, 2, 3, 4, 5, 6],
    "mode": ["team", "each"],
    "pace": ["rulebook", "relaxed", "no_clock", "hands_free"],
    "finish": ["played", "turned"],
}


class TwentySetup(Setup):
    DEFAULTS = {
        "way": "passed",
        "hand_over": USUAL_HAND_OVER_S,
        "without": [_TWO_HANDED],
        "players": 4,
        "level": 1,
        "mode": "team",
        "pace": "rulebook",
        "finish": "played",
        "box": 0,
        "extra": [],
        "gave_way": {},  # The choices that others have ruled out for now. They come back.
    }
    DEFAULTS.update(COUNT_DEFAULTS)
    FEWEST_CARDS = rules.cards_for(1)
    FOR_SMALL_CHILDREN = {"deck": "no-reading", "pace": "relaxed"}

    def __init__(self, game: "Game") -> None:
        super().__init__(game)
        self._counts = CountChoices(self)

    def upgrade(self, stored: "dict[str, Any]") -> None:
        """The first release had passing as a pace, and every other pace was for the middle."""
        if "way" not in stored:
            self.options["way"] = "passed" if stored.get("pace") == "passing" else "middle"

    def values(self, key: str) -> "list[Any]":
        options = self.options
        players = options["players"]
        if key in COUNT_DEFAULTS:
            return self._counts.values(key)
        if key == "players":
            return list(range(1, rules.MOST_IN_A_CLASS + 1))
        if key == "box":
            return list(range(1 if players == 1 else 0, max(0, rules.MOST_SEATS - players) + 1))
        if key == "level":
            cards = min(self.cards_to_deal(self.without()), self._counts.places_for_cards())
            levels = range(1, rules.TOP_LEVEL + 1)
            return [level for level in levels if level == 1 or rules.cards_for(level) <= cards]
        is_class = players > rules.MOST_SEATS
        if key == "pace" and is_class and options["way"] == "middle":
            return ["hands_free"]  # So many cannot reach the buttons.
        # The box never errs, and only presses tell it when to play.
        ruled_out = ("each", "hands_free") if options["box"] else ("each",) if is_class else ()
        return [word for word in _CHOICES[key] if word not in ruled_out]

    def describe(self, key: str, value: "Any") -> Item:
        say = self.game.say
        if key in COUNT_DEFAULTS:
            return self._counts.describe(key, value)
        if key == "players":
            return Item(value, self._about_players(value), value)
        if key == "level":
            return Item(value, say("level.about", cards=rules.cards_for(value)), value)
        if key in ("box", "hand_over"):
            return Item(value, say(key + ".about"), value)
        item = super().describe(key, value)
        if key == "way":
            item.picture = "twenty/" + value
        return item

    def _about_players(self, players: int) -> str:
        say, options = self.game.say, self.options
        if players == 1:
            return say("players.alone")
        if players > rules.MOST_SEATS:
            return say("players.class." + options["way"])
        box_seats = 0 if options["players"] == 1 else options["box"]
        gems = rules.gems_for(players + box_seats)
        if options["mode"] == "each":
            return say("gems.each", gems=gems // players)
        return say("gems", gems=gems)

    def take(self, key: str, value: "Any") -> None:
        """A choice that this rules out is named to the table, and comes back as soon as it can."""
        options, people = self.options, self._people()
        slower = [at for at in range(len(people)) if people[at] in options["extra"]]
        way, going_with_it = options["way"], self._going_with(key, value)
        expected = dict(options, **going_with_it)
        for name in _MAY_GIVE_WAY:
            if type(options["gave_way"].get(name)) is type(options[name]):
                options[name] = options["gave_way"][name]
        if (key, value, options["pace"]) == ("way", "passed", "hands_free"):
            options["pace"] = "rulebook"
        options.update(going_with_it)
        wanted = {name: options[name] for name in _MAY_GIVE_WAY}
        super().take(key, value)
        if options["way"] != way:
            self._suit_cards_to_the_way()
        if options["extra"] and key != "extra":  # It stays with its player, whose seat may move.
            people = self._people()
            options["extra"] = [people[at] for at in slower if at < len(people)]
        options["gave_way"] = {name: to for name, to in wanted.items() if options[name] != to}
        self._tell_changes([name for name in _MAY_GIVE_WAY if options[name] != expected[name]])

    def _going_with(self, key: str, value: "Any") -> "dict[str, Any]":
        """A choice, and the usual values that go with it."""
        options, counts = self.options, self._counts
        together = {key: value} if key in _MAY_GIVE_WAY else {}
        if key == "players" and (value == 1) != (options["players"] == 1):
            together["box"] = 2 if value == 1 else 0
        elif key == "count" and options["length"] in (
            counts.usual_length(options[key]),
            rules.PLACES,
        ):
            together["length"] = counts.usual_length(value)
        return together

    def _tell_changes(self, keys: list[str]) -> None:
        lines = []
        for key in keys[:3]:
            if key == "every":
                lines.append(self._counts.describe_standing())
            else:
                label = self.describe(key, self.options[key]).label
                if len(keys) == 1 and isinstance(label, str):
                    lines.append(self.game.say(key))
                lines.append(
                    label if isinstance(label, str) else "%s: %d" % (self.game.say(key), label)
                )
        if lines:
            self.stage.notify("setup.gave_way", changes="\n".join(lines))

    def begin(self, state: object) -> None:
        """First the table meets its animals, and learns what a turn is."""
        options, begin = self.options, super().begin
        lessons = ["free" if options["pace"] == "hands_free" else options["way"]]
        if options["players"] == 1:
            lessons = ["alone"]
        elif options["way"] == "middle":
            lessons.insert(0, "chairs")

        def go_on() -> None:
            if lessons:
                teach_once(self.game, lessons.pop(0), go_on, animal=animal_name(self.stage, 1))
            else:
                begin(state)

        meet_once(self.stage, options["players"], go_on)

    def glyphs(self) -> bytes:
        return self._counts.glyphs() or super().glyphs()

    def _suit_cards_to_the_way(self) -> None:
        """Passing the box leaves out the cards for both hands, if the deck can spare them."""
        options = self.options
        options["without"] = [tag for tag in options["without"] if tag != _TWO_HANDED]
        if options["way"] == "passed":
            options["without"].append(_TWO_HANDED)
            if self.has_too_few_cards():
                options["without"].pop()
            if options["level"] > 1:
                options["level"] = min(options["level"], self.values("level")[-1])

    def settle(self) -> None:
        self._counts.settle()
        for key in ("way", "hand_over", "players", "box", "level", "mode", "pace", "finish"):
            if (key, self.options[key]) == ("level", 1):
                continue  # It is always on offer, and need not wait for the cards to be counted.
            values = self.values(key)
            if self.options[key] not in values:
                self.options[key] = values[-1 if key == "level" else 0]
        if self.options["pace"] == "hands_free":
            self.options["way"] = "middle"
        light_gems(self.stage, rules.Twenty(self._new_record()))

    def cards_to_deal(self, without: int) -> int:
        """How many cards are left for the pile, up to what the top level needs."""
        deck, standing = self.game.deck, self._counts.standing()
        taken = [
            index
            for _, index in standing
            if index not in CALL_IDS and not (index >= 0 and deck.marks(index) & without)
        ]
        enough = rules.cards_for(rules.TOP_LEVEL) + len(taken)
        return dealing.available(deck, without, enough) - len(taken)

    def has_too_few_cards(self) -> bool:
        without, dealt = super().without(), self._counts.surprises()
        if dealt and dealing.available(self.game.deck, without | REVERSES, dealt) < dealt:
            return True
        return self.cards_to_deal(without) < self.FEWEST_CARDS

    def without(self) -> int:
        """Between two seats a reversal changes nothing. A deck that needs it to play keeps it."""
        without = super().without()
        if self._seats() == 2 and self.cards_to_deal(without | REVERSES) >= self.FEWEST_CARDS:
            return without | REVERSES
        return without

    def summary(self) -> str:
        key = result_key(self.new_state(0), self.game.deck_name, self.options["level"])
        return describe_key(self.game, key, self.glyphs(), self.options["mode"] == "each")

    def rows(self) -> "list[Row]":
        say = self.game.say
        rows = [self.choice(key) for key in ("players", "level", "way", "mode", "pace")]
        if self.options["players"] > 1:
            rows.insert(1, self._who_is_who_row)
        return rows + [lambda: Item(say("practice"), say("practice.about"), self.practise)]

    def _who_is_who_row(self) -> Item:
        def meet() -> None:
            from firmware.gamekit.meeting import Meeting

            self.stage.show(Meeting(self.stage, self.options["players"], self.back))

        return Item(
            self.stage.say("menu.animals.who"), self.stage.say("menu.animals.who.about"), meet
        )

    def more_rows(self) -> "list[Row]":
        say = self.game.say
        rows: list[Row] = [self.leave_out_row] if self.game.deck.tags else []
        rows.append(lambda: Item(say("counts"), say("counts.about"), self._counts.open))
        if self.options["way"] == "passed":
            rows.append(self.choice("hand_over"))
        rows.append(lambda: Item(say("extra"), say("extra.about"), self._open_extra))
        return rows + [self.choice("box"), self.choice("finish")]

    def new_state(self, code: int) -> "TwentyState":
        options, people, standing = self.options, self._people(), self._counts.standing()
        record = self._new_record()
        if self._counts.count != rules.count_of(record):
            record["count"] = self._counts.count
        if standing:
            record["every"] = [(number, self._card_id(index)) for number, index in standing]
        return {
            "code": code,
            "record": record,
            "cards": [],
            "standing": [index for _, index in standing],
            "put_back": [],
            "without": self.without(),
            "has_swap": options["swapping"] == "on",
            "count_language": self._counts.language(),
            "pace": options["pace"],
            "hand_over_s": options["hand_over"] if options["way"] == "passed" else 0,
            "extra": [seat for seat in people if seat in options["extra"]],
            "box": [seat for seat in range(1, self._seats() + 1) if seat not in people],
            "decision": None,
            "quickest_ms": 0,
        }

    def _new_record(self) -> "rules.Record":
        options = self.options
        return {
            "game": self.game.name,
            "players": self._seats(),
            "level": options["level"],
            "mode": options["mode"],
            "finish": options["finish"],
            "swap": [],
            "cards": [],
            "rounds": [],
        }

    def _card_id(self, index: int) -> str:
        """A card that is left to chance gets its id when it is dealt."""
        return self.game.deck.card(index)[0].decode() if index >= 0 else CALL_IDS.get(index, "")

    def describe_best(self, key: str, score: list[int]) -> Item:
        return Item(
            Score.from_stored(score).text(self.game),
            describe_key(self.game, key, self.glyphs()),
            None,
        )

    def _seats(self) -> int:
        seats: int = self.options["players"] + self.options["box"]
        return seats

    def _people(self) -> list[int]:
        """The people's seats, spread evenly among the box's."""
        players = self.options["players"]
        return [1 + person * self._seats() // players for person in range(players)]

    def _open_extra(self) -> None:
        say = self.game.say

        def describe(seat: int) -> Item:
            player = self._people().index(seat) + 1
            name = animal_name(self.stage, player)
            return Item(name, self._extra(seat), seat, picture=animal_clip(player))

        self.switches(say("extra"), when_shown(describe, self._people()), self._flip_extra)

    def _extra(self, seat: int) -> str:
        return self.game.say("extra.on" if seat in self.options["extra"] else "extra.off")

    def _flip_extra(self, seat: int) -> str:
        extra = self.options["extra"]
        self.change("extra", [s for s in self._people() if (s in extra) != (s == seat)])
        return self._extra(seat)


SETUP = TwentySetup
