"""Run the board's circuit in ngspice, with cells, USB, buttons and firmware played around it.

Resistors, capacitors, diodes and transistors come from the circuit, one for one. The converters
are averaged, and the other chips are only the loads that they are.
"""

import subprocess
import tempfile
from bisect import bisect_left
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hardware.board import circuit, parts, supply

Steps = tuple[tuple[float, float], ...]  # From each time in seconds, a new level. It starts at 0.

# Fitted roughly to each part's thresholds, drops and leakage. None is its maker's own model.
_MODELS = """
.model AO3400A VDMOS(vto=1.45 kp=20 rd=0.02 ksubthres=0.06
+ cgs=0.6n cgdmin=50p cgdmax=200p cjo=100p is=1p)
.model AO3401A VDMOS(pchan vto=-1.3 kp=12 rd=0.03 ksubthres=0.06
+ cgs=0.6n cgdmin=50p cgdmax=200p cjo=100p is=1p)
.model MMBT3904 NPN(is=7f bf=60 br=1)
.model MMBT3906 PNP(is=1.4f bf=60 br=4)
.model 1N4148W D(is=2.5n n=1.75 rs=0.6)
.model PMEG6020ELR D(is=10n n=1.1 rs=0.1 eg=0.85 xti=2)
.model clamp D(is=1f)
.model contact SW(vt=0.5 ron=1 roff=1T)
.model pin SW(vt=0.5 ron=40 roff=1T)
.model cable SW(vt=0.5 ron=0.2 roff=1T)
.func above(volts, threshold) {(1 + tanh((volts - threshold) * 100)) / 2}
.func load(milliamps, volts) {milliamps / 1000 * tanh(volts)}
"""
_EDGE_S = 1e-6


class Bench(NamedTuple):
    """What is done to the board in one run."""

    seconds: float
    cells_v: float = 4.8  # With no load. Negative for cells that are in backwards.
    cells_ohms: float = 0.5
    usb_v: float = 5
    cable_henries: float = 0
    usb: Steps = ()
    oops: Steps = ()
    north: Steps = ()
    latch: Steps = ()  # 1 while the firmware drives its pin high.
    gem_power: Steps = ()
    gems_ma: Steps = ()
    speech: Steps = ()  # The height of a held vowel, as a share of full scale.
    logic_ma: float = 120  # The processor at its busiest, and the display.
    capacitance: float = 0.5  # What is left of a 22 µF ceramic under its working voltage.
    enable_v: float = 1.13  # The highest threshold of U1's EN. The lowest is 0.97 V.
    celsius: float = 27
    extra: str = ""  # More lines of netlist.


class Trace:
    """A net's voltage, or a source's current, through a run."""

    def __init__(self, times: list[float], values: list[float]) -> None:
        self._times, self._values = times, values

    def between(self, start: float, end: float) -> list[float]:
        return self._values[bisect_left(self._times, start) : bisect_left(self._times, end) + 1]

    def at(self, time: float) -> float:
        return self.between(time, time)[0]

    def crosses(self, level: float, after: float = 0) -> float:
        """When it first passes a level, up or down. Infinite if it never does."""
        for (start, was), (end, now) in pairwise(zip(self._times, self._values, strict=True)):
            if end >= after and (was < level) != (now < level):
                return start + (end - start) * (level - was) / (now - was)
        return float("inf")


def _node(net: str) -> str:
    return "0" if net == "GND" else net.replace("+", "p").replace("-", "m").lower()


def _source(name: str, steps: Steps) -> str:
    points, level = ["0 0"], 0.0
    for time, new in steps:
        points += [f"{time:.9f} {level}", f"{time + _EDGE_S:.9f} {new}"]
        level = new
    return f"V{name} {name} 0 PWL({' '.join(points)})"


def _parts(bench: Bench) -> Iterator[str]:
    for reference, (part, nets) in circuit.fitted().items():
        pins = [_node(nets[pin]) for pin in sorted(nets)]
        if part == parts.C_22U:
            yield f"{reference} {' '.join(pins)} {part.amount * bench.capacitance}"
        elif part.amount:
            yield f"{reference} {' '.join(pins)} {part.amount}"
        elif part == parts.FUSE:
            yield f"R{reference} {' '.join(pins)} 0.2"
        elif reference.startswith("D"):
            yield f"{reference} {pins[1]} {pins[0]} {part.value}"
        elif reference.startswith("Q"):
            kind = "M" if part in (parts.N_MOSFET, parts.P_MOSFET) else "Q"
            yield f"{kind}{reference} {pins[2]} {pins[0]} {pins[1]} {part.value}"


def _converter(name: str, rail: str, on: str, target: str, ramp_s: float) -> Iterator[str]:
    """Up to 1 A into the rail while it is under its target, with the power taken from VSYS."""
    yield f"B{name}_on {name}_on 0 V={on}"
    yield f"R{name}_ramp {name}_on {name}_ramp 1k"
    yield f"C{name}_ramp {name}_ramp 0 {ramp_s / 3000}"
    error = f"100 * (v({name}_ramp) * {target})"
    yield f"B{name}_amps {name}_amps 0 V=v({name}_on) * tanh(max({error}, 0))"
    yield f"B{name}_out 0 {rail} I=v({name}_amps)"
    watts = f"v({name}_amps) * v({rail}) / {supply.LOGIC.efficiency}"
    yield f"B{name}_in vsys 0 I={watts} / max(v(vsys), 0.3)"


def _surroundings(bench: Bench) -> Iterator[str]:
    # U1's EN is a comparator, which falls at `enable_v` and rises 0.1 V higher.
    yield f"""
.model comparator SW(vt={bench.enable_v + 0.05} vh=0.05 ron=1 roff=1G)
Vone one 0 1
Senable one enabled hold 0 comparator
Renabled enabled 0 10k
Cenabled enabled 0 1n"""
    on = "v(enabled) * above(v(vsys), 1.3)"
    target = f"{supply.BUCK_BOOST_REFERENCE_V} - v(feedback_3v3)"
    yield from _converter("logic", "p3v3", on, target, ramp_s=0.25e-3)
    good = "v(logic_on) * above(v(p3v3), 3.05)"
    yield f"Bpower_good pg 0 I=v(pg) / 400 * (1 - {good})"
    on = "above(v(boost_on), 1.2) * above(v(vsys), 0.5)"
    target = f"{supply.BOOST_REFERENCE_V} - v(feedback_4v6)"
    yield from _converter("lights", "p4v6", on, target, ramp_s=0.7e-3)
    for name in ("usb", "oops", "north", "latch", "gem_power", "gems_ma", "speech"):
        yield _source(f"do_{name}", getattr(bench, name))
    yield f"Bstandby p4v6 0 I=load({supply.AMPLIFIER_STANDBY_MA}, v(p4v6))"
    if bench.speech:  # A sine of 200 Hz, as a low voice is the hardest for the capacitors.
        sample = "v(do_speech) * sin(2 * pi * 200 * time)"
        milliamps = f"{supply.AMPLIFIER_MA} + {supply.SPEAKER_MA} * ({sample}) * ({sample})"
        yield f"Bspeech p4v6 0 I=load({milliamps}, v(p4v6)) * above(v(en), 2.4)"
    plug = "usb_5v"
    if bench.cable_henries:  # Left out otherwise, as it keeps the long runs from converging.
        plug = "plug"
        yield f"Lcable plug usb_5v {bench.cable_henries}"
    yield f"""
Vcells inside 0 {bench.cells_v}
Rcells inside cells {bench.cells_ohms}
Vusb host 0 {bench.usb_v}
Susb host {plug} do_usb 0 cable
Soops oops_wire 0 do_oops 0 contact
Snorth north_wire 0 do_north 0 contact
Slatch p3v3 latch do_latch 0 pin
Rlatch latch 0 45k
Sgem_power p3v3 gem_power do_gem_power 0 pin
Doops oops p3v3 clamp
Dbattery battery p3v3 clamp
Blogic p3v3 0 I=load({bench.logic_ma}, v(p3v3)) * above(v(en), 2.4)
Bgems vgem 0 I=load(v(do_gems_ma), v(vgem))
Rgems vgem 0 1meg
Bshutdown vsys 0 I=load(0.002, v(vsys))
{bench.extra}"""


def run(bench: Bench) -> dict[str, Trace]:
    """The voltage of each net by its name, and the current out of the cells as "cells_a"."""
    lines = [*_parts(bench), *_surroundings(bench)]
    nodes = {word for line in lines for word in line.split()}
    vectors = {net: f"v({_node(net)})" for net in circuit.nets() if _node(net) in nodes - {"0"}}
    vectors["cells_a"] = "-i(vcells)"
    with tempfile.TemporaryDirectory() as scratch:
        control = f"""
.options method=gear rshunt=1T abstol=1n temp={bench.celsius}
.control
set wr_singlescale
tran {bench.seconds / 2000} {bench.seconds}
let cells_a = {vectors["cells_a"]}
wrdata traces {" ".join(list(vectors.values())[:-1])} cells_a
quit
.endc
.end
"""
        Path(scratch, "board.cir").write_text("\n".join(["board", _MODELS, *lines, control]))
        done = subprocess.run(
            ["ngspice", "-b", "board.cir"], cwd=scratch, capture_output=True, text=True
        )
        traces = Path(scratch, "traces")
        rows = traces.read_text().splitlines() if traces.exists() else []
    columns = list(zip(*(map(float, row.split()) for row in rows), strict=True))
    if not columns or columns[0][-1] < bench.seconds * 0.999:
        raise RuntimeError(f"ngspice did not finish:\n{done.stderr}")
    times, *values = map(list, columns)
    return {name: Trace(times, column) for name, column in zip(vectors, values, strict=True)}
