"""Tables that pass the box untidily, but tell it the truth, get the right record."""

import random

import pytest

from firmware.games.potato.bang import BANG_MS
from firmware.games.potato.rules import Table
from host_tools.games.potato.driving import agree, is_burning, light
from host_tools.games.potato.replay import replay
from host_tools.sim.driving import choose, meet
from tests.firmware.games.potato.playing import ANIMALS, pick, record

# What a player does after speaking, in order.
TURNS = (
    "press pass",
    "press pass",
    "pass press",
    "press dawdle pass",
    "press pass press",
    "pass",
    "oops",
    "press oops",
    "press pass oops",
)


class Banged(Exception):
    pass


class Players:
    def __init__(self, box, count, seed):
        self.box, self.chance = box, random.Random(seed)
        self.table = Table(count, has_final=True)
        self.holder = 1

    def play_round(self):
        self.holder = self.table.starter
        light(self.box)
        try:
            while True:
                self.take_turn()
        except Banged:
            self.box.press("south")  # Someone was just about to.
        self.box.wait(BANG_MS, tick_ms=50)
        self.box.wait(100)
        assert self.box.lines[0] == (
            "Who loses the gem?" if min(self.table.gems) else "Who is out?"
        )
        pick(self.box, ANIMALS[self.holder - 1])
        self.table.lose(self.holder)
        assert self.table.winners() or self.box.lines[0] == ANIMALS[self.holder - 1]

    def take_turn(self):
        speaker = self.holder
        self.wait(self.chance.randrange(800, 2500))
        for deed in self.chance.choice(TURNS).split():
            if deed == "press":
                self.box.press(self.chance.choice(["north", "east", "south", "west"]))
            elif deed == "pass":
                self.holder = self.table.after(self.holder)
            elif deed == "oops":
                self.challenge(speaker)
            self.wait(1500 if deed == "dawdle" else 150)

    def challenge(self, speaker):
        self.box.press("oops")
        self.wait(0)
        if self.chance.random() < 0.3:
            pick(self.box, "Nobody")
            return
        pick(self.box, ANIMALS[speaker - 1])
        assert self.box.text.startswith(f"{ANIMALS[speaker - 1]} Take the box")
        self.holder = speaker
        agree(self.box)
        self.wait(0)
        assert is_burning(self.box)

    def wait(self, ms):
        for _ in range(ms // 500):
            self.box.wait(500, tick_ms=50)
            self.wait(0)
        self.box.wait(ms % 500, tick_ms=50)
        if not any(self.box.lamps.values()):
            raise Banged


@pytest.mark.parametrize(("count", "seed"), [(2, 1), (5, 2), (8, 3)])
def test_the_record_has_whoever_really_held_the_box(make_box, count, seed):
    box = make_box(seed=seed, tick_ms=5)
    choose(box, "Hot Potato", count, "Fuse", "Short fuse", "Start!")
    meet(box)
    players, holders = Players(box, count, seed), []
    while not players.table.winners():
        players.play_round()
        holders.append(players.holder)
    box.wait(1000, tick_ms=25)
    assert [played["holder"] for played in record(box)["rounds"]] == holders
    (winner,) = replay({key: record(box)[key] for key in ("game", "players", "final", "rounds")})[
        "winners"
    ]
    assert box.text.startswith(f"{ANIMALS[winner - 1]} wins!")
