"""The benchmark measures truly. No test depends on how quick this computer is."""

import functools
import json
from pathlib import Path

import pytest

from host_tools import cli
from host_tools.bench import connected, evening, figures, heap, model, programs
from host_tools.bench.chip_heap import ChipHeap
from host_tools.bench.on_board.meter import Meter
from host_tools.bench.on_board.player import COUNT, RACE, SCREEN, TIME_OUT, TONE
from host_tools.bench.script import Table
from host_tools.build import bundle
from host_tools.build.code import code_files, compiled_files
from host_tools.build.games import added_games_files
from host_tools.common.errors import UserError
from host_tools.device.stand_in import StandIn
from host_tools.games.towers import bench as towers
from host_tools.games.twenty import bench as twenty
from host_tools.sim import flash_folder
from host_tools.sim.variants import BATTERY_SENSE
from host_tools.soak import run as soak

EXAMPLES = Path(__file__).parents[2] / "examples"
CLOCK = "/firmware/drivers/clock.py"
EACH_TICK = "        ticks = time.ticks_ms()\n"


@functools.cache
def short_script():
    """A count that times out, and a race."""
    table = Table()
    table.press("south")
    twenty.open_setup(table, 4)
    twenty.start(table)
    twenty.start_round(table)
    twenty.time_out(table, 300)
    table.pause()
    table.choose("pause.quit")
    towers.open_setup(table, 4)
    towers.start(table)
    towers.reveal(table)
    towers.finish(table, ("west",), towers.SEATS[1:])
    return table.script()


def with_each_tick(line):
    sources = code_files(False)
    clock = sources[CLOCK].decode()
    assert clock.count(EACH_TICK) == 1
    changed = clock.replace(EACH_TICK, f"        {line}\n{EACH_TICK}")
    return compiled_files(sources | {CLOCK: changed.encode()})


def values(found):
    return {key: value for key, (value, _) in found.items()}


@pytest.fixture
def wires_only(monkeypatch):
    """Models an interpreter that takes no time, which leaves figures that can be worked out."""
    monkeypatch.setattr(model, "WORKLOAD_US", 0)
    monkeypatch.setattr(model, "US_AN_ALLOCATED_KB", 0)
    return lambda code, script=None: values(model.measure(script or short_script(), code, 1))


def test_the_wires_the_rest_and_the_flash_are_charged(wires_only):
    found = wires_only(code_files(True))
    rest_ms, half_page_ms, confirm_ms, tone_ms = 1, 0.2 + (8 + 64) * 0.0229, 1, 0.17
    assert found["count_sample_gap_ms"] == pytest.approx(rest_ms + half_page_ms, abs=0.1)
    assert found["press_to_tone_ms"] == pytest.approx(
        found["count_sample_gap_ms"] + confirm_ms + tone_ms, abs=0.1
    )
    assert 1 <= found["timeout_error_ms"] <= 4
    assert found["press_to_screen_ms"] > 8 * (8 + 128) * 0.0229
    assert 5 < found["mean_to_screen_ms"] < found["press_to_screen_ms"]
    assert found["boot_ms"] > 200 + 8 * (8 + 128) * 0.0229  # The display's reset, and a frame.
    assert found["save_stall_ms"] > 50
    assert found["i2c_bytes_per_s"] <= figures.BUDGETS["i2c_bytes_per_s"]
    assert found["idle_alloc_bytes"] == 0


def test_the_baseline_polls_every_50_ms_and_sends_whole_frames(wires_only):
    found = wires_only(compiled_files(programs.baseline(code_files(False))))
    assert 50 <= found["race_sample_gap_ms"] <= 50 + 27 + 3
    assert 50 <= found["count_sample_gap_ms"] <= 50 + 27 + 3
    assert found["i2c_bytes_per_s"] == pytest.approx(8 * (8 + 128) * 32 / 3, rel=0.15)


def test_an_animation_that_cannot_keep_up_shows(wires_only):
    table = Table()
    table.watch(600)
    script = table.script()
    assert wires_only(code_files(True), script)["animation_fps"] == pytest.approx(1000 / 60, abs=1)
    slow = with_each_tick("time.sleep_ms(100 if 1750 < self._ms < 1800 else 0)")
    assert wires_only(slow, script)["animation_gap_ms"] > 75


def test_a_tick_that_blocks_or_allocates_shows(wires_only):
    found = wires_only(with_each_tick("time.sleep_ms(len(bytearray(2800)) // 400)"))
    assert found["race_sample_gap_ms"] >= 1 + 7
    assert found["count_sample_gap_ms"] >= 1 + 7
    assert found["press_to_tone_ms"] >= 1 + 7
    assert 2800 <= found["idle_alloc_bytes"] < 2900
    assert found["race_collections"] > 0


def test_a_lone_players_clock_allocates_nothing_however_long_it_runs():
    def allocated(race_ms):
        table = Table()
        table.press("south")
        towers.open_setup(table, 1)
        towers.start(table)
        towers.reveal(table)
        table.wait(race_ms)
        return sum(model.trace(table.script(), code_files(True)).allocated)

    assert allocated(12_000) == allocated(2000)


def test_larger_reads_of_the_flash_shorten_a_save(wires_only):
    table = Table({f"/saves/past-{number}.sav": bytes(900) for number in range(10)})
    table.press("south")
    table.choose("home.settings")
    for change in range(20):
        table.choose("settings.volume", f"settings.volume.{1 + 2 * (change % 2)}")
    script, code = table.script(), code_files(True)
    as_booted = code | {"/main.py": code["/main.py"].replace(b"    mount_flash()", b"")}
    ours, theirs = wires_only(code, script), wires_only(as_booted, script)
    assert ours["save_stall_ms"] < 350 < theirs["save_stall_ms"]


def test_a_collection_in_a_race_is_a_miss_however_short():
    found = {"race_sample_gap_ms": (5, ""), "race_collections": (1, "the first card")}
    assert figures.misses(found, {}) == [
        "race_collections is 1, over its budget of 0, at the first card."
    ]


def test_a_collection_falls_when_the_heap_is_full_and_costs_by_what_is_live():
    heap = ChipHeap()
    heap.weigh(120_000)  # 87 KB on the chip, whose heap has grown to 112.
    assert heap.allocate(20_000) == 0
    assert heap.allocate(10_000) == pytest.approx(9580, abs=100)
    assert heap.allocate(20_000) == 0
    heap.weigh(180_000)  # The heap grows again.
    assert heap.collect() == pytest.approx(14_160, abs=100)
    assert heap.allocate(45_000) == 0


def test_the_interpreters_time_is_scaled_to_the_chip():
    """No ESP32 adds up 30,000 numbers in MicroPython in 8 ms."""
    code = with_each_tick("sum(range(30_000 if self._ms % 200 < 1 else 0))")
    assert values(model.measure(short_script(), code, 2))["count_sample_gap_ms"] > 8


def test_the_top_speed_shortens_the_interpreters_share_alone(monkeypatch):
    def load_ms(times_quicker):
        monkeypatch.setitem(model.TIMES_QUICKER, 240, times_quicker)
        meter = Meter(*figures.METER_SETTINGS)
        return values(model.figures_of(short_script(), traces, meter))["load_ms"]

    monkeypatch.setattr(model, "WORKLOAD_US", 0)  # This leaves allocating and collecting.
    traces = [model.trace(short_script(), code_files(True))]
    usual, twice, endless = load_ms(1), load_ms(2), load_ms(1e9)
    assert usual > twice > endless > 8 * (8 + 128) * 0.0229


def test_a_slow_or_interrupted_computer_gives_the_same_times():
    def run(ns, slowness):
        workload_ns = model.WORKLOAD_US * 5  # 200 times the chip's speed.
        ns = [slowness * each for each in ns]
        return model.Trace(
            [], [], ns, [1, 1, 2], [0, 0, 0], [], slowness * 100, [slowness * workload_ns]
        )

    for slowness in (1, 3):
        runs = [run([1100, 2100, 90_200], slowness), run([600, 50_100, 5200], slowness)]
        assert model.interpreter_us(runs, [(0, 2), (2, 3)]) == [200, 400, 1000]


def test_what_the_firmware_keeps_is_weighed_for_the_chip():
    script, code = short_script(), code_files(True)
    heavy = with_each_tick("self._kept = self._ms and self._kept or bytearray(6 * 1024)")
    light_kb, heavy_kb = (heap.weigh(script, each)["free_kb"][0] for each in (code, heavy))
    assert light_kb - heavy_kb == pytest.approx(6 * 0.705, abs=0.5)


def test_a_game_has_the_same_heap_whatever_was_played_before_it():
    def in_towers(table):
        towers.open_setup(table, 4)
        towers.start(table)
        towers.reveal(table)
        towers.finish(table, ("west",), towers.SEATS[1:])
        return heap.peaks(table.script(), code_files(True))[-1].used_kb

    games = added_games_files([EXAMPLES / "snap", EXAMPLES / "relay"], compiled=False)
    fresh, used = Table(), Table(games)
    fresh.press("south")
    used.press("south")
    twenty.open_setup(used, 4)
    twenty.start(used)
    used.pause()
    used.choose("pause.quit")
    assert in_towers(used) == pytest.approx(in_towers(fresh), abs=0.3)


def test_the_soak_weighs_the_largest_game_as_the_benchmark_does(make_box):
    table = Table()
    table.press("south")
    twenty.open_setup(table, 4)
    twenty.start(table)
    for _ in range(3):
        twenty.start_round(table)
        twenty.call_oops(table)
        twenty.drop_gem(table)
    table.pause()
    script, held = table.script(), 0
    box = make_box(None, engine="micropython", files=BATTERY_SENSE, battery_mv=4400, tick_ms=8)
    board_bytes, weights_kb = soak.start_monkey(box, 1), []
    for after_ms, now_held, _ in script.unpacked():
        box.wait(after_ms)
        box.run("monkey.watch.look(); monkey.run(0, True)")
        weights_kb.append(soak.free_in_play_kb(box, board_bytes))
        for button in range(5):
            if (held ^ now_held) >> button & 1:
                (box.down if now_held >> button & 1 else box.up)(button)
        held = now_held
    bare_kb = heap.peaks(script, code_files(True))[-1].free_kb
    assert min(weights_kb) == pytest.approx(bare_kb, abs=1)


def test_a_change_of_program_is_timed_to_its_picture_and_to_its_first_screen(wires_only):
    found = wires_only(code_files(True))
    frame_ms = 8 * (8 + 128) * 0.0229
    assert found["press_to_screen_ms"] < 80 < 60 + frame_ms < found["program_change_ms"]


def test_a_crash_or_a_press_without_an_answer_gives_no_figures():
    with pytest.raises(UserError, match=r"(?s)crashed.*ZeroDivisionError"):
        model.measure(short_script(), with_each_tick("1 // (not 3000 < time.ticks_ms() < 3040)"), 1)
    table = Table()
    table.wait(1000)  # Until the title stands still.
    table.press("north")  # The first screen has no way back.
    with pytest.raises(UserError, match="did not answer north"):
        model.measure(table.script(), code_files(True), 1)


def test_the_evening_plays_whole_games_of_every_kind():
    script, *mornings = evening.scripts()
    assert mornings
    marks = [step[2] for step in script.unpacked()]
    for mark in (COUNT, RACE, SCREEN, TIME_OUT, TONE):
        assert any(marked & mark for marked in marks)
    assert script.games == 7  # Six end, and one is replaced by a new game of its kind.
    for words in ("You did it!", "Out of gems!", "A tie!", "Undo", "Practice", "Rabbit wins!"):
        assert any(words in place for place in script.places), words


def test_a_missed_budget_fails_and_the_json_still_comes(monkeypatch, capsys):
    monkeypatch.setattr(evening, "scripts", lambda: [short_script()])
    monkeypatch.setitem(figures.BUDGETS, "free_kb", 170)
    assert cli.main(["bench", "--heap", "--json"]) == 1
    out, err = capsys.readouterr()
    assert json.loads(out)["ours"]["heap_kb"] > 10
    assert "free_kb is" in err and "under its budget of 170" in err


def test_the_tone_must_be_five_times_quicker_than_the_baseline():
    ours = {"press_to_tone_ms": (10, "")}
    assert figures.misses(ours, {"press_to_tone_ms": (50, "")}) == []
    assert "a fifth" in figures.misses(ours, {"press_to_tone_ms": (49, "")})[0]
    assert figures.table(ours, {"press_to_tone_ms": (75, "")}).endswith("7.5x")


def test_a_connected_box_is_measured_and_keeps_its_saves(tmp_path):
    table = Table()
    table.press("south")
    twenty.open_setup(table, 4)
    twenty.start(table)
    twenty.start_round(table)
    twenty.play_turns(table, 2)
    table.hit(["oops"], TONE | SCREEN, 0)
    files = code_files(True) | bundle.content_files() | {"/saves/game.sav": b"the owner's"}
    flash_folder.keep(tmp_path, files)
    with StandIn(tmp_path) as board:
        found = values(connected.measure(board.port, table.script()))
        kept = board.files()
    assert {"count_sample_gap_ms", "press_to_tone_ms", "press_to_screen_ms"} < set(found)
    assert found["boot_ms"] >= 200
    assert found["heap_kb"] > 40
    assert not [path for path in kept if "bench" in path or "settings.sav" in path]
    assert b"the owner's" in kept.values()


def test_a_box_with_another_version_is_sent_to_be_flashed():
    with StandIn() as board, pytest.raises(UserError, match="oopsbox flash"):
        connected.measure(board.port, short_script())
