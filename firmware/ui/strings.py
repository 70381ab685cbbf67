"""The box's words in one language. They stay on flash, and are read as they are needed."""

import struct

from firmware.storage.errors import Damaged
from firmware.storage.pack import LANGUAGE, Pack

FOLDER = "/languages"
ENGLISH = "en"
FIRST_LANGUAGES = (ENGLISH, "fr")  # The menu starts with these, and no user's table replaces them.
# The first records are glyphs for the small, body and bold fonts. Each of the others is a bucket
# of strings: 0, key, 1, text, 0, key ... 0.
FIRST_BUCKET = 3
_KEPT_KEYS = ("menu.back", "menu.ok")  # Nearly every menu shows these, so they stay in RAM.


def bucket_of(key: bytes, buckets: int) -> int:
    return sum(key) % buckets


def menu_order(code: str) -> tuple[bool, str]:
    return code not in FIRST_LANGUAGES, code


class Strings:
    """Raises OSError or ValueError if the language is missing or unusable.

    Leaving out `verify` is quicker, but then any later call may raise ValueError too.
    """

    def __init__(self, code: str, verify: bool = True) -> None:
        self.code = code
        self._files = [_LanguageFile(FOLDER, code, verify)]
        self._english: _LanguageFile | None = None
        self._kept = {key: self._files[0].find(key) for key in _KEPT_KEYS}

    def add_games(self, folders: list[str]) -> None:
        """Also look in these folders of added games, in this language and then in English."""
        del self._files[1:]
        for folder in folders:
            for code in (ENGLISH,) if self.code == ENGLISH else (self.code, ENGLISH):
                try:
                    self._files.append(_LanguageFile(folder, code))
                except (OSError, ValueError):
                    pass  # A game need not have every language, and must not spoil the box's.

    def glyphs(self) -> list[list[bytes]]:
        """For each file in use, what it adds to the small, body and bold fonts."""
        return [[file.pack.record(at) for at in range(FIRST_BUCKET)] for file in self._files]

    def say(self, key: str, values: dict[str, object]) -> str:
        text = self._kept.get(key) or self.find(key)
        if text is None:
            raise KeyError(key)
        return text.format(**values) if values else text

    def find(self, key: str) -> str | None:
        """What this language lacks comes in English, so an older file outlives an update."""
        for file in self._files:
            text = file.find(key)
            if text is not None:
                return text
        if self.code == ENGLISH:
            return None
        # It was checked at power-on.
        self._english = self._english or _LanguageFile(FOLDER, ENGLISH, verify=False)
        return self._english.find(key)


class _LanguageFile:
    def __init__(self, folder: str, code: str, verify: bool = True) -> None:
        self.pack = Pack(open("%s/%s.lang" % (folder, code), "rb"), LANGUAGE, verify)
        self._buckets = self.pack.count - FIRST_BUCKET
        if self._buckets < 1:
            raise Damaged("it has no strings")
        self._offsets = self.pack.offsets(FIRST_BUCKET)  # So that a string takes one read.

    def find(self, key: str) -> str | None:
        name = key.encode()
        start, end = struct.unpack_from("<II", self._offsets, 4 * bucket_of(name, self._buckets))
        bucket = self.pack.read(start, end - start)
        start = bucket.find(b"\0" + name + b"\1")
        if start < 0:
            return None
        start += len(name) + 2
        return bucket[start : bucket.find(b"\0", start)].decode()
