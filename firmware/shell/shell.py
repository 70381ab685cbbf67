"""Holds the game in play, and leads into it and out of it. The home screens load when needed."""

from firmware.core import cues, modules
from firmware.ui.game import Game
from firmware.ui.menu import Item, Menu
from firmware.ui.notice import Notice
from firmware.ui.screen import Screen
from firmware.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Callable  # noqa: UP035


class Shell:
    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self._game: Game | None = None
        self._apology: Notice | None = None
        stage.go_home = self._go_home
        stage.set_up = lambda name: self._load_next(self._set_up, name)
        stage.begin = lambda *game: self._load_next(self._begin, *game)
        stage.load_game = self._load_game

    def _go_home(self) -> None:
        self._unload()
        modules.borrow("shell.home").open_menu(self.stage)

    def _start_again(self) -> None:
        modules.borrow("shell.welcome").start(self.stage)

    def _load_next(self, load: "Callable[..., None]", *arguments: object) -> None:
        """A game and its set-up are too big to share the heap, so one is gone a tick before."""
        self._unload()
        blank = Screen(self.stage)
        blank.pausable = False
        self.stage.show(blank)
        self.stage.painters = [lambda _: load(*arguments)]

    def _begin(self, name: str, deck_name: str, state: "dict[str, Any]") -> None:
        game = self._load_game(name)
        if deck_name:
            game.open_deck(deck_name, False)
        game.state = state
        game.begin()

    def _set_up(self, name: str) -> None:
        """The menus need only a game's words and decks, so its own code is left on flash."""
        self._game = Game(self.stage, name)
        modules.borrow("games.%s.setup" % name).SETUP(self._game).open()

    def _load_game(self, name: str) -> Game:
        self._unload()
        module = modules.borrow("games.%s.game" % name)
        game: Game = module.GAME(self.stage, name)
        game.module = module
        self._game = game
        return game

    def _unload(self) -> None:
        if self._game:
            self._game.close_deck()
            self._game = None

    def recover(self) -> None:
        """After an unexpected exception, nothing in RAM is trusted: go back to what was saved."""
        stage = self.stage
        stage.chores.clear()
        if stage.screen is not self._apology:
            self._unload()
            self._apology = Notice(stage, stage.say("fault.crash"), self._start_again)
            stage.show(self._apology)

    def pause(self, screen: Screen) -> None:
        stage, say, game = self.stage, self.stage.say, self._game
        if not screen.pausable:
            return

        def volume() -> None:
            modules.borrow("shell.volume").open_menu(stage, lambda: stage.show(menu))

        items = [
            Item(say("pause.resume"), "", screen.resume),
            Item(say("settings.volume"), "", volume),
        ]
        if game:
            if game.state:
                items[0].detail = say("pause.code", code="%04d" % game.state["code"])
                if game.can_undo():
                    items.append(Item(say("pause.undo"), game.say("undo"), game.undo))
            items.append(Item(say("pause.quit"), say("pause.quit.about"), stage.go_home))
        menu = Menu(stage, say("pause.title"), items, screen.resume)
        menu.pausable = False
        stage.play(cues.BACK)
        stage.show(menu)
