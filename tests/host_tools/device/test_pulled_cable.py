"""A box is powered by its cable, so pulling it cuts the line and the flash at the same moment."""

import random
import threading

import pytest

from firmware.config import DISPLAYS, Config
from host_tools import cli
from host_tools.build import bundle
from host_tools.build.screens import draw_frame
from host_tools.device import image, notice
from host_tools.device.board import Board
from tests.host_tools.device.workbench import SETTINGS, boot, includes, users_files, without

DECK, OTHER_DECK = (bundle.content_files()[f"/decks/{name}.deck"] for name in ("quiet", "twenty"))
OLD = {
    "/boot.py": b"version = 1",
    "/main.py": b"version = 1",
    "/firmware/app.mpy": b"1" * 5000,
    "/firmware/same.mpy": b"in both",
    "/firmware/retired.mpy": b"1",
    "/firmware/cues/__init__.mpy": b"1",
    "/decks/changed.deck": DECK,
    "/decks/retired.deck": DECK,
}
NEW = {
    "/boot.py": b"version = 2",
    "/main.py": b"version = 2",
    "/firmware/app.mpy": b"2" * 5000,
    "/firmware/same.mpy": b"in both",
    "/firmware/cues.mpy": b"2",
    "/decks/changed.deck": OTHER_DECK,
    "/decks/added.deck": DECK,
}
BOOKKEEPING = ("/oopsbox.json", "/oopsbox.draft")


def what_runs(files, theirs):
    assert includes(files, theirs)
    ours = without(files, *theirs, *BOOKKEEPING)
    if ours["/main.py"] == notice.program(Config(theirs["/pins.json"].decode())):
        return "notice"
    assert ours in (OLD, NEW), "a mixture"
    return "old" if ours == OLD else "new"


@pytest.fixture
def old_box(plug, oopsbox, use_release):
    theirs = users_files()
    board = plug(theirs)
    use_release(OLD)
    oopsbox("flash", board)
    use_release(NEW)
    return board, theirs


@pytest.fixture
def states_while(monkeypatch):
    """The flash as a power cut would leave it, after each command that changes a file."""

    def watch(board, action):
        images, run = [board.image.read_bytes()], Board.run

        def run_and_look(*given):
            answer = run(*given)
            if (now := board.image.read_bytes()) != images[-1]:
                images.append(now)
            return answer

        with monkeypatch.context() as patch:
            patch.setattr(Board, "run", run_and_look)
            action()
        states = []
        for files in map(image.unpack, images):
            if not states or without(files, "/oopsbox.draft") != without(
                states[-1], "/oopsbox.draft"
            ):
                states.append(files)
        return states

    return watch


def test_a_cut_after_any_command_is_mended_by_either_version(
    old_box, plug, oopsbox, use_release, states_while
):
    board, theirs = old_box
    states = states_while(board, lambda: oopsbox("flash", board))
    verdicts = [what_runs(files, theirs) for files in states]
    assert verdicts == ["old"] * 2 + ["notice"] * 9 + ["new"] * 2
    for count, files in enumerate(states):
        release = (OLD, NEW)[count % 2]
        use_release(release)
        board = plug(files)
        oopsbox("flash", board)
        assert without(board.files(), "/oopsbox.json") == release | theirs
        board.unplug()


def test_a_full_box_is_updated_in_steps_and_a_cut_at_any_is_mended(
    plug, oopsbox, use_release, states_while
):
    """Neither new file has room beside the old ones, and French has none at all."""
    french = {"/languages/fr.lang": bundle.content_files()["/languages/fr.lang"]}
    old = {"/main.py": b"1", "/firmware/a.mpy": b"1" * 9000, "/firmware/b.mpy": b"1" * 40_000}
    new = {"/main.py": b"2", "/firmware/a.mpy": b"2" * 60_000, "/firmware/b.mpy": b"2" * 9000}
    theirs = {"/decks/mine.deck": bytes(40_000)}
    board = plug(theirs, blocks=49)
    use_release(old | french)
    oopsbox("flash", board)
    assert includes(board.files(), french)
    use_release(new | french)
    for files in states_while(board, lambda: oopsbox("flash", board)):
        ours = without(files, *theirs, *french, *BOOKKEEPING)
        assert ours in (old, new) or ours["/main.py"] == notice.program(Config())
        cut = plug(files, blocks=49)
        oopsbox("flash", cut)
        assert without(cut.files(), "/oopsbox.json") == new | theirs
        cut.unplug()


def test_a_first_flash_cut_anywhere_keeps_the_boards_own_program(
    plug, oopsbox, use_release, states_while
):
    theirs = {"/main.py": b"print('weather')", "/boot.py": b"import gc"}
    kept = {f"/kept{path}": data for path, data in theirs.items()}
    board = plug(theirs)
    use_release(NEW)
    states = states_while(board, lambda: oopsbox("flash", board))
    assert len(states) > len(NEW)
    for files in states:
        if files["/main.py"] == theirs["/main.py"]:
            assert without(files, *kept, *BOOKKEEPING) == theirs
        else:
            assert includes(files, kept)
            assert files["/main.py"] == notice.program(Config()) or includes(files, NEW)


@pytest.fixture
def flash_and_pull(monkeypatch, capsys):
    """Flashes, and pulls the cable `delay_s` into the n-th command that writes. Gives the error."""

    def flash(board, commands, delay_s=0):
        pull, run = threading.Timer(delay_s, board.unplug), Board.run

        def run_and_pull(self, code, *rest):
            nonlocal commands
            if not commands:
                pull.join()
            elif "repr(draft." in code:
                commands -= 1
                if not commands:
                    pull.start()
            return run(self, code, *rest)

        with monkeypatch.context() as patch:
            patch.setattr(Board, "run", run_and_pull)
            cli.main(["flash", "--port", board.port])
        if not commands:
            pull.join()
        board.unplug()
        board.plug_in()
        return capsys.readouterr().err

    return flash


def test_the_cable_is_pulled_again_and_again_in_the_middle_of_commands(
    old_box, oopsbox, use_release, flash_and_pull
):
    board, theirs = old_box
    chance, seen = random.Random(3), []
    for _ in range(10):
        use_release(chance.choice((OLD, NEW)) if seen else NEW)
        flash_and_pull(board, chance.randrange(1, 30), chance.random() / 500)
        seen.append(what_runs(board.files(), theirs))
    assert "notice" in seen
    use_release(NEW)
    oopsbox("flash", board)
    assert without(board.files(), "/oopsbox.json") == NEW | theirs


def test_a_half_flashed_box_says_so_and_is_mended(plug, oopsbox, flashed, bulk, flash_and_pull):
    board = plug(SETTINGS | without(bulk, "/firmware/__init__.mpy", "/assets/fonts.pack"))
    assert "stopped answering" in flash_and_pull(board, 40)
    with boot(board.files()) as box:
        assert box.pixels == draw_frame(notice.draw)
    assert "the last flash was cut off" in oopsbox("doctor", board, code=1).out
    oopsbox("flash", board)
    assert board.files() == flashed | SETTINGS


@pytest.mark.parametrize("chip", DISPLAYS)
def test_the_notice_needs_no_other_file(chip):
    wiring = Config()
    wiring.display = chip
    wiring.pins |= {"sda": 5, "scl": 15}
    files = {"/main.py": notice.program(wiring)}
    address = 0x3C if "noack" in chip else 0x3D  # One that never answers cannot be looked for.
    with boot(files, chip=chip, address=address, pins=wiring.pins) as box:
        assert box.pixels == draw_frame(notice.draw) != bytes(1024)
        assert (box.tone_hz, box.gems_lit) == (0, 0)


def test_with_no_display_the_notice_still_reaches_the_repl(capfd):
    with boot({"/main.py": notice.program(Config())}, chip=None) as box:
        assert box.state == "stopped"
    assert "needs flashing again" in capfd.readouterr().err
