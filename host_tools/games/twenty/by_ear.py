"""A whole game of Twenty, from switching on, by a table that cannot see the display."""

import re

from firmware.core import cues
from host_tools.sim.by_ear import pick, sit_down
from host_tools.sim.listeners import Listeners

_PLAYERS = 4
_PLACES = 20
_TURN_MS = 500
_ENDS = ("You did it!", "Out of gems!")


def play(table: Listeners) -> list[str]:
    """Gives what is said at the end. Each verdict must agree with what the table has heard."""
    animals = sit_down(table, "Twenty", _PLAYERS)
    game = _Game(table, animals)
    news = game.learn_until_the_count()
    while not set(news) & set(_ENDS):
        game.play_round(news)
        news = game.learn_until_the_count()
    return news


class _Game:
    def __init__(self, table: Listeners, animals: list[str]) -> None:
        self._table = table
        self._animals = animals
        self._due = {place: f"say {place}" for place in range(1, _PLACES + 1)}
        self._newest = 0  # The place of a card on which the table has yet to slip.
        self._slips = 0

    def learn_until_the_count(self) -> list[str]:
        while True:
            news = self._table.listen_for("▼")
            for text, following in zip(news, [*news[1:], ""], strict=True):
                for said, place in re.findall(r"(\d+) instead of (\d+)", text):
                    self._due[int(place)] = f"say {said}"
                if card := re.fullmatch(r"on (\d+)", text):
                    self._newest = int(card[1])
                    self._due[self._newest] = following
            if "▼ count!" in news or set(news) & set(_ENDS):
                return news
            self._table.wait(1000)
            self._table.press("▼")

    def play_round(self, news: list[str]) -> None:
        """The table slips once on each of its first three cards: by OOPS, or by being slow."""
        table = self._table
        slip_at = self._newest if self._slips < 3 else 0
        self._newest = 0
        order = self._order(news)
        table.press("▼")
        assert table.hears_tone(cues.GO[:1], 3000)
        for _ in range(slip_at - 1 if slip_at else _PLACES):
            table.wait(_TURN_MS)
            assert not table.take_news(), "The box spoke while the table counted."
            table.press("▶")
        if slip_at:
            self._slip(order[slip_at - 1], self._due[slip_at])

    def _order(self, news: list[str]) -> list[str]:
        """Who plays each place, from who was said to start, and who was said to come next."""
        said = " ".join(news)
        (first,) = [at for at, name in enumerate(self._animals) if f"{name} starts" in said]
        (second,) = [at for at, name in enumerate(self._animals) if f"Then {name}" in said]
        order, seat, step = [], first, second - first
        for due in self._due.values():
            order.append(self._animals[seat % _PLAYERS])
            step = -step if "the other way" in due else step
            seat += step
        return order

    def _slip(self, culprit: str, due: str) -> None:
        table = self._table
        self._slips += 1
        if self._slips % 2:
            assert table.hears_tone(cues.STOP[:1], 10_000)
        else:
            table.wait(_TURN_MS)
            table.oops()
            pick(table, culprit)
        verdict = table.listen_for("▼")
        assert culprit in verdict and due in verdict, f"{verdict} is not {culprit}: {due}"
        table.press("▼")
