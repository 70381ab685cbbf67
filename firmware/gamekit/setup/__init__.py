"""The menus before a game: start, the game's own choices, and under "more" the shared ones."""

import os

from firmware.core.chance import CODES
from firmware.gamekit import dealing
from firmware.gamekit.game import Game
from firmware.gamekit.setup.cards import open_decks, open_tags
from firmware.gamekit.setup.code_entry import CodeEntry
from firmware.gamekit.setup.deck_list import DeckList, take_offer
from firmware.gamekit.setup.long_menu import LongMenu
from firmware.gamekit.setup.small_children import SmallChildren
from firmware.ui.menu import Item, Menu, when_shown
from firmware.ui.notice import Notice
from firmware.ui.summary_menu import SummaryMenu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable, TypeAlias  # noqa: UP035

    from firmware.storage.bests import Bests
    from firmware.ui.menu import Row

    Page: TypeAlias = tuple[str, Callable[[], list[Row]]]  # Its title's key, and its rows.


class Setup:
    """A game's subclass fills in `DEFAULTS`, and the methods down to `describe_best`."""

    DEFAULTS: "dict[str, Any]" = {}  # The options.
    FEWEST_CARDS = 0  # The least that a deck must deal. 0 is a game without a deck.
    FIRST_QUESTIONS: tuple[str, ...] = ("players",)  # Those that a new box asks for, if any.
    HAS_PRACTICE = False  # The game plays a guided round from a state with the key "practice".
    FOR_SMALL_CHILDREN: "dict[str, Any]" = {}  # The options that "Small children" sets.

    def __init__(self, game: Game) -> None:
        self.game = game
        self.stage = game.stage
        self.options: dict[str, Any] = {"deck": game.name, "without": []}
        if self.FOR_SMALL_CHILDREN:
            self.options["before_small"] = {}
        self.options.update(self.DEFAULTS)
        self._small_children = SmallChildren(self)
        stored = self.stage.settings.get(game.name)
        self._is_first = not isinstance(stored, dict)
        if isinstance(stored, dict):
            for key in self.options:
                if type(stored.get(key)) is type(self.options[key]):
                    self.options[key] = stored[key]
            self.upgrade(stored)
        self.decks = DeckList(self.stage, game.name)
        self._pages: list[Page] = [("home." + game.name, self._first_rows)]
        self._rows = [0]  # For each page that is open, the row that was last chosen on it.

    def upgrade(self, stored: "dict[str, Any]") -> None:
        """Work out the options that an earlier release did not store, from those that it did."""

    def values(self, key: str) -> "list[Any]":
        """What the option `key` can be, given the others."""
        raise NotImplementedError

    def describe(self, key: str, value: "Any") -> Item:
        name = "%s.%s" % (key, value)
        return Item(self.game.say(name), self.game.say(name + ".about"), value)

    def settle(self) -> None:
        """Bring the options into line with each other, after any of them has changed."""

    def summary(self) -> str:
        """What Start will play. It may have any number of lines: see `SummaryMenu`."""
        raise NotImplementedError

    def rows(self) -> "list[Row]":
        return [self.choice("players")] if "players" in self.options else []

    def more_rows(self) -> "list[Row]":
        return []

    def new_state(self, code: int) -> "Any":
        """The state that the game starts from, given the options."""
        raise NotImplementedError

    def describe_best(self, key: str, score: list[int]) -> Item:
        """A game that leaves this out has no Best results."""
        raise NotImplementedError

    def glyphs(self) -> bytes:
        """What a font needs in order to draw the `summary`."""
        return self.game.glyphs()

    @property
    def has_small_children(self) -> bool:
        return self.stage.settings.get("small-children") is True

    def open_at_code(self, code: int) -> None:
        """For the last game's cards again, so a deck that has just come stays on offer."""
        if self._use_deck(self.options["deck"]) or not self.FEWEST_CARDS:
            self.stage.show(CodeEntry(self.stage, self._start, self.back, code))
        else:
            self.open()

    def open(self) -> None:
        if not self._use_deck(self.options["deck"]) and self.FEWEST_CARDS:
            self.stage.show(
                Notice(self.stage, self.stage.say("fault.no_deck"), self.stage.navigator.go_home)
            )
            return
        if self._is_first:
            self._small_children.ask_once(self._offer_new_deck)
        else:
            self._small_children.follow()
            self._offer_new_deck()

    def _offer_new_deck(self) -> None:
        """Choose any deck that has just been put on the box, and go on to the menus."""
        name = take_offer(self.stage, self.game.name)
        if name and self._use_deck(name):
            self._remember()
        if self._is_first:
            self._ask_first(0)
        else:
            self.back()

    def begin(self, state: object) -> None:
        """Load the game itself, in place of these menus."""
        self.stage.navigator.begin(self.game.name, self.game.deck_name, state)

    def without(self) -> int:
        """The marks of the cards that the table leaves out."""
        tags = self.game.deck.tags
        return sum(1 << at for at in range(len(tags)) if tags[at] in self.options["without"])

    def has_too_few_cards(self) -> bool:
        return (
            dealing.available(self.game.deck, self.without(), self.FEWEST_CARDS) < self.FEWEST_CARDS
        )

    def any_code(self) -> int:
        """A random game code. The time is mixed in: the chip's numbers are weak with no radio."""
        return (int.from_bytes(os.urandom(3), "big") + self.stage.now) % CODES

    def choice(self, key: str) -> "Row":
        """A row that shows an option, and opens its menu."""
        return lambda: self._choice_item(key)

    def _choice_item(self, key: str) -> Item:
        shown = str(self.describe(key, self.options[key]).label)
        item = Item(self.game.say(key), shown, lambda: self._choose(key, self.back, self.back))
        item.accept_hint = "menu.change"
        return item

    def back(self) -> None:
        """Return to the row that was opened."""
        title, make_rows = self._pages[-1]
        rows = make_rows()
        row = min(self._rows[-1], len(rows) - 1)

        def accept(action: "Callable[[], None]") -> None:
            self._rows[-1] = menu.index
            action()

        menu = SummaryMenu(self.stage, self.stage.say(title), rows, self._close_page, accept, row)
        self.stage.show(menu)

    def open_page(self, title_key: str, make_rows: "Callable[[], list[Row]]") -> None:
        """A menu of rows, a step further in. They are made again after each change."""
        self._pages.append((title_key, make_rows))
        self._rows.append(0)
        self.back()

    def practise(self) -> None:
        self._remember()
        self.begin(dict(self.new_state(self.any_code()), practice=True))

    def change(self, key: str, value: "Any") -> None:
        self.take(key, value)
        self._remember()

    def take(self, key: str, value: "Any") -> None:
        """The part of a `change` that comes before the options are saved."""
        if key == "deck":
            self._use_deck(value)
        else:
            self.options[key] = value
            self.settle()

    def change_deck(self, name: str) -> None:
        self.change("deck", name)
        self._close_page()

    def switches(self, title: str, items: "list[Row]", flip: "Callable[[Any], str]") -> None:
        """A menu that stays open: `flip` changes an item's setting and gives its new detail."""

        def accept(value: "Any") -> None:
            menu.item().detail = flip(value)
            self.stage.redraw()

        menu = Menu(self.stage, title, items, self.back, accept)
        menu.accept_hint = "menu.change"
        self.stage.show(menu)

    def leave_out_row(self) -> Item:
        tags = self.game.deck.tags
        count = len([tag for tag in tags if tag in self.options["without"]])
        detail = self.stage.say("setup.left_out", count=count, all=len(tags))
        return Item(
            self.stage.say("setup.leave_out"),
            detail,
            lambda: open_tags(self),
        )

    def _remember(self) -> None:
        self.stage.remember(self.game.name, dict(self.options))

    def _use_deck(self, name: str) -> bool:
        """Take this deck, or else the game's first. False if it has none."""
        if not self.decks:
            return False
        if not self._open_deck(name):
            if self.decks[self.decks.index(name)] == name:  # It has gone bad since it was listed.
                self.decks.make()
            if not (self.decks and self._open_deck(self.decks[0])):
                return False
        self.options["deck"] = self.game.deck_name
        if self.has_too_few_cards():
            self.options["without"] = []
        self.settle()
        return True

    def _open_deck(self, name: str) -> bool:
        try:
            self.game.open_deck(name, verify=name not in (self.decks.in_ram or ()))
        except (OSError, ValueError):
            return False
        return self.game.deck.game == self.game.name

    def _close_page(self) -> None:
        if len(self._pages) == 1:
            self.stage.navigator.go_home()
            return
        self._pages.pop()
        self._rows.pop()
        self._rows[0] = 0  # Start is always the next thing to do.
        self.back()

    def _first_rows(self) -> "list[Row]":
        say = self.stage.say
        rows = self.rows()
        rows.insert(0, self._start_row)
        if self.FOR_SMALL_CHILDREN:
            rows.append(self._small_children.row)
        rows.append(lambda: Item(say("setup.more"), say("setup.more.about"), self._open_more))
        return rows

    def _start_row(self) -> Item:
        item = Item(self.stage.say("setup.start"), self.summary(), self._start_any)
        item.glyphs = self.glyphs()
        return item

    def _rare_rows(self) -> "list[Row]":
        say = self.stage.say
        rows = self.more_rows()
        if len(self.decks) > 1:
            count = len(self.decks)
            rows.append(
                lambda: Item(say("setup.deck"), say("setup.decks", count=count), self._open_decks)
            )
        rows.append(lambda: Item(say("setup.code"), say("setup.code.about"), self._open_code))
        if type(self).describe_best is not Setup.describe_best:
            rows.append(self._bests_row)
        return rows

    def _ask_first(self, at: int) -> None:
        """Ask each of the first questions in turn, and then offer the guided round."""
        stage, say = self.stage, self.stage.say

        def back() -> None:
            if at:
                self._ask_first(at - 1)
            else:
                stage.navigator.go_home()

        questions = [key for key in self.FIRST_QUESTIONS if key in self.options]
        if at < len(questions):
            self._choose(questions[at], back, lambda: self._ask_first(at + 1))
        elif self.HAS_PRACTICE:
            guided = Item(say("setup.new.yes"), say("setup.new.yes.about"), self.practise)
            unguided = Item(say("setup.new.no"), say("setup.new.no.about"), self.back)
            stage.show(Menu(stage, say("setup.new"), [guided, unguided], back))
        else:
            self.back()

    def _choose(self, key: str, back: "Callable[[], None]", then: "Callable[[], None]") -> None:
        def accept(value: "Any") -> None:
            self.change(key, value)
            then()

        values = self.values(key)
        items = when_shown(lambda value: self.describe(key, value), values)
        index = values.index(self.options[key]) if self.options[key] in values else 0
        self.stage.show(Menu(self.stage, self.game.say(key), items, back, accept, index))

    def _start_any(self) -> None:
        self._start(self.any_code())

    def _start(self, code: int) -> None:
        self._remember()
        self.begin(self.new_state(code))

    def _open_more(self) -> None:
        self.open_page("setup.more", self._rare_rows)

    def _open_code(self) -> None:
        self.stage.show(CodeEntry(self.stage, self._start, self.back))

    def _open_decks(self) -> None:
        open_decks(self)

    def _bests_row(self) -> Item:
        from firmware.storage.bests import Bests  # `Game.results` would take two imports.

        say, bests = self.stage.say, Bests(self.stage.saves, self.game.name)
        return Item(say("setup.bests"), say("setup.bests.about"), lambda: self._open_bests(bests))

    def _open_bests(self, bests: "Bests") -> None:
        if not bests:
            self.stage.show(Notice(self.stage, self.stage.say("setup.no_bests"), self.back))
            return

        def describe(position: int) -> Item:
            best = bests.at(position)
            item = self.describe_best(*best) if best else Item("?", "", None)
            item.glyphs = self.glyphs()
            return item

        self.stage.show(
            LongMenu(
                self.stage, "setup.bests", len(bests), describe, self.back, lambda _: self.back()
            )
        )
