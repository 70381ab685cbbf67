"""After the end of any game: its figures, and what to do next."""

from firmware.core import cues
from firmware.core.buttons import NORTH, SOUTH
from firmware.gamekit.ending import Ending
from firmware.ui.canvas import WIDTH, Canvas
from firmware.ui.menu import Item
from firmware.ui.navigator import SET_UP
from firmware.ui.screen import Screen
from firmware.ui.summary_menu import SummaryMenu


class Figures(Screen):
    """A game's subclass fills in `figures` and perhaps `choices`."""

    lamps = 1 << NORTH | 1 << SOUTH

    def __init__(self, ending: Ending) -> None:
        super().__init__(ending.stage)
        self.game = ending.game
        self._ending = ending

    def figures(self) -> list[tuple[str, str]]:
        """Up to three values, each with its label's key under "<game>.figure".

        The game's code follows them if it has the label "code". That suits only a game whose
        deal depends on nothing else, since the `deal_facts` have no room here.
        """
        raise NotImplementedError

    def choices(self) -> list[Item]:
        """What the table can do next, besides playing again and going home."""
        return []

    def describe_again(self) -> str:
        """The detail under "Play again"."""
        return ""

    def play_again(self) -> None:
        self.game.put_away()
        self.game.set_up()

    def enter(self, now: int) -> None:
        self._ending.enter(now)

    def press(self, button: int, now: int) -> None:
        if button == SOUTH:
            self.stage.play(cues.ACCEPT)
            self._open_menu()
        elif button == NORTH:
            self.stage.play(cues.BACK)
            self.stage.show(self._ending)

    def speech(self) -> list[str]:
        said = [self.game.say("figure." + key) + " " + value for key, value in self.figures()]
        return said + [self.stage.say("menu.next")]

    def draw(self, canvas: Canvas) -> None:
        figures, font = self.figures(), canvas.small.borrowing(self.game.glyphs())
        if self.stage.strings.find(self.game.name + ".figure.code"):
            figures = figures + [("code", "%04d" % self.game.state["code"])]
        for row, (key, value) in enumerate(figures):
            y = 28 + 13 * row - 13 * len(figures) // 2
            canvas.text(self.game.say("figure." + key), 0, y, canvas.small)
            canvas.text(value, WIDTH - 6 * len(value), y, font)
        canvas.hints(self.stage.say("menu.back"), self.stage.say("menu.next"))

    def _open_menu(self) -> None:
        game, stage = self.game, self.stage

        def home() -> None:
            game.put_away()
            stage.navigator.go_home()

        def same_cards() -> None:
            code = game.state["code"]
            game.put_away()
            stage.navigator.leave_for({"kind": SET_UP, "game": game.name, "code": code})

        items = self.choices() + [
            Item(stage.say("menu.again"), self.describe_again(), self.play_again),
            Item(stage.say("menu.home"), "", home),
            game.code_item(stage.say("menu.share"), same_cards),
        ]
        stage.show(SummaryMenu(stage, stage.say("menu.what_next"), items, self.resume))
