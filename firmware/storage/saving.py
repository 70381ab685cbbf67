"""Writing the saves that wait. This is in RAM only while it writes."""

import os

from firmware.storage import files
from firmware.storage.saves import BATCH, FOLDER, Saves, in_pieces, path_of


def write_next(saves: Saves) -> None:
    """Blocks while the flash is busy. On an OSError, the save on flash is as it was."""
    name = saves.waiting.pop(0)
    data = saves.unwritten if name == BATCH and saves.waiting else saves.unwritten.get(name)
    if data is None:
        files.remove(path_of(name))
    else:
        try:
            os.stat(FOLDER)
        except OSError:
            os.mkdir(FOLDER)
        files.replace(path_of(name), *in_pieces(data))
    saves.unwritten.pop(name, None)
