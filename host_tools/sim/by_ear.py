"""What a table that cannot see the display does alike in every game."""

from host_tools.sim.listeners import Listeners


def sit_down(table: Listeners, title: str, players: int) -> list[str]:
    """From switching on a new box. Gives the animals that the players are told they are."""
    for label in ("English", title):
        table.choose(label)
    table.go_on_until("▼ no")
    table.press("▼")
    for label in (str(players), "Start!"):
        table.choose(label)
    animals = []
    for _ in range(players):
        animals.append(table.listen_for("▼")[1])
        table.press("▼")
    return animals


def pick(table: Listeners, animal: str) -> None:
    (choice,) = [text for text in table.listen_for("▲") if text.endswith(animal)]
    table.press(choice[0])
