"""Taking up what is on flash: the settings, the first choice of language, and the saved game."""

from firmware.core import cues
from firmware.core.buttons import NORTH, SOUTH
from firmware.games import GAMES
from firmware.shell import language
from firmware.shell.volume import VOLUMES
from firmware.storage import loading
from firmware.ui import lights, strings
from firmware.ui.canvas import Canvas
from firmware.ui.notice import Notice
from firmware.ui.screen import Screen
from firmware.ui.stage import Stage

_USUAL_VOLUME = 2


def read_settings(stage: Stage) -> None:
    stage.settings = loading.load(stage.saves, "settings") or {}
    volume = stage.settings.get("volume", _USUAL_VOLUME)
    stage.buzzer.volume = volume if type(volume) is int and volume in VOLUMES else _USUAL_VOLUME
    if not language.speak(stage, str(stage.settings.get("language", strings.ENGLISH))):
        del stage.settings["language"]


def start(stage: Stage, woke: bool = False) -> None:
    if not stage.settings:  # A crash may have come before they were read.
        read_settings(stage)
    stage.saved_game = _saved_game(stage)
    if "language" not in stage.settings:
        lights.rainbow(stage)
        stage.show(language.LanguageMenu(stage, lambda: start(stage), True))
    elif not stage.saved_game:
        stage.go_home()
    elif woke:
        carry_on(stage)
    else:
        lights.rainbow(stage)
        stage.show(_Offer(stage))


def carry_on(stage: Stage) -> None:
    save = loading.load(stage.saves, "game")
    if save is not None:
        game, deck = stage.load_game(save["game"]), str(save["deck"])
        try:
            if deck:
                game.open_deck(deck)
            fault = None if game.crc() == save["crc"] else "fault.deck_changed"
        except (OSError, ValueError):
            fault = "fault.deck_gone"
        if fault:  # The save stays, so that putting the deck back brings the game back.
            stage.show(Notice(stage, stage.say(fault, name=deck[:21]), game.set_up))
            return
        try:
            game.state = save["state"]
            game.carry_on()
            return
        except (AttributeError, LookupError, TypeError, ValueError):
            loading.set_aside(stage.saves, "game")
    stage.saved_game = ""
    stage.go_home()


def _saved_game(stage: Stage) -> str:
    save = loading.load(stage.saves, "game")
    if save is None:
        return ""
    if save.get("game") not in GAMES or sorted(save) != ["crc", "deck", "game", "state"]:
        loading.set_aside(stage.saves, "game")
        return ""
    name: str = save["game"]
    return name


class _Offer(Screen):
    """A saved game is waiting."""

    lamps = 1 << NORTH | 1 << SOUTH

    def press(self, button: int, now: int) -> None:
        stage = self.stage
        if button == SOUTH:
            stage.play(cues.ACCEPT)
            carry_on(stage)
        elif button == NORTH:
            stage.play(cues.BACK)
            stage.remember("game", stage.saved_game)
            stage.set_up(stage.saved_game)

    def draw(self, canvas: Canvas) -> None:
        say = self.stage.say
        canvas.centred(say("home." + self.stage.saved_game), 4, canvas.bold)
        canvas.paragraph(say("home.saved"), 21, 2, canvas.body)
        canvas.hints(say("home.saved.no"), say("home.saved.yes"))
