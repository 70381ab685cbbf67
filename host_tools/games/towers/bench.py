"""What the benchmark's table does in Towers."""

import io

from firmware.core.buttons import SHAPES
from firmware.core.chance import CODES
from firmware.core.guard import DEAF_MS
from firmware.games.towers.card import KINDS, Card
from firmware.games.towers.dealer import next_card
from firmware.games.towers.rules import CARDS
from firmware.storage.deck import Deck
from firmware.ui.screen import SECOND_PRESS_MS
from host_tools.bench.on_board.player import END, RACE, SCREEN, TONE
from host_tools.bench.script import Table
from host_tools.build import bundle

SEATS: tuple[str, ...] = ("west", "east", "south", "north")

_COUNTDOWN_MS = 2400
_SPARE_MS = 400  # For a slow box to draw the card.
_APART_MS = 60
_LAST_CALL_MS = 6500
_READING_MS = SECOND_PRESS_MS + 200
_REACTION_MS = 1500  # The round is saved, and Pip reacts to a lone player's.
_SHOW_MS = 5000
_WATCHED_MS = 1500
_HEAD_START_MS = 3000


def _code_with_every_kind(after: int) -> int:
    deck = Deck(io.BytesIO(bundle.content_files()["/decks/towers.deck"]))
    kinds = [Card(deck, index).kind for index in range(deck.count)]
    for code in range(after + 1, CODES):
        dealt: list[int] = []
        for _ in range(CARDS):
            dealt.append(next_card(deck, code, 0, dealt) or 0)
        if {kinds[index] for index in dealt} == set(KINDS):
            return code
    raise LookupError("no game code deals every kind of card")


def open_setup(table: Table, players: int) -> None:
    """From the home screen of a box that has never played Towers."""
    table.open_game("towers")
    table.choose(players)


def start(table: Table, after_code: int = 0) -> None:
    table.enter_code(_code_with_every_kind(after_code))
    table.wait(_READING_MS)
    _read_lessons(table)
    hints = [table.words["menu.animals.me"].format(button=shape) for shape in SHAPES]
    while table.box.lines[-1] in hints:
        table.hit(table.lit_lamps(), SCREEN, _READING_MS)


def reveal(table: Table) -> None:
    table.hit(table.lit_lamps(), SCREEN, 0)
    while table.lit_lamps():  # A lesson. The 3-2-1 lights no lamp.
        table.wait(_READING_MS)
        table.hit(["south"], SCREEN, 0)
    _await_card(table, _COUNTDOWN_MS)


def _await_card(table: Table, due_ms: int) -> None:
    table.wait(due_ms - _SPARE_MS)
    table.mark(RACE)
    table.wait(2 * _SPARE_MS)


def finish(table: Table, *groups: tuple[str, ...]) -> None:
    """The sides in a group press in the same instant. The last group ends the race."""
    for group in groups[:-1]:
        table.hit(group, TONE, _APART_MS)
    table.hit(groups[-1], TONE | SCREEN | END, DEAF_MS + _READING_MS)
    _read_lessons(table)


def accept(table: Table) -> None:
    table.hit(["south"], SCREEN, _REACTION_MS)


def _call_wrong(table: Table, side: str) -> None:
    table.hit(["oops"], 0, _READING_MS, up_marks=SCREEN)
    table.hit([side], SCREEN, DEAF_MS)


def _read_lessons(table: Table) -> None:
    while table.box.lines[-1] == table.words["menu.ok"]:
        table.hit(["south"], SCREEN, _READING_MS)


def _stop_race(table: Table) -> None:
    table.hit(["oops"], TONE, _READING_MS, up_marks=SCREEN)
    table.hit(["oops"], TONE, DEAF_MS + _READING_MS, up_marks=SCREEN | END)
    _read_lessons(table)


def game_of_four(table: Table) -> None:
    """From the set-up to the set-up. Three players tie, and play two more cards."""
    table.choose("setup.leave_out")
    table.press("south", "south", "north")
    start(table)
    table.pause()
    table.choose("towers.guide")
    table.wait(_READING_MS)
    _read_lessons(table)
    in_turn: list[tuple[str, ...]] = [(side,) for side in SEATS]
    for groups in (in_turn, in_turn[::-1], [SEATS], [SEATS]):
        reveal(table)
        finish(table, *groups)
        accept(table)
    reveal(table)
    table.hit(SEATS[:3], TONE, _LAST_CALL_MS)
    _stop_race(table)
    _call_wrong(table, "west")
    _call_wrong(table, "west")
    accept(table)
    reveal(table)
    table.pause(TONE | END)
    table.choose("pause.resume")
    _await_card(table, _COUNTDOWN_MS - 500)
    finish(table, SEATS)
    accept(table)
    for groups in ([SEATS], [SEATS[:3]], in_turn[:3]):
        reveal(table)
        finish(table, *groups)
        accept(table)
    table.pause()
    table.choose("pause.undo")
    table.wait(DEAF_MS + _READING_MS)
    accept(table)
    table.watch(_WATCHED_MS)
    table.wait(_SHOW_MS - _WATCHED_MS)
    table.hit(["south"], SCREEN, 0)  # To everyone's points.
    table.leave_ending("menu.again")


def race_with_a_head_start(table: Table) -> None:
    """From the set-up of a game of four to the home screen."""
    table.choose("towers.head_start")
    table.press("south", "north")
    start(table)
    reveal(table)
    table.hit(["west"], TONE, _HEAD_START_MS)
    finish(table, ("east",), ("west", "south", "north"))
    accept(table)
    table.pause()
    table.choose("pause.quit")


def game_alone(table: Table) -> None:
    """From the set-up to the home screen."""
    table.choose("towers.players", 1)
    start(table, after_code=1000)
    for _ in range(CARDS):
        reveal(table)
        table.wait(1000)
        finish(table, ("south",))
        accept(table)
    table.leave_ending("menu.home")


def first_visit(table: Table) -> None:
    open_setup(table, 4)
    game_of_four(table)
    table.press("north")


def second_visit(table: Table) -> None:
    table.open_game("towers")
    race_with_a_head_start(table)
    table.open_game("towers")
    game_alone(table)
