"""What a table is told only once. Each screen is loaded only when it is shown."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Callable  # noqa: UP035

    from firmware.gamekit.game import Game
    from firmware.ui.stage import Stage


def has_met(stage: "Stage", players: int, buttons: tuple[int, ...] = ()) -> bool:
    return bool(stage.settings.get("players-met") == [players, list(buttons)])


def meet_once(
    stage: "Stage", players: int, then: "Callable[[], None]", buttons: tuple[int, ...] = ()
) -> None:
    """Have the players meet their animals, unless the last table to do so was the same."""
    if players == 1 or has_met(stage, players, buttons):
        then()
    else:
        from firmware.gamekit.meeting import Meeting

        stage.show(Meeting(stage, players, then, buttons))


def teach_once(game: "Game", key: str, then: "Callable[[], None]", **values: object) -> None:
    """Show one of the game's lessons, unless this box has shown it before."""
    if game.stage.settings.get("%s.lesson.%s" % (game.name, key)):
        then()
    else:
        from firmware.gamekit.lesson import Lesson

        game.stage.show(Lesson(game, key, then, values))
