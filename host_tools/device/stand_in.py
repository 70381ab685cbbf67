"""`oopsbox sim-device`: real MicroPython with a real LittleFS, behind a pseudo-terminal."""

import argparse
import contextlib
import functools
import json
import os
import signal
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Self

from littlefs import LittleFSError

from firmware import config
from host_tools.build.code import compile_module
from host_tools.common.errors import UserError
from host_tools.device import image
from host_tools.device.board import ON_BOARD
from host_tools.sim import flash_folder, speech, variants, wiring
from host_tools.sim.board.flash import BLOCK_BYTES, BLOCKS
from host_tools.sim.engines import micropython


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--flash", metavar="DIR", type=Path, help="keep the board's files in this folder"
    )
    kind = parser.add_mutually_exclusive_group()
    kind.add_argument(
        "--chip",
        type=str.lower,
        choices=config.CHIPS,
        help=f"the chip to pose as (default: that of the folder's pin file, or {config.CLASSIC})",
    )
    kind.add_argument(
        "--circuit-board", action="store_true", help="pose as Oopsbox's own circuit board"
    )


def run(args: argparse.Namespace) -> None:
    if os.name != "posix":
        raise UserError("sim-device needs pseudo-terminals, which Linux, macOS and WSL have.")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    blocks = speech.FLASH_BLOCKS if args.circuit_board else BLOCKS
    with StandIn(args.flash, blocks, args.chip, args.circuit_board) as stand_in:
        print(stand_in.port, flush=True)
        print(f"Try `oopsbox flash --port {stand_in.port}`. Ctrl-C unplugs it.", file=sys.stderr)
        stand_in.wait()


@functools.cache
def _board_bytecode() -> dict[str, bytes | None]:
    """Each soft reset starts MicroPython anew, and compiling would be most of that start."""
    sources = Path(wiring.__file__).with_name("board").glob("*.py")
    return {
        f"/board/{path.stem}.mpy": compile_module(f"board/{path.name}", path.read_bytes())
        for path in sources
        if path.stem != "framebuf"  # That one is for CPython. MicroPython has its own.
    }


class StandIn:
    """A board with MicroPython and the files of `folder`, which follows what is on its flash."""

    def __init__(
        self,
        folder: Path | None = None,
        blocks: int = BLOCKS,
        processor: str | None = None,
        is_circuit_board: bool = False,
    ) -> None:
        self._processor = processor or wiring.described_by(folder).get("processor", config.CLASSIC)
        self._is_circuit_board = is_circuit_board
        self._program = micropython.executable()
        self._mirrored = flash_folder.read_all(folder, blocks * BLOCK_BYTES) if folder else {}
        try:
            self._mirrored_image = image.pack(self._mirrored, blocks)
        except LittleFSError as error:
            raise UserError(f"{folder}: does not fit on a box's flash. Name another.") from error
        self._scratch = tempfile.TemporaryDirectory(prefix="oopsbox-stand-in-")
        self._folder = folder or Path(self._scratch.name, "files")
        self.image = Path(self._scratch.name, "flash.img")
        self.image.write_bytes(self._mirrored_image)
        flash_folder.keep(Path(self._scratch.name), _board_bytecode())
        self.plug_in()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        with self._scratch:
            self.unplug()

    def plug_in(self) -> None:
        """Power the board. As with a real one, its port may have another name than last time."""
        from host_tools.device.relay import Relay  # Windows cannot import it.

        self._relay = Relay(self._launch, self._try_to_mirror)
        self.port = self._relay.port
        self._relay.start()

    def unplug(self) -> None:
        if self.port:
            self.port = ""
            self._relay.unplug()
            self._mirror()

    def wait(self) -> None:
        self._relay.ended.wait()

    def files(self) -> dict[str, bytes]:
        """What the board would find on its flash if the power were cut now."""
        return image.unpack(self.image.read_bytes())

    def _try_to_mirror(self) -> None:
        # The board may be in the middle of a write. A lasting fault is told at unplugging.
        with contextlib.suppress(LittleFSError, UserError):
            self._mirror()

    def _mirror(self) -> None:
        now = self.image.read_bytes()
        if now == self._mirrored_image:
            return
        files = image.unpack(now)
        paths = {*files, *self._mirrored}
        changes = {
            path: files.get(path) for path in paths if files.get(path) != self._mirrored.get(path)
        }
        flash_folder.keep(self._folder, changes)
        self._mirrored, self._mirrored_image = files, now

    def _hardware(self) -> dict[str, Any]:
        """A dev board is wired as its pin file says, if that is for its chip."""
        if self._is_circuit_board:
            return variants.circuit_board()
        described = wiring.described_by(self._folder)
        if described.get("processor") == self._processor:
            return described
        return {"pins": wiring.default_pins(self._processor), "processor": self._processor}

    def _launch(self, terminal: int, runs_main: bool) -> "subprocess.Popen[bytes]":
        wired = json.dumps(self._hardware() | {"chip_id": flash_folder.chip_id(self._folder)})
        start = f"unix_board.start({str(self.image)!r}, {runs_main}, {wired!r}, globals())"
        return subprocess.Popen(
            [self._program, "-i", "-c", f"import unix_board; {start}"],
            stdin=terminal,
            stdout=terminal,
            stderr=terminal,
            cwd=self._scratch.name,
            env={
                "MICROPYPATH": f"{ON_BOARD}:{self._scratch.name}",
                "HOME": self._scratch.name,  # For the REPL's history.
            },
            start_new_session=True,  # A Ctrl-C in the user's own terminal is not for the board.
        )
