"""A whole game of Hot Potato, from switching on, by a table that cannot see the display."""

from collections import Counter

from host_tools.sim.by_ear import pick, sit_down
from host_tools.sim.listeners import Listeners

_PLAYERS = 3
_ANSWER_MS = 3000
_PASS_HZ = 784
_BANG_HZ = range(1, 600)  # Lower than the fuse or a pass.


def play(table: Listeners) -> list[str]:
    """Gives what is said at the end. The winner must be whoever the table saw lose least."""
    animals = sit_down(table, "Hot Potato", _PLAYERS)
    losses = Counter(dict.fromkeys(animals, 0))
    holder = ""
    news = table.listen_for("▼")
    while not any(text.endswith("wins!") for text in news):
        if any(text.startswith("Final") for text in news):
            animals = [name for name in animals if name in news]
        holder = next((name for name in animals if name in news), holder)
        table.wait(1000)
        table.press("▼")
        if "▼ go!" in news:
            assert table.listen_for("") == news[:1], "The prompt is said again as the fuse burns."
            losses[_burn(table, animals, animals.index(holder))] += 1
        news = table.listen_for("▼")
    fewest = [name for name in animals if losses[name] == min(losses.values())]
    assert f"{fewest[0]} wins!" in news, f"{news} after {losses}"
    return news


def _burn(table: Listeners, animals: list[str], holder: int) -> str:
    """Pass the box until it goes off, and say who had it."""
    while not table.hears_tone(_BANG_HZ, _ANSWER_MS):
        holder += _PASS_HZ in table.press("▼")  # Not if it went off just then.
    loser = animals[holder % len(animals)]
    pick(table, loser)
    return loser
