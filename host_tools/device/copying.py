"""Copying a box's own files into a backup, and from a backup onto a box."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from firmware import config
from firmware.storage import crash_log
from host_tools.build.games import game_at
from host_tools.common.errors import UserError
from host_tools.common.messages import tr, tr_count
from host_tools.device import added_games, archive, kinds, manifest, name, room, speech, wiring
from host_tools.device.added_games import is_source
from host_tools.device.archive import Archive
from host_tools.device.contents import Contents
from host_tools.device.disk import DRAFT
from host_tools.device.past_games import RESTORES, History, is_history

_BATCH = kinds.SAVES.path("batch")  # Saves cut off half-way, which the next start would finish.


def take(box: Contents) -> Archive:
    """All that `flash` could not bring back, as far as the board can read it."""
    paths = box.users_files()
    removed = [*filter(kinds.is_optional, box.manifest.removed)]
    made = datetime.now(UTC).isoformat(timespec="milliseconds")
    backup = Archive(box.read_all(paths), removed, box.chip_id, made, box.manifest.origins)
    for folder in box.disk.damaged:
        print(tr("Left out some or all of the folder {folder!a}, which is damaged.", folder=folder))
    for path in paths:
        if path not in backup.files:
            print(tr("Left out {file}, which the board cannot read.", file=kinds.title(path)))
        elif fault := box.fault(path):
            remark = tr(
                "Copied as it is, though the box refuses it: {file} ({fault}).",
                file=kinds.title(path),
                fault=fault,
            )
            print(remark)
    for code in speech.users_languages(box):
        print(
            tr(
                "Left out the speech in {code}, which `oopsbox flash --voice FILE` sends again.",
                code=code,
            )
        )
    if missing := backup.history().missing:
        print(f"note: {_missing_games(missing)}")
    return backup


def is_whole(backup: Archive, box: Contents) -> bool:
    """Could the box hand over all its files for this backup?"""
    return not box.disk.damaged and len(backup.files) == len(box.users_files())


def keep(backup: Archive, folder: Path | None = None) -> None:
    folder = folder or archive.fresh_name(backup.name)
    archive.save(backup, folder)
    whose = f' "{backup.name}"' if backup.name else ""
    print(f"Backed up{whose} to {folder}: {summary(backup.files)}.")


def _missing_games(count: int) -> str:
    return tr_count(
        "{count} earlier game is missing, as the box no longer had it. An earlier backup may.",
        "{count} earlier games are missing, as the box no longer had them. An earlier backup may.",
        count,
    )


def summary(files: dict[str, bytes]) -> str:
    played = sum(game.was_played for game in History(files, "", "").games)
    files = {path: data for path, data in files.items() if not is_history(path)}
    counts = {shelf.noun: sum(map(shelf.has, files)) for shelf in (*kinds.SHELVES, kinds.SAVES)}
    counts["sound file"] = sum(map(kinds.RECORDINGS.has, files))
    games = added_games.names_among(files)
    others = sum(game_at(path) not in games for path in files) - sum(counts.values())
    counts = {"game": played} | counts | {"added game": len(games), "other file": others}
    parts = [f"{count} {noun}{'s' * (count > 1)}" for noun, count in counts.items() if count]
    return ", ".join(parts) or "no files"


def put_back(box: Contents, backup: Archive, save: Callable[[Archive], object] = keep) -> None:
    """If this replaces any file of the user's, `save` first gets a backup of the box."""
    disk = box.disk
    disk.check_sound()
    wanted = _choose_files(box, backup)
    restored = summary(wanted)
    outdated = added_games.outdated(disk.files, wanted) + _swap_histories(box, backup, wanted)
    removed = [*filter(kinds.is_optional, backup.removed)]
    if removed != backup.removed:
        note = tr("the backup has English removed. It stays, as the box falls back on it.")
        print(f"note: {note}")
    if _BATCH in disk.files.keys() - wanted.keys() and any(map(kinds.SAVES.has, wanted)):
        outdated.append(_BATCH)
    sends = {path: data for path, data in wanted.items() if not disk.holds(path, data)}
    unwanted = [
        path
        for path in removed
        if path in disk.files and path not in wanted and not box.is_users(path)
    ]
    left_out, silenced = _make_room(box, sends, unwanted + outdated)
    sends = {path: data for path, data in sends.items() if path not in left_out}
    for note in room.notes_on(left_out):
        print(f"note: {note}")
    if replaced := [path for path in (*sends, *outdated) if box.is_users(path)]:
        titles = [
            tr("the past games") if is_history(path) else kinds.title(path) for path in replaced
        ]
        files = ", ".join(dict.fromkeys(titles))
        print(tr("This replaces {files}, so the box is backed up first.", files=files))
        save(take(box))

    for path in (*silenced, *unwanted, *outdated):
        disk.remove(path)
    with disk.progress("Sending", sum(map(len, sends.values()))) as advance:
        # With the list of restores there first, no cut leaves a game with the wrong box.
        for path in sorted(sends, key=lambda path: (path != RESTORES, not is_source(path))):
            disk.write(path, sends[path], advance)
    for path in unwanted:
        print(
            tr(
                "Removed the built-in {file}, as on the box that was backed up.",
                file=kinds.title(path),
            )
        )
    before = box.manifest.encode()
    box.manifest.removed = sorted({*box.manifest.removed, *removed})
    for path in [*filter(kinds.shelf_of, wanted), *unwanted]:
        box.manifest.files.pop(path, None)
        box.manifest.origins.pop(path, None)
    box.manifest.origins |= {path: one for path, one in backup.origins.items() if path in wanted}
    if box.manifest.encode() != before:
        disk.write(manifest.PATH, box.manifest.encode())
    if config.PATH in sends:
        print(tr("Set to {wiring}.", wiring=wiring.describe(box.wiring())))
    print(tr("Restored {summary}.", summary=restored))


def _swap_histories(box: Contents, backup: Archive, wanted: dict[str, bytes]) -> list[str]:
    """Leave in `wanted` all of the backup's past games or none. Returns what the box must lose."""
    theirs, own = backup.history(), History(box.history_files(), box.chip_id, box.name)
    if theirs.is_empty():
        return []
    lost = [*map(kinds.SAVES.path, own.saved_games)]  # The backup's take their place.
    if own.goes_on_from(theirs):
        for path in [*filter(is_history, wanted)]:
            del wanted[path]
    else:
        wanted[RESTORES] = theirs.restores_file(own)
        lost += filter(is_history, box.disk.files)
    return [path for path in lost if path in box.disk.files and path not in wanted]


def _make_room(
    box: Contents, sends: dict[str, bytes], removals: list[str]
) -> tuple[list[str], list[str]]:
    """The recordings that cannot be sent, and the box's speech that must go. Raises FlashFull."""
    space = room.Room(box)
    for path in removals:
        space.remove(path)
    for path, data in sends.items():
        space.put(path, len(data))
    new = (path for path in space.recordings() if path not in box.disk.files)
    left_out = space.give_way(new)
    space.check()
    speech = space.fit_speech()
    return left_out, [
        path for path in filter(kinds.is_speech, box.disk.files) if path not in speech
    ]


def games_in(backup: Archive) -> dict[str, bytes]:
    """The folders of a backup's added games: built anew if they can be, or else as they were."""
    files: dict[str, bytes] = {}
    for game in added_games.names_among(backup.files):
        folder = {path: data for path, data in backup.files.items() if game_at(path) == game}
        try:
            built = added_games.rebuilt(game, folder.get)
        except UserError as error:
            print(
                tr(
                    'note: the game "{game}" goes as it is, since it cannot be built:\n{error}',
                    game=game,
                    error=error,
                )
            )
            built = folder
        outdated = added_games.outdated(folder, built)
        files |= {path: data for path, data in folder.items() if path not in outdated} | built
    return files


def _choose_files(box: Contents, backup: Archive) -> dict[str, bytes]:
    games = added_games.names_among(backup.files)
    ours = {*box.release, *box.manifest.files, manifest.PATH, DRAFT}
    wanted = games_in(backup)
    for path, data in backup.files.items():
        if game_at(path) in games:
            continue
        if path == crash_log.PATH:
            continue  # It would blame this box for another's faults.
        if fault := kinds.fault_in(path, data):
            print(
                tr(
                    "Left out {file}, which the box would refuse ({fault}).",
                    file=kinds.title(path),
                    fault=fault,
                )
            )
        elif path == config.PATH and not _was_erased_since(box, backup):
            if (theirs := kinds.wiring_in(data)).text() != box.wiring().text():
                print(
                    tr(
                        "The box keeps its own pins and display chip. The backup's are: "
                        "{wiring}. Only `oopsbox flash` changes them.",
                        wiring=wiring.describe(theirs),
                    )
                )
        elif path == name.PATH and box.name not in ("", backup.name):
            print(tr('The box keeps its own name, "{name}".', name=box.name))
        elif not kinds.is_optional(path) and (path in ours or kinds.is_in_the_way(path, ours)):
            copy = box.kept_path(path, data, taken=backup.files)
            wanted[copy] = data
            print(
                tr(
                    "{path} would displace the firmware, so it goes to {copy}.",
                    path=path,
                    copy=copy,
                )
            )
        else:
            wanted[path] = data
    return wanted


def _was_erased_since(box: Contents, backup: Archive) -> bool:
    """Whether this is the very board that was backed up, and has lost its wiring with the rest."""
    return backup.box == box.chip_id and not box.manifest.files and not box.has_sound_pin_file()
