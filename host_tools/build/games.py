"""An added game's files on flash: its code, strings, art and decks, and its source."""

import json
import keyword
import re
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path

from host_tools.build import code, game_source, removed_names
from host_tools.build.art import art_pack
from host_tools.build.game_folder import ABOUT, ON_FLASH, GameFolder, built_in_games
from host_tools.build.languages import build as languages
from host_tools.common.errors import UserError
from host_tools.common.in_memory import zip_file
from host_tools.decks import build as decks
from host_tools.sound import voices
from host_tools.sound.packs import SUFFIX

VERSION = 1  # Of game.json.
SOURCE = "source.zip"

_NAME = re.compile(r"[a-z][a-z0-9_]{0,19}")
# A game's name starts its strings' keys, and is its key on the home screen and in the settings.
# Any other may be taken already, so a new string starts with one of these, and a new setting has a
# hyphen in its key.
NAMES_IN_USE = {
    *("fault", "home", "menu", "pause", "settings", "setup", "test", "carry_on", "saved"),
    *("alkaline", "brightness", "cells", "game", "games", "language", "rechargeable", "volume"),
}


def added_game_files(
    folder: Path, compiled: bool, tell: Callable[[str], object] = lambda note: None
) -> dict[str, bytes]:
    """All that the game in `folder` puts on flash, by path. `compiled` asks for bytecode.

    `tell` is given each note on its tables.
    """
    game = checked_folder(folder)
    sources = game_source.read_sources(folder)
    own = _code_files(game, sources, compiled) | languages.added_game_files(game, tell)
    for path in game.unread_tables():
        tell(f"{path}: note: it is left out. A game has one csv, xlsx, ods or xls file of a name.")
    if art := art_pack(folder / "art"):
        own["art.pack"] = art
    deck_files = _deck_files(game, tell)
    for path in folder.glob(f"*{SUFFIX}"):  # From `voice build`.
        if path.name in sources:
            own[f"strings/{path.name}"] = voices.read_file(path).encode()
    names = [Path(path).stem for path in deck_files if not path.endswith(SUFFIX)]
    about = {"version": VERSION, "added": True, "decks": names}
    own |= {SOURCE: zip_file(sources, is_compressed=False), ABOUT: json.dumps(about).encode()}
    return {f"{game.flash_path}/{path}": data for path, data in own.items()} | deck_files


def print_note(note: str) -> None:
    print(note, file=sys.stderr)


def added_games_files(folders: Iterable[Path], compiled: bool) -> dict[str, bytes]:
    """The same for several games, which may share no name of a game or deck. Notes are printed."""
    files: dict[str, bytes] = {}
    owners: dict[str, Path] = {}
    for folder in folders:
        for path, data in added_game_files(folder, compiled, print_note).items():
            if files.setdefault(path, data) != data:
                name = game_at(path)
                what = f'be the game "{name}"' if name else f'have the deck "{Path(path).stem}"'
                raise UserError(f"{owners[path]} and {folder} would both {what}. Rename one.")
            owners[path] = folder
    return files


def rebuilt_game_files(name: str, source_zip: bytes, compiled: bool) -> dict[str, bytes]:
    """`added_game_files` for the game `name`, from the source.zip that a box or a backup holds."""
    where = f"{ON_FLASH}/{name}/{SOURCE}"
    if not _NAME.fullmatch(name):
        raise UserError(f"{where}: {name!r} is no name for a game. Add it again from its folder.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        try:
            game_source.unzip(source_zip, folder)
        except ValueError as error:
            raise UserError(
                f"{where}: is damaged: {error}. Add the game again from its folder."
            ) from error
        try:
            return added_game_files(folder, compiled)
        except UserError as error:
            raise UserError(str(error).replace(str(folder), where)) from error


def game_at(path: str) -> str | None:
    """The name of the game in whose folder a path on flash lies."""
    match = re.match(rf"{ON_FLASH}/([^/]+)/", path)
    return match[1] if match else None


def is_built_in(name: str) -> bool:
    return any(game.name == name for game in built_in_games())


def checked_folder(folder: Path) -> GameFolder:
    """Raises UserError unless `folder` has the name and the files that an added game needs."""
    if not folder.is_dir():
        raise UserError(f"{folder}: is not a folder. Name the one that holds the game's game.py.")
    for name in ("setup.py", "game.py"):
        if not (folder / name).is_file():
            raise UserError(
                f"{folder / name}: is missing. Every game has one: `oopsbox game new` shows how."
            )
    game = GameFolder(folder)
    check_name(game)
    return game


def check_name(game: GameFolder) -> None:
    name = game.name
    if not _NAME.fullmatch(name) or keyword.iskeyword(name):
        raise UserError(
            f"{game.path}: the folder's name is the game's, and {name!r} cannot be one. Use up to "
            "20 small letters, digits and _, starting with a letter, as in my_game."
        )
    if is_built_in(name):
        raise UserError(f'{game.path}: "{name}" is a built-in game. Rename the folder.')
    if name in NAMES_IN_USE:
        raise UserError(f'{game.path}: the box uses the name "{name}" itself. Rename the folder.')


def _code_files(game: GameFolder, sources: Mapping[str, bytes], compiled: bool) -> dict[str, bytes]:
    modules = game_source.modules_among(sources)
    if sum(map(len, modules.values())) > game_source.CODE_LIMIT_BYTES:
        limit_kb = game_source.CODE_LIMIT_BYTES // 1000
        raise UserError(f"{game.path}: is past the limit of {limit_kb} KB of Python. Trim it.")
    folders = {"strings"} | {str(parent) for path in modules for parent in Path(path).parents}
    problems = []
    for path, source in modules.items():
        if str(Path(path).with_suffix("")) in folders:
            problems.append(f"{game.path / path}: is hidden by the folder of its name. Rename it.")
        elif problem := game_source.syntax_problem(source):
            problems.append(f"{game.path / path}: {problem}")
    if not problems:
        problems = [f"{game.path / path}: {use}" for path, use in removed_names.uses_in(modules)]
    if problems:
        raise UserError("\n".join(problems))
    if not compiled:
        return modules
    return {
        f"{path.removesuffix('.py')}.mpy": code.compile_module(
            f"{game.flash_path[1:]}/{path}", source
        )
        for path, source in modules.items()
    }


def _deck_files(game: GameFolder, tell: Callable[[str], object]) -> dict[str, bytes]:
    files: dict[str, bytes] = {}
    for table in game.deck_tables():
        loaded = decks.load_deck(str(table))
        path = decks.flash_path(loaded.name)
        if path in files or path in decks.built_in_files():
            whose = "another of the game's decks" if path in files else "a built-in deck"
            raise UserError(f'{table}: "{loaded.name}" is the name of {whose}. Rename the file.')
        for picture in loaded.sources[1:]:
            if not picture.parent.resolve().is_relative_to(game.path.resolve()):
                raise UserError(f"{table}: {picture} is outside the game's folder. Move it in.")
        for note in loaded.notes:
            tell(note)
        files |= decks.files_of(loaded)
    return files
