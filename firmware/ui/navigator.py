"""How a screen asks to leave for another area of the box: home, a set-up, or a game."""

from firmware.ui.screen import Screen

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypedDict

    from firmware.ui.canvas import Canvas
    from firmware.ui.stage import Stage

    class Destination(TypedDict, total=False):
        """Plain data, since it may be another program that goes there."""

        kind: str
        game: str
        deck: str
        state: Any
        code: int  # Of a game whose cards a set-up is to deal again.
        method: str  # Which of a saved game's methods takes it up.


# The kinds of destination. The last two are in play, and the others in the menus.
WELCOME = "welcome"
APOLOGY = "apology"
HOME = "home"
SET_UP = "set_up"
NEW_GAME = "new_game"  # The menus first ask about a saved game that it would replace.
FIRST_ROUND = "first_round"
SAVED_GAME = "saved_game"


class Navigator:
    """It only notes the `destination`. The box goes there at the end of the tick."""

    def __init__(self, stage: "Stage") -> None:
        self._stage = stage
        self.destination: Destination | None = None

    def go_home(self) -> None:
        self.leave_for({"kind": HOME})

    def set_up(self, game: str) -> None:
        self.leave_for({"kind": SET_UP, "game": game})

    def begin(self, game: str, deck: str, state: object) -> None:
        self.leave_for({"kind": NEW_GAME, "game": game, "deck": deck, "state": state})

    def carry_on(self, game: str) -> None:
        """Take up a saved game."""
        self.leave_for({"kind": SAVED_GAME, "game": game})

    def leave_for(self, destination: "Destination", words: str = "", picture: str = "wait") -> None:
        """`words` and `picture`, a clip of 32 by 32, stay on show while another program starts."""
        self._stage.show(_Waiting(self._stage, words, picture))
        self.destination = destination


class _Waiting(Screen):
    pausable = False
    lamps = 0

    def __init__(self, stage: "Stage", words: str, picture: str) -> None:
        super().__init__(stage)
        self._words = words
        self._picture = picture

    def draw(self, canvas: "Canvas") -> None:
        self.stage.art.draw(canvas, self._picture, 48, 2)
        canvas.paragraph(self._words or self.stage.say("menu.wait"), 36, 2, canvas.body)
