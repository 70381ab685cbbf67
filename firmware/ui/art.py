"""Pictures, light shows and tunes, which stay on flash. docs/art.md has their format."""

import struct

from firmware.storage.pack import ART, Pack, split_fields
from firmware.ui.canvas import Canvas

BOX_ART_PATH = "/assets/art.pack"
GAME_ART_PATH = "/firmware/games/%s/art.pack"
# A step names the records of its picture and its lights, and says where a costume goes. 0 is none.
STEP_FORMAT = "<HHBB"
STEP_BYTES = 6
PICTURE_BYTES = (0, 1, 4, 5)
LIGHTS_BYTES = (2, 3)


class Clip:
    """All that goes by one name: steps of pictures and lights, and a tune. A still has one step."""

    def __init__(self, pack: Pack, index: int) -> None:
        self.pack = pack
        shape, self._steps, tune = split_fields(pack.record(index))
        self.width, self.height, self.loops = shape
        self.length = len(self._steps) // STEP_BYTES
        self.tune: tuple[int, ...] = struct.unpack("<%dH" % (len(tune) // 2), tune)

    def step(self, at: int) -> tuple[int, ...]:
        return struct.unpack_from(STEP_FORMAT, self._steps, at * STEP_BYTES)

    def differs(self, at: int, other: int, field: tuple[int, ...]) -> bool:
        """Whether two steps differ in these of their bytes. Unlike `step`, it allocates nothing."""
        for byte in field:
            if self._steps[at * STEP_BYTES + byte] != self._steps[other * STEP_BYTES + byte]:
                return True
        return False

    def first_picture(self) -> bytes:
        return self.pack.record(self.step(0)[0])


class _ArtFile:
    """A pack whose first record has the names of its clips. No press could wait for a checksum."""

    def __init__(self, path: str) -> None:
        self._pack = Pack(open(path, "rb"), ART, verify=False)
        self._names = b" " + self._pack.record(0) + b" "

    def clip(self, name: str) -> Clip:
        at = self._names.index(b" " + name.encode() + b" ")
        return Clip(self._pack, self._names.count(b" ", 0, at + 1))


class Art:
    """The box's own clips go by plain names, and a game's by "game/name".

    Art is never needed to play, so what is missing or damaged is simply left out.
    """

    def __init__(self) -> None:
        self._box_file: _ArtFile | None = None
        self._game_file: _ArtFile | None = None
        self._game = ""
        self._costume_number: object = None
        self._costume = b"", 0, 0

    def find(self, name: str) -> Clip | None:
        game, _, own_name = name.rpartition("/")
        try:
            return self._file_of(game).clip(own_name)
        except (OSError, ValueError):
            return None

    def open_files(self, game: str) -> None:
        """Ahead of the next press, which would otherwise wait for them."""
        try:
            self._file_of("")
            self._file_of(game)
        except (OSError, ValueError):
            pass

    def draw(self, canvas: Canvas, name: str, x: int, y: int, ink: int = 1) -> None:
        """Draw a still, or the first picture of an animation."""
        clip = self.find(name)
        try:
            if clip and clip.width:
                canvas.picture(clip.first_picture(), x, y, clip.width, ink)
        except ValueError:
            pass

    def costume(self, number: object) -> tuple[bytes, int, int]:
        """A hat's picture, width and height. The last is kept, as Pip wears it on most screens."""
        if number != self._costume_number:
            clip = self.find("costume%s" % (number,))
            self._costume = (clip.first_picture(), clip.width, clip.height) if clip else (b"", 0, 0)
            self._costume_number = number
        return self._costume

    def tune(self, name: str) -> tuple[int, ...]:
        clip = self.find(name)
        return clip.tune if clip else ()

    def _file_of(self, game: str) -> _ArtFile:
        if not game:
            self._box_file = self._box_file or _ArtFile(BOX_ART_PATH)
            return self._box_file
        if game != self._game or not self._game_file:
            self._game_file, self._game = _ArtFile(GAME_ART_PATH % game), game
        return self._game_file
