"""What the benchmark's table does in Twenty."""

from firmware.core.guard import DEAF_MS
from firmware.games.twenty import rules, turn_clock
from firmware.ui.screen import SECOND_PRESS_MS
from host_tools.bench.on_board.player import COUNT, END, LOAD, SCREEN, TIME_OUT, TONE
from host_tools.bench.script import DOWN_MS, Table
from host_tools.common.errors import UserError
from host_tools.sim.driving import SIDES

_CODE = 2020
_SPARE_MS = 200  # For a slow box, such as the baseline.
_DROP_MS = 1200
_MOST_PAGES = 10
_SHOW_MS = 4000
_WATCHED_MS = 1200
_EVERY_SIDE_MS = 8000
_PASSED_TURN_MS = 2600
_SAVES_MS = 500  # Undoing the end of a game saves several files.
_TURN_MS = 150
_READING_MS = 250


def open_setup(table: Table, players: int) -> None:
    """From the home screen of a box that has never played Twenty."""
    table.open_game("twenty")
    table.choose(players, "twenty.way", "twenty.way.middle")


def start(table: Table) -> None:
    table.enter_code(_CODE)
    _reach_first_pair(table)


def _reach_first_pair(table: Table) -> None:
    """Past the animals and the first lessons. The game loads after the last of them."""
    is_meeting = table.words["menu.animals.me"].format(button="▼") in table.box.lines
    if is_meeting or _shows_lesson(table):
        _read(table, "south", marks=LOAD)
        _reach_first_pair(table)
    elif table.words["menu.replace"] in table.box.lines:
        table.choose("menu.replace.new", marks=LOAD)


def _read(table: Table, *buttons: str, marks: int = SCREEN) -> None:
    """Press on screens that would ignore a hasty press."""
    for button in buttons:
        table.wait(_READING_MS)
        table.press(button, marks=marks)
        table.wait(SECOND_PRESS_MS // 2 if button in ("east", "west") else 0)


def _shows_lesson(table: Table) -> bool:
    return table.words["menu.ok"] in table.box.lines and table.lit_lamps() == ["south"]


def _pass_lesson(table: Table) -> None:
    if _shows_lesson(table):
        _read(table, "south")


def start_round(table: Table) -> None:
    for _ in range(_MOST_PAGES):
        if table.words["twenty.start.count"] in table.box.lines:
            table.wait(_READING_MS)
            return _go(table)
        _read(table, "south")
    raise UserError(f"The benchmark lost its way: no round starts from {table.box.lines}.")


def _go(table: Table) -> None:
    """The count is marked at the release, as Resume has a sound of its own before "ready"."""
    table.hit(["south"], SCREEN, turn_clock.READY_MS + _SPARE_MS, up_marks=COUNT)


def play_turns(table: Table, turns: int, each_ms: int = _TURN_MS) -> None:
    for turn in range(turns):
        table.hit([SIDES[turn % len(SIDES)]], TONE, each_ms - DOWN_MS + turn)


def _finish_round(table: Table, side: str = "west") -> None:
    """The last press, its cheer, and the new card."""
    table.hit([side], TONE | SCREEN | END, turn_clock.LAST_CALL_MS + DEAF_MS + _SAVES_MS)
    table.wait(_READING_MS)


def clean_round(table: Table) -> None:
    start_round(table)
    play_turns(table, rules.PLACES - 1)
    _finish_round(table)


def time_out(table: Table, after_ms: int) -> None:
    """One turn ends `after_ms` after it began, and the next never does."""
    table.hit(["north"], TONE, after_ms - DOWN_MS)
    table.hit(["east"], TONE | SCREEN | TIME_OUT, rules.TURN_MS + _SPARE_MS)
    table.mark(END)
    table.wait(DEAF_MS + _READING_MS)


def call_oops(table: Table) -> None:
    table.hit(["oops"], TONE | SCREEN | END, DEAF_MS + _SPARE_MS + _READING_MS)


def _is_asking_who(table: Table) -> bool:
    return table.words["twenty.who"] in table.box.lines


def drop_gem(table: Table) -> None:
    """From a verdict, or from the question before it."""
    if _is_asking_who(table):
        _read(table, "west")
    _pass_lesson(table)
    _read(table, "south")
    _pass_lesson(table)
    table.wait(_DROP_MS)


def _correct(table: Table, answer: str) -> None:
    _pass_lesson(table)
    _read(table, "north")
    if _is_asking_who(table):
        _read(table, "north")
    table.wait(_READING_MS)
    table.choose(f"twenty.answer.{answer}")
    _pass_lesson(table)


def _faulty_round(table: Table) -> None:
    start_round(table)
    call_oops(table)
    drop_gem(table)


def _granted_round(table: Table) -> None:
    start_round(table)
    call_oops(table)
    _correct(table, "finished")
    table.wait(DEAF_MS + _READING_MS)


def _is_over(table: Table) -> bool:
    return table.words["menu.next"] == table.box.lines[-1] and table.lit_lamps() == ["south"]


def _leave_ending(table: Table, choice: str) -> None:
    """Watch the whole show first."""
    table.wait(_SHOW_MS)
    table.press("south")
    table.leave_ending(choice)


def look_round(table: Table) -> None:
    """From the set-up: the guided round, and the rarer choices."""
    table.press_twice("east", "south")
    table.press("north")
    table.choose("twenty.practice", marks=LOAD)
    _reach_first_pair(table)
    _read(table, "south")
    for turn in range(rules.PLACES + 1):  # One press is for the notice about the clock.
        table.hit([SIDES[turn % len(SIDES)]], SCREEN, SECOND_PRESS_MS + _SPARE_MS)
    _read(table, "south", "south")
    _read(table, "south", marks=LOAD)
    table.choose("twenty.pace", "twenty.pace.rulebook", "setup.more", "setup.leave_out")
    table.press("south", "south", "north")
    table.choose("twenty.extra")
    table.press("south", "south", "north")
    table.choose("setup.deck")
    table.press("east", "south")
    table.choose("setup.more", "setup.deck")
    table.press("west", "south")


def long_game(table: Table) -> None:
    """From the set-up: win level 1, play on to level 4, and lose on the last card."""
    start(table)
    clean_round(table)
    table.wait(_EVERY_SIDE_MS)
    _redraw(table)
    _mishaps(table)
    while not _is_over(table):
        clean_round(table)
    table.watch(_WATCHED_MS)
    for level in range(2, rules.TOP_LEVEL + 1):
        _leave_ending(table, "twenty.play_on")
        table.wait(DEAF_MS + _SAVES_MS)
        for _ in range(3 if level == rules.TOP_LEVEL else 4):
            _granted_round(table)
    table.wait(_READING_MS)
    table.press(*["east"] * (rules.cards_for(rules.TOP_LEVEL) + 1))
    _redraw(table)
    _false_alarm(table)
    while not _is_over(table):
        _faulty_round(table)
    table.pause()
    table.choose("pause.undo")
    table.wait(_SAVES_MS)
    drop_gem(table)
    _leave_ending(table, "menu.again")


def _redraw(table: Table) -> None:
    _read(table, "north")
    table.press("south")
    table.wait(DEAF_MS + _READING_MS)


def _false_alarm(table: Table) -> None:
    """A pause with a change of volume, a call that was no mistake, and then one that was."""
    start_round(table)
    table.pause(TONE | SCREEN | END)
    table.choose("settings.volume", "settings.volume.2")
    table.press("west")
    _go(table)
    call_oops(table)
    _correct(table, "none")
    table.wait(_READING_MS)
    _go(table)
    call_oops(table)
    drop_gem(table)


def _mishaps(table: Table) -> None:
    for after_ms in (190, 1003, 2005):  # As the bar, and then the warnings, are due.
        start_round(table)
        time_out(table, after_ms)
        _correct(table, "turn")
        _read(table, "east", "west")
        drop_gem(table)
    table.pause()
    table.choose("pause.undo")
    _correct(table, "cut_in")
    _read(table, "south")
    drop_gem(table)
    start_round(table)
    table.hit(SIDES, TONE, _TURN_MS)
    table.pause(TONE | SCREEN | END)
    _go(table)
    play_turns(table, rules.PLACES - 2)
    table.hit(["south"], TONE | SCREEN | END, _SAVES_MS)
    table.hit(["oops"], TONE | SCREEN, DEAF_MS + _SPARE_MS + _READING_MS)
    _correct(table, "turn")
    table.wait(_READING_MS)
    table.press(*["west"] * (rules.PLACES - 2))
    drop_gem(table)


def each_for_themselves(table: Table) -> None:
    """From the set-up to the set-up: eight players pass the box round, to the end."""
    table.choose("twenty.players", 8, "twenty.mode", "twenty.mode.each")
    table.choose("twenty.way", "twenty.way.passed")
    start(table)
    start_round(table)
    for side in SIDES:  # Each turn outlasts its hand-over.
        table.hit([side], TONE, _PASSED_TURN_MS)
    play_turns(table, rules.PLACES - len(SIDES) - 1, turn_clock.SAME_HOLDER_MS + _SPARE_MS)
    _finish_round(table)
    while not _is_over(table):
        _faulty_round(table)
    table.wait(_SHOW_MS)
    table.leave_ending("menu.again")


def hands_free(table: Table) -> None:
    """From the set-up to the set-up: a class of 32 says the alphabet, with a standing card."""
    table.choose("twenty.players")
    table.press(*["west"] * 8, "south")
    _accept_changes(table)
    table.choose("twenty.pace", "twenty.pace.hands_free")
    _accept_changes(table)
    table.choose("twenty.level", 1)
    _choose_count(table, "twenty.count.letters", presses_on_three=1)
    _choose_finish(table, "turned")
    start(table)
    _faulty_round(table)
    while not _is_over(table):
        start_round(table)
        table.wait(turn_clock.LAST_CALL_MS)
        _finish_round(table, "south")
    _leave_ending(table, "menu.again")
    table.choose("twenty.players", 1)
    _accept_changes(table)
    table.choose("twenty.level", 1)
    _choose_count(table, "twenty.count.numbers", presses_on_three=2)
    _choose_finish(table, "played")


def _accept_changes(table: Table) -> None:
    """The box may say what else a choice has changed."""
    if table.words["menu.any"] in table.box.lines:
        _read(table, "south")


def _choose_count(table: Table, count: str, presses_on_three: int) -> None:
    table.choose("setup.more", "twenty.counts", "twenty.count", count, "twenty.standing")
    table.choose("twenty.standing.own")
    table.press("east", *["south"] * presses_on_three, "north", "north", "north")


def _choose_finish(table: Table, finish: str) -> None:
    table.choose("setup.more", "twenty.finish", f"twenty.finish.{finish}")
    table.press("north")


def with_box_seats(table: Table) -> None:
    """From the set-up to the home screen: the box plays numbers and cards."""
    table.choose("setup.more", "setup.bests")
    table.press("north", "north")
    table.choose("twenty.players", 1, "setup.start")
    _reach_first_pair(table)
    table.pause()
    table.choose("pause.quit")
    table.open_game("twenty")
    start(table)
    for _ in range(5):
        start_round(table)
        _wait_for_a_turn(table)
        call_oops(table)
        _correct(table, "finished")
        table.wait(DEAF_MS + _READING_MS)
    start_round(table)
    for _ in range(5):
        _wait_for_a_turn(table)
        table.hit(["south"], TONE | SCREEN, _TURN_MS)
    call_oops(table)
    drop_gem(table)
    table.pause()
    table.choose("pause.quit")


def _wait_for_a_turn(table: Table) -> None:
    for _ in range(100):
        if not table.lit_lamps():
            table.wait(50)
    table.wait(_SPARE_MS)


def first_visit(table: Table) -> None:
    open_setup(table, 4)
    look_round(table)
    long_game(table)
    each_for_themselves(table)
    hands_free(table)
    table.press("north")


def second_visit(table: Table) -> None:
    table.open_game("twenty")
    with_box_seats(table)
