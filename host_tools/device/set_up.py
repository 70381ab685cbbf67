"""The part of a box that other boxes can be given: its decks, languages, games and settings.

Past games, bests, a saved game, the name and the wiring belong to one box, and are left out.
"""

from dataclasses import dataclass, field

from firmware import config
from host_tools.build import bundle
from host_tools.build.games import game_at
from host_tools.device import copying, kinds
from host_tools.device.archive import Archive
from host_tools.device.contents import Contents
from host_tools.device.own_decks import OwnDeck


@dataclass
class SetUp:
    files: dict[str, bytes] = field(default_factory=dict)  # Languages and the settings.
    decks: list[OwnDeck] = field(default_factory=list)
    chosen: dict[str, str] = field(default_factory=dict)  # By game, the path of its next deck.
    games: dict[str, bytes] = field(default_factory=dict)  # The folders of added games.
    removed: list[str] = field(default_factory=list)  # Built-in decks and languages.


def of_box(box: Contents) -> SetUp:
    paths = [
        path
        for path in box.users_files()
        if _is_copied(path)
        or kinds.RECORDINGS.has(path)
        or game_at(path)
        or path in (config.PATH, kinds.OFFERS)
    ]
    return of_backup(
        Archive(box.read_all(paths), box.manifest.removed, origins=box.manifest.origins)
    )


def of_backup(backup: Archive) -> SetUp:
    removed = [*filter(kinds.is_optional, backup.removed)]
    set_up = SetUp(games=copying.games_in(backup), removed=removed)
    stored = kinds.saves_in(backup.files)
    set_ups = stored.get("settings", {}).items()
    decks = {game: one["deck"] for game, one in set_ups if isinstance(one, dict) and "deck" in one}
    decks |= stored.get("offers", {})
    set_up.chosen = {game: kinds.DECKS.path(deck) for game, deck in decks.items()}
    for path in filter(_is_copied, backup.files):
        data = backup.files[path]
        if fault := kinds.fault_in(path, data):
            print(f"note: left out the {kinds.title(path)}, which a box would refuse ({fault}).")
        elif game := kinds.game_deprived(path, data, bundle.content_files().get(path)):
            print(f"note: left out the {kinds.title(path)}, as {game} has a deck of that name.")
        elif kinds.DECKS.has(path):
            sound = backup.files.get(kinds.recordings_of(path))
            origin = backup.origins.get(path, "")
            set_up.decks.append(OwnDeck(kinds.DECKS.name(path), data, origin, sound))
        else:
            set_up.files[path] = data
    if config.PATH in backup.files:
        print("note: each box keeps its own wiring. --build sets that.")
    return set_up


def _is_copied(path: str) -> bool:
    return kinds.is_optional(path) or path == kinds.SETTINGS
