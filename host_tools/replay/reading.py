"""What a replayed game means to a teacher: its mistakes, and how far it got.

A game with more to say than `Reading` does gives a `READING` in host_tools/games/NAME/report.py.
"""

import functools
from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from host_tools.build.game_folder import host_modules
from host_tools.common.messages import tr_count


class Due(NamedTuple):
    """What a turn called for, and whether that is a "number", a "word" or a "card"."""

    value: int | str
    kind: str


class Mistake(NamedTuple):
    due: Due
    seat: int
    is_slow: bool | None  # None if the record does not say.

    @property
    def cause(self) -> str:
        return {True: "slow", False: "wrong", None: "unknown"}[self.is_slow]


class Reading:
    """Each `result` is what the game's `replay` gave for that `record`."""

    def record_in(self, state: dict[str, Any]) -> object:
        """The record of a saved game."""
        return state.get("record")

    def mistakes(self, record: dict[str, Any], result: dict[str, Any]) -> dict[int, Mistake]:
        """By the index of the round in the result that each one ended."""
        return {}

    def turns(self, record: dict[str, Any], result: dict[str, Any]) -> Iterable[Due]:
        """Every turn at which there could have been a mistake."""
        return ()

    def missed(self, record: dict[str, Any]) -> Iterator[str]:
        """The id of a card with an answer, for each time that it was missed."""
        for played in record["rounds"]:
            if isinstance(played, dict) and isinstance(played.get("missed"), list):
                yield from map(str, played["missed"])

    def answered(self, record: dict[str, Any]) -> int:
        """How many answers the table let pass."""
        return sum(played.get("answers", 0) for played in record["rounds"])

    def outcome(self, result: dict[str, Any]) -> str:
        return "finished" if result["winners"] else UNFINISHED

    def progress(self, record: dict[str, Any], result: dict[str, Any]) -> str:
        return counted_rounds(len(result["rounds"]))


UNFINISHED = "unfinished"


def counted_rounds(count: int) -> str:
    return tr_count("{count} round", "{count} rounds", count)


@functools.cache
def reading_of(game: str) -> Reading:
    module = host_modules("report").get(game)
    return module.READING if module else Reading()
