"""The screens that stop the game to ask the table something, or to tell it."""

from firmware.core import cues
from firmware.core.buttons import NORTH, SOUTH
from firmware.gamekit.animals import animal_clip, animal_colour, animal_name, draw_animal
from firmware.gamekit.picking import Pick
from firmware.gamekit.picture_card import TEXT_COLUMNS
from firmware.games.potato.card import Card
from firmware.ui.canvas import WIDTH, Canvas
from firmware.ui.layout import wrap
from firmware.ui.menu import Item, Menu
from firmware.ui.screen import SECOND_PRESS_MS, Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from firmware.games.potato.game import Potato

_ROWS_WITH_HEADING = 3
_BESIDE_ANIMAL_X = 42
_BESIDE_ANIMAL_MIDDLE = 85


def ask_who(
    game: "Potato", key: str, suspects: tuple[int, int], picked: "Callable[[int], None]"
) -> None:
    """The table picks one of two, or else anyone who is playing, or 0 for nobody."""
    stage = game.stage

    def show_the_two() -> None:
        stage.show(Pick(stage, game.say(key), suspects, picked, show_everyone, game.say("neither")))

    def show_everyone() -> None:
        items = [
            Item(animal_name(stage, player), "", player, picture=animal_clip(player))
            for player in game.table.playing()
        ]
        nobody = Item(game.say("nobody"), game.say(key + ".nobody"), 0, picture="wait")
        # A false alarm is the usual reason to be here after OOPS, and a rare one after a bang.
        items.insert(0 if key.startswith("oops") else len(items), nobody)
        stage.show(Menu(stage, game.say("who_else"), items, show_the_two, picked))

    show_the_two()


class Page(Screen):
    """South calls `then`, and north calls `other` if there is one."""

    deaf_ms = SECOND_PRESS_MS

    def __init__(
        self, game: "Potato", then: "Callable[[], None]", other: "Callable[[], None] | None" = None
    ) -> None:
        super().__init__(game.stage)
        self.game = game
        self._then = then
        self._other = other
        self.lamps = 1 << SOUTH | bool(other) << NORTH

    def press(self, button: int, now: int) -> None:
        action = self._then if button == SOUTH else self._other if button == NORTH else None
        if action:
            self.stage.play(cues.ACCEPT)
            action()


class News(Page):
    """A player's picture and name, with the string `key` under the name."""

    def __init__(
        self,
        game: "Potato",
        player: int,
        key: str,
        then: "Callable[[], None]",
        other: "Callable[[], None] | None" = None,
    ) -> None:
        super().__init__(game, then, other)
        self.player = player
        self._key = key

    def enter(self, now: int) -> None:
        self.stage.gems.fill(animal_colour(self.player))

    def draw(self, canvas: Canvas) -> None:
        stage, gems = self.stage, self.game.table.gems[self.player - 1]
        draw_animal(stage, canvas, self.player, 6, 5)
        canvas.centred(animal_name(stage, self.player), 0, canvas.bold, _BESIDE_ANIMAL_MIDDLE)
        canvas.paragraph(self.game.say(self._key, gems=gems), 14, 3, canvas.body, _BESIDE_ANIMAL_X)
        self.draw_hints(canvas)

    def draw_hints(self, canvas: Canvas) -> None:
        canvas.hints("", self.game.say("ignite"))


class Answer(Page):
    """A card's answer, under a heading and the card itself as far as there is room for those."""

    def __init__(
        self,
        game: "Potato",
        card: Card,
        heading: str,
        then: "Callable[[], None]",
        refuse: "Callable[[], None] | None" = None,
    ) -> None:
        super().__init__(game, then, refuse)
        self._card = card
        self._heading = heading
        self._rows = len(wrap(card.answer, TEXT_COLUMNS))

    def speech(self) -> tuple[str, ...]:
        """A heading leads up to the answer, unless it is a question about it."""
        question, heading, answer = self._card.text, self._heading, self._card.answer
        texts = (question, answer, heading) if self._other else (question, heading, answer)
        return texts + self._hints()

    def draw(self, canvas: Canvas) -> None:
        card = self._card
        rows = self._rows
        if rows > _ROWS_WITH_HEADING:
            card.draw_answer(canvas)
        else:
            card_rows = len(wrap(card.text, TEXT_COLUMNS))
            if card_rows + rows > _ROWS_WITH_HEADING:
                card_rows = 0
            else:
                card.write(canvas, card.text, 0, card_rows)
            top = card_rows * canvas.body.height
            canvas.frame.hline(0, top + 5, WIDTH, 1)
            width = (len(self._heading) + 1) * canvas.small.width
            canvas.erase((WIDTH - width) // 2, top + 5, width, 1)
            canvas.centred(self._heading, top + 1, canvas.small)
            card.write(canvas, card.answer, top + 13, _ROWS_WITH_HEADING - card_rows)
        canvas.hints(*self._hints())

    def _hints(self) -> tuple[str, str]:
        if not self._other:
            return "", self.stage.say("menu.next")
        if self._rows > _ROWS_WITH_HEADING:
            return self.game.say("wrong"), self.game.say("right")
        return self.game.say("no"), self.game.say("yes")
