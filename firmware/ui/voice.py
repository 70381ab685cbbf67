"""Speaks the words of each screen, from clips on flash. Only a box with a speaker loads this."""

from binascii import crc32

from firmware.core.sound import CHUNK_BYTES
from firmware.drivers.speaker import Speaker
from firmware.storage.deck import DECKS
from firmware.storage.sound_file import INDEX_PATH, SoundFile, words_of
from firmware.ui.canvas import Canvas

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, BinaryIO, Generator, Iterator, Sequence, TypeAlias  # noqa: UP035

    from firmware.storage.deck import Deck
    from firmware.ui.font import Font
    from firmware.ui.stage import Stage

    Found: TypeAlias = tuple[str, int, int, int]  # As SoundFile.find gives it.

_ROWS_BY_VOLUME = (9, 5, 2, 0)  # How many steps of 3 dB each volume is below the loudest.
_PAUSE_MS = 280  # After each text. Its last chunks take the first 100 ms of this to play.
_CHECKED_A_TICK_BYTES = 4096


class ListeningCanvas(Canvas):
    """Notes the sentences of a whole picture, which are what a screen says by default."""

    heard: list[str] | None = None  # None once the voice has taken them.

    def clear(self) -> None:
        self.heard = []
        super().clear()

    def centred(self, text: str, y: int, font: "Font", middle_x: int = 64, ink: int = 1) -> None:
        if self.heard is not None:
            self.heard.append(text)
        super().centred(text, y, font, middle_x, ink)

    def paragraph(self, text: str, y: int, rows: int, font: "Font", x: int = 0) -> None:
        heard, self.heard = self.heard, None  # It is drawn as centred lines.
        super().paragraph(text, y, rows, font, x)
        self.heard = None if heard is None else heard + [text]

    def hints(self, left: str, right: str) -> None:
        if self.heard is not None:
            self.heard += [left, right]
        super().hints(left, right)


class Voice:
    """Speech is never needed to play, so a text with a missing or damaged clip is left unsaid."""

    def __init__(self, stage: "Stage", wiring: "list[Any]") -> None:
        self._stage = stage
        self.most_volume = 3  # Weak cells lower it.
        self._speaker = Speaker(*wiring)
        self._canvas = stage.canvas = ListeningCanvas(stage.canvas.frame, stage.canvas.fonts)
        self._folders: list[str] = []
        self._deck: tuple[str, Deck] | None = None
        self._files: list[SoundFile] | None = None  # They are opened when first needed.
        self._path = ""
        self._stream: BinaryIO | None = None
        self._chunks_left = 0  # Of the clip that is being sent.
        self._words: Sequence[str] = ()  # All that the screen on show has to say.
        self._speech: Iterator[bool] | None = None
        self._expects_words = False  # There has just been a press, or a new screen.

    def use_games(self, folders: list[str]) -> None:
        """Also look in these folders of added games. Call this at each change of language."""
        self._folders, self._files = folders, None

    def use_deck(self, name: str, deck: "Deck") -> None:
        self._deck, self._files = (name, deck), None

    def speak(self, texts: "Sequence[str]") -> None:
        """In place of whatever is being said."""
        self.cut()
        if texts and self._is_on():
            self._speech = self._speak(texts)

    def play(self, stream: "BinaryIO", chunks: int) -> None:
        """Play a clip that is in no file, as the self-test does."""
        self.cut()
        self._stream, self._path, self._chunks_left = stream, "", chunks

    def repeat(self) -> None:
        self.speak(self._words)

    def forget_screen(self) -> None:
        self.cut()
        self._words = ()

    def cut(self) -> None:
        """Fade out. This is sent at once, so the tick that follows can take as long as it likes."""
        self._speech, self._expects_words = None, True
        if self._chunks_left:
            self._send(fades_out=True)

    def stop(self) -> None:
        """Fall silent, and wait for that: the flash is to be written, or the program to end."""
        self.cut()
        self._speaker.stop()

    def is_sounding(self) -> bool:
        """While it is, the processor must keep its speed: a change stops the speaker's clocks."""
        return self._speaker.is_sounding()

    def has_more(self) -> bool:
        return self._speech is not None or self._canvas.heard is not None

    def make_way(self) -> bool:
        """Whether the flash can be written, as it can once the present clip has ended."""
        if self._chunks_left or self._speaker.is_sounding():
            return False
        self._speaker.stop()
        return True

    def feed(self) -> bool:
        """Call this at every tick. True if it had work to do."""
        if self._chunks_left and self._speaker.wants_more():
            self._send()
            return True
        if self._expects_words and not self._stage.has_unsaved():
            self._expects_words = False
            if not self._stage.screen.timed and self._is_on():
                self._speaker.start()  # That takes 160 ms, in which the picture can go out.
        self._speaker.rest()
        return False

    def update(self) -> bool:
        """Take a step towards the next clip, once the screen is on show. True if there was one."""
        if self._canvas.heard is not None:
            self._read_screen()
            return True
        if self._speech is None or self._chunks_left:
            return False
        try:
            return next(self._speech)
        except StopIteration:
            self._speech = None
            return False

    def begins(self, text: str) -> None:
        """Only the virtual box listens, for a script's `said`."""

    def _is_on(self) -> bool:
        if not self._volume() or self._stage.settings.get("has-voice") is False:
            return False
        if self._files is None:
            self._files = self._open_files()
        return bool(self._files)

    def _volume(self) -> int:
        return min(self._stage.buzzer.volume, self.most_volume)

    def _read_screen(self) -> None:
        """After a redraw, only the texts that have changed are spoken."""
        heard, self._canvas.heard = self._canvas.heard, None
        screen, before = self._stage.screen, self._words
        words = screen.speech()
        self._words = words if words is not None else () if screen.timed else heard or ()
        if new := [text for text in self._words if text not in before]:
            self.speak(new)

    def _speak(self, texts: "Sequence[str]") -> "Iterator[bool]":
        self._speaker.start()
        starts_at = 0
        for text in texts:
            try:
                clips = yield from self._find_clips(words_of(text))
                for clip in clips:
                    yield from self._check(clip)
                for clip in clips:
                    self._seek(clip)
                    while not self._speaker.wants_more() or self._stage.now < starts_at:
                        yield False
                    if clip is clips[0]:
                        self.begins(text)
                    self._chunks_left = clip[2]
                    yield True
                if clips:
                    starts_at = self._stage.now + _PAUSE_MS
            except (OSError, ValueError, MemoryError):
                pass

    def _find_clips(self, words: list[str]) -> "Generator[bool, None, list[Found]]":
        """Clips for all the words, each for as long a run of them as will do. Or else none."""
        for count in range(len(words), 0, -1):
            yield True
            if clip := self._find(words[:count]):
                rest = yield from self._find_clips(words[count:])
                if rest or count == len(words):
                    return [clip] + rest
        number = int(words[0]) if words and len(words[0]) == 3 and words[0].isdigit() else 0
        if number < 100 or number % 100 == 0:
            return []
        return (yield from self._find_clips([words[0][0] + "00", str(number % 100)] + words[1:]))

    def _find(self, words: list[str]) -> "Found | None":
        for file in self._files or ():
            if clip := file.find(words):
                return clip
        return None

    def _open_files(self) -> list[SoundFile]:
        """The deck's own sound comes first, then that of added games, and then the box's."""
        code = self._stage.strings.code
        wanted = [("%s/%s.sound" % (folder, code), code) for folder in self._folders]
        if self._deck:
            name, deck = self._deck
            language = deck.languages[deck.language_index(code)]
            wanted.insert(0, ("%s/%s.sound" % (DECKS, name), language))
        files = []
        for path, language in wanted + [(INDEX_PATH % code, code)]:
            try:
                files.append(SoundFile(path, language))
            except (OSError, ValueError):
                pass
        return files

    def _check(self, clip: "Found") -> "Iterator[bool]":
        """Raises ValueError if the clip is damaged, which would play as loud noise."""
        yield True
        stream, size, crc = self._seek(clip), clip[2] * CHUNK_BYTES, 0
        block = memoryview(self._speaker.samples)
        for at in range(0, size, len(block)):
            if at % _CHECKED_A_TICK_BYTES == 0:
                yield True
            if not stream.readinto(block):
                break
            crc = crc32(block[: size - at], crc)
        if crc != clip[3]:
            raise ValueError

    def _seek(self, clip: "Found") -> "BinaryIO":
        if not self._stream or clip[0] != self._path:
            self._stream, self._path = open(clip[0], "rb"), clip[0]
        self._stream.seek(clip[1])
        return self._stream

    def _send(self, fades_out: bool = False) -> None:
        try:
            assert self._stream
            self._stream.readinto(self._speaker.chunk)
        except OSError:
            fades_out, self._speech = True, None
        self._chunks_left = 0 if fades_out else self._chunks_left - 1
        self._speaker.send(_ROWS_BY_VOLUME[self._volume()], fades_out)
