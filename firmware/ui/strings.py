"""The box's words in one language. They stay on flash, and are read as they are needed."""

import struct

from firmware.storage.errors import Damaged
from firmware.storage.pack import LANGUAGE, Pack

FOLDER = "/languages"
ENGLISH = "en"
# The first records are glyphs for the small, body and bold fonts. Each of the others is a bucket
# of strings: 0, key, 1, text, 0, key ... 0.
FIRST_BUCKET = 3


def bucket_of(key: bytes, buckets: int) -> int:
    return sum(key) % buckets


class Strings:
    """Raises OSError or ValueError if the language is missing or unusable."""

    def __init__(self, code: str) -> None:
        self.code = code
        self._english: Strings | None = None
        self.pack = Pack(open("%s/%s.lang" % (FOLDER, code), "rb"), LANGUAGE)
        self._buckets = self.pack.count - FIRST_BUCKET
        if self._buckets < 1:
            raise Damaged("it has no strings")
        self._offsets = self.pack.offsets(FIRST_BUCKET)  # So that a string takes one read.

    def say(self, key: str, values: dict[str, object]) -> str:
        text = self.find(key)
        if text is None:
            raise KeyError(key)
        return text.format(**values) if values else text

    def find(self, key: str) -> str | None:
        """What this language lacks comes in English, so an older file outlives an update."""
        name = key.encode()
        start, end = struct.unpack_from("<II", self._offsets, 4 * bucket_of(name, self._buckets))
        bucket = self.pack.read(start, end - start)
        start = bucket.find(b"\0" + name + b"\1")
        if start < 0:
            if self.code == ENGLISH:
                return None
            self._english = self._english or Strings(ENGLISH)
            return self._english.find(key)
        start += len(name) + 2
        return bucket[start : bucket.find(b"\0", start)].decode()
