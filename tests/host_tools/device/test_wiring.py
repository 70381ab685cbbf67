"""Pins that would keep a board from starting."""

import json

import pytest
from esptool.targets import CHIP_DEFS

from firmware import config
from host_tools.common.errors import UserError
from host_tools.device import chips, speech
from host_tools.device.board import Board
from host_tools.device.wiring import Rewiring, dangers


@pytest.mark.parametrize(
    "setting",
    [
        *("oops=12", "sda=12", "scl=12", "display_reset=12", "oops=2", "scl=2"),
        *("oops=0", "north=0", "lamp_east=0", "buzzer=0", "gems=0", "gem_power=0", "latch=0"),
    ],
)
def test_a_part_that_holds_a_strapping_pin_wrongly_is_refused(setting):
    with pytest.raises(UserError, match=f"--pin {setting}: GPIO .* is a strapping pin"):
        Rewiring(None, None, [setting]).applied_to(config.Config())


@pytest.mark.parametrize("build", config.BUILDS)
def test_no_build_is_in_danger(build):
    assert dangers(Rewiring(build, None, []).applied_to(config.Config())) == []


def test_a_box_that_works_with_such_a_pin_keeps_it(plug, oopsbox, flashed):
    board = plug(flashed | {"/pins.json": b'{"version": 1, "pins": {"north": 0}}'})
    told = oopsbox("flash", board, "--pin", "north=0", "--pin", "buzzer=12").out
    assert "note: GPIO 12 is a strapping pin" in told and "--pin north=GPIO" in told
    assert json.loads(board.files()["/pins.json"])["pins"] == {"north": 0, "buzzer": 12}
    assert "--pin north=GPIO" in oopsbox("doctor", board).out


def test_pins_that_micropython_lacks_are_refused_until_they_are_moved(plug, oopsbox, use_release):
    use_release({"/main.py": b"pass"})
    as_on_a_wrover = b"""
import machine
class Pin(machine.Pin):
    def __init__(self, gpio, *rest):
        if gpio in (16, 17):
            raise ValueError("invalid pin")
        super().__init__(gpio, *rest)
machine.Pin = Pin
"""
    board = plug({"/boot.py": as_on_a_wrover})
    message = oopsbox("flash", board, code=1).err
    assert "--pin lamp_north=GPIO --pin lamp_east=GPIO" in message
    assert "lamp_east cannot be on GPIO 17" in oopsbox("doctor", board, code=1).out
    assert board.files() == {"/boot.py": as_on_a_wrover}
    oopsbox("flash", board, "--pin", "lamp_north=none", "--pin", "lamp_east=5")


@pytest.mark.parametrize(
    ("efuses", "message"),
    [
        ((5 << 9, 0), "GPIO 17: an ESP32-PICO-D4"),
        ((5 << 9, 1 << 20), "buzzer cannot be on GPIO 23: an ESP32-PICO-V3"),
        ((4 << 9, 1 << 20), "GPIO 16: an ESP32-U4WDH"),
    ],
)
def test_pins_of_the_memory_inside_a_chip_are_refused(plug, oopsbox, monkeypatch, efuses, message):
    call = Board.call
    monkeypatch.setattr(Board, "call", lambda *a: efuses if a[1] == "efuses" else call(*a))
    assert message in oopsbox("flash", plug(), code=1).err


def test_the_circuit_board_needs_no_build_and_takes_no_other(
    plug, oopsbox, use_release, monkeypatch
):
    monkeypatch.setattr(speech, "wanted_files", lambda *given: {})  # It takes long to send.
    use_release({"/main.py": b"pass"})
    board = plug(is_circuit_board=True)
    assert "says that it is Oopsbox's circuit board" in oopsbox("flash", board).out
    assert "/pins.json" not in board.files()
    assert "--build board" in oopsbox("flash", board, "--build", "starter", code=1).err
    oopsbox("flash", board, "--display", "ssd1309+2")
    assert json.loads(board.files()["/pins.json"])["pins"] == config.BUILDS["board"]


def test_any_other_blank_board_is_told_once_which_wiring_it_took(plug, oopsbox, use_release):
    use_release({"/main.py": b"pass"})
    board = plug()
    assert "took the starter's wiring: display ssd1306" in oopsbox("flash", board).out
    assert "wiring" not in oopsbox("flash", board).out


def test_half_a_speaker_is_named_and_so_is_what_a_build_takes_away(plug, oopsbox, use_release):
    use_release({"/main.py": b"pass"})
    board = plug()
    told = oopsbox("flash", board, "--build", "drawer", "--pin", "speaker_word=19").out
    assert "until it has --pin speaker_clock=GPIO --pin speaker_data=GPIO" in told
    assert "had" not in told
    told = oopsbox("flash", board, "--build", "drawer").out
    assert "the box had display ssd1306, the drawer's pins and speaker_word=19." in told


def test_an_s3_is_flashed_and_checked_by_its_own_pins_and_straps(plug, oopsbox, flashed):
    board = plug(flashed | {"/pins.json": b'{"pins": {"buzzer": 15}}'}, processor="esp32s3")
    assert "it is for another chip" in oopsbox("doctor", board, code=1).out
    for options, message in {
        "--build board": "made for a classic ESP32",
        "--pin sda=46": "GPIO 46 is a strapping pin",
        "--pin gems=19": "on an ESP32-S3, gems must be",
    }.items():
        assert message in oopsbox("flash", board, *options.split(), code=1).err
    told = oopsbox("flash", board, "--build", "drawer", "--pin", "buzzer=12").out
    assert "the drawer's pins and buzzer=12" in told and "strapping" not in told
    assert config.Config(board.files()["/pins.json"].decode(), "esp32s3").pins["north"] == 4
    assert "an ESP32-S3" in oopsbox("doctor", board).out


def test_the_table_of_chips_agrees_with_esptool():
    for chip in chips.CHIPS.values():
        rom = CHIP_DEFS[chip.key]
        assert (chip.name, chip.image_id) == (rom.CHIP_NAME, rom.IMAGE_CHIP_ID)
        assert chip.image_address == rom.BOOTLOADER_FLASH_OFFSET
        assert chip.voltage_strap[1] == rom.GPIO_STRAP_VDDSPI_MASK
        assert chip.encryption == (
            rom.EFUSE_SPI_BOOT_CRYPT_CNT_REG,
            rom.EFUSE_SPI_BOOT_CRYPT_CNT_MASK,
        )
    assert chips.S3.secure_boot == (rom.EFUSE_SECURE_BOOT_EN_REG, rom.EFUSE_SECURE_BOOT_EN_MASK)
    assert chips.CHIPS.keys() == config.CHIPS.keys()
