"""The format of a save: JSON behind a version and a checksum."""

import json
import struct
from binascii import crc32

from firmware.storage.errors import Damaged, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: UP035

SAVES_FOLDER = "/saves"
SAVE_MAGIC = b"OOPV"
SAVE_VERSION = 1
_HEADER = "<4sBI"  # Magic, version, and the CRC of the JSON.
_HEADER_BYTES = 9
LIMIT_BYTES = 16_384


def encode(data: "dict[str, Any]") -> bytes:
    return b"".join(in_pieces(data))


def in_pieces(data: "dict[str, Any]") -> "Iterator[bytes]":
    """The bytes of a save. They are made twice, as the heap may have no room to keep them."""
    crc = 0
    for piece in _json_pieces(data):
        crc = crc32(piece, crc)
    yield struct.pack(_HEADER, SAVE_MAGIC, SAVE_VERSION, crc)
    yield from _json_pieces(data)


def _json_pieces(value: "Any") -> "Iterator[bytes]":
    """One piece is by far the quickest. A value that there is no room for is taken apart."""
    try:
        whole = json.dumps(value, separators=(",", ":")).encode()
    except MemoryError:
        if not (value and isinstance(value, (dict, list, tuple))):
            raise
    else:
        yield whole
        return
    is_dict = isinstance(value, dict)
    for at, item in enumerate(value):
        yield b"," if at else b"{" if is_dict else b"["
        if is_dict:
            yield json.dumps(str(item)).encode() + b":"
        yield from _json_pieces(value[item] if is_dict else item)
    yield b"}" if is_dict else b"]"


def decode(save: bytes) -> "dict[str, Any]":
    if len(save) < _HEADER_BYTES:
        raise Damaged("it is cut short")
    magic, version, crc = struct.unpack(_HEADER, save[:_HEADER_BYTES])
    if magic == SAVE_MAGIC and version > SAVE_VERSION:
        raise TooNew("it has format version %d" % version)
    body = save[_HEADER_BYTES:]
    if magic != SAVE_MAGIC or version != SAVE_VERSION or crc != crc32(body):
        raise Damaged("its checksum is wrong")
    data = json.loads(body.decode())
    if not isinstance(data, dict):
        raise Damaged("it holds no save")
    return data


def path_of(name: str) -> str:
    return "%s/%s.sav" % (SAVES_FOLDER, name)
