"""The first screen: a choice of language on a new box, the offer of a saved game, or the title."""

import json

from firmware.core import cues
from firmware.core.buttons import NORTH, SOUTH
from firmware.core.energy import BRIGHTNESSES, USUAL_BRIGHTNESS
from firmware.shell.catalogue import Catalogue
from firmware.shell.home import game_title, set_up_game
from firmware.shell.language import use_language
from firmware.shell.startup.title import Title
from firmware.shell.volume import USUAL_VOLUME, VOLUMES
from firmware.storage import files
from firmware.ui import lights
from firmware.ui.canvas import Canvas
from firmware.ui.screen import Screen
from firmware.ui.stage import Stage
from firmware.ui.strings import ENGLISH

_NAME_PATH = "/name.json"


def read_settings(stage: Stage, catalogue: Catalogue) -> None:
    stage.settings = stage.saves.load("settings") or {}
    volume = stage.settings.get("volume")
    stage.buzzer.volume = volume if type(volume) is int and volume in VOLUMES else USUAL_VOLUME
    step, steps = stage.settings.get("brightness"), range(len(BRIGHTNESSES))
    stage.brightness = step if type(step) is int and step in steps else USUAL_BRIGHTNESS
    if not use_language(stage, str(stage.settings.get("language", ENGLISH)), catalogue):
        del stage.settings["language"]
        use_language(stage, ENGLISH, catalogue)
    stage.box_name = _read_box_name()


def _read_box_name() -> str:
    """The name that `oopsbox flash --name` gave the box, if any."""
    try:
        return str(json.loads((files.read(_NAME_PATH, 256) or b"").decode())["name"])[:16]
    except (OSError, ValueError, LookupError, TypeError):
        return ""


def greet(stage: Stage, catalogue: Catalogue, has_woken: bool = False) -> None:
    """Show the first screen. A box that has only slept goes straight back into its game."""
    has_saved_game = _read_saved_game(stage, catalogue)
    if "language" not in stage.settings:
        from firmware.shell.language_menu import FirstLanguageMenu

        then = (lambda: greet(stage, catalogue)) if stage.saved_game else stage.navigator.go_home
        stage.show(FirstLanguageMenu(stage, catalogue, then))
    elif has_woken and has_saved_game:
        stage.navigator.carry_on()
    elif not stage.saved_game:
        stage.show(Title(stage, catalogue))
    else:
        lights.rainbow(stage)
        stage.show(_SavedGameOffer(stage))


def _read_saved_game(stage: Stage, catalogue: Catalogue) -> bool:
    """Say whether a game is saved. Unless it is over, it becomes the stage's `saved_game`."""
    stage.saved_game = ""
    save = stage.saves.load("game")
    if save is None:
        return False
    is_whole = all(key in save for key in ("crc", "deck", "game", "state"))
    if not is_whole or save["game"] not in catalogue.names:
        stage.saves.set_aside("game")
        return False
    if not save.get("over"):
        stage.saved_game = save["game"]
    return True


class _SavedGameOffer(Screen):
    lamps = 1 << NORTH | 1 << SOUTH

    def enter(self, now: int) -> None:
        self.stage.animate("greet", 0, 0)

    def press(self, button: int, now: int) -> None:
        stage = self.stage
        if button == SOUTH:
            stage.play(cues.ACCEPT)
            stage.navigator.carry_on()
        elif button == NORTH:
            stage.play(cues.BACK)
            name, stage.saved_game = stage.saved_game, ""  # So that the table is not asked again.
            set_up_game(stage, name)

    def draw(self, canvas: Canvas) -> None:
        say = self.stage.say
        title = game_title(self.stage, self.stage.saved_game)
        canvas.centred(title, 12, canvas.bold if len(title) < 14 else canvas.body, 80)
        canvas.paragraph(say("home.saved"), 33, 2, canvas.small)
        canvas.hints(say("home.saved.no"), say("home.saved.yes"))
