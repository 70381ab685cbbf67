"""Takes the table into games and out of them, and keeps in RAM only what is being played."""

import gc

from firmware.core.imports import import_module, unload
from firmware.gamekit.game import ENDING_MODULES, Game
from firmware.shell.catalogue import Catalogue
from firmware.shell.home import ask_to_replace, open_home
from firmware.shell.pause import open_pause
from firmware.ui import navigator
from firmware.ui.notice import Notice
from firmware.ui.screen import Screen
from firmware.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Each of these is imported when it is needed, and dropped at the next navigation.
_RESUMING_MODULES = ("firmware.shell.resuming",)
_PASSING_MODULES = (
    _RESUMING_MODULES
    + ENDING_MODULES
    + (
        "firmware.config",
        "firmware.games.",
        "firmware.gamekit.picture_card",
        "firmware.gamekit.setup",
        "firmware.shell.brightness_menu",
        "firmware.shell.cells_menu",
        "firmware.shell.language_menu",
        "firmware.shell.old_names",
        "firmware.shell.old_records",
        "firmware.shell.self_test",
        "firmware.shell.settings",
        "firmware.shell.startup",
        "firmware.storage.crash_log",
    )
)


class Shell:
    def __init__(self, stage: Stage, catalogue: Catalogue) -> None:
        self._stage = stage
        self.catalogue = catalogue
        self._game: Game | None = None
        self._apology: Notice | None = None

    def navigate(self) -> None:
        """Go where the navigator was asked to. No code of the screen that asked is running."""
        stage = self._stage
        destination = stage.navigator.take_destination()
        self._unload()
        if destination.kind == navigator.WELCOME:
            from firmware.shell import startup

            if not stage.settings:  # A crash may have come before they were read.
                startup.read_settings(stage, self.catalogue)
            startup.greet(stage, self.catalogue)
        elif destination.kind == navigator.HOME:
            open_home(stage, self.catalogue)
        elif destination.kind == navigator.SET_UP:
            self._open_set_up(destination.game)
        elif destination.kind == navigator.NEW_GAME:
            if stage.saved_game and "practice" not in destination.state:
                ask_to_replace(stage, destination)
            else:
                self._load_game(destination.game).start(destination.deck, destination.state)
        else:
            from firmware.shell.resuming import resume_saved_game

            resume_saved_game(stage, self._load_game)
            unload(_RESUMING_MODULES)

    def pause(self, screen: Screen) -> None:
        if screen.pausable:
            open_pause(self._stage, screen, self._game)

    def recover(self, error: BaseException) -> None:
        """After an unexpected exception, nothing in RAM is trusted: go back to what was saved."""
        try:
            try:
                self._apologise()
            finally:  # By now the game has left RAM, which makes room for the log.
                from firmware.storage import crash_log

                crash_log.add(error)
        except Exception:
            pass  # Ending at the REPL would leave a dead box, and the next tick may fare better.

    def _apologise(self) -> None:
        stage = self._stage
        stage.buzzer.off()
        stage.navigator.destination = None
        if stage.screen is not self._apology:
            stage.screen = Screen(stage)  # The screen that crashed is not even asked to leave.
            self._unload()
            self._apology = Notice(stage, stage.say("fault.crash"), stage.navigator.welcome)
            stage.show(self._apology)

    def _open_set_up(self, name: str) -> None:
        """The menus need only a game's words and decks, so its screens stay on flash."""
        self._game = Game(self._stage, name)
        self._import_from_game(name, "setup").SETUP(self._game).open()

    def _load_game(self, name: str) -> Game:
        game: Game = self._import_from_game(name, "game").GAME(self._stage, name)
        self._game = game
        return game

    def _import_from_game(self, name: str, module: str) -> "Any":
        gc.collect()  # Code that is loaded among garbage would leave the heap in small pieces.
        if name in self.catalogue.added:
            from firmware.shell import old_names

            old_names.install(self.catalogue.names)
        return import_module("firmware.games.%s.%s" % (name, module))

    def _unload(self) -> None:
        game, self._game = self._game, None
        unload(_PASSING_MODULES)
        if game:
            game.close_deck()
