"""The container of decks, languages, fonts and art: numbered records, read one at a time."""

import json
import struct
from binascii import crc32

from firmware.storage.errors import Damaged, TooNew

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO

MAGIC = b"OOPS"
VERSION = 1
ART = 0x41
DECK = 0x44
LANGUAGE = 0x4C
FONTS = 0x46

# Magic, version, kind, the CRC of all that follows it, and the number of records. Then come
# the offset of each record and of the end, as 32 bits each.
HEADER = "<4sBBIH"
HEADER_BYTES = 12
CHECKED_FROM = 10
RECORD_LIMIT_BYTES = 16_384
_BLOCK_BYTES = 2048


class Pack:
    """Reads from `stream`, which it keeps. Leave out `verify` only for a file verified before."""

    def __init__(self, stream: "BinaryIO", kind: int, verify: bool = True) -> None:
        self._stream = stream
        magic, version, its_kind, self.crc, self.count = struct.unpack(
            HEADER, self.read(0, HEADER_BYTES)
        )
        if magic != MAGIC or its_kind != kind or version == 0:
            raise Damaged("it is another kind of file")
        if version > VERSION:
            raise TooNew("it has format version %d" % version)
        if verify:
            self.verify()

    def verify(self) -> None:
        """Read the whole file, and raise Damaged if its checksum is wrong."""
        self._stream.seek(CHECKED_FROM)
        block, crc = memoryview(bytearray(_BLOCK_BYTES)), 0
        while size := self._stream.readinto(block):
            crc = crc32(block[:size], crc)
        if crc != self.crc:
            raise Damaged("its checksum is wrong")

    def read(self, offset: int, size: int) -> bytes:
        self._stream.seek(offset)
        data = self._stream.read(size)
        if len(data) != size:
            raise Damaged("it is cut short")
        return data

    def offsets(self, first: int) -> bytes:
        """Where each record from `first` on starts, and where the last ends, as 32 bits each."""
        return self.read(HEADER_BYTES + 4 * first, 4 * (self.count - first + 1))

    def span(self, index: int) -> tuple[int, int]:
        """Where a record starts in the file, and its size."""
        if not 0 <= index < self.count:
            raise Damaged("a record is missing")
        start, end = struct.unpack("<II", self.read(HEADER_BYTES + 4 * index, 8))
        if not start <= end <= min(start + RECORD_LIMIT_BYTES, 1 << 24):
            raise Damaged("a record is out of place")
        return start, end - start

    def record(self, index: int) -> bytes:
        start, size = self.span(index)
        return self.read(start, size)

    def slice(self, index: int, offset: int, size: int) -> bytes:
        """Some bytes from within a record."""
        start, whole = self.span(index)
        if offset + size > whole:
            raise Damaged("a record is cut short")
        return self.read(start + offset, size)

    def about(self) -> "dict[str, Any]":
        """The first record of a deck, which is JSON."""
        try:
            about = json.loads(self.record(0).decode())
        except (ValueError, RuntimeError):  # The second is for brackets nested too deep.
            about = None
        if not isinstance(about, dict):
            raise Damaged("its description cannot be read")
        return about

    def close(self) -> None:
        self._stream.close()


def split_fields(record: bytes) -> list[bytes]:
    """The fields of a record, each of which follows its 16-bit length."""
    fields = []
    end = 0
    while end + 2 <= len(record):
        start = end + 2
        end = start + (record[start - 2] | record[start - 1] << 8)
        fields.append(record[start:end])
    if end != len(record):
        raise Damaged("a field is cut short")
    return fields
