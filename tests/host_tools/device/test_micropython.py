"""`flash --micropython`. There is no chip here: a mock esptool, or a mock ROM, stands in."""

import io
from pathlib import Path
from unittest import mock

import pytest
from esptool import cmds
from esptool.bin_image import ESP32C3FirmwareImage, ESP32FirmwareImage, ESP32S3FirmwareImage
from esptool.targets import ESP32C3ROM, ESP32ROM, ESP32S3ROM
from esptool.util import FatalError

from host_tools.device import archive, connection, image, repl
from tests.host_tools.device.rom import Rom, download
from tests.host_tools.device.workbench import fat_board, other_device, users_files

CALLS = (
    "connect_esp",
    "run_stub",
    "attach_flash",
    "detect_flash_size",
    "read_flash",
    "write_flash",
    "reset_chip",
)


@pytest.fixture
def esptool(monkeypatch):
    Path("new.bin").write_bytes(download())
    calls = mock.Mock()
    for name in CALLS:
        calls.attach_mock(mock.create_autospec(getattr(cmds, name)), name)
        monkeypatch.setattr(cmds, name, getattr(calls, name))
    calls.run_stub.return_value = mock.create_autospec(ESP32ROM.STUB_CLASS, instance=True)
    calls.connect_esp.return_value.__exit__.return_value = False
    calls.connect_esp.return_value.__enter__.return_value.CHIP_NAME = "ESP32"
    calls.detect_flash_size.return_value = "4MB"
    calls.read_flash.return_value = b"raw"
    return calls


def test_a_box_keeps_its_files_through_a_new_micropython(
    plug, oopsbox, use_release, esptool, monkeypatch
):
    use_release({"/main.py": b"pass", "/firmware/app.mpy": b"M"})
    theirs = users_files()
    board = plug(theirs)
    oopsbox("flash", board)
    before = board.files()

    def erase(*given, **options):
        (folder,) = Path().glob("oopsbox-backup-*")
        assert archive.load(folder).files == theirs
        with connection.connect(board.port) as running:
            running.run("import unix_board as u\nu.LittleFs(u.board.interpreter.store.image)")
        assert board.files() == {}

    esptool.write_flash.side_effect = erase
    monkeypatch.setattr("sys.stdin", io.StringIO("y\n"))
    oopsbox("flash", board, "--micropython", "new.bin")
    chip = esptool.run_stub.return_value
    esptool.connect_esp.assert_called_once_with(port=board.port)
    esptool.write_flash.assert_called_once_with(chip, [(0x1000, download())], erase_all=True)
    esptool.reset_chip.assert_called_once_with(chip, "hard-reset")
    assert board.files() == before and len(before) == len(theirs) + 3


@pytest.mark.parametrize(
    ("answer", "options", "message"),
    [
        ("no\n", [], "Nothing was erased"),
        ("", [], "add --yes"),
        ("y\n", ["--pin", "north=26"], "both on GPIO 26"),
    ],
)
def test_nothing_is_erased_without_a_yes_and_sound_options(
    plug, oopsbox, esptool, monkeypatch, answer, options, message
):
    monkeypatch.setattr("sys.stdin", io.StringIO(answer))
    assert message in oopsbox("flash", plug(), "--micropython", "new.bin", *options, code=1).err
    assert not esptool.mock_calls


def test_a_failed_install_says_where_the_files_are(plug, oopsbox, esptool):
    esptool.write_flash.side_effect = FatalError("Packet content transfer stopped")
    board = plug(users_files())
    message = oopsbox("flash", board, "--micropython", "new.bin", "--yes", code=1).err
    (folder,) = Path().glob("oopsbox-backup-*")
    assert f"oopsbox restore {folder}" in message and "transfer stopped" in message


def test_lower_speeds_are_tried_in_turn(plug, oopsbox, flashed, esptool):
    esptool.attach_flash.side_effect = [FatalError("Invalid head of packet"), StopIteration, None]
    oopsbox("flash", plug(flashed), "--micropython", "new.bin", "--yes")
    asked = esptool.run_stub.return_value.change_baud.call_args_list
    assert [call.args[0] for call in asked] == [460_800, 230_400, 115_200]
    esptool.write_flash.assert_called_once()


@pytest.mark.parametrize(
    ("complaint", "mend"),
    [
        ("Failed to connect to ESP32: Wrong boot mode detected (0x13)!", "BOOT button"),
        ("Failed to connect to ESP32: The serial TX path seems to be down.", "RX pin"),
        ("Could not open P, the port is busy or doesn't exist.", "serial monitor"),
    ],
)
def test_each_failure_to_connect_has_its_own_mend(plug, oopsbox, esptool, complaint, mend):
    esptool.connect_esp.side_effect = FatalError(complaint)
    message = oopsbox("flash", plug(), "--micropython", "new.bin", "--yes", code=1).err
    assert mend in message and ("BOOT" in message) == ("BOOT" in mend)
    esptool.connect_esp.assert_called_once()


@pytest.mark.parametrize("trouble", ["damaged folder", "newer box", "broken MicroPython"])
def test_no_trouble_stands_in_the_way_of_the_erase(plug, oopsbox, esptool, trouble):
    if trouble == "damaged folder":
        board, damage = fat_board(plug)
        oopsbox("flash", board, "--list")
        damage()
    elif trouble == "newer box":
        board = plug({"/oopsbox.json": b'{"version": 9}'})
    else:
        board = plug({"/boot.py": b"open = None", "/diary.txt": b"mine"})
    esptool.reset_chip.side_effect = KeyboardInterrupt  # A mock cannot mend the board.
    oopsbox("flash", board, "--micropython", "new.bin", "--yes", code=130)
    esptool.write_flash.assert_called_once()
    assert [path.read_bytes() for path in Path().glob("oopsbox-backup-*.img")] == [b"raw"]
    backups = [archive.load(index).files for index in Path().glob("*/backup.json")]
    assert backups == ([{"/diary.txt": b"mine"}] if trouble == "damaged folder" else [])


@pytest.fixture
def impatient(monkeypatch):
    Path("new.bin").write_bytes(download())
    monkeypatch.setattr(repl, "KNOCKING_S", 0.1)
    monkeypatch.setattr(repl, "_KNOCK_S", 0.1)
    monkeypatch.setattr("host_tools.device.bootloader.FIRST_START_S", 0.1)


@pytest.mark.parametrize(
    ("files", "layout"),
    [(None, ESP32S3FirmwareImage), ({"/diary.txt": b"mine"}, ESP32FirmwareImage)],
)
def test_the_real_esptool_saves_any_files_then_erases_and_writes(
    oopsbox, impatient, monkeypatch, files, layout
):
    Path("new.bin").write_bytes(download(layout=layout))
    monkeypatch.setattr("esptool.util.flash_size_bytes", lambda size: 0x210000)  # Quick to read.
    flash = bytes(0x200000) + (image.pack(files, 16) if files else bytes(0x10000))
    rom = Rom(flash, layout.ROM_LOADER)
    with other_device(answer=rom.answer) as port:  # It cannot run the image, so it ends there.
        told = oopsbox("flash", port, "--micropython", "new.bin", "--yes", code=1)
    assert "was installed, but" in told.err
    before = b"\xff" * rom.chip.BOOTLOADER_FLASH_OFFSET
    assert rom.flash == (before + download(layout=layout)).ljust(0x210000, b"\xff")
    saved = [image.unpack(path.read_bytes()) for path in Path().glob("*.img")]
    assert saved == ([files] if files else [])


@pytest.mark.parametrize(
    ("chip", "message"),
    [(ESP32C3ROM, "(ESP32-C3) will not do"), (ESP32S3ROM, "download/ESP32_GENERIC_S3")],
)
def test_the_real_esptool_leaves_another_chip_alone(oopsbox, impatient, chip, message):
    rom = Rom(b"its own", chip)
    with other_device(answer=rom.answer) as port:
        told = oopsbox("flash", port, "--micropython", "new.bin", "--yes", code=1)
    assert message in told.err and rom.flash == b"its own"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not a MicroPython image"),
        (b"<html>MicroPython downloads", "not a MicroPython image"),
        (download(layout=ESP32C3FirmwareImage), "for another chip"),
        (download()[0xF000:], "has no bootloader"),
        (download()[:-2000], "cut short"),
        (download().replace(b" on", b" of"), "damaged"),
        (download().replace(b"boot", b"boat"), "damaged"),
        (download().replace(b" on", b"on "), "damaged"),  # Only its SHA-256 shows this.
        (download("1.22.2"), "MicroPython v1.22, which is too old"),
        (download() + bytes(0x200000), "larger than the limit"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrong_download_is_refused_before_a_board_is_looked_for(oopsbox, data, message):
    Path("new.bin").write_bytes(data)
    assert message in oopsbox("flash", None, "--micropython", "new.bin", "--yes", code=1).err
