"""An ESP32's bootloader through esptool-js, with the checks that only Python's esptool makes."""

import contextlib
import hashlib
import struct
from collections.abc import Iterator

from host_tools.common.messages import tr
from host_tools.device import bootloader, chips
from host_tools.device.troubles import WrongBoard
from host_tools.studio.sending.page import PORT, Page, Trouble, wait


class Chip:
    """A chip that can take `image`. Every method raises OSError if the line fails."""

    def __init__(self, page: Page, baud: int, image: bytes) -> None:
        self._page, self._loader, self._image = page, page.bootloader, image
        try:
            name = wait(self._loader.connect, baud)
        except OSError as error:
            raise Trouble("bootloader", error) from error
        self._kind = chips.required(PORT, name)
        bootloader.check_match(PORT, image, self._kind)
        self._check_efuses()
        self.address = str(wait(self._loader.macAddress))  # No two boards have the same.
        flash_bytes = wait(self._loader.prepareFlash)
        self.files_bytes = bootloader.room_for_files(PORT, flash_bytes)

    def _check_efuses(self) -> None:
        encryption, secure_boot = (
            wait(self._loader.readRegister, bits.address) & bits.mask
            for bits in (self._kind.encryption, self._kind.secure_boot)
        )
        if encryption.bit_count() % 2 or secure_boot:
            raise WrongBoard(tr("This board is locked against new programs. Use another."))
        oldest, oldest_in_hundredths = struct.unpack_from("<BH", self._image, 14)
        is_classic = self._kind is chips.CLASSIC  # MicroPython runs on every revision of the S3.
        if is_classic and wait(self._loader.revision) < max(oldest, oldest_in_hundredths // 100):
            raise WrongBoard(tr("That MicroPython is for a later revision of the ESP32."))

    def read_flash(self, address: int, size_bytes: int) -> bytes:
        data, md5 = (part.to_bytes() for part in wait(self._loader.read, address, size_bytes))
        if len(data) != size_bytes or hashlib.md5(data).digest() != md5:
            raise OSError("what was read from the flash was garbled on its way")
        return bytes(data)

    def erase_and_write(self) -> None:
        image = self._image + b"\xff" * (-len(self._image) % 4)  # The chip writes whole words.
        self._page.step("erasing")
        md5 = hashlib.md5(image).hexdigest()
        wait(self._loader.eraseAndWrite, self._kind.image_address, image, md5)


@contextlib.contextmanager
def in_bootloader(page: Page, baud: int, image: bytes) -> Iterator[Chip]:
    """Afterwards the chip is reset, so that it runs whatever it then holds."""
    page.step("bootloader")
    try:
        yield Chip(page, baud, image)
    finally:
        with contextlib.suppress(OSError):
            wait(page.bootloader.resetAndClose)
