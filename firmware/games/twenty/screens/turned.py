"""Drawing for a reader at any side of the box, and enlarged."""

from firmware.core.buttons import SOUTH
from firmware.ui.canvas import HEIGHT, WIDTH, Canvas
from firmware.ui.font import Font

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

_BY_ROWS = 3  # framebuf.MONO_HLSB: a byte is eight pixels side by side.
_BY_COLUMNS = 0  # framebuf.MONO_VLSB: a byte is eight pixels, one above another.


class Turned:
    """The display as it is seen from `side`: `width` by `height`, from that reader's top left."""

    def __init__(self, canvas: Canvas, side: int) -> None:
        self._canvas = canvas
        self._quarters = (SOUTH - side) % 4  # Anticlockwise.
        self.width, self.height = (HEIGHT, WIDTH) if self._quarters % 2 else (WIDTH, HEIGHT)

    def block(self, x: int, y: int, width: int, height: int, ink: int) -> None:
        x, y, width, height = self._on_display(x, y, width, height)
        self._canvas.frame.fill_rect(x, y, width, height, ink)

    def centred(
        self, text: str, font: Font, middle_x: int, y: int, scale: int = 1, ink: int = 1
    ) -> None:
        if not text:
            return
        canvas, width = self._canvas, len(text) * font.width
        rows, frame = self._blank_picture(width, font.height)
        Canvas(frame, [canvas.small, canvas.body, canvas.bold, canvas.big]).text(text, 0, 0, font)
        self.picture(rows, width, middle_x - width * scale // 2, y, scale, ink)

    def picture(
        self, rows: bytes | bytearray, width: int, x: int, y: int, scale: int = 1, ink: int = 1
    ) -> None:
        height = len(rows) // ((width + 7) // 8)
        x, y, _, _ = self._on_display(x, y, width * scale, height * scale)
        for _ in range(self._quarters):
            rows, width, height = self._quarter_turn(rows, width, height), height, width
        if scale == 1:
            self._canvas.picture(rows, x, y, width, ink)
            return
        tall = self._stretched(rows, width, height, scale)
        column, column_frame = self._blank_picture(1, height * scale)
        for left in range(width * scale):
            if not left % scale:
                column_frame.blit(tall, -left // scale, 0)
            self._canvas.picture(column, x + left, y, 1, ink)

    def _on_display(self, x: int, y: int, width: int, height: int) -> tuple[int, int, int, int]:
        """Where one of the reader's rectangles is on the display."""
        whole_width, whole_height = self.width, self.height
        for _ in range(self._quarters):
            x, y, width, height = y, whole_width - x - width, height, width
            whole_width, whole_height = whole_height, whole_width
        return x, y, width, height

    def _blank_picture(self, width: int, height: int) -> "tuple[bytearray, Any]":
        """A picture's bytes, and a frame like the display's that draws on them."""
        rows = bytearray((width + 7) // 8 * height)
        return rows, type(self._canvas.frame)(rows, width, height, _BY_ROWS)

    def _stretched(self, rows: bytes | bytearray, width: int, height: int, scale: int) -> "Any":
        """A frame that has each row of a picture `scale` times."""
        picture = rows, width, height, _BY_ROWS
        _, row = self._blank_picture(width, 1)
        _, tall = self._blank_picture(width, height * scale)
        for top in range(height * scale):
            if not top % scale:
                row.blit(picture, 0, -top // scale)
            tall.blit(row, 0, top)
        return tall

    def _quarter_turn(self, rows: bytes | bytearray, width: int, height: int) -> bytearray:
        """Turn a picture anticlockwise.

        A strip that is one byte wide is turned by reading its bytes as columns in place of rows,
        which is far quicker than moving each pixel.
        """
        strip, strip_frame = self._blank_picture(8, height)
        turned, turned_frame = self._blank_picture(height, width)
        for x in range(0, width, 8):
            strip_frame.blit((rows, (width + 7) // 8 * 8, height, _BY_ROWS), -x, 0)
            turned_frame.blit((strip, height, 8, _BY_COLUMNS), 0, width - 8 - x)
        return turned
