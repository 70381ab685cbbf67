"""Reading saves. This is in RAM only with the part that reads one."""

import os

from firmware.storage import files
from firmware.storage.saves import BATCH, FOLDER, LIMIT_BYTES, Saves, decode, path_of

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def load(saves: Saves, name: str) -> "dict[str, Any] | None":
    """As it was last put, whether or not it has reached the flash."""
    data: dict[str, Any] | None = saves.unwritten.get(name)
    if name in saves.unwritten:
        return data
    try:
        save = files.read(path_of(name), LIMIT_BYTES)
        return None if save is None else decode(save)
    except (ValueError, OSError):
        set_aside(saves, name)
        return None


def set_aside(saves: Saves, name: str) -> None:
    """Stop using a save, but keep its bytes: a later firmware may be able to read them."""
    saves.spoilt.append(name)
    saves.unwritten.pop(name, None)
    try:
        os.rename(path_of(name), "%s/%s.bad" % (FOLDER, name))
    except OSError:
        pass  # The next save replaces it.


def take_up_batch(saves: Saves) -> None:
    """For power-on: what a power cut left half written waits to be written again."""
    for name, data in (load(saves, BATCH) or {}).items():
        saves.waiting = [BATCH]
        saves.put(name, data)
    saves.spoilt = []  # A batch that cannot be read has changed no save.
