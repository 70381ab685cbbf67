"""Saves: JSON behind a version and a checksum, written when the box has a quiet moment.

`loading.py` and `saving.py` do the work on flash.
"""

import json
import struct
from binascii import crc32

from firmware.storage.errors import Damaged, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

FOLDER = "/saves"
MAGIC = b"OOPV"
VERSION = 1
_HEADER = "<4sBI"  # Magic, version, and the CRC of the JSON.
_HEADER_BYTES = 9
LIMIT_BYTES = 16_384
BATCH = "batch"


def encode(data: "dict[str, Any]") -> bytes:
    return b"".join(in_pieces(data))


def in_pieces(data: "dict[str, Any]") -> list[bytes]:
    """A well-used heap may have no room for a long game's save in one piece."""
    body: list[bytes] = []
    _add_json(body, "", data)
    crc = 0
    for piece in body:
        crc = crc32(piece, crc)
    return [struct.pack(_HEADER, MAGIC, VERSION, crc)] + body


def _add_json(pieces: list[bytes], before: str, value: "Any") -> None:
    if isinstance(value, dict) and value:
        before += "{"
        for key in value:
            _add_json(pieces, before + json.dumps(str(key)) + ":", value[key])
            before = ","
        pieces.append(b"}")
    else:
        pieces.append((before + json.dumps(value, separators=(",", ":"))).encode())


def decode(save: bytes) -> "dict[str, Any]":
    if len(save) < _HEADER_BYTES:
        raise Damaged("it is cut short")
    magic, version, crc = struct.unpack(_HEADER, save[:_HEADER_BYTES])
    if magic == MAGIC and version > VERSION:
        raise TooNew("it has format version %d" % version)
    body = save[_HEADER_BYTES:]
    if magic != MAGIC or version != VERSION or crc != crc32(body):
        raise Damaged("its checksum is wrong")
    data = json.loads(body.decode())
    if not isinstance(data, dict):
        raise Damaged("it holds no save")
    return data


class Saves:
    """`waiting` names what is yet to be written, and `spoilt` what could not be read.

    Saves that wait together belong together, as a game's end and its result do. They go into one
    batch file first, from which the next power-on finishes the job if it is cut short.
    """

    def __init__(self) -> None:
        self.waiting: list[str] = []
        self.spoilt: list[str] = []
        self.unwritten: dict[str, Any] = {}  # Also what did not fit: the next save tries again.

    def put(self, name: str, data: "dict[str, Any] | None") -> None:
        """Have `data` saved soon. None removes the save."""
        self.unwritten[name] = data
        names = sorted(self.unwritten)
        is_batch = len(names) > 1 or BATCH in self.waiting
        self.waiting = [BATCH] + names + [BATCH] if is_batch else names


def path_of(name: str) -> str:
    return "%s/%s.sav" % (FOLDER, name)
