"""The games that are on this box's flash."""

import json
import os

from firmware.storage import files

GAMES_FOLDER = "/firmware/games"
_ABOUT_LIMIT_BYTES = 2048


class Catalogue:
    """`names` has the built-in games in their own order, and then the `added` ones by name."""

    def __init__(self) -> None:
        built_in = []
        self.added: list[str] = []
        self.saved: list[str] | None = None  # Home fills this in. Only another program plays.
        for name in filter(_is_game, files.names_in(GAMES_FOLDER)):
            position = _position(name)
            if position is None:
                self.added.append(name)
            else:
                built_in.append((position, name))
        self.names = [name for _, name in sorted(built_in)] + self.added


def _position(name: str) -> int | None:
    """A built-in game's place on the home screen, as its game.json gives it."""
    try:
        about = files.read("%s/%s/game.json" % (GAMES_FOLDER, name), _ABOUT_LIMIT_BYTES)
        return int(json.loads((about or b"").decode())["position"])
    except (OSError, ValueError, LookupError, TypeError, RuntimeError):
        return None


def _is_game(name: str) -> bool:
    for code in ("game.mpy", "game.py"):
        try:
            os.stat("%s/%s/%s" % (GAMES_FOLDER, name, code))
            return "." not in name
        except OSError:
            pass
    return False
