"""A backup: a folder or a zip file with a box's own files, their hashes and its last games."""

import contextlib
import io
import json
import re
import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

from host_tools.common.errors import UserError
from host_tools.common.files import as_argument, decode, read_limited, unwritable, write_whole
from host_tools.common.messages import tr
from host_tools.device import kinds, name
from host_tools.device.disk import digest
from host_tools.device.manifest import is_list_of_text
from host_tools.device.past_games import History

VERSION = 1
INDEX = "backup.json"
NAME_START = "oopsbox-backup"  # Of a backup that the user has not named.
STAMP = "%Y%m%d-%H%M%S"  # The end of such a name.
LIMIT_BYTES = 16_000_000  # An ESP32 has no more flash than this.
ZIP_LIMIT_BYTES = 500_000_000  # Of a zip file with many backups, packed or not.
_UTF8_FLAG = 0x800  # Of an entry in a zip file.
_NAME_A_BACKUP = tr("Name a folder that `oopsbox backup` made, or a .zip file from the studio.")
_UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f<>:"\\|?*%]')  # On some computer or other.

Members = Mapping[str, Callable[[], bytes]]  # How to read each file of a folder, by its path there.


@dataclass
class Archive:
    files: dict[str, bytes]  # By their paths on the box.
    removed: list[str]  # The built-in decks and languages that the user took off.
    # Releases up to 1.1 wrote none of these.
    box: str = ""  # The id of its chip.
    made: str = ""  # When, in ISO 8601 and UTC, so that the order of the texts is that of time.
    origins: dict[str, str] = field(default_factory=dict)  # Of the decks: see own_decks.py.

    @property
    def name(self) -> str:
        """The name of the box that was backed up, if it had one."""
        return name.read(self.files.get(name.PATH))

    def history(self) -> History:
        return History(self.files, self.box, self.name)


def fresh_name(box_name: str = "", suffix: str = "", inside: Path = Path()) -> Path:
    """A path for a backup that nothing has yet."""
    words = [NAME_START, *re.findall(r"\w+", box_name), time.strftime(STAMP)]
    stem = "-".join(words)
    choice, number = inside / (stem + suffix), 1
    while choice.exists():
        number += 1
        choice = inside / f"{stem}-{number}{suffix}"
    return choice


def check_unused(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
        raise UserError(f"{folder}: exists already. Name a new folder for the backup.")


def backups_in(folder: Path) -> list[Path]:
    """Those that `backup --all` has put there."""
    return sorted(index.parent for index in folder.glob(f"{NAME_START}*/{INDEX}"))


def _members(archive: Archive) -> dict[str, bytes]:
    """What the folder or the zip file holds, by name."""
    hashes = {path: digest(data) for path, data in archive.files.items()}
    index = {"version": VERSION, "files": hashes, "removed": archive.removed}
    about = {key: getattr(archive, key) for key in ("name", "box", "made", "origins")}
    index |= {key: value for key, value in about.items() if value}
    members = {_member_name(path): data for path, data in archive.files.items()}
    for game in archive.history().games:
        if game.number and game.record is not None:
            record = game.record
            if isinstance(record, dict) and game.id:
                record = record | {"deck": game.deck, "id": game.id}
            members[record_name(game.number)] = _as_json(record)
    return {INDEX: _as_json(index)} | members


def record_name(number: int) -> str:
    return f"games/game-{number:04}.json"


def zipped(archive: Archive) -> bytes:
    """The backup as one file, since a browser cannot download a folder."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as file:
        for member, data in _members(archive).items():
            file.writestr(member, data)
    return buffer.getvalue()


def save(archive: Archive, folder: Path) -> None:
    """Build the folder beside its place and read it back, so that it appears whole or never."""
    beside = folder.absolute().parent
    try:
        beside.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=beside, prefix=".backup-") as scratch:
            draft = Path(scratch, "backup")
            for member, data in _members(archive).items():
                write_whole(draft / member, data)
            load(draft)
            if folder.exists():
                shutil.copytree(draft, folder, dirs_exist_ok=True)  # A shell may be standing in it.
            else:
                draft.rename(folder)
    except OSError as error:
        raise unwritable(folder, error) from error


def load(source: Path) -> Archive:
    """Read a backup's folder or zip file, and refuse it if any part is missing or has changed."""
    if source.name == INDEX:
        source = source.parent
    if source.is_file():
        return unzipped(read_limited(source, ZIP_LIMIT_BYTES), source)
    if not (source / INDEX).exists() and (inside := backups_in(source)):
        if len(inside) > 1:
            listing = "".join(f"\n  {as_argument(folder)}" for folder in inside)
            raise UserError(f"{source}: holds {len(inside)} backups. Name one of them:{listing}")
        (source,) = inside

    def read(member: str) -> bytes | None:
        place = source / member
        return read_limited(place, LIMIT_BYTES) if place.is_file() else None

    return _checked(source, read)


def unzipped(data: bytes, source: Path) -> Archive:
    """Read what `zipped` made, or a backup's folder that someone has zipped."""
    members = zip_members(data, source)
    first, *others = folders_among(members) or [""]
    if others:
        raise UserError(
            tr(
                "{source}: holds {count} backups, and only one can be used here. Unzip it, and "
                "name one of its folders, such as {folder}.",
                source=source,
                count=1 + len(others),
                folder=first.rstrip("/"),
            )
        )
    return among(members, first, source)


def folders_among(members: Members) -> list[str]:
    """The folders that are backups, each with its slash. A backup's own files hold none."""
    found = [path.removesuffix(INDEX) for path in members if path.rpartition("/")[2] == INDEX]
    own_files = tuple(f"{folder}files/" for folder in found)
    return sorted(folder for folder in found if not folder.startswith(own_files))


def among(members: Members, folder: str, source: Path) -> Archive:
    """The backup in that folder of a zip file."""

    def read(member: str) -> bytes | None:
        return members[folder + member]() if folder + member in members else None

    return _checked(source / folder, read)


def zip_members(data: bytes, source: Path) -> Members:
    with _unzipping(source):
        file = zipfile.ZipFile(io.BytesIO(data))
    sizes_bytes = [entry.file_size for entry in file.infolist()]
    if max(sizes_bytes, default=0) > LIMIT_BYTES or sum(sizes_bytes) > ZIP_LIMIT_BYTES:
        raise UserError(f"{source}: {tr('holds more than any box can.')} {_NAME_A_BACKUP}")

    def read(entry: zipfile.ZipInfo) -> bytes:
        with _unzipping(source):
            return file.read(entry)

    return {_name_in_zip(entry): partial(read, entry) for entry in file.infolist()}


@contextlib.contextmanager
def _unzipping(source: Path) -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError) as error:
        cause = tr("is damaged, or is no zip file.")
        raise UserError(f"{source}: {cause} {_NAME_A_BACKUP}") from error


def _name_in_zip(entry: zipfile.ZipInfo) -> str:
    """macOS writes UTF-8 names without saying so, and Windows PowerShell writes backslashes."""
    member = entry.filename
    if not entry.flag_bits & _UTF8_FLAG:
        with contextlib.suppress(UnicodeError):
            member = member.encode("cp437").decode()
    return member.replace("\\", "/")


def _checked(source: Path, read: Callable[[str], bytes | None]) -> Archive:
    text = read(INDEX)
    if text is None:
        raise UserError(f"{source}: {tr('has no backup.json.')} {_NAME_A_BACKUP}")
    index = _read_index(text, source / INDEX)
    files, faults = {}, []
    for path, sha256 in index["files"].items():
        member = _member_name(path)
        data = read(member)
        if data is None:
            faults.append(tr("{file}: is missing.", file=source / member))
        elif digest(data) != sha256:
            faults.append(
                tr("{file}: has changed since the backup was made.", file=source / member)
            )
        else:
            files[path] = data
    if faults:
        mend = tr(
            "Use another backup, or take these files out of the list in {index}.",
            index=source / INDEX,
        )
        raise UserError("\n".join([*faults, mend]))
    return Archive(files, index["removed"], index["box"], index["made"], index["origins"])


def _read_index(data: bytes, path: Path) -> dict[str, Any]:
    def damaged(fault: str) -> UserError:
        return UserError(
            tr("{path}: {fault}. Mend it, or use another backup.", path=path, fault=fault)
        )

    try:
        index = json.loads(decode(data))
    except (ValueError, RecursionError) as error:
        raise damaged(f"is not JSON: {error}") from error
    version = index.get("version") if isinstance(index, dict) else None
    if type(version) is not int:
        raise damaged('"version" must be a whole number')
    if version != VERSION:
        raise UserError(
            tr(
                '{path}: "version" is {version}, not {known}. Update Oopsbox.',
                path=path,
                version=version,
                known=VERSION,
            )
        )
    hashes, removed = index.get("files"), index.get("removed")
    if not _is_text_by_path(hashes):
        raise damaged('"files" must give a hash for each path')
    if not is_list_of_text(removed) or not all(map(kinds.shelf_of, removed)):
        raise damaged('"removed" must list paths of decks and languages')
    for listed in hashes:
        if not listed.startswith("/") or {"", ".", ".."} & set(listed[1:].split("/")):
            raise damaged(f'"files" has {listed!r}, which is no path on a box')
    whole: dict[str, Any] = {"box": "", "made": "", "origins": {}} | index
    if not is_list_of_text([whole["box"], whole["made"]]) or not _is_text_by_path(whole["origins"]):
        raise damaged('"box", "made" and each of "origins" must be text')
    return whole


def _is_text_by_path(value: object) -> bool:
    return isinstance(value, dict) and is_list_of_text([*value.values()])


def _member_name(path: str) -> str:
    return "files/" + _UNFIT_FOR_A_NAME.sub(lambda bad: f"%{ord(bad[0]):02X}", path[1:])


def _as_json(data: object) -> bytes:
    return (json.dumps(data, indent=2, ensure_ascii=False) + "\n").encode()
