"""A model of the ESP32's heap: where garbage collections fall, and how long they take."""

from dataclasses import dataclass

# Sizes on the chip's 32 bits, against the same things on 64. Much of what stays is code and names,
# which shrink less than objects do.
CHIP_BYTES_A_BYTE = 0.64
CHIP_BYTES_A_LIVE_BYTE = 0.71
US_A_LIVE_KB = 110

_SYSTEM_BYTES = 4000  # Live before main.py starts.
_SIZES_BYTES = (56_000, 112_000, 178_000)  # The heap starts with one area, and can add two.
_USABLE = 0.75  # The rest of the free space is in holes that are too small.
_LEAST_ROOM_BYTES = 6000  # With less, some request soon fails even after a collection.


@dataclass
class ChipHeap:
    """Sizes come in as they are on the 64-bit computer that runs the firmware."""

    _live: float = _SYSTEM_BYTES
    _garbage: float = 0
    _size: int = _SIZES_BYTES[0]

    def weigh(self, live_bytes: int) -> None:
        """Note what is live. The heap grows only when a collection would free too little."""
        live = _SYSTEM_BYTES + live_bytes * CHIP_BYTES_A_LIVE_BYTE
        self._garbage = max(0, self._garbage - (live - self._live))
        self._live = live
        big_enough = [size for size in _SIZES_BYTES if size - live >= _LEAST_ROOM_BYTES]
        self._size = max(self._size, min(big_enough, default=_SIZES_BYTES[-1]))

    def collect(self) -> int:
        """The microseconds that a collection takes."""
        self._garbage = 0
        return round(self._live / 1024 * US_A_LIVE_KB)

    def allocate(self, size_bytes: int) -> int:
        """The microseconds of the collections that this sets off, which is mostly none."""
        room = max(self._size - self._live, _LEAST_ROOM_BYTES) * _USABLE
        garbage = max(0, self._garbage + size_bytes * CHIP_BYTES_A_BYTE)
        collections, left = divmod(garbage, room)
        us = int(collections) * self.collect()
        self._garbage = left
        return us
