"""The best results, and the records of the last games. This is in RAM only while it is used."""

from firmware.storage import loading
from firmware.storage.saves import Saves

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

PAST_GAMES = 10


class Results:
    """Those of one game. `bests` holds scores by key. Scores compare as lists do."""

    def __init__(self, saves: Saves, game: str) -> None:
        self._saves = saves
        self._all = loading.load(saves, "records") or {}
        if not _is_sound(self._all):
            loading.set_aside(saves, "records")
            self._all = {}
        self.bests: dict[str, list[int]] = self._all.setdefault(game, {})

    def keep(
        self, state: "dict[str, Any]", record: "dict[str, Any] | None", key: str, score: list[int]
    ) -> None:
        """Keep a finished game's `record`, and its `score` if that beats the best under `key`.

        An empty score is never a best. `state` gets the `best`, and what was `beaten`: save it.
        """
        best = self.bests.get(key, [])
        state["beaten"] = [key, best] if score > best else None
        state["best"] = max(score, best)
        if score > best:
            self.bests[key] = score
        if "number" not in state:
            state["number"] = self._all["games"] = self._all.get("games", 0) + 1
        self._saves.put("records", self._all)
        if record is not None:
            number = state["number"]
            self._saves.put("past-%d" % (number % PAST_GAMES), {"number": number, "record": record})

    def take_back(self, state: "dict[str, Any]") -> None:
        """For an undo after the end."""
        beaten = state.pop("beaten", None)
        if beaten:
            key, best = beaten
            self.bests[key] = best
            if not best:
                del self.bests[key]
            self._saves.put("records", self._all)


def _is_sound(records: "dict[str, Any]") -> bool:
    """A count of games and, for each game, scores by key. Any other shape would spoil every end."""
    for name, bests in records.items():
        if name != "games" and type(bests) is not dict:
            return False
        for score in [[bests]] if name == "games" else bests.values():
            if type(score) is not list or [part for part in score if type(part) is not int]:
                return False
    return True
