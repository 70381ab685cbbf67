"""The home screen: the games, the settings, and the saved games."""

from firmware.drivers.processor import chip_id
from firmware.gamekit.game import save_name
from firmware.programs.menus.catalogue import Catalogue
from firmware.shell.farewell import switch_off_item
from firmware.ui import lights
from firmware.ui.menu import Item, Menu, when_shown
from firmware.ui.navigator import FIRST_ROUND
from firmware.ui.stage import Stage

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from firmware.gamekit.results import Results
    from firmware.ui.navigator import Destination


def open_home(stage: Stage, catalogue: Catalogue) -> None:
    say, games = stage.say, catalogue.names

    def describe_game(name: str) -> Item:
        about = stage.strings.find("home.%s.about" % name) or ""
        return Item(
            game_title(stage, name), about, lambda: set_up_game(stage, name), picture=name + "/home"
        )

    def describe_saved(name: str) -> Item:
        about, picture = say("home.saved"), name + "/home"
        return Item(game_title(stage, name), about, lambda: carry_on(stage, name), picture=picture)

    def describe_all_saved() -> Item:
        titles = ", ".join([game_title(stage, name) for name in saved])
        return Item(say("home.carry_on"), titles, open_saved, picture="greet")

    def open_saved() -> None:
        if len(saved) == 1:
            carry_on(stage, saved[0])
        else:
            choices = when_shown(describe_saved, saved)
            at = saved.index(last) if last in saved else 0
            stage.show(Menu(stage, say("home.carry_on"), choices, home.resume, index=at))

    def settings() -> None:
        from firmware.programs.menus.settings import open_settings

        open_settings(stage, catalogue)

    rows = when_shown(describe_game, games)
    rows.append(
        lambda: Item(say("home.settings"), say("home.settings.about"), settings, picture="settings")
    )
    if stage.has_latch:
        rows.append(lambda: switch_off_item(stage, picture="greet"))
    last, saved = stage.settings.get("game"), saved_games(stage, catalogue)
    index = games.index(last) if last in games else 0
    if last in saved:
        index = len(rows)
    if saved:
        rows.append(describe_all_saved)
    lights.rainbow(stage)
    home = Menu(stage, stage.box_name or "Oopsbox", rows, back=None, index=index)
    stage.show(home)


def saved_games(stage: Stage, catalogue: Catalogue) -> list[str]:
    """The games that can be carried on."""
    if catalogue.saved is None:
        names = catalogue.names
        catalogue.saved = [name for name in names if _is_unfinished(_whole_save(stage, name))]
    return catalogue.saved


def _is_unfinished(save: "dict[str, Any] | None") -> bool:
    return save is not None and not save.get("over")


def _whole_save(stage: Stage, game: str) -> "dict[str, Any] | None":
    save = stage.saves.load(save_name(game))
    if save is not None and not all(key in save for key in ("crc", "deck", "state")):
        stage.saves.set_aside(save_name(game))
        return None
    return save


class _Question(Menu):
    def shown(self, now: int) -> None:
        """Load now what "New game" will need, as that press could not wait for it."""
        from firmware.gamekit import results  # noqa: F401


def open_new_game(stage: Stage, new_game: "Destination") -> None:
    """The box keeps one save of each game, so it asks before a new game replaces one."""
    say, navigator, name = stage.say, stage.navigator, new_game["game"]
    new_game["kind"] = FIRST_ROUND
    if "practice" in new_game["state"]:
        navigator.leave_for(new_game)
        return
    save = _whole_save(stage, name)

    def replace() -> None:
        if save:
            if results := _results_to_keep(stage, name, save):
                state = _state_in(save)
                results.keep_record(state, state.get("record"), bool(save.get("over")))
            stage.saves.put(save_name(name), None)
        # The chip tells boxes apart, and the rest tells a box's games apart, even after an erase.
        games = (stage.saves.load("records") or {}).get("games", 0)
        parts = chip_id(), games, name, new_game["state"].get("code"), stage.now
        new_game["state"]["history_id"] = "-".join(map(str, parts))
        navigator.leave_for(new_game)

    if not _is_unfinished(save):
        replace()
        return
    items = [
        Item(say("home.carry_on"), game_title(stage, name), lambda: carry_on(stage, name)),
        Item(say("menu.replace.new"), say("menu.replace.new.about"), replace),
    ]
    stage.show(_Question(stage, say("menu.replace"), items, back=lambda: navigator.set_up(name)))


def _results_to_keep(stage: Stage, name: str, save: "dict[str, Any]") -> "Results | None":
    """For putting it among the past games, unless it is there already or has no round."""
    state = _state_in(save)
    record = state.get("record")
    is_unplayed = isinstance(record, dict) and record.get("rounds") == [] and "number" not in state
    if is_unplayed or (save.get("over") and "beaten" in state):
        return None
    from firmware.gamekit.results import Results

    return Results(stage.saves, name, save["deck"], save["crc"])


def _state_in(save: "dict[str, Any]") -> "Any":
    return save["state"] if isinstance(save["state"], dict) else {}


def game_title(stage: Stage, name: str) -> str:
    """A game whose strings are missing goes by its folder's name, and spoils no other screen."""
    return stage.strings.find("home." + name) or name


def carry_on(stage: Stage, name: str) -> None:
    stage.remember("game", name)
    stage.navigator.carry_on(name)


def set_up_game(stage: Stage, name: str) -> None:
    stage.remember("game", name)
    stage.navigator.set_up(name)
