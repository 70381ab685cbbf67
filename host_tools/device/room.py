"""Whether a box's flash has room for some changes, and what gives way if it has not."""

from collections.abc import Iterable, Iterator, Mapping

from host_tools.common.messages import tr
from host_tools.device import kinds
from host_tools.device.contents import Contents
from host_tools.device.disk import BLOCKS_PER_FOLDER, folders_of
from host_tools.device.troubles import FlashFull

SPARE_BLOCKS = 8  # The box must still be able to save a game.
_PAST_GAMES_BLOCKS = 80  # Speech leaves this much for 300 games.
KEPT_FROM_SPEECH_BLOCKS = SPARE_BLOCKS + _PAST_GAMES_BLOCKS


class Room:
    """Counts the blocks that the files would take after the changes. It writes nothing.

    The box's speech is not counted until `fit_speech`, as it only gets what is left.
    """

    def __init__(self, box: Contents) -> None:
        self._box = box
        self._space = box.disk.space()
        self._now = {
            path: self._space.blocks_for(file.size_bytes) for path, file in box.disk.files.items()
        }
        self._then = {path: n for path, n in self._now.items() if not kinds.is_speech(path)}
        self._drafts: dict[str, int] = {}  # Each stands beside its original for a moment.
        self._is_written = False

    def put(self, path: str, size_bytes: int, is_removed_first: bool = False) -> None:
        self._then[path] = self._space.blocks_for(size_bytes)
        if not is_removed_first:
            self._drafts[path] = min(self._then[path], self._now.get(path, 0))
        self._is_written = True

    def remove(self, path: str) -> None:
        self._then.pop(path, None)
        self._drafts.pop(path, None)

    def growth_blocks(self, paths: Iterable[str]) -> int:
        return sum(self._then.get(path, 0) - self._now.get(path, 0) for path in {*paths})

    def has_left(self, size_bytes: int) -> bool:
        return self._needed_blocks() + self._space.blocks_for(size_bytes) <= self._space.free_blocks

    def give_way(self, paths: Iterator[str]) -> list[str]:
        """Leave out as many of `paths` as it takes, from the first, and return those."""
        left_out = []
        while self._is_short() and (path := next(paths, None)):
            self.remove(path)
            left_out.append(path)
        return left_out

    def recordings(self) -> Iterator[str]:
        """The recordings of users' decks, the largest first."""
        paths = filter(kinds.RECORDINGS.has, self._then)
        return iter(sorted(paths, key=lambda path: -self._then[path]))

    def fit_speech(self, wanted: Mapping[str, bytes | None] | None = None) -> list[str]:
        """As many of the `wanted` files as fit, from the first. By default, of those on the box."""
        blocks = {path: self._now[path] for path in sorted(filter(kinds.is_speech, self._now))}
        if wanted is not None:
            blocks = {
                path: self._now[path] if data is None else self._space.blocks_for(len(data))
                for path, data in wanted.items()
            }
        used = sum(n for path, n in self._now.items() if kinds.PAST_GAMES.has(path))
        free_blocks = self._space.free_blocks - max(0, _PAST_GAMES_BLOCKS - used)
        fitted = []
        for path in blocks:
            self._then[path] = blocks[path]
            if self._needed_blocks() > free_blocks:
                self.remove(path)
                break
            fitted.append(path)
        return fitted

    def check(self) -> None:
        """Refuse to start what a full flash would stop half-way."""
        if not self._is_short():
            return
        kilobytes = self._space.kilobytes
        staying = [path for path in self._box.users_files() if path in self._then]
        largest = sorted(staying, key=lambda path: -self._now[path])[:3]
        raise FlashFull(
            tr(
                "{port}: the flash is too full: {needed} must be free, and {free} is. Nothing was "
                "changed. Make room with `oopsbox flash --remove-deck NAME`, or `mpremote rm "
                ":PATH` for other files.",
                port=self._box.disk.port,
                needed=kilobytes(self._needed_blocks()),
                free=kilobytes(self._space.free_blocks),
            )
            + "".join(f"\n  {kilobytes(self._now[path])}  {path}" for path in largest)
        )

    def _is_short(self) -> bool:
        return self._is_written and not self.has_left(0)

    def _needed_blocks(self) -> int:
        new_folders = folders_of(self._then) - folders_of(self._now)
        return (
            sum(self._then.values())
            - sum(self._now.values())
            + max(self._drafts.values(), default=0)
            + len(new_folders) * BLOCKS_PER_FOLDER
            + SPARE_BLOCKS
        )


def dispensable(box: Contents, ours: Mapping[str, bytes]) -> Iterator[str]:
    """The built-in files without which every game still plays, the least missed first."""
    in_use = set()
    for save in box.saves().values():
        choices = [save, *(options for options in save.values() if isinstance(options, dict))]
        in_use |= {kinds.DECKS.path(str(options.get("deck"))) for options in choices}
        in_use.add(kinds.LANGUAGES.path(str(save.get("language"))))
    unused = [path for path in ours if kinds.is_optional(path) and path not in in_use]
    yield from filter(kinds.LANGUAGES.has, unused)
    for path in filter(kinds.DECKS.has, unused):
        if kinds.game_of(ours[path]) != kinds.DECKS.name(path):  # A game keeps its own deck.
            yield path
    yield from sorted(filter(kinds.is_art, ours), key=lambda path: -len(ours[path]))


def notes_on(left_out: Iterable[str]) -> list[str]:
    """What the user should hear of the files that gave way."""
    titles = {
        path: tr("pictures and tunes") if kinds.is_art(path) else kinds.title(path)
        for path in left_out
    }
    recordings = [titles.pop(path) for path in [*filter(kinds.RECORDINGS.has, titles)]]
    notes = []
    if titles:
        notes.append(
            tr(
                "The flash is nearly full, so the box goes without these built-in parts: {parts}. "
                "They come back once you remove a deck.",
                parts=", ".join(dict.fromkeys(titles.values())),
            )
        )
    if recordings:
        notes.append(
            tr(
                "The flash has no room for the {recordings}. Remove a deck, and send them again.",
                recordings=", ".join(recordings),
            )
        )
    return notes
