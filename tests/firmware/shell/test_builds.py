"""The circuit board that says what it is, the box from the drawer, and parts of other kinds."""

import json

import pytest

from firmware.core import colours
from host_tools.games.potato import driving as potato
from host_tools.games.towers import driving as towers
from host_tools.games.twenty import driving as twenty
from host_tools.sim import variants
from host_tools.sim.box import VirtualBox
from host_tools.sim.driving import choose, label_of, lit, open_self_test
from host_tools.sim.observing import assert_legible, on_wire
from tests.host_tools.sim.programs import main_py, notes

CELLS_MV = 4400
# The pixels of each gem's dash, clockwise from the west end of the north side.
ACROSS = [range(18 + 20 * place, 30 + 20 * place) for place in range(5)]
DOWN = [range(16 + 8 * place, 21 + 8 * place) for place in range(5)]
DASHES = [
    *([(x, 0) for x in xs] for xs in ACROSS),
    *([(127, y) for y in ys] for ys in DOWN),
    *([(x, 63) for x in xs] for xs in ACROSS[::-1]),
    *([(0, y) for y in ys] for ys in DOWN[::-1]),
]


def lit_pixels(box):
    pixels = box.pixels
    return {(x, y) for x in range(128) for y in range(64) if pixels[y // 8 * 128 + x] >> y % 8 & 1}


@pytest.mark.parametrize("files", [{}, {"/pins.json": b"{"}], ids=["no pin file", "a bad one"])
def test_the_circuit_board_stays_on_and_shows_its_picture_untold(make_box, files):
    box = make_box(None, **variants.circuit_board(battery_mv=CELLS_MV, files=files))
    box.wait(8000, tick_ms=20)
    assert box.state == "running"
    assert_legible(box)


def test_the_circuit_board_keeps_its_latch_into_a_game(make_box):
    box = make_box(**variants.circuit_board(battery_mv=CELLS_MV))
    twenty.start_twenty(box)
    box.wait(4000, tick_ms=20)
    assert box.state == "running" and box.gems_lit and not box.list_files("/pins.json")


def test_a_pin_file_outranks_what_the_board_says(make_box):
    files = {"/pins.json": b'{"pins": {"north": 26, "east": 25}}'}
    box = make_box(None, **variants.circuit_board(files=files))
    assert box.run("result = board.pins.is_high('latch')") is False


@pytest.mark.parametrize("starts_ms", [0, 9, 10, 19])
def test_a_floating_input_is_not_taken_for_the_circuit_board(make_box, starts_ms):
    box = make_box(None, on=False)
    box.wait(starts_ms)
    box.switch_on()
    assert box.run("result = board.pins.is_output(2)") is False


class Twins(VirtualBox):
    """A box with lamps and a strip, to steer by. One from the drawer gets the same presses."""

    def __init__(self):
        super().__init__()
        self.drawer = VirtualBox(**variants.build("drawer"))

    def down(self, *given):
        self.wait(25)  # As long as the drawer may be behind, and quicker than any player.
        super().down(*given)
        self.drawer.down(*given)

    def up(self, *given):
        super().up(*given)
        self.drawer.up(*given)

    def wait(self, *given, **options):
        super().wait(*given, **options)
        self.drawer.wait(*given, **options)

    def dashes(self):
        """How many gems the drawer shows. Nothing else on its display may differ."""

        def is_beside_ink(at):
            return any((at[0] + x, at[1] + y) in drawn for x in (-1, 0, 1) for y in (-1, 0, 1))

        assert self.drawer.lines == self.lines
        for _ in range(100):  # The two are some milliseconds apart, so wait for a still moment.
            shown, drawn, gems = lit_pixels(self.drawer), lit_pixels(self), lit(self)
            wanted = set(drawn)
            for gem in gems:
                dash = set(DASHES[gem])
                if gem % 10 < 5 and len(dash & drawn) > len(dash) // 2:  # It is on a lit bar.
                    wanted -= dash
                elif gem % 10 < 5 or not any(map(is_beside_ink, dash)):
                    wanted |= dash
                else:
                    wanted |= dash & shown
            if shown == wanted:
                return len(gems)
            self.wait(30, tick_ms=3)
        raise AssertionError(f"these pixels differ: {sorted(shown ^ wanted)}")


@pytest.fixture
def twins():
    with Twins() as both, both.drawer:
        both.wait(500)
        choose(both, "English")
        yield both


def test_twenty_is_whole_on_a_box_from_the_drawer(twins):
    twenty.start_twenty(twins, 2, code=7)
    twenty.clean_round(twins)
    before = twins.dashes()
    twenty.faulty_round(twins)
    assert twins.dashes() == before - 1 > 0
    twenty.lose(twins)
    assert "Out of" in twins.drawer.text


def test_towers_is_whole_on_a_box_from_the_drawer(twins):
    towers.start_towers(twins)
    counts = []
    while len(counts) < 30 and "wins" not in twins.drawer.text:
        counts.append(twins.dashes())
        towers.play_round(twins, "west", "east")
    assert "wins" in twins.drawer.text and min(counts) > 0


def test_hot_potato_is_whole_on_a_box_from_the_drawer(twins):
    potato.start_potato(twins, 2)
    counts = []
    while len(counts) < 30 and "wins!" not in twins.drawer.text:
        counts.append(twins.dashes())
        potato.play_round(twins)
    assert "wins!" in twins.drawer.text and counts[0] > counts[-1]


def test_the_self_test_of_a_box_from_the_drawer_has_only_its_parts(make_box):
    box = make_box(**variants.build("drawer"))
    open_self_test(box)
    titles = set()
    for _ in range(4):
        titles.add(box.lines[0])
        box.press("south")
    assert (titles, label_of(box)) == ({"1/3 Display", "2/3 Buttons", "3/3 Done"}, "Twenty")


@pytest.mark.parametrize("engine", ["cpython", "micropython"])
def test_an_s3_with_no_pin_file_plays_on_its_own_pins(make_box, engine):
    box = make_box(processor="esp32s3", engine=engine)
    twenty.start_twenty(box)
    assert box.gems_lit and box.tones
    assert_legible(box)


def test_a_pin_file_of_the_other_chip_is_named_and_not_used(make_box):
    box = make_box(None, processor="esp32s3", files=variants.build("perfboard")["files"])
    for _ in range(2):
        if "pin file is faulty" not in box.text:
            box.press("south")
    assert "pin file is faulty" in box.text


@pytest.mark.parametrize("processor", ["esp32", "esp32s3"])
def test_a_box_from_the_drawer_sleeps_and_wakes_with_no_resistor_on_oops(make_box, processor):
    box = make_box(**variants.build("drawer", processor))
    box.wait(620_000, tick_ms=500)
    assert box.asleep
    box.press("oops")
    box.wait(500)
    assert label_of(box) == "Twenty"


@pytest.mark.parametrize("is_linear", [False, True])
def test_dim_colours_keep_their_hues_on_either_kind_of_gems(is_linear):
    program = f"""
        from firmware.drivers.gems import Gems

        gems = Gems(False, 13, 4, False, {is_linear})
        gems.set_brightness(9)
        for gem, colour in enumerate({colours.RAINBOW}):
            gems.set(gem, colour)

        def tick():
            notes.append(0)
            gems.update(len(notes))
    """
    with VirtualBox(files={"/main.py": main_py(program)}, text_tap=False) as box:
        box.fit_odd_parts(linear_gems=is_linear)
        box.wait(200)
        assert box.gems[:8] == [on_wire(colour) for colour in colours.RAINBOW]
        assert box.gems[1] == "#090300"


def test_a_buzzer_that_sounds_on_low_is_silent_through_a_soft_reset(make_box):
    pin_file = json.dumps({"buzzer_sounds_on_low": True}).encode()
    box = make_box(files={"/pins.json": pin_file})
    box.fit_odd_parts(low_buzzer=True)
    box.run("board.soft_reset()")
    assert box.tone_hz == 0


def test_a_note_starts_without_waiting_for_a_period():
    program = """
        from firmware.drivers.buzzer import Buzzer

        buzzer = Buzzer(23)
        buzzer.volume = 2
        began = time.ticks_us()
        buzzer.play((131, 100), 0)
        note(time.ticks_diff(time.ticks_us(), began))
    """
    with VirtualBox(files={"/main.py": main_py(program)}) as box:
        assert (notes(box), box.tone_hz) == ([0], 131)


@pytest.mark.parametrize("address", [0x3C, 0x3D])
def test_a_time_out_is_not_taken_for_a_display_at_the_other_address(make_box, address):
    box = make_box(address=address)
    box.fail_i2c("timeout", 1000)
    box.wait(2000)
    tries = 1000 - box.run("result = board._i2c_errors_left")
    assert tries <= 4  # The one that finds it gone, and one for each retry.
    box.fail_i2c(times=0)
    box.wait(2000)
    choose(box, "Settings")
    assert_legible(box)
