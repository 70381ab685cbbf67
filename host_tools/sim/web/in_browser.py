"""What page/site/link.js calls, inside MicroPython's WebAssembly build. Only text crosses over,
and files as hex, since that build's base64 is written in Python and is slow.
"""

import gc
import json

import vfs  # type: ignore[import-not-found]

from ..board.board import Board
from ..board.interpreter import MicroPython
from ..board.memory_store import MemoryStore
from .live import LiveBox

# This build's own 16 KB would have the collector go through all the speech in almost every frame.
_COLLECT_AFTER_BYTES = 2 * 1024 * 1024


class BrowserBox:
    def __init__(self, pins_json: str, blocks: int, seed: int) -> None:
        gc.threshold(_COLLECT_AFTER_BYTES)  # type: ignore[attr-defined]
        self.board = Board(MicroPython(), MemoryStore(blocks), json.loads(pins_json), seed=seed)
        self._live = LiveBox(self.board)

    def write(self, path: str, hex_digits: str) -> None:
        self.board.flash.write(path, bytes.fromhex(hex_digits))

    def copy(self, source: str, path: str) -> None:
        """From the page's own file system, which is the quick way for megabytes."""
        with vfs.VfsPosix().open(source, "rb") as file:
            self.board.flash.write(path, file.read())

    def step(self, request_json: str) -> str:
        request = json.loads(request_json)
        if request["language"]:
            self._live.change_language(request["language"])
        view = self._live.step(request["ms"], request["edges"])
        view["changes"] = {
            path: None if data is None else data.hex()
            for path, data in self._live.take_changes().items()
        }
        return json.dumps(view)
