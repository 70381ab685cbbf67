"""The menus before a game of Hot Potato."""

from firmware.core.chance import Chance
from firmware.gamekit.game import save_name
from firmware.gamekit.picture_card import PictureCard
from firmware.gamekit.setup import Setup
from firmware.gamekit.setup.cards import deck_title
from firmware.games.potato.rules import FUSES_MS, SHARES
from firmware.ui.menu import Item

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.ui.menu import Row

_VALUES: "dict[str, list[Any]]" = {
    "players": sorted(SHARES),
    "fuse": ["short", "medium", "long"],
    "sides": ["usual", "turned"],
}
_LONGEST_EXAMPLE = 12
_CODES_TRIED = 20
_PROMPTS_IN_A_GAME = 12


class PotatoSetup(Setup):
    DEFAULTS = {"players": 4, "fuse": "medium", "sides": "usual"}
    FOR_SMALL_CHILDREN = {"fuse": "long"}
    FEWEST_CARDS = 1

    _own_code = -1  # The code that the box chose, as against one that the table entered.

    def values(self, key: str) -> "list[Any]":
        return _VALUES[key]

    def describe(self, key: str, value: "Any") -> Item:
        if key == "players":
            return Item(value, "", value)
        if key == "sides":
            return self._describe_sides(value)
        shortest, longest = [ms // 1000 for ms in FUSES_MS[value]]
        about = self.game.say("fuse.about", shortest=shortest, longest=longest)
        return Item(self.game.say("fuse." + value), about, value)

    def settle(self) -> None:
        for key, values in _VALUES.items():
            if self.options[key] not in values:
                self.options[key] = self.DEFAULTS[key]

    def summary(self) -> str:
        say, options = self.game.say, self.options
        lines = [say("best.players", players=options["players"]), say("fuse." + options["fuse"])]
        if self.game.deck_name != self.game.name:
            lines.append(deck_title(self.game, self.game.deck_name))
        if self._is_turned():
            lines.append(say("sides.turned"))
        return "\n".join(lines)

    def rows(self) -> "list[Row]":
        rows = [self.choice("players"), self.choice("fuse")]
        if self._has_answers():
            rows.append(self.choice("sides"))
        rows.append(lambda: Item(self.game.say("how"), "", self._teach))
        return rows

    def more_rows(self) -> "list[Row]":
        say = self.stage.say
        who = Item(say("menu.animals.who"), say("menu.animals.who.about"), self._meet)
        return [self.leave_out_row, who] if self.game.deck.tags else [who]

    def any_code(self) -> int:
        """One whose first prompts are none of the last game's, if a few tries find it."""
        count, seen = self.game.deck.count, self._last_cards()
        for _ in range(_CODES_TRIED if 0 < len(seen) < count // 4 else 1):
            code = self._own_code = super().any_code()
            if all(Chance(code, at).below(count) not in seen for at in range(_PROMPTS_IN_A_GAME)):
                break
        return self._own_code

    def new_state(self, code: int) -> dict[str, object]:
        options = self.options
        record = {"game": self.game.name, "players": options["players"], "rounds": []}
        record["final"] = True
        if self._is_turned():
            record["turned"] = True
        return {
            "code": code,
            "without": self.without(),
            "fuse": options["fuse"],
            "record": record,
            "cards": [],
            "at": 0,
            "again": [],
            "avoid": self._last_cards() if code == self._own_code else [],
        }

    def describe_best(self, key: str, score: list[int]) -> Item:
        say = self.game.say
        players, fuse = (key + " medium").split()[:2]
        about = say("best.run", fuse=say("fuse." + fuse), answers=score[0])
        return Item(say("best.players", players=players), about, None)

    def _describe_sides(self, value: str) -> Item:
        """The deck's last card is the example, if the menu can show it."""
        item, deck = super().describe("sides", value), self.game.deck
        card = PictureCard(deck, deck.count - 1, self.stage.strings.code)
        seen, said = (card.answer, card.text) if value == "turned" else (card.text, card.answer)
        is_short = max(len(seen), len(said)) <= _LONGEST_EXAMPLE
        if is_short and self.stage.canvas.small.has_all(seen + said):
            item.detail = self.game.say("sides.example", seen=seen, said=said)
        return item

    def _has_answers(self) -> bool:
        return bool(self.game.deck.about().get("answers"))

    def _is_turned(self) -> bool:
        return self.options["sides"] == "turned" and self._has_answers()

    def _last_cards(self) -> list[int]:
        """The cards of the last game, finished or not, if it was played with this deck."""
        game, saves = self.game, self.stage.saves
        last = saves.load(save_name(game.name)) or saves.load("dealt-" + game.name) or {}
        state = last.get("state")
        cards = state.get("cards") if isinstance(state, dict) else None
        return cards if isinstance(cards, list) and last.get("crc") == game.crc() else []

    def _teach(self) -> None:
        from firmware.gamekit.lesson import Lesson

        oops = Lesson(self.game, "oops", self.back)
        self.stage.show(Lesson(self.game, "cards" if self._has_answers() else "topic", oops.resume))

    def _meet(self) -> None:
        from firmware.gamekit.meeting import Meeting

        self.stage.show(Meeting(self.stage, self.options["players"], self.back))


SETUP = PotatoSetup
