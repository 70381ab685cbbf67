"""How much heap an ESP32 would have free, from what is live on this computer's MicroPython.

The figures are fitted to the emulated chip: docs/performance.md compares the two.
"""

import io
from collections.abc import Collection, Iterable, Mapping

LEAST_FREE_KB = 45

_HEAP_BYTES = 178_250
_BYTES_A_LIVE_BYTE = 0.705  # On 32 bits, against 64. Bytecode shrinks less than objects do.
_OTHER_BYTES = 2500  # What is live before main.py starts, and the driver objects.
_NAMES_IN_ROM = 70  # The firmware's names that MicroPython has already, less its single letters.
_FIRST_POOL_NAMES = 10
_POOL_BYTES_A_NAME = 7

# Defines `meet_names`, for a board to call before it is weighed empty. The names are then no part
# of what it weighs, and the pool that it ends on has room for those that the firmware makes up.
MEET_NAMES = """
def meet_names(names):
    import micropython
    for name in names.split("\\0"):
        hasattr(None, name)
    for spare in range(10_000):
        before = micropython.mem_current()
        hasattr(None, "spare%d" % spare)
        if micropython.mem_current() - before > 8000:
            return
"""


def all_names(code: Mapping[str, bytes]) -> str:
    """The argument for `meet_names`."""
    return "\0".join(
        sorted(_names_of(data for path, data in code.items() if path.endswith(".mpy")))
    )


def weigh(
    live_bytes: int, modules: Iterable[str], code: Mapping[str, bytes]
) -> tuple[float, float]:
    """The KB in use and free on the chip, with these modules of the compiled `code` loaded."""
    stems = ["/" + module.replace(".", "/") for module in modules]
    paths = [stem + end for stem in stems for end in (".mpy", "/__init__.mpy")]
    names = _names_of(code[path] for path in paths if path in code)
    room = pool = _FIRST_POOL_NAMES
    while room < len(names) - _NAMES_IN_ROM:  # Each pool of names is twice the last.
        pool *= 2
        room += pool
    used = _OTHER_BYTES + live_bytes * _BYTES_A_LIVE_BYTE
    used += room * _POOL_BYTES_A_NAME + sum(len(name.encode()) + 1 for name in names)
    return round(used / 1024, 1), round((_HEAP_BYTES - used) / 1024, 1)


def is_in_play(modules: Collection[str]) -> bool:
    """Whether these are the modules of a game or its ending, to which the budget applies."""
    return "firmware.games" in modules and "firmware.programs.menus" not in modules


def _names_of(files: Iterable[bytes]) -> set[str]:
    """From the table at the start of each .mpy file."""
    names = set()
    for data in files:
        stream = io.BytesIO(data[4:])
        count = _number(stream)
        _number(stream)
        for _ in range(count):
            size, is_built_in = divmod(_number(stream), 2)
            if not is_built_in:
                names.add(stream.read(size + 1)[:-1].decode())
    return names


def _number(stream: io.BytesIO) -> int:
    number = 0
    while True:
        (byte,) = stream.read(1)
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            return number
