"""The command line of `oopsbox play`, and whom its server obeys."""

import os
import random
import socket
import sys

import pytest

from host_tools.cli import main
from host_tools.sim.web import play
from host_tools.sim.web.server import PlayServer
from tests.host_tools.sim.web.browsing import Client, playing, serving


@pytest.fixture(scope="module")
def first_client(tmp_path_factory):
    with serving("--flash", tmp_path_factory.mktemp("flash")) as url:
        yield Client(url)


@pytest.fixture
def client(first_client, capsys):
    yield first_client
    assert capsys.readouterr().err == ""


STEP = '{"ms": 10, "edges": [[0, "power", true]]}'


@pytest.mark.parametrize(
    ("status", "path", "body", "headers"),
    [
        (403, "/step", STEP, {"X-Token": None}),
        (403, "/step", STEP, {"X-Token": "é" * 64}),
        (403, "/step", STEP, {"Origin": None}),
        (403, "/step", STEP, {"Origin": "null"}),
        (403, "/open", "{}", {"Origin": "http://other.example"}),
        (403, "/open", "{}", {"Origin": "http://127.0.0.1"}),
        (403, "/open", "{}", {"Origin": "http://other.example", "Host": "other.example"}),
        (415, "/open", "{}", {"Content-Type": "text/plain"}),
        (413, "/step", "", {"Content-Length": "999999999"}),
        (411, "/step", "", {"Content-Length": "-1"}),
        (404, "/exec", STEP, {}),
        (400, "/step", "[" * 4000, {}),
        (400, "/step", b"\xff", {}),
        (400, "/step", '{"ms": 1000000, "edges": []}', {}),
        (400, "/step", '{"ms": -1, "edges": []}', {}),
        (400, "/step", '{"ms": 1.5, "edges": []}', {}),
        (400, "/step", '{"ms": 5, "edges": [[0, "power", true], [0, "lid", true]]}', {}),
        (400, "/step", '{"ms": 5, "edges": [[1000000, "power", true]]}', {}),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_command_that_is_not_the_pages_changes_nothing(client, status, path, body, headers):
    before = client.step(0)
    assert client.ask("POST", path, body, headers)[0] == status
    assert client.step(0) == before
    assert before["state"] == "off"


def test_only_the_pages_files_are_served_and_only_under_its_own_name(client):
    assert client.ask("GET", "/?from=bookmark")[0] == 200
    assert "frame-ancestors 'none'" in client.headers["Content-Security-Policy"]
    port = client.host.split(":")[1]
    assert client.ask("GET", "/", headers={"Host": f"localhost:{port}"})[0] == 200
    assert client.ask("GET", "/", headers={"Host": f"other.example:{port}"})[0] == 403
    for path in ("/../play.py", "/%2e%2e/play.py", "/site/link.js", "/step", "/open"):
        assert client.ask("GET", path)[0] == 404


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        yield taken.getsockname()[1]


def test_a_named_port_that_is_in_use_gets_a_helpful_line(busy_port, tmp_path, capsys):
    assert main(["play", "--port", str(busy_port), "--flash", str(tmp_path)]) == 1
    assert f"Port {busy_port} is in use. Name another with --port" in capsys.readouterr().err


def test_with_the_usual_port_in_use_it_takes_another(busy_port, tmp_path, capsys, monkeypatch):
    addresses = []
    monkeypatch.setattr(play, "USUAL_PORT", busy_port)
    monkeypatch.setattr(
        PlayServer, "serve_forever", lambda server: addresses.append(server.socket.getsockname())
    )
    assert main(["play", "--no-open", "--flash", str(tmp_path)]) == 0
    ((address, port),) = addresses
    output = capsys.readouterr()
    assert address == "127.0.0.1"
    assert f"http://127.0.0.1:{port}/" in output.out
    assert f"Port {busy_port} is in use" in output.err


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a real browser would open")
def test_with_no_options_it_saves_in_the_users_data_and_says_if_it_has_no_browser(tmp_path):
    desktop = ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")
    environment = {name: value for name, value in os.environ.items() if name not in desktop}
    with playing("--port", 0, env=environment | {"XDG_DATA_HOME": str(tmp_path)}) as process:
        assert str(tmp_path / "oopsbox" / "flash") in process.stdout.readline()
        assert f"Open {process.url} in one yourself" in process.stdout.readline()


def test_a_folder_that_cannot_be_written_is_reported_and_the_game_goes_on(tmp_path):
    with serving("--flash", tmp_path) as url:
        (tmp_path / "saves").write_text("in the way")
        client = Client(url)
        client.step(600, (0, "power", True))
        view = client.tap("south")
        assert "Twenty" in view["text"]
        assert str(tmp_path) in view["unsaved"]

        (tmp_path / "saves").unlink()
        assert client.tap("south")["unsaved"] == ""
        assert (tmp_path / "saves" / "settings.sav").is_file()


def test_the_page_opened_last_has_the_box_and_finds_no_button_down(tmp_path):
    with serving("--flash", tmp_path) as url:
        first = Client(url)
        first.step(600, (0, "power", True))
        assert "Twenty" in first.step(600, (0, "south", True))["text"]
        second = Client(url)
        assert first.ask("POST", "/step", STEP) == (403, b"The box is now open in another tab.")
        assert "under 7?" in " ".join(second.tap("south")["text"])


def test_no_tap_is_lost_however_the_steps_fall_and_ones_own_language_is_offered(tmp_path):
    language = tmp_path / "de.csv"
    language.write_text("key,text\nsettings.language.name,Platt\n")
    with serving("--flash", tmp_path / "flash", "--language", language) as url:
        client = Client(url)
        client.step(600, (0, "power", True))
        chance = random.Random(1)
        names, taps = ["English", "Français", "Platt", "Español"], 0
        for _ in range(8):
            for _ in range(chance.randint(1, 5)):
                ms = chance.choice([0, 1, 16, 250])
                down_ms, up_ms = sorted(chance.randint(0, ms) for _ in range(2))
                client.step(ms, (down_ms, "east", True), (up_ms, "east", False))
                taps += 1
            assert names[taps % 4] in client.step(600)["text"]
