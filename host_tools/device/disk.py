"""The files on a board. Each is checked by hash on its way, and replaced in one step."""

import ast
import base64
import contextlib
import hashlib
import math
from binascii import crc32
from collections.abc import Iterable
from typing import NamedTuple

from host_tools.common.errors import UserError
from host_tools.common.messages import tr
from host_tools.device.board import DAMAGED_ADVICE, ON_BOARD, Advance, Board
from host_tools.device.troubles import BoardError, CutOff, DamagedFiles
from host_tools.sound import packs

DRAFT = "/oopsbox.draft"
BLOCKS_PER_FOLDER = 2
_CHUNK_BYTES = 1536  # 2 KB as base64, which the board has to find in one piece on its heap.
_BLOCK_OVERHEAD_BYTES = 8  # LittleFS keeps two pointers in a block, on average.
_INLINE_BYTES = 128  # It keeps a file this small in its folder's own blocks.


class File(NamedTuple):
    size_bytes: int
    sha256: str | None  # None if the board cannot read it.


class Space(NamedTuple):
    block_bytes: int
    blocks: int
    free_blocks: int

    def blocks_for(self, size_bytes: int) -> int:
        if size_bytes <= _INLINE_BYTES:
            return 0
        return math.ceil(size_bytes / (self.block_bytes - _BLOCK_OVERHEAD_BYTES))

    def kilobytes(self, blocks: int) -> str:
        return tr("{size:,} KB", size=blocks * self.block_bytes // 1024)


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def folders_of(paths: Iterable[str]) -> set[str]:
    """Every folder on the way to these paths, but for the root."""
    return {path[:at] for path in paths for at in range(1, len(path)) if path[at] == "/"}


class Disk:
    def __init__(self, board: Board) -> None:
        self.port = board.port
        self.progress = board.progress
        self._board = board
        board.load(ON_BOARD / "disk.py")
        self.file_system: str = board.call("mounts").get("/", "")  # Such as VfsLfs2, if known.
        space = Space(*board.call("space"))
        self._capacity_bytes = space.block_bytes * space.blocks
        self.survey()

    def survey(self) -> None:
        """Hash every file anew."""
        try:
            lines = self._board.run(f"survey('/', {self._capacity_bytes})").splitlines()
            found = [ast.literal_eval(line.strip()) for line in lines]
            rows = sorted((path, size, sha or "") for path, size, sha in found)
        except (ValueError, SyntaxError, TypeError) as error:
            raise self._garbled("the list of files") from error
        self.files = {path: File(size, sha or None) for path, size, sha in rows if path[-1] != "/"}
        self.empty_folders = [path for path, size, _ in rows if path[-1] == "/" and size == 0]
        self.damaged = [path for path, size, _ in rows if size < 0]  # Folders, with their slash.
        if not self._capacity_bytes:  # Nothing is mounted.
            self.damaged = ["/"]

    def check_sound(self) -> None:
        """Refuse to write to a damaged file system, which could spoil the files that are left."""
        if self.damaged:
            raise DamagedFiles(
                tr(
                    "{port}: the board's file system is damaged, in {folder!a}. {mend}",
                    port=self.port,
                    folder=self.damaged[0],
                    mend=DAMAGED_ADVICE,
                )
            )

    def space(self) -> Space:
        block_bytes, blocks, free_blocks = self._board.call("space")
        if self.file_system == "VfsLfs2":
            # MicroPython counts each folder's blocks twice, so its figure can wrap below zero.
            free_blocks += BLOCKS_PER_FOLDER * len(folders_of([*self.files, *self.empty_folders]))
            free_blocks %= 2**32
        return Space(block_bytes, blocks, free_blocks if free_blocks <= blocks else 0)

    def holds(self, path: str, data: bytes) -> bool:
        return path in self.files and self.files[path].sha256 == digest(data)

    def read(self, path: str, advance: Advance = int) -> bytes:
        file = self.files[path]
        if file.sha256 is None:
            raise BoardError(f"{self.port}: the board cannot read {path}.")
        data = b""
        for start in range(0, file.size_bytes, _CHUNK_BYTES):
            with contextlib.suppress(ValueError):  # The hash tells.
                data += base64.b64decode(self._board.call("read", path, start, _CHUNK_BYTES))
            advance(min(_CHUNK_BYTES, file.size_bytes - start))
        if digest(data) != file.sha256:
            raise self._garbled(path)
        return data

    def write(self, path: str, data: bytes, advance: Advance = int) -> None:
        try:
            self._board.call("draft.begin", DRAFT)
            for piece, old_start in self._pieces(path, data):
                place = (path, old_start, len(piece), crc32(piece))
                if old_start and self._board.call("draft.copy", *place):
                    advance(len(piece))
                    continue
                for start in range(0, len(piece), _CHUNK_BYTES):
                    chunk = piece[start : start + _CHUNK_BYTES]
                    self._board.call("draft.add", base64.b64encode(chunk))
                    advance(len(chunk))
            if not self._board.call("draft.publish", path, digest(data)):
                raise self._garbled(path)
        except BoardError:
            with contextlib.suppress(UserError):
                self._board.call("draft.discard")
            raise
        self.files[path] = File(len(data), digest(data))
        self.files.pop(DRAFT, None)

    def _pieces(self, path: str, data: bytes) -> list[tuple[bytes, int]]:
        """The data in pieces, each with where the old file has it, or 0. Only clips are sought."""
        old = self.files.get(path)
        if not (path.endswith(packs.SUFFIX) and old and old.sha256):
            return [(data, 0)]

        def read(start: int, size: int) -> bytes:
            spans = range(start, start + size, _CHUNK_BYTES)
            texts = (self._board.call("read", path, at, _CHUNK_BYTES) for at in spans)
            return b"".join(map(base64.b64decode, texts))[:size]

        return packs.pieces_of(data, read)

    def remove(self, path: str) -> None:
        self._board.call("remove", path)
        self.files.pop(path, None)

    def _garbled(self, what: str) -> CutOff:
        return CutOff(f"{self.port}: {what} was garbled on its way. Try another cable.")
