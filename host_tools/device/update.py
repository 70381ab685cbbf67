"""Brings a box up to date in an order that is safe to cut at any moment.

Each file is replaced in one step. Before the first of ours changes, main.py becomes a notice that
the box needs flashing again; the real main.py returns once everything else has been verified.
"""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import filterfalse

from firmware import config
from firmware.storage import saves
from host_tools.build.games import game_at
from host_tools.common.errors import UserError
from host_tools.device import added_games, deck_words, kinds, manifest, notice, room
from host_tools.device.contents import Contents
from host_tools.device.disk import DRAFT, digest
from host_tools.device.manifest import Manifest

MAIN = "/main.py"


@dataclass
class Wishes:
    """What the user asked for, besides the firmware."""

    add: dict[str, bytes] = field(default_factory=dict)  # Decks, languages, settings, the name.
    remove: set[str] = field(default_factory=set)  # Those, and added games' files.
    games: dict[str, bytes] = field(default_factory=dict)  # The folders of added games, by path.
    wiring: config.Config | None = None
    # By path, the most useful first. None leaves the box a file, or all, of those that it has.
    speech: dict[str, bytes | None] | None = None
    origins: dict[str, str] = field(default_factory=dict)  # Of the decks in `add`, by path.
    offers: dict[str, str] = field(default_factory=dict)  # By game, the deck to offer next.
    kept_recordings: set[str] = field(default_factory=set)  # Though `add` has their deck alone.


class Update:
    """Making one works out every change, and writes nothing."""

    def __init__(self, box: Contents, wishes: Wishes) -> None:
        self._box, self._wishes = box, wishes
        self._dropped = sorted(path for path in wishes.remove if box.is_users(path))
        chosen = {path for path, data in wishes.add.items() if box.release.get(path) == data}
        removed = (set(box.manifest.removed) | wishes.remove.difference(self._dropped)) - chosen
        self._removed = set(filter(kinds.is_optional, removed))
        self._added = {path: data for path, data in wishes.add.items() if path not in chosen}
        staying = set(filter(box.is_users, filter(kinds.is_optional, box.disk.files)))
        theirs = (staying - chosen - wishes.remove) | set(self._added)
        self.overridden = sorted(theirs & set(box.release))
        self.ours = {
            path: data for path, data in box.release.items() if path not in theirs | self._removed
        }
        if wishes.wiring:
            self._added[config.PATH] = wishes.wiring.text().encode()
        self._follow_the_decks()

        self._plan()
        left_out = self._make_room()
        origins = {path: box.manifest.origins.get(path) for path in theirs} | wishes.origins
        self.notes = room.notes_on(left_out)
        self._final = Manifest(
            {path: digest(data) for path, data in self.ours.items()},
            sorted(self._removed),
            left_out=sorted(filter(box.release.__contains__, left_out)),
            origins={path: origin for path, origin in origins.items() if origin and path in theirs},
        )
        self._speech = self._room.fit_speech(wishes.speech)
        self.new_speech = {
            path: data
            for path, data in (wishes.speech or {}).items()
            if data and path in self._speech and not box.disk.holds(path, data)
        }

    def _follow_the_decks(self) -> None:
        """See to what goes with the decks that come and go: recordings, words and offers."""
        box, wishes = self._box, self._wishes
        arriving = [*filter(kinds.DECKS.has, wishes.add)]
        removed = [*filter(kinds.DECKS.has, wishes.remove)]
        silent = {*map(kinds.recordings_of, arriving + removed)} - wishes.add.keys()
        silent -= wishes.kept_recordings
        self._dropped += sorted(silent & box.disk.files.keys() - {*self._dropped})
        changed = [path for path in arriving if not box.disk.holds(path, wishes.add[path])]
        self._added |= deck_words.keep(box, changed + removed)
        if not (wishes.offers or removed):
            return
        offers = kinds.saves_in(box.read_all([kinds.OFFERS])).get("offers", {}) | wishes.offers
        offers = {
            game: name for game, name in offers.items() if kinds.DECKS.path(name) not in removed
        }
        if offers:
            self._added[kinds.OFFERS] = saves.encode(offers)
        elif kinds.OFFERS in box.disk.files:
            self._dropped.append(kinds.OFFERS)

    def _plan(self) -> None:
        """Work out what is sent, removed and moved, and the room that it takes."""
        box, wishes, disk = self._box, self._wishes, self._box.disk
        self._wanted = self.ours | self._added | wishes.games
        self.sends = {
            path: data for path, data in self._wanted.items() if not disk.holds(path, data)
        }
        retired = [
            path
            for path in disk.files
            if (box.manifest.hashes(path) or path in box.release) and not box.is_users(path)
        ]
        retired += added_games.outdated(disk.files, wishes.games)
        unwanted = {*retired, *box.obstacles(self.ours)}
        self.stale = sorted(unwanted - self._wanted.keys() - set(self._dropped))

        in_the_way = [
            path
            for path in (*self.stale, *self.sends)
            if path not in self._added and (game_at(path) not in box.games or path.endswith(".py"))
        ]
        if wishes.wiring and not box.has_sound_pin_file():
            in_the_way.append(config.PATH)
        self.copies = {
            path: box.kept_path(path, box.read(path))
            for path in in_the_way
            if box.is_users(path) and box.is_readable(path) and path not in self._dropped
        }
        self._notice = b""
        changes_a_game = any(map(game_at, (*self.sends, *self._dropped)))
        if self.stale or changes_a_game or self.sends.keys() & self.ours.keys():
            self._notice = notice.program(wishes.wiring or box.wiring())
            self.sends[MAIN] = self.ours[MAIN]

        self._room = room.Room(box)
        for path in self._dropped + self.stale:
            self._room.remove(path)
        for path, copy in self.copies.items():
            self._room.put(copy, disk.files[path].size_bytes)
        for path, data in self.sends.items():
            self._room.put(path, len(data), is_removed_first=self._can_be_sent_again(path))
        if self._notice:
            draft = Manifest({path: digest(data) for path, data in self.ours.items()})
            self._room.put(manifest.PATH, len(draft.encode()))

    def _can_be_sent_again(self, path: str) -> bool:
        """With no room for both, such a file is removed before its successor is written."""
        return path in self.ours or kinds.RECORDINGS.has(path)

    def _make_room(self) -> list[str]:
        """Leave out what there is no room for, and return it.

        Built-in files give way to the firmware, so that a box full of decks can be updated. They
        do not give way to a new deck, though those that are out already stay out. Of recordings,
        those that are being sent go first: the box may have the only copy of the others.
        """
        box, wishes = self._box, self._wishes
        is_growing = self._room.growth_blocks([*wishes.add, *wishes.games, *self._dropped]) > 0
        left_out = self._leave_out(p for p in self._dispensable() if p in box.manifest.left_out)
        if not is_growing:
            left_out += self._leave_out(self._dispensable())
        recordings = sorted(self._room.recordings(), key=lambda path: path not in wishes.add)
        return left_out + self._leave_out(iter(recordings))

    def _dispensable(self) -> Iterator[str]:
        found = room.dispensable(self._box, self.ours)
        return (path for path in found if path not in self._wishes.add)

    def _leave_out(self, paths: Iterator[str]) -> list[str]:
        left_out = self._room.give_way(paths)
        for path in left_out:
            self.ours.pop(path, None)
            self._added.pop(path, None)
            if kinds.RECORDINGS.has(path) and path in self._box.disk.files:
                self._dropped.append(path)
        if left_out:
            self._plan()
        return left_out

    def apply(self) -> None:
        disk = self._box.disk
        disk.check_sound()
        self._room.check()
        self._clear_the_way()
        if self._notice:
            disk.write(manifest.PATH, self._interim_manifest().encode())
            disk.write(MAIN, self._notice)
        self._remove_what_is_replaced()
        speech = self.new_speech
        with disk.progress("Sending", sum(map(len, (self.sends | speech).values()))) as advance:
            # A game's source is the first to come and the last to go: a flash builds the rest.
            paths = sorted(self.sends.keys() - {MAIN})
            for path in sorted(paths, key=added_games.is_source, reverse=True):
                disk.write(path, self.sends[path], advance)
            if self._notice:
                self._verify()
                disk.write(MAIN, self.ours[MAIN], advance)
            if not disk.holds(manifest.PATH, self._final.encode()):
                disk.write(manifest.PATH, self._final.encode())
            for path, data in speech.items():
                disk.write(path, data, advance)
        self.sends |= speech
        self._box.manifest = self._final
        for note in self.notes:
            print(f"note: {note}")

    def _clear_the_way(self) -> None:
        """The steps that leave the old firmware working. They may free the room for the rest."""
        disk = self._box.disk
        spoken = [*filter(kinds.is_speech, disk.files)]
        kept = [path for path in self._speech if path not in self.new_speech]
        unwanted = [DRAFT, *(path for path in spoken if path not in kept)]
        unwanted += filterfalse(game_at, self._dropped)
        unwanted += [path for path in self._final.left_out if not self._box.is_users(path)]
        for path in unwanted:
            if path in disk.files:
                disk.remove(path)
        for path, copy in self.copies.items():
            disk.write(copy, self._box.read(path))

    def _remove_what_is_replaced(self) -> None:
        disk = self._box.disk
        for path in sorted(filter(game_at, self._dropped), key=added_games.is_source):
            disk.remove(path)
        for path in reversed(self.stale):  # What is in a folder goes before the folder.
            if path in disk.files or path in disk.empty_folders:
                disk.remove(path)
        outgoing = sorted(
            filter(self._can_be_sent_again, self.sends.keys() & disk.files.keys() - {MAIN})
        )
        if not self._room.has_left(sum(disk.files[path].size_bytes for path in outgoing)):
            for path in outgoing:
                disk.remove(path)

    def _interim_manifest(self) -> Manifest:
        """It owns the old files as well as the new, so that any later flash can tell both."""
        old = self._box.manifest
        earlier = {
            path: sorted(old.hashes(path))
            for path in (*self.sends, *self.stale)
            if old.hashes(path)
        }
        earlier[MAIN] = sorted({*old.hashes(MAIN), digest(self._notice)})
        return dataclasses.replace(self._final, earlier=earlier)

    def _verify(self) -> None:
        disk = self._box.disk
        disk.survey()
        wrong = [path for path, data in self._wanted.items() if not disk.holds(path, data)]
        wrong = [path for path in wrong if path != MAIN] + self._box.obstacles(self.ours)
        if wrong:
            raise UserError(
                f"{disk.port}: {wrong[0]} is not as it should be after flashing. Flash again; "
                "if that fails too, the board's flash memory may be worn out."
            )
