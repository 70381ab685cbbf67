"""The name that a box can be given, to tell it from the others in a cupboard."""

import json
import unicodedata

from host_tools.build.fonts import BASE
from host_tools.common.errors import UserError
from host_tools.common.messages import tr

PATH = "/name.json"
VERSION = 1
LONGEST = 16

_AS_TYPED = str.maketrans("‘’“”–—", "''\"\"--")  # What word processors make of these.


def checked(text: str) -> str:
    """A name from the command line, tidied. The file brings no glyphs, so the fonts must do."""
    name = " ".join(unicodedata.normalize("NFC", text).translate(_AS_TYPED).split())
    if len(name) > LONGEST:
        raise UserError(
            tr(
                "--name: {name!r} is longer than {most} characters. Shorten it.",
                name=name[:40],
                most=LONGEST,
            )
        )
    if lacking := [character for character in dict.fromkeys(name) if character not in BASE]:
        raise UserError(
            tr(
                "--name: the box cannot draw {signs} in a name. Use plain letters and digits.",
                signs=", ".join(map(repr, lacking)),
            )
        )
    return name


def for_boxes(names: list[str], count: int) -> list[str | None]:
    """What each of `count` boxes is to be called. One name for several boxes gets numbers."""
    if not names:
        return [None] * count
    if len(names) == count:
        return list(names)
    if len(names) > 1:
        raise UserError(
            f"--name: there are {len(names)} names, and the number of boxes is {count}. "
            "Give a name for each box, or one name to be numbered."
        )
    return [names[0] and checked(f"{names[0]} {number}") for number in range(1, count + 1)]


def encode(name: str) -> bytes:
    return json.dumps({"version": VERSION, "name": name}, ensure_ascii=False).encode()


def decode(data: bytes) -> str:
    """Raises ValueError unless `data` is a name file."""
    found = json.loads(data)
    name = found.get("name") if isinstance(found, dict) else None
    if not isinstance(name, str) or not name.isprintable() or len(name) > LONGEST:
        raise ValueError(f"it holds no name of up to {LONGEST} characters")
    if found.get("version") != VERSION:
        raise ValueError(f"its version is not {VERSION}")
    return name


def read(data: bytes | None) -> str:
    """The name in a name file. It is empty if the file is missing or damaged."""
    try:
        return decode(data or b"")
    except (ValueError, RecursionError):
        return ""
