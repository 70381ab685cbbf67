"""Listing and replacing files on flash."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Iterable  # noqa: UP035

_NOT_THERE = (2, 20)  # ENOENT and ENOTDIR.


def names_in(folder: str, suffix: str = "") -> list[str]:
    """The names that end in `suffix`, without it, in order. A missing folder is empty."""
    try:
        names = os.listdir(folder)
    except OSError:
        return []
    return sorted(name[: len(name) - len(suffix)] for name in names if name.endswith(suffix))


def read(path: str, limit_bytes: int) -> bytes | None:
    """None if there is no such file. What lies past the limit is left out."""
    try:
        file = open(path, "rb")
    except OSError as error:
        if error.errno in _NOT_THERE:
            return None
        raise
    with file:
        size = file.seek(0, 2)
        file.seek(0)
        data: bytes = file.read(min(size, limit_bytes))
    return data


def remove(path: str) -> None:
    try:
        os.remove(path)
    except OSError:
        pass  # It was not there.


def replace(path: str, *pieces: bytes) -> None:
    replace_with(path, pieces)


def replace_with(path: str, pieces: "Iterable[bytes]") -> None:
    """Whenever the power is cut, `path` is left either as it was or with all the `pieces`."""
    draft = path + ".new"
    try:
        with open(draft, "wb") as file:
            for piece in pieces:
                file.write(piece)
        os.rename(draft, path)
    except Exception:
        remove(draft)
        raise
