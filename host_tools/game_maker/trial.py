"""Playing a game on the virtual box with seeded presses, pauses and power cuts."""

import random
import re
import threading
from pathlib import Path

from host_tools.build.game_folder import GameFolder, built_in_games
from host_tools.build.languages.build import built_in_texts, game_languages
from host_tools.common.errors import UserError
from host_tools.sim.box import BoxFailure, VirtualBox

STEPS = 300

_WATCH_STATE = Path(__file__).with_name("on_board").joinpath("watch_state.py").read_text("utf-8")
_HOME_TITLE = "Oopsbox"
_TICK_MS = 20
_PATIENCE_S = 20  # A step takes a few hundredths of a second.
_RECENT_STEPS = 8
# Each step as a script has it, and how often it is taken. South is what leads on.
_WEIGHTS = {
    "press south": 30,
    "press east": 10,
    "press west": 8,
    "press north": 8,
    "press oops": 3,
    "hold oops 1000": 2,
    "wait 1000": 10,
    "wait 4000": 10,
    "wait 35000": 1,
    "reboot": 1,
}


def play(game: GameFolder, engine: str) -> None:
    """Raises UserError if the game crashes, hangs, or cannot be started."""
    title = game_languages(game)["en"].texts[f"home.{game.name}"]
    taken_titles = [built_in_texts("en")[f"home.{other.name}"] for other in built_in_games()]
    if title in taken_titles and not game.is_built_in:
        raise UserError(
            f"{game.path}: is called {title!r} on the home screen, as a built-in game is. "
            f"Give it a title of its own, in the row home.{game.name} of strings/en.csv."
        )
    is_loaded = f"result = bool(board.interpreter.loaded('firmware.games.{game.name}.game'))"
    chance = random.Random(1)
    taken: list[str] = []
    has_started = False
    added = [] if game.is_built_in else [game.path]
    with VirtualBox(engine, games=added, tick_ms=_TICK_MS) as box:
        for step in chance.choices(list(_WEIGHTS), list(_WEIGHTS.values()), k=STEPS):
            lines = box.lines
            if lines[:1] == [_HOME_TITLE]:
                step = "press south" if title in lines[1:] else "press east"
            elif not has_started:
                step = "press south"
            taken.append(step)
            box.run(_WATCH_STATE)
            try:
                _take(step, box)
            except BoxFailure as failure:
                cause = str(failure).strip().replace(game.flash_path[1:], str(game.path))
                cause = re.sub(r' *File "<string>".*\n', "", cause)  # Those are _WATCH_STATE's.
                raise UserError(
                    f"{game.path}: fails on {engine}. The display showed {' '.join(lines)!r}, and "
                    f"the last steps were: {', '.join(taken[-_RECENT_STEPS:])}.\n{cause}"
                ) from failure
            has_started = has_started or box.run(is_loaded)
        if not has_started:
            raise UserError(
                f"{game.path}: pressing south never starts the game. The display last showed "
                f"{box.text!r}. If its set-up has FEWEST_CARDS, it needs a table in decks/."
            )


def _take(step: str, box: VirtualBox) -> None:
    verb, *words = step.split()
    watchdog = threading.Timer(_PATIENCE_S, box.kill)
    watchdog.start()
    try:
        getattr(box, verb)(*(int(word) if word.isdecimal() else word for word in words))
    except BoxFailure as failure:
        if watchdog.finished.is_set() or not watchdog.is_alive():
            raise BoxFailure("The game hangs: look for a loop that never ends.") from failure
        raise
    finally:
        watchdog.cancel()
