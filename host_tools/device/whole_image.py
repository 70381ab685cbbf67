"""`oopsbox image`: MicroPython and a box's files as one file, for any flashing tool."""

import argparse
import contextlib
import io
from pathlib import Path

from littlefs import LittleFSError

from firmware import config
from host_tools.common.errors import UserError
from host_tools.common.files import as_argument
from host_tools.common.outputs import write_output
from host_tools.device import (
    archive,
    bootloader,
    chips,
    contents,
    download,
    flash,
    image,
    kinds,
    name,
    partitions,
    set_up,
    speech,
    wiring,
)
from host_tools.device.board import Advance
from host_tools.device.choices import Choices
from host_tools.device.disk import Disk, File, Space, digest
from host_tools.device.manifest import Manifest
from host_tools.device.room import SPARE_BLOCKS
from host_tools.device.update import Update
from host_tools.sim.board.flash import BLOCK_BYTES

_MEGABYTE = 2**20


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "output",
        nargs="?",
        type=Path,
        default=Path("oopsbox.bin"),
        metavar="FILE",
        help="where to write the image (default: %(default)s)",
    )
    parser.add_argument(
        "--micropython",
        metavar="BIN",
        type=Path,
        help="a .bin file from micropython.org (default: it is downloaded)",
    )
    parser.add_argument(
        "--chip",
        type=str.lower,
        choices=chips.CHIPS,
        help=f"the board's chip (default: that of the file, or else {chips.CLASSIC.key})",
    )
    parser.add_argument(
        "--flash-mb",
        type=int,
        choices=(4, 8, 16),
        default=4,
        help="the least flash that a board needs, and all that is used (default: %(default)s)",
    )
    parser.add_argument(
        "--copy-from",
        metavar="BACKUP",
        type=Path,
        help="copy the decks, languages, games and settings of a backup",
    )
    flash.add_choices(parser)


def run(args: argparse.Namespace) -> None:
    choices = Choices(args)
    if args.copy_from:
        choices.copied = set_up.of_backup(archive.load(args.copy_from))
    chip, micropython = _micropython(args.micropython, args.chip)
    start, end = partitions.files_area(chip, micropython, args.flash_mb * _MEGABYTE)
    blocks = (end - start) // BLOCK_BYTES
    box = _BlankBox(_DiskInMemory(blocks), chip)
    files = box.flashed(choices)
    wired_as = box.wiring() if config.PATH in files else None
    if choices.voices or speech.is_expected(chip, wired_as, args.flash_mb * _MEGABYTE):
        box.add(speech.beside(files, choices.voices, blocks))
    try:
        # The box needs some room left, in which to save a game.
        image.pack(files | {"/spare": bytes(SPARE_BLOCKS * BLOCK_BYTES)}, blocks)
    except LittleFSError as error:
        raise UserError(
            f"These files do not fit in {args.flash_mb} MB of flash. Leave out some decks or "
            "recordings, or give a larger board's size with --flash-mb."
        ) from error
    program = _program(chip, micropython, args.flash_mb)
    write_output(args.output, program.ljust(start, partitions.ERASED) + image.pack(files, blocks))
    for remark in choices.rewiring.cautions(box.wiring()):
        print(f"note: {remark}")
    for is_whole, summary in speech.summaries(box):
        print(summary if is_whole else f"note: more would need a larger --flash-mb. {summary}")
    decks = ", ".join(sorted(map(kinds.DECKS.name, filter(kinds.DECKS.has, files))))
    wired = wiring.describe(box.wiring())
    if config.PATH not in files:
        wired = "the starter's, or its own on Oopsbox's circuit board"
    print(
        f"Wrote {args.output}, for an {chip.name} with {args.flash_mb} MB of flash or more.\n"
        f"Its decks: {decks}.\nIts wiring: {wired}.\n"
        "It replaces all that is on a board. Write it at address 0 with any tool, for example:\n"
        f"    esptool --chip {chip.key} write-flash 0 {as_argument(args.output)}"
    )


def _micropython(path: Path | None, chip_key: str | None) -> tuple[chips.Chip, bytes]:
    if not path:
        chip = chips.CHIPS[chip_key or chips.CLASSIC.key]
        return chip, download.micropython(chip)
    micropython = bootloader.read_image(path)
    chip = bootloader.check_image(micropython, str(path))
    if chip_key not in (None, chip.key):
        raise UserError(f"{path}: is for the {chip.name}, which --chip {chip_key} is not.")
    return chip, micropython


def _program(chip: chips.Chip, micropython: bytes, flash_mb: int) -> bytes:
    """The flash from address 0 to the end of MicroPython."""
    from esptool import cmds  # It takes a fifth of a second to import.

    fixed = partitions.with_fixed_files_area(chip, micropython, flash_mb * _MEGABYTE)
    with contextlib.redirect_stdout(io.StringIO()):
        # The bootloader refuses a partition that ends past the size in its own header.
        merged = cmds.merge_bin([(chip.image_address, fixed)], chip.key, flash_size=f"{flash_mb}MB")
    return bytes(merged)


class _DiskInMemory(Disk):
    def __init__(self, blocks: int) -> None:
        self.port = "The image"
        self.progress = lambda action, total_bytes: contextlib.nullcontext(int)
        self.files, self.empty_folders, self.damaged = {}, [], []
        self.written: dict[str, bytes] = {}
        self._blocks = blocks

    def survey(self) -> None:
        """Nothing but `write` changes this disk."""

    def space(self) -> Space:
        """Ample, since packing the files tells exactly whether they fit."""
        return Space(BLOCK_BYTES, self._blocks, 2**31)

    def write(self, path: str, data: bytes, advance: Advance = int) -> None:
        self.written[path] = data
        self.files[path] = File(len(data), digest(data))


class _BlankBox(contents.Contents):
    def __init__(self, disk: _DiskInMemory, chip: chips.Chip) -> None:
        self.disk = self._disk_in_memory = disk
        self.release = contents.release()
        self.manifest = Manifest()
        self._wiring = config.Config(chip=chip.key)

    def wiring(self) -> config.Config:
        return self._wiring

    def read(self, path: str) -> bytes:
        return self._disk_in_memory.written[path]

    def add(self, files: dict[str, bytes]) -> None:
        for path, data in files.items():
            self.disk.write(path, data)

    def flashed(self, choices: Choices) -> dict[str, bytes]:
        """What `flash` would leave here. Its own code works that out, manifest and all."""
        (box_name,) = name.for_boxes(choices.names, 1)
        Update(self, choices.wishes(self, box_name)).apply()
        return self._disk_in_memory.written
