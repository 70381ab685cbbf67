"""Code that is loaded by name, and takes up RAM only while it is in use.

This loads source, for the virtual box on CPython. The linker puts `storage/parts.py` in its place.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def borrow(name: str, game: object = None) -> "Any":
    """The module `firmware.<name>`. A part of a game needs that `game`'s own module beside it."""
    __import__("firmware." + name)
    return sys.modules["firmware." + name]
