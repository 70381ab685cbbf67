"""Finding a card's picture: an emoji, an image file, or an image pasted into the sheet.

The code that traces images is imported for the first one, so that text and emoji start sooner.
"""

import functools
import os
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath
from typing import NamedTuple

from host_tools.common.errors import UserError
from host_tools.common.files import read_limited
from host_tools.common.messages import tr
from host_tools.common.tables import PastedPicture, Row, tidy
from host_tools.decks.emoji import emoji_rows
from host_tools.decks.game import CardError

LIMIT_BYTES = 20_000_000
_SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")


class Picture(NamedTuple):
    rows: bytes = b""  # What `Canvas.picture` draws: 32 by 32 pixels, one bit each.
    notes: tuple[str, ...] = ()
    file: Path | None = None


def picture_of(row: Row, folder: Path) -> Picture:
    """What the row's picture column names, or else what is pasted on it. Raises CardError."""
    if row["picture"]:
        named = named_picture(row["picture"], folder)
        both = tr(
            "a pasted picture is left out, as the cell names {cell!r}. Keep one.",
            cell=row["picture"][:40],
        )
        return named._replace(notes=(*named.notes, both)) if row.picture else named
    try:
        return _traced(row.picture, tr("the pasted picture")) if row.picture else Picture()
    except CardError as error:
        return Picture(notes=(tr("{error} The card has no picture until then.", error=error),))


def named_picture(cell: str, folder: Path) -> Picture:
    """Raises CardError."""
    if rows := emoji_rows(cell):
        return Picture(rows)
    if path := file_named(cell, folder, _SUFFIXES):
        status = path.stat()
        return _from_file(path, status.st_mtime_ns, status.st_size)
    if cell.lower().startswith(("http://", "https://", "www.")):
        raise CardError(
            tr(
                "the picture {cell!r} is on the web. Save it beside the table and give its name, "
                "or paste it into the sheet.",
                cell=cell[:60],
            )
        )
    if not cell.strip("?"):
        raise CardError(
            tr(
                "the picture {cell!r} looks like an emoji that was lost in saving. Type it again, "
                'and save as "CSV UTF-8" or as xlsx.',
                cell=cell,
            )
        )
    if any(character.isalpha() for character in cell):
        raise CardError(
            tr(
                "the picture {cell!r} cannot be found. Put that file beside the table, or type an "
                "emoji.",
                cell=cell,
            )
        )
    raise CardError(
        tr("the picture {cell!r} is not a single emoji that we have. Choose another.", cell=cell)
    )


def file_named(cell: str, folder: Path, suffixes: Sequence[str]) -> Path | None:
    """As forgiving as Windows and macOS, so that a table moves between computers.

    They hide the `suffixes`, and "Copy as path" gives a place on that computer, in quotes.
    """
    typed = PureWindowsPath(cell.strip('"'))
    try:
        path = folder / typed.as_posix()
        if not path.is_file():
            path = folder / typed.name if typed.root and not path.parent.is_dir() else path
            names = _names_in(path.parent.absolute(), path.parent.stat().st_mtime_ns)
            wanted = (path.name.casefold() + suffix for suffix in ("", *suffixes))
            path = next((path.with_name(names[name]) for name in wanted if name in names), path)
        return path.absolute() if path.is_file() else None
    except (OSError, ValueError):
        return None


@functools.lru_cache
def _names_in(folder: Path, changed_ns: int) -> dict[str, str]:
    return {tidy(name).casefold(): name for name in sorted(os.listdir(folder))}


@functools.cache
def _from_file(path: Path, changed_ns: int, size_bytes: int) -> Picture:
    """The time and size only keep the cache fresh."""
    try:
        data = read_limited(path, LIMIT_BYTES)
    except UserError as error:
        raise CardError(tr("the picture {error}", error=error)) from error
    subject = tr("the picture {name!r}", name=path.name)
    return _traced(PastedPicture(data), subject)._replace(file=path)


@functools.lru_cache(maxsize=8)
def _traced(image: PastedPicture, subject: str) -> Picture:
    from host_tools.decks import tracing

    try:
        rows, doubts = tracing.trace(image)
    except tracing.Unusable as error:
        raise CardError(f"{subject} {error}") from error
    return Picture(rows, tuple(f"{subject} {doubt}" for doubt in doubts))
