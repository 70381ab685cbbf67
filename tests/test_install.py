"""Oopsbox works when it is installed, with no checkout in sight."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from host_tools.sim.web.page_files import panel_files
from tests.host_tools.sim.web.browsing import Client, playing

CHECKOUT = Path(__file__).parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check", "--no-cache-dir"]
OFFLINE = ["--no-deps", "--no-build-isolation", "--no-index"]


def run(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The work tree as it is now, committed to a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in ("docs", "firmware", "hardware", "host_tools"):
        shutil.copytree(CHECKOUT / name, folder / name, ignore=lambda *_: ["__pycache__"])
    for name in (".gitignore", "LICENSE", "Makefile", "README.md", "boot.py", "main.py"):
        shutil.copy(CHECKOUT / name, folder)
    for name in ("pyproject.toml", "requirements.lock"):
        shutil.copy(CHECKOUT / name, folder)
    git = ["git", "-c", "user.name=Test", "-c", "user.email=", "-c", "commit.gpgsign=false"]
    for step in (["init"], ["add", "."], ["commit", "--message", "Everything"]):
        run(*git, *step, cwd=folder)
    return folder


@pytest.mark.parametrize(("way", "engine"), [("wheel", "micropython"), ("git", "cpython")])
def test_play_and_sim_work_when_installed(way, engine, repository, tmp_path):
    if way == "wheel":
        run(
            sys.executable,
            "-m",
            "hatchling",
            "build",
            "-t",
            "wheel",
            "-d",
            tmp_path,
            cwd=repository,
        )
        (source,) = tmp_path.glob("*.whl")
    else:
        source = f"git+{repository.as_uri()}"
    target = tmp_path / "installed"
    run(*PIP, "install", *OFFLINE, "--no-compile", "--target", target, source)

    # A bare Python borrows our dependencies by path, which leaves out the checkout's .pth file.
    venv.create(tmp_path / "bare", symlinks=True)
    python = tmp_path / "bare" / "bin" / "python"
    path = os.pathsep.join([str(target), sysconfig.get_path("purelib")])
    away = {"cwd": tmp_path, "env": os.environ | {"PYTHONPATH": path}}
    assert str(CHECKOUT) not in json.loads(
        run(python, "-c", "import json, sys; print(json.dumps(sys.path))", **away)
    )
    oopsbox = [python, target / "bin" / "oopsbox"]

    listing = "from host_tools.sim.web.downloads import source_files; print(*source_files())"
    source_for_site = run(python, "-c", listing, **away).split()
    assert {"main.py", "pyproject.toml", "hardware/__main__.py"} <= set(source_for_site)

    (tmp_path / "script").write_text("wait 500\npress south\npress south\nshow\nshot box.png\n")
    shown = json.loads(run(*oopsbox, "sim", "script", "--engine", engine, **away))
    assert "under 7?" in shown["text"]
    assert (tmp_path / "box.png").read_bytes().startswith(b"\x89PNG")

    with playing("--port", 0, "--no-open", "--flash", "flash", command=oopsbox, **away) as process:
        client = Client(process.url)
        for name, data in panel_files("play").items():
            assert client.ask("GET", f"/{name}") == (200, data)
        client.step(600, (0, "power", True))
        assert "Twenty" in client.tap("south")["text"]
