"""`core/modules.py` as a box has it: the bytecode comes from one pack, which stays open.

An import from flash would search LittleFS four times, and take longer than a screen may.
"""

import gc
import io
import struct
import sys
from binascii import crc32

import vfs

from firmware.storage.pack import CODE, Pack

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_STREAM = open("/firmware/parts.pack", "rb")
_PACK = Pack(_STREAM, CODE)
_KEYS = _PACK.record(0)  # For each of the other records, the CRC of its name.
_FOLDER = "/part"
_GET_BUFFER_SIZE = 11
_LARGEST_BUFFER = 255


def borrow(name: str, game: "Any" = None) -> "Any":
    """The module is freed with the last of its objects."""
    gc.collect()  # Code scattered among garbage would leave no room in one piece for a save.
    at = _KEYS.index(struct.pack("<I", crc32(name.encode()))) // 4
    _STREAM.seek(_PACK.span(1 + at)[0])
    path = sys.path[:]
    vfs.mount(_Folder(), _FOLDER)
    try:
        sys.path[:] = [_FOLDER]  # Alone, as even `import os` looks everywhere on it first.
        sys.modules["game"] = game
        return __import__("part")
    finally:
        vfs.umount(_FOLDER)
        sys.path[:] = path
        sys.modules.pop("game", None)
        sys.modules.pop("part", None)


class _File(io.IOBase):
    """Reads on from where the pack stands: a well-used heap has no room for a whole record."""

    readinto = _STREAM.readinto

    def ioctl(self, request: int, argument: int) -> int:
        """Closing, among others, does nothing."""
        return _LARGEST_BUFFER if request == _GET_BUFFER_SIZE else 0


class _Folder:
    """MicroPython loads bytecode only from a file, so this is a file system with one in it."""

    def mount(self, read_only: bool = True, make: bool = False) -> None:
        pass

    umount = mount

    def stat(self, path: str) -> tuple[int, ...]:
        if path != "/part.mpy":
            raise OSError
        return (0x8000, 0, 0, 0, 0, 0, 0, 0, 0, 0)

    def open(self, path: str, mode: str) -> _File:
        return _File()
