"""The part of Twenty's set-up that changes what is counted."""

from firmware.games.twenty import rules
from firmware.games.twenty.marks import BUZZ, FIZZ, SURPRISE
from firmware.games.twenty.scores import count_title
from firmware.storage import files
from firmware.ui import strings
from firmware.ui.menu import LABEL_COLUMNS, Item, Menu, when_shown

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.games.twenty.setup import TwentySetup
    from firmware.ui.menu import Row

COUNT_DEFAULTS: "dict[str, Any]" = {
    "count": "numbers",
    "table": 2,
    "length": rules.PLACES,
    "order": "forwards",
    "swapping": "on",
    "every": [],  # Pairs of a number and one of _STANDING_KINDS.
}
_WORDS = "words."  # And a language's code.
_PLAIN_KINDS = ("numbers", "times", "letters")
_LENGTHS = (10, 12, 15, 20, 25, 30, 40, 50)
_TABLES = range(2, 26)
_MULTIPLES = range(2, 13)
_FIZZ_BUZZ = [[3, FIZZ], [5, BUZZ]]
_STANDING_KINDS = (0, FIZZ, BUZZ, SURPRISE)  # In the order in which a press goes through them.
_STANDING_NAMES = ("off", "fizz", "buzz", "surprise")


class CountChoices:
    """`count` is what the options come to. A deck's own count or standing cards replace them."""

    def __init__(self, setup: "TwentySetup") -> None:
        self._setup = setup
        self._options = setup.options
        self._say = setup.game.say
        self._language = ""  # That of the number words that were read last.
        self._words = ""
        self._glyphs = b""
        self._whole: list[int | str] = []
        self._whole_made_from: tuple[str, int, str] | None = None
        self.count: list[int | str] = []
        self._free = 0  # How many of its places no standing card covers.

    def values(self, key: str) -> "list[Any]":
        options = self._options
        if key == "count":
            if self._of_deck("count"):
                return ["deck"]
            codes = sorted(files.names_in(strings.FOLDER, ".lang"), key=strings.menu_order)
            return list(_PLAIN_KINDS) + [_WORDS + code for code in codes]
        if key == "length":
            most = len(self._whole_count(options["count"]))
            shorter = [] if options["count"] == "deck" else _LENGTHS
            return [length for length in shorter if length < most] + [most]
        if key == "swapping":
            return ["on", "off"] if self._free >= rules.cards_for(1) + 2 else ["off"]
        if key == "table":
            return list(_TABLES)
        # A standing card finds its words by their places, which are right only going forwards.
        has_words = isinstance(self.count[0], str)
        return ["forwards"] if has_words and self.standing() else ["forwards", "backwards"]

    def describe(self, key: str, value: "Any") -> Item:
        say = self._say
        if key == "table":
            return Item(value, "%d, %d, %d…" % (value, 2 * value, 3 * value), value)
        if key == "length":
            count = self._whole_count(self._options["count"])[:value]
            item = Item(value, count_title(count), value)
            item.glyphs = self._setup.glyphs()
            return item
        if key == "count" and value.startswith(_WORDS):
            words = self._whole_count(value)
            font = self._setup.stage.canvas.body.extended(self._glyphs)
            label = "%s, %s…" % (words[0], words[1])
            label = label if len(label) <= LABEL_COLUMNS else str(words[0])
            return Item(label, say("count.words"), value, font)
        name = "%s.%s" % (key, value)
        return Item(say(name), say(name + ".about"), value)

    def usual_length(self, kind: str) -> int:
        """Ten places of a times table would leave too few beside any standing cards."""
        if kind == "times" and not self._options["every"]:
            return 10
        return len(self._whole_count(kind)) if kind == "letters" else rules.PLACES

    def settle(self) -> None:
        options = self._options
        if options["count"] == "deck" and not self._of_deck("count"):
            options["length"] = rules.PLACES
        for key in ("count", "table", "length"):
            if key == "count" and options[key] in _PLAIN_KINDS and not self._of_deck("count"):
                continue  # It is valid, and need not wait for a list of the languages.
            values = self.values(key)
            if options[key] not in values:
                options[key] = values[-1 if key == "length" else 0]
        self.count = self._whole_count(options["count"])[: options["length"]]
        if options["order"] not in self.values("order"):
            options["order"] = "forwards"
        if options["order"] == "backwards":
            self.count.reverse()
        options["every"] = [pair for pair in options["every"] if _is_standing_choice(pair)]
        while options["every"] and not self._can_be_played():
            options["every"] = options["every"][:-1]
        if not options["every"]:
            self._count_free_places()
        if self._free < rules.cards_for(1):  # The deck's standing cards need its count.
            options.update(count="numbers", length=rules.PLACES, order="forwards")
            self.count = self._whole_count("numbers")[: rules.PLACES]
            self._count_free_places()
        if options["swapping"] not in self.values("swapping"):
            options["swapping"] = "off"

    def standing(self) -> "list[Any]":
        """Each standing card's number, and its position in the deck or one of marks.py's own."""
        return self._of_deck("every") or list(filter(_is_standing_choice, self._options["every"]))

    def surprises(self) -> int:
        return [index for _, index in self.standing()].count(SURPRISE)

    def places_for_cards(self) -> int:
        return self._free - (2 if self._options["swapping"] == "on" else 0)

    def language(self) -> str:
        """The language whose glyphs the count needs, if any."""
        kind: str = self._options["count"]
        if kind.startswith(_WORDS):
            return kind[len(_WORDS) :]
        return self._setup.stage.strings.code if kind == "letters" else ""

    def open(self) -> None:
        self._setup.open_page("twenty.counts", self._rows)

    def _rows(self) -> "list[Row]":
        choice, kind = self._setup.choice, self._options["count"]
        rows = [choice("count")]
        rows += [choice("table")] if kind == "times" else []
        rows += [] if kind == "deck" else [choice("length")]
        rows.append(choice("order"))
        if not self._of_deck("every"):
            rows.append(Item(self._say("standing"), self.describe_standing(), self._open_standing))
        return rows + [choice("swapping")]

    def describe_standing(self) -> str:
        numbers = ", ".join([str(number) for number, _ in self._options["every"]])
        return (
            self._say("standing.numbers", numbers=numbers)
            if numbers
            else self._say("standing.none")
        )

    def _open_standing(self) -> None:
        say, setup = self._say, self._setup

        def choose(every: list[list[int]]) -> None:
            setup.change("every", every)
            setup.back()

        items = [
            Item(
                say("standing.classic"), say("standing.classic.about"), lambda: choose(_FIZZ_BUZZ)
            ),
            Item(say("standing.own"), say("standing.about"), self._open_every),
            Item(say("standing.none"), "", lambda: choose([])),
        ]
        setup.stage.show(Menu(setup.stage, say("standing"), items, setup.back))

    def glyphs(self) -> bytes:
        """What a font needs for a count of number words in another language than the box's."""
        if not self._options["count"].startswith(_WORDS):
            return b""
        self._read_words(self.language())
        return self._glyphs

    def _open_every(self) -> None:
        def describe(number: int) -> Item:
            return Item(self._say("standing.on", number=number), self._name_on(number), number)

        rows = when_shown(describe, _MULTIPLES)
        self._setup.switches(self._say("standing"), rows, self._next_kind)

    def _kind_on(self, number: int) -> int:
        """Which of _STANDING_KINDS is on the multiples of this number."""
        return _STANDING_KINDS.index(dict(self._options["every"]).get(number, 0))

    def _name_on(self, number: int) -> str:
        return self._say("standing." + _STANDING_NAMES[self._kind_on(number)])

    def _next_kind(self, number: int) -> str:
        """A kind that would leave too few places or cards is refused, and the number is cleared."""
        options = self._options
        kind = _STANDING_KINDS[(self._kind_on(number) + 1) % len(_STANDING_KINDS)]
        others = [pair for pair in options["every"] if pair[0] != number]
        options["every"] = sorted(others + [[number, kind]]) if kind else others
        is_refused = not self._can_be_played()
        self._setup.change("every", others if is_refused else options["every"])
        return self._say("standing.too_many") if is_refused else self._name_on(number)

    def _can_be_played(self) -> bool:
        self._count_free_places()
        return self._free >= rules.cards_for(1) and not self._setup.has_too_few_cards()

    def _count_free_places(self) -> None:
        self._free = len(rules.free_places(self.count, [number for number, _ in self.standing()]))

    def _of_deck(self, key: str) -> "Any":
        """The count or the standing cards that the deck brings, if any."""
        return self._setup.game.deck.about().get(key)

    def _whole_count(self, kind: str) -> list[int | str]:
        """The longest count of this kind, forwards. Do not change it: the last one is kept."""
        made_from = kind, self._options["table"], self._setup.game.deck_name
        if made_from != self._whole_made_from:
            self._whole_made_from, self._whole = made_from, self._make_whole_count(kind)
        return self._whole

    def _make_whole_count(self, kind: str) -> list[int | str]:
        if kind == "deck":
            return list(self._of_deck("count"))
        words: list[int | str] = []
        if kind == "letters":
            words += self._say("count.letters.list").split()
        elif kind.startswith(_WORDS):
            self._read_words(kind[len(_WORDS) :])
            words += self._words.split("\n" if "\n" in self._words else None)
        if len(words) >= rules.FEWEST_PLACES:
            return words[: rules.MOST_PLACES]
        if kind == "times":
            return [self._options["table"] * times for times in range(1, rules.PLACES + 1)]
        return list(range(1, rules.MOST_PLACES + 1))

    def _read_words(self, code: str) -> None:
        """A language that cannot be read has none. A press cannot wait for its checksum."""
        if code != self._language:
            self._language = code
            try:
                language = strings.Strings(code, verify=False)
                self._words = language.find("twenty.count.words.list") or ""
                self._glyphs = language.glyphs()[0][1]
            except (OSError, ValueError):
                self._words, self._glyphs = "", b""


def _is_standing_choice(pair: object) -> bool:
    """Whether this entry of the stored options is one that the menu could have made."""
    if not isinstance(pair, list) or len(pair) != 2:
        return False
    return type(pair[0]) is int and pair[0] in _MULTIPLES and pair[1] in _STANDING_KINDS[1:]
