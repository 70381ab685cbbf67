"""What is right and what is wrong with a box. Each fault comes with its mend."""

from collections.abc import Iterator
from typing import NamedTuple

from firmware import config
from firmware.storage import crash_log
from firmware.ui import font
from host_tools.build.games import game_at
from host_tools.common.errors import UserError
from host_tools.common.messages import tr
from host_tools.device import added_games, bootloader, kinds, name, speech, wiring
from host_tools.device.board import INSTALL_ADVICE
from host_tools.device.contents import Contents
from host_tools.device.room import SPARE_BLOCKS
from host_tools.device.troubles import NeedsCompiler
from host_tools.device.update import MAIN
from host_tools.sound import packs

OK, NOTE, PROBLEM = "ok", "note", "PROBLEM"

_SET_ASIDE = kinds.SAVES._replace(suffix=".bad")
_NEEDED_TO_START = (MAIN, font.PATH, kinds.ENGLISH)
_SAFE_FILE_SYSTEM = "VfsLfs2"
_FILE_SYSTEMS = {"VfsFat": "FAT", "VfsLfs1": "LittleFS 1"}
_HEADINGS = {"deck": tr("Decks"), "language": tr("Languages"), "save": tr("Saves")}
_MEGABYTE = 2**20
_MEND = tr("Run `oopsbox flash`.")


class Finding(NamedTuple):
    level: str
    text: str


def examine(box: Contents) -> Iterator[Finding]:
    if box.name:
        yield Finding(OK, tr("Name: {name}", name=box.name))
    elif name.PATH in box.disk.files:
        yield Finding(
            NOTE, tr("Name: cannot be read. Set it anew with `oopsbox flash --name NAME`.")
        )
    chip = box.board.check_chip()
    try:
        box.board.check_fit()
        yield Finding(
            OK, tr("{description}, an {chip}", description=box.board.description, chip=chip.name)
        )
    except UserError as error:
        yield Finding(PROBLEM, str(error))
    yield from _file_system(box)
    yield from _firmware(box)
    yield from (_added_game(box, game) for game in box.games)
    yield from _wiring(box)
    for shelf in (*kinds.SHELVES, kinds.SAVES):
        yield from _shelf(box, shelf)
    yield from _built_in_decks(box)
    yield from _sound(box)
    for path in filter(_SET_ASIDE.has, box.disk.files):
        yield Finding(
            NOTE,
            tr("Saves: the box found one damaged or too new, and left it in {path}.", path=path),
        )
    yield _space(box)
    yield from _unused_room(box)
    yield _crash_log(box)


def remarks(box: Contents) -> list[str]:
    """What a flash or a restore leaves unmended, and the user should hear of."""
    findings = (*_file_system(box), *_wiring(box), *_built_in_decks(box))
    return [text for level, text in findings if level != OK]


def _file_system(box: Contents) -> Iterator[Finding]:
    try:
        box.disk.check_sound()
    except UserError as error:
        yield Finding(PROBLEM, tr("Files: {fault}", fault=_without_port(box, error)))
    kind = box.disk.file_system
    if kind and kind != _SAFE_FILE_SYSTEM:
        yield Finding(
            PROBLEM,
            tr(
                "Files: the flash is formatted as {kind}, on which switching off can lose a game "
                "or a folder. Installing MicroPython again changes it to LittleFS 2, and keeps "
                "the box's files. {mend}",
                kind=_FILE_SYSTEMS.get(kind, kind),
                mend=INSTALL_ADVICE,
            ),
        )


def _without_port(box: Contents, error: UserError) -> str:
    return str(error).removeprefix(f"{box.disk.port}: ")


def _firmware(box: Contents) -> Iterator[Finding]:
    listed = box.manifest.files
    if not listed:
        yield Finding(
            PROBLEM, tr("Firmware: not installed, or its list of files is lost. {mend}", mend=_MEND)
        )
        return
    if box.manifest.earlier:
        yield Finding(PROBLEM, tr("Firmware: the last flash was cut off. {mend}", mend=_MEND))
        return
    faults = [
        tr("{path} does not belong, and may hide a module", path=path)
        for path in box.obstacles(listed)
    ]
    for path in _NEEDED_TO_START:
        if path in box.release and path not in listed:
            faults.append(
                tr("{path} is missing or not its own, and it cannot start without that", path=path)
            )
    for path, sha256 in listed.items():
        if path not in box.disk.files:
            faults.append(tr("{path} is missing", path=path))
        elif box.disk.files[path].sha256 != sha256 and not kinds.is_optional(path):
            faults.append(tr("{path} is damaged or was changed", path=path))
    for fault in faults:
        yield Finding(PROBLEM, tr("Firmware: {fault}. {mend}", fault=fault, mend=_MEND))
    if faults:
        return
    yield Finding(OK, tr("Firmware: {count} files checked by hash", count=len(listed)))
    if not _has_this_version(box):
        yield Finding(
            NOTE, tr("It differs from this computer's version. `oopsbox flash` updates it.")
        )


def _has_this_version(box: Contents) -> bool:
    expected = box.release.keys() - {*box.manifest.removed, *box.manifest.left_out}
    return all(box.is_users(path) or box.disk.holds(path, box.release[path]) for path in expected)


def _added_game(box: Contents, game: str) -> Finding:
    try:
        files = added_games.rebuilt(game, box.read_if_there)
    except NeedsCompiler as error:
        return Finding(
            NOTE,
            tr(
                "Game {game}: added, and not checked against its source. {error}",
                game=game,
                error=error,
            ),
        )
    except UserError as error:
        mend = f"Use `oopsbox flash --game DIR`, or take it off with `--remove-game {game}`."
        return Finding(PROBLEM, f"Game {game}: cannot be built from its source.\n{error}\n{mend}")
    wrong = [path for path, data in files.items() if not box.disk.holds(path, data)]
    wrong += added_games.outdated(box.disk.files, files)
    if not wrong:
        return Finding(OK, f"Game {game}: added, and matches its source")
    if _has_this_version(box) or not all(map(box.is_readable, wrong)):
        return Finding(PROBLEM, f"Game {game}: {wrong[0]} does not match its source. {_MEND}")
    return Finding(NOTE, f"Game {game}: added with another version. `oopsbox flash` rebuilds it.")


def _wiring(box: Contents) -> Iterator[Finding]:
    if config.PATH in box.disk.files and (fault := box.fault(config.PATH)):
        yield Finding(
            PROBLEM,
            tr(
                "Wiring: {path} is refused ({fault}), so the box does without it. Set it anew "
                "with `oopsbox flash --build BUILD`, and --pin for each moved pin.",
                path=config.PATH,
                fault=fault,
            ),
        )
        return
    try:
        wiring.check_against(box.board, box.wiring())
        yield Finding(OK, tr("Wiring: {text}", text=wiring.describe(box.wiring())))
    except UserError as error:
        yield Finding(PROBLEM, tr("Wiring: {text}", text=_without_port(box, error)))
    for danger in wiring.dangers(box.wiring()):
        yield Finding(NOTE, tr("Wiring: {text}", text=danger))


def _built_in_decks(box: Contents) -> Iterator[Finding]:
    """Finds the built-in games that have lost a deck to another game, or have none left."""
    built_in = {path: data for path, data in box.release.items() if kinds.DECKS.has(path)}
    installed = set(map(game_at, box.manifest.files))
    deck_of = {kinds.game_of(data): path for path, data in built_in.items()}
    lacking = {game: path for game, path in deck_of.items() if game in installed}
    for path in filter(box.is_users, built_in):
        data = box.read(path) if box.is_readable(path) else b""
        if game := kinds.game_deprived(path, data, built_in[path]):
            lacking.pop(game, None)
            yield Finding(
                PROBLEM,
                tr(
                    "Decks: your {deck} is for the game {other}, and displaces the built-in deck "
                    "of {game}. Send it under another name (`oopsbox backup` gives a copy), and "
                    "add `--remove-deck {name}`.",
                    deck=kinds.title(path),
                    other=kinds.game_of(data),
                    game=game,
                    name=kinds.DECKS.name(path),
                ),
            )
    for path, data in built_in.items():
        if path in box.disk.files and box.disk.files[path].sha256 in box.manifest.hashes(path):
            lacking.pop(kinds.game_of(data), None)
    for path in filter(kinds.DECKS.has, box.disk.files):
        if lacking and not box.fault(path):  # The user's decks are read only if they must be.
            lacking.pop(kinds.game_of(box.read(path)), None)
    for game, path in lacking.items():
        mend = tr("`oopsbox flash --deck {name}` brings one back.", name=kinds.DECKS.name(path))
        yield Finding(NOTE, tr("Decks: the game {game} has none. {mend}", game=game, mend=mend))


def _shelf(box: Contents, shelf: kinds.Shelf) -> Iterator[Finding]:
    heading = _HEADINGS.get(shelf.noun) or f"{shelf.noun.capitalize()}s"
    faults = {path: box.fault(path) for path in box.disk.files if shelf.has(path)}
    sound = [shelf.name(path) for path, fault in faults.items() if not fault]
    if sound or not faults:
        yield Finding(OK, f"{heading}: " + (", ".join(sound) or tr("none")))
    for path, fault in faults.items():
        if not fault:
            continue
        if shelf is kinds.SAVES:
            mend = tr(
                "The box does without it. Restore a backup, or run `mpremote rm :{path}`.",
                path=path,
            )
        elif box.is_users(path) and kinds.is_optional(path):
            mend = tr(
                "Send it again with `oopsbox flash --{noun} FILE`, or take it off with "
                "`--remove-{noun} {name}`.",
                noun=shelf.noun,
                name=shelf.name(path),
            )
        else:
            mend = _MEND
        yield Finding(
            PROBLEM,
            tr(
                "{heading}: {path} cannot be used ({fault}). {mend}",
                heading=heading,
                path=path,
                fault=fault,
                mend=mend,
            ),
        )


def _sound(box: Contents) -> Iterator[Finding]:
    summaries = [*speech.summaries(box)]
    if speech.has_speaker(box.wiring()) and not summaries:
        yield Finding(NOTE, tr("Speech: none, though the box has a speaker. Run `oopsbox flash`."))
    for is_whole, summary in summaries:
        more = tr("`oopsbox flash` sends as much as there is room for.")
        yield Finding(OK, summary.rstrip(".")) if is_whole else Finding(NOTE, f"{summary} {more}")
    for path in filter(kinds.RECORDINGS.has, box.disk.files):
        name = kinds.RECORDINGS.name(path)
        try:
            count = len(packs.read_sounds(box.read(path) if box.is_readable(path) else b"").clips)
            yield Finding(OK, tr("Sound of the deck {name}: {count} clips", name=name, count=count))
        except ValueError:
            text = tr("Sound of the deck {name}: damaged. Send the deck again.", name=name)
            yield Finding(PROBLEM, text)


def _space(box: Contents) -> Finding:
    space = box.disk.space()
    text = tr(
        "Flash: {free} free of {size}",
        free=space.kilobytes(space.free_blocks),
        size=space.kilobytes(space.blocks),
    )
    if space.free_blocks >= SPARE_BLOCKS:
        return Finding(OK, text)
    return Finding(
        PROBLEM,
        tr(
            "{text}: too full to be sure of saving a game. Make room with `oopsbox flash "
            "--remove-deck NAME`.",
            text=text,
        ),
    )


def _unused_room(box: Contents) -> Iterator[Finding]:
    """An image keeps to its own size of flash, on however large a board."""
    space, flash_bytes = box.disk.space(), box.board.call("flash_bytes")
    unused_bytes = flash_bytes - bootloader.FILES_ADDRESS - space.blocks * space.block_bytes
    if unused_bytes >= _MEGABYTE:
        text = tr(
            "Flash: {unused} MB of the board's {size} MB go unused, as after an image for a "
            "smaller one. Installing MicroPython again takes them in, and keeps the box's files.",
            unused=unused_bytes // _MEGABYTE,
            size=flash_bytes // _MEGABYTE,
        )
        yield Finding(NOTE, f"{text} {INSTALL_ADVICE}")


def _crash_log(box: Contents) -> Finding:
    if not box.is_readable(crash_log.PATH):
        return Finding(OK, tr("No crash is logged"))
    log = box.read(crash_log.PATH).decode(errors="replace").replace("\r\n", "\n").strip()
    text = tr("The firmware has crashed. Please report it, with this log:\n{log}", log=log)
    return Finding(NOTE, text)
