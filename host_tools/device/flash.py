"""`oopsbox flash`: installs or updates boxes, and changes their decks, games and wiring."""

import argparse
import re
from pathlib import Path

from firmware import config
from host_tools.build.games import game_at
from host_tools.common.errors import UserError
from host_tools.device import (
    added_games,
    archive,
    bootloader,
    checkup,
    kinds,
    name,
    reinstall,
    set_up,
    speech,
    wiring,
)
from host_tools.device.boxes import Visit, visit_each
from host_tools.device.choices import Choices
from host_tools.device.connection import connect
from host_tools.device.contents import Contents
from host_tools.device.ports import add_port_arguments, find_ports
from host_tools.device.troubles import NoAnswer, UnfitMicroPython
from host_tools.device.update import Update, Wishes


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_port_arguments(parser)
    add_choices(parser)
    parser.add_argument(
        "--copy-from",
        metavar="BACKUP|PORT",
        help="copy the decks, languages, games and settings of a backup or of another box",
    )
    parser.add_argument(
        "--list",
        "--list-decks",
        "--list-languages",
        action="store_true",
        help="list the decks, languages and added games; on its own, this changes nothing",
    )
    parser.add_argument(
        "--micropython",
        metavar="BIN",
        nargs="?",
        const="",
        help="first erase the board and install MicroPython, from this file or else by "
        "downloading it; the box's files are put back",
    )
    parser.add_argument("--yes", action="store_true", help="do not ask before erasing")


def add_choices(parser: argparse.ArgumentParser) -> None:
    """The options that `Choices` reads, which `image` takes too."""
    parser.add_argument(
        "--build",
        type=str.lower,
        choices=config.BUILDS,
        help="set the pins and the display to those of this build",
    )
    for option, metavar, text in (
        ("--deck", "FILE", "add or replace a deck: a table, a .deck file or a built-in name"),
        ("--remove-deck", "NAME", "take a deck off the box"),
        ("--language", "FILE", "add or replace a language: its file, or a built-in code"),
        ("--remove-language", "CODE", "take a language off the box"),
        ("--voice", "FILE", "add or replace a language's speech, from `oopsbox voice build`"),
        ("--remove-game", "NAME", "take an added game off the box, with the decks it brought"),
        ("--name", "TEXT", "name the box; several boxes get numbers, or a --name each"),
        ("--pin", "NAME=GPIO", f"move a pin, or NAME=none; the names: {', '.join(config.PINS)}"),
    ):
        parser.add_argument(option, metavar=metavar, action="append", default=[], help=text)
    parser.add_argument(
        "--game",
        metavar="DIR",
        type=Path,
        action="append",
        default=[],
        help="add or replace the game in this folder",
    )
    parser.add_argument(
        "--display",
        metavar="CHIP",
        type=str.lower,
        choices=config.DISPLAYS,
        help=f"the display's controller: {', '.join(config.DISPLAYS)}",
    )


def run(args: argparse.Namespace) -> None:
    choices = Choices(args)
    image = bootloader.read_image(Path(args.micropython)) if args.micropython else None
    model_port = args.copy_from if args.copy_from and _is_port(args.copy_from) else None
    if args.copy_from and not model_port:
        choices.copied = set_up.of_backup(archive.load(Path(args.copy_from)))
    ports = find_ports(args.port, args.all, but=model_port)
    choices.is_for_several = len(ports) > 1
    names = name.for_boxes(choices.names, len(ports))
    if model_port:
        with connect(model_port) as board:
            model = Contents(board)
            model.disk.check_sound()
            choices.copied = set_up.of_box(model)

    installs = args.micropython is not None
    only_lists = args.list and not choices.changes_anything() and not installs

    def install_and_flash(visit: Visit) -> str:
        if installs:
            return flash(visit, reinstall.install(visit.port, image, choices, args.yes))
        try:
            return flash(visit, visit.port)
        except (NoAnswer, UnfitMicroPython) as trouble:
            if only_lists:
                raise
            return flash(visit, reinstall.offer(visit.port, trouble, choices, args.yes))

    def flash(visit: Visit, port: str) -> str:
        with connect(port) as board:
            if only_lists:
                box, outcome = Contents(board), "listed"
                visit.name = box.name
            else:
                board.check_fit()
                box = Contents(board)
                visit.name = box.name
                print(
                    f"Found {board.description}" + (f', the box "{box.name}".' if box.name else ".")
                )
                outcome = _update(box, choices, names[visit.number])
                visit.name = box.name
            if args.list:
                _list(box)
        return outcome

    visit_each(ports, install_and_flash)


def _is_port(source: str) -> bool:
    is_windows_port = re.fullmatch(r"(?i)(\\\\\.\\)?COM\d+", source) is not None
    return is_windows_port or source.startswith("/dev/tty") or Path(source).is_char_device()


def _update(box: Contents, choices: Choices, box_name: str | None) -> str:
    """Bring the box up to date, and say what has changed. Returns the gist."""
    was_wired = wiring.describe(box.wiring()) if box.has_sound_pin_file() else None
    wishes = choices.wishes(box, box_name)
    wiring.check_against(box.board, wishes.wiring or box.wiring())
    before, games_before = set(box.disk.files), box.games
    chosen = added_games.names_among(wishes.games)
    for game in sorted({*games_before} - {*chosen, *added_games.names_among(wishes.remove)}):
        try:
            wishes.games |= added_games.rebuilt(game, box.read_if_there)
        except UserError as error:
            print(f'note: the game "{game}" stays as it is, since it cannot be built:\n{error}')
    has_speaker = speech.has_speaker(wishes.wiring or box.wiring())
    languages = filter(kinds.LANGUAGES.has, {*box.disk.files, *box.release} - wishes.remove)
    codes = [*map(kinds.LANGUAGES.name, languages)]
    wishes.speech = speech.wanted_files(box, choices.voices, codes) if has_speaker else {}
    was_blank = not (box.manifest.files or was_wired)
    update = Update(box, wishes)
    if note := speech.note_on_waiting(update.new_speech):
        print(note)
    update.apply()

    changed = set(map(game_at, (*update.sends, *update.stale)))
    for game in sorted({*games_before, *box.games}):
        if game not in box.games:
            print(f'Removed the game "{game}".')
        elif game in changed:
            verb = "Replaced" if game in chosen else "Rebuilt"
            print(f'{verb if game in games_before else "Added"} the game "{game}".')
        elif game in chosen:
            print(f'No change to the game "{game}".')
    _report_files(update, wishes, before, set(box.disk.files))
    if wishes.wiring:
        print(f"Set to {wiring.describe(wishes.wiring)}.")
        if choices.rewiring.build and was_wired not in (None, wiring.describe(wishes.wiring)):
            print(f"Before, the box had {was_wired}.")
    for is_whole, summary in speech.summaries(box):
        print(summary if is_whole else f"note: the flash has no room for more. {summary}")
    if not has_speaker and (choices.voices or any(map(kinds.RECORDINGS.has, update.sends))):
        print("note: the box has no speaker among its pins, so it plays no speech or recordings.")
    if was_blank and not choices.rewiring.build:
        print(wiring.what_was_taken(box.board, box.wiring()))
    if box_name is not None:
        print(f'The box is called "{box_name}".' if box_name else "The box has no name.")
    for remark in (*choices.rewiring.cautions(box.wiring()), *checkup.remarks(box)):
        print(f"note: {remark}")
    if update.sends or before != set(box.disk.files):
        print(f"Files sent and verified: {len(update.sends)}. The box is restarting.")
        return f"files sent and verified: {len(update.sends)}"
    print("The box is up to date.")
    return "up to date"


def _report_files(update: Update, wishes: Wishes, before: set[str], after: set[str]) -> None:
    for path, copy in update.copies.items():
        print(f"The board's own {path} was in the way. It is now {copy}.")
    recordings = filter(kinds.RECORDINGS.has, update.sends)
    for path in (*filter(kinds.shelf_of, wishes.add), *recordings):
        verb = "Replaced" if path in before else "Added"
        print(f"{verb if path in update.sends else 'No change to'} the {kinds.title(path)}.")
    recordings = filter(kinds.RECORDINGS.has, before - after)
    for path in sorted((*filter(kinds.shelf_of, wishes.remove), *recordings)):
        returned = " The built-in one is back in its place." if path in update.ours else ""
        print(f"Removed the {kinds.title(path)}.{returned}")
    for path in update.overridden:
        print(f"Your {kinds.title(path)} takes the place of the built-in one.")
    if kinds.SETTINGS in wishes.add:
        print("Copied the settings.")


def _list(box: Contents) -> None:
    for shelf in kinds.SHELVES:
        print(f"{shelf.noun.capitalize()}s:")
        paths = sorted(filter(shelf.has, {*box.disk.files, *box.manifest.removed}))
        width = max((len(shelf.name(path)) for path in paths), default=0)
        for path in paths:
            if path not in box.disk.files:
                state = f"built in, removed (--{shelf.noun} {shelf.name(path)} brings it back)"
            else:
                owner = "yours" if box.is_users(path) else "built in"
                state = f"{owner}, {box.disk.files[path].size_bytes / 1024:.1f} KB"
            print(f"  {shelf.name(path):{width}}  {state}")
        if not paths:
            print("  none")
    if box.games:
        print("Added games:", *box.games, sep="\n  ")
