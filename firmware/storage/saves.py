"""The format of a save: JSON behind a version and a checksum."""

import json
import struct
from binascii import crc32

from firmware.storage.errors import Damaged, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, Iterator  # noqa: UP035

SAVES_FOLDER = "/saves"
LOG = ".log"  # A save whose name ends in this is added to a file of such saves.
SAVE_MAGIC = b"OOPV"
SAVE_VERSION = 1
_HEADER = "<4sBI"  # Magic, version, and the CRC of the JSON.
_HEADER_BYTES = 9
LIMIT_BYTES = 16_384


def encode(data: "dict[str, Any]") -> bytes:
    body = b"".join(_json_pieces(_with_text_keys(data)))
    return struct.pack(_HEADER, SAVE_MAGIC, SAVE_VERSION, crc32(body)) + body


def in_pieces(data: "dict[str, Any]") -> "Iterator[bytes]":
    """The bytes of a save. They are made twice, as the heap may have no room to keep them."""
    data = _with_text_keys(data)
    yield struct.pack(_HEADER, SAVE_MAGIC, SAVE_VERSION, _crc_of(_json_pieces(data)))
    yield from _json_pieces(data)


def _with_text_keys(data: "dict[Any, Any]") -> "dict[str, Any]":
    """An added game may have keys such as tuples, for which `json` writes what it cannot read."""
    return {
        str(key): _with_text_keys(value) if isinstance(value, dict) else value
        for key, value in data.items()
    }


def _crc_of(pieces: "Iterator[bytes]") -> int:
    crc = 0
    for piece in pieces:
        crc = crc32(piece, crc)
    return crc


def _json_pieces(value: "Any") -> "Iterator[bytes]":
    """One piece is by far the quickest. A value that there is no room for is taken apart."""
    try:
        whole = _json(value)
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
            yield _json({item: 0})[1:-2]  # The key and its colon, just as a whole piece has them.
        yield from _json_pieces(value[item] if is_dict else item)
    yield b"}" if is_dict else b"]"


def _json(value: "Any") -> bytes:
    return json.dumps(value, separators=(",", ":")).encode()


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
    return "%s/%s%s" % (SAVES_FOLDER, name, "" if name.endswith(LOG) else ".sav")
