"""A Web Serial port in the shape of pyserial's, so that mpremote's own raw REPL code drives it."""

import contextlib
import time
from contextlib import AbstractContextManager
from typing import Any

from pyodide.ffi import to_js

from host_tools.device import repl
from host_tools.device.board import Board
from host_tools.device.transport import Transport
from host_tools.studio.sending.page import PORT, Page, Trouble, wait


def connect(page: Page, knocking_s: float | None = None) -> AbstractContextManager[Board]:
    try:
        wait(page.line.open)
    except OSError as error:
        raise Trouble("busy", error) from error
    return repl.take_over(PORT, _WebTransport(page.line), page.progress, knocking_s)


class _WebTransport(Transport):
    def __init__(self, line: Any) -> None:
        """In place of mpremote's constructor, which is its only use of pyserial itself."""
        self.serial = _Serial(line)
        self.use_raw_paste = True
        self.heard = bytearray()


class _Serial:
    """The part of `serial.Serial` that is used. `line` is a Line of serial.js."""

    def __init__(self, line: Any) -> None:
        self.timeout = self.write_timeout = 1.0
        self._line = line
        self._unread = bytearray()

    @property
    def in_waiting(self) -> int:
        if self._line.hasBytes:
            self._unread += self._line.take().to_bytes()
        return len(self._unread)

    def inWaiting(self) -> int:
        return self.in_waiting

    def read(self, size: int) -> bytes:
        """Fewer bytes than `size` only once the timeout is up."""
        deadline_s = time.monotonic() + self.timeout
        while len(self._unread) < size and self.in_waiting < size and time.monotonic() < deadline_s:
            wait(self._line.arrival, 1000 * (deadline_s - time.monotonic()))
        data = bytes(self._unread[:size])
        del self._unread[:size]
        return data

    def write(self, data: bytes) -> None:
        self._line.write(to_js(data))

    def _set_rts(self, is_on: bool) -> None:
        wait(self._line.signal, "requestToSend", is_on)

    def _set_dtr(self, is_on: bool) -> None:
        wait(self._line.signal, "dataTerminalReady", is_on)

    rts = property(fset=_set_rts)
    dtr = property(fset=_set_dtr)

    def close(self) -> None:
        with contextlib.suppress(OSError):
            wait(self._line.close)
