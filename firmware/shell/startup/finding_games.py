"""Finding the games that are on this box's flash."""

import json

from firmware.shell.catalogue import GAMES_FOLDER, Catalogue
from firmware.storage import files

_ABOUT_LIMIT_BYTES = 2048


def find_games() -> Catalogue:
    built_in, added = [], []
    for name in files.names_in(GAMES_FOLDER):
        position = _position(name)
        if position is not None:
            built_in.append((position, name))
        elif _has_code(name):
            added.append(name)
    return Catalogue([name for _, name in sorted(built_in)], added)


def _position(name: str) -> int | None:
    """A built-in game's place on the home screen, as its game.json gives it."""
    try:
        about = files.read("%s/%s/game.json" % (GAMES_FOLDER, name), _ABOUT_LIMIT_BYTES)
        return int(json.loads((about or b"").decode())["position"])
    except (OSError, ValueError, LookupError, TypeError, RuntimeError):
        return None


def _has_code(name: str) -> bool:
    names = [] if "." in name else files.names_in("%s/%s" % (GAMES_FOLDER, name))
    return "game.mpy" in names or "game.py" in names
