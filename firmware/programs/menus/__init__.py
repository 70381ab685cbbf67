"""The program of the first screen, the home screen, the settings and one game's set-up."""

from firmware.gamekit.game import Game, load_from_game
from firmware.programs.menus.catalogue import Catalogue
from firmware.programs.menus.home import open_home, open_new_game
from firmware.programs.menus.welcome import greet, read_box_name
from firmware.shell.preferences import read_settings
from firmware.ui import navigator
from firmware.ui.notice import Notice
from firmware.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.navigator import Destination


class Menus:
    """With the name of a game, it opens only that set-up, and is quicker to start."""

    def __init__(self, stage: Stage, only_game: str = "") -> None:
        self._stage = stage
        self.game: Game | None = None  # The one whose set-up is open.
        self._loaded = only_game  # The name of the game whose set-up is in RAM.
        self._has_home = not only_game
        if only_game:
            read_settings(stage, [only_game], verify=False)
        else:
            self.catalogue = Catalogue()
            read_settings(stage, self.catalogue.added)
            stage.box_name = read_box_name()

    def can_reach(self, destination: "Destination") -> bool:
        """Code never leaves RAM, so a second game's set-up gets a fresh interpreter."""
        kind = destination["kind"]
        if kind == navigator.SET_UP:
            return self._loaded in ("", destination["game"])
        return kind == navigator.NEW_GAME or (kind == navigator.HOME and self._has_home)

    def go_to(self, destination: "Destination") -> None:
        stage, kind = self._stage, destination["kind"]
        if self.game:
            self.game.close_deck()
        self.game = None
        if kind == navigator.SET_UP:
            name = self._loaded = destination["game"]
            self.game = Game(stage, name)  # A set-up needs only the game's words and decks.
            setup = load_from_game(name, "setup").SETUP(self.game)
            if "code" in destination:
                setup.open_at_code(destination["code"])
            else:
                setup.open()
        elif kind == navigator.NEW_GAME:
            open_new_game(stage, destination)
        elif kind == navigator.HOME:
            open_home(stage, self.catalogue)
        elif kind == navigator.APOLOGY:
            words = stage.say("fault.crash")
            stage.show(Notice(stage, words, lambda: greet(stage, self.catalogue)))
        else:
            greet(stage, self.catalogue)
