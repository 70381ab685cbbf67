"""The menu that a held OOPS opens."""

from firmware.core import cues
from firmware.gamekit.game import Game
from firmware.shell.farewell import switch_off_item
from firmware.shell.volume import VolumeMenu
from firmware.ui.menu import Item
from firmware.ui.screen import Screen
from firmware.ui.stage import Stage
from firmware.ui.summary_menu import SummaryMenu

TYPE_CHECKING = False
if TYPE_CHECKING:
    from firmware.ui.menu import Row


def open_pause(stage: Stage, paused: Screen, game: Game | None, row: int = 0) -> None:
    say = stage.say

    def open_volume() -> None:
        """This menu is made again afterwards, as Twenty has no room for both."""
        stage.show(VolumeMenu(stage, lambda: open_pause(stage, paused, game, row=1)))

    def quit_row() -> Item:
        promise = say("pause.quit.about") if game and game.is_saved and not game.is_over() else ""
        return Item(say("pause.quit"), promise, stage.navigator.go_home)

    items: list[Row] = [
        lambda: Item(say("pause.resume"), "", paused.resume),
        lambda: Item(say("settings.volume"), "", open_volume),
    ]
    if game and game.state:
        items[0] = game.code_item(say("pause.resume"), paused.resume)
        if game.can_undo():
            items.append(lambda: Item(say("pause.undo"), game.describe_undo(), game.undo))
        items += game.pause_items(paused.resume)
    if stage.has_latch:
        items.append(switch_off_item(stage))
    if game:
        items.append(quit_row)
    menu = SummaryMenu(stage, say("pause.title"), items, back=paused.resume, index=row)
    menu.pausable = False
    if not row:
        stage.play(cues.BACK)
    stage.show(menu)
