"""Choosing a box's pins and display, and the pins that would keep a board from starting.

The firmware's own check is the lenient one, so that a box which works goes on working.
"""

from firmware import config
from firmware.core.buttons import NAMES
from host_tools.common.errors import UserError
from host_tools.common.messages import tr
from host_tools.device import chips
from host_tools.device.board import Board

SPEAKER_PINS = ("speaker_clock", "speaker_word", "speaker_data")
_PULLED_UP = ("sda", "scl", "display_reset", "oops")  # By resistors, even while the chip starts.
_NEVER_LOW = ("sda", "scl", "display_reset")  # The rest have a load or a button to ground.


class Rewiring:
    """The options --build, --display and --pin, which apply in that order."""

    def __init__(self, build: str | None, display: str | None, settings: list[str]) -> None:
        self.build, self._display = build, display
        self._pins = _parse_pins(settings)

    def __bool__(self) -> bool:
        return bool(self.build or self._display or self._pins)

    def applied_to(self, wiring: config.Config) -> config.Config | None:
        """Changes `wiring`, and returns it. None if no option was given."""
        if not self:
            return None
        chip = chips.CHIPS[wiring.chip]
        if self.build in config.FULL_BOXES and chip is not chips.CLASSIC:
            raise UserError(
                tr(
                    "--build {build}: that box is made for a classic ESP32, and this is an {chip}. "
                    "Choose drawer or starter.",
                    build=self.build,
                    chip=chip.name,
                )
            )
        for part, gpio in self._pins.items():
            if gpio != wiring.pins[part] and (danger := _danger(chip, part, gpio)):
                raise UserError(f"--pin {part}={gpio}: {danger} Choose another pin.")
        if self.build:
            wiring.use_build(self.build)
        wiring.display = self._display or wiring.display
        wiring.pins.update(self._pins)
        if fault := _fault(wiring.chip, self._pins):
            raise UserError(f"--pin: on an {chip.name}, {fault}.")
        if fault := _fault(wiring.chip, wiring.pins):
            raise UserError(f"--pin: {fault}. Move the other one too, or set it to none.")
        return wiring

    def cautions(self, wiring: config.Config) -> list[str]:
        """On half a speaker, and on strapping pins that are safe only if wired as in the guides."""
        chip = chips.CHIPS[wiring.chip]
        found = [
            f"{_strap_rule(chip, gpio)} See that {part} leaves it so."
            for part, gpio in self._pins.items()
            if gpio in chip.straps and not _danger(chip, part, gpio)
        ]
        lacking = [f"--pin {part}=GPIO" for part in SPEAKER_PINS if wiring.pins[part] is None]
        if lacking and any(self._pins.get(part) is not None for part in SPEAKER_PINS):
            found.append(f"The speaker is silent until it has {' '.join(lacking)} too.")
        return found


def builds_for(board: Board) -> list[str]:
    if board.is_circuit_board:
        return ["board"]
    is_classic = board.check_chip() is chips.CLASSIC
    return [build for build in config.BUILDS if is_classic or build not in config.FULL_BOXES]


def what_was_taken(board: Board, wiring: config.Config) -> str:
    """For a board that had no wiring set, and was given no --build."""
    if board.is_circuit_board:
        return "The board says that it is Oopsbox's circuit board, so it took that wiring."
    others = " or ".join(f"`--build {build}`" for build in builds_for(board) if build != "starter")
    return (
        f"With no --build, it took the starter's wiring: {describe(wiring)}. If it is another "
        f"box, flash it again with {others}."
    )


def dangers(wiring: config.Config) -> list[str]:
    """A sentence on each pin that its part can hold at the wrong level as the chip starts."""
    chip = chips.CHIPS[wiring.chip]
    found = ((part, _danger(chip, part, gpio)) for part, gpio in wiring.pins.items())
    return [
        tr("{danger} Move it with `--pin {part}=GPIO`.", danger=danger, part=part)
        for part, danger in found
        if danger
    ]


def check_against(board: Board, wiring: config.Config) -> None:
    """Refuse a wiring with a pin that this board lacks: the firmware would crash at each start."""
    chip = board.check_chip()
    if wiring.pins["latch"] != config.BUILDS["board"]["latch"] and board.is_circuit_board:
        raise UserError(
            tr(
                "{port}: this is Oopsbox's circuit board, which that wiring would switch off "
                "after some seconds. Run `oopsbox flash --build board`.",
                port=board.port,
            )
        )
    used = {gpio: part for part, gpio in wiring.pins.items() if gpio is not None}
    lacking = dict.fromkeys(board.call("refused_pins", [*used]), "this MicroPython has no such pin")
    if "SPIRAM" in board.model:
        why = "a MicroPython for SPIRAM keeps it for that memory"
        lacking |= dict.fromkeys(chip.psram_pins, why)
    if chip.package_efuses:
        package, pins = chips.package_of(*board.call("efuses", chip.package_efuses))
        lacking |= dict.fromkeys(pins, f"an {package} uses it for the memory inside it")
    if clashes := sorted(used.keys() & lacking.keys()):
        lines = [f"{used[gpio]} cannot be on GPIO {gpio}: {lacking[gpio]}." for gpio in clashes]
        options = " ".join(f"--pin {used[gpio]}=GPIO" for gpio in clashes)
        problem = tr(
            "this board lacks a pin.\n{clashes}\nChoose others with `oopsbox flash {options}`, "
            "or none for a part that can go.",
            clashes="\n".join(lines),
            options=options,
        )
        raise UserError(f"{board.port}: {problem}")


def describe(wiring: config.Config) -> str:
    """A drawer's pins are told by what it has besides, and any other box's by what is not usual."""
    base = config.Config(chip=wiring.chip)
    is_drawer = {wiring.pins["display_reset"], wiring.pins["gem_power"], *wiring.lamps()} == {None}
    if is_drawer:
        base.use_build("drawer")
    moved = " ".join(
        f"{part}={'none' if gpio is None else gpio}"
        for part, gpio in wiring.pins.items()
        if gpio != base.pins[part]
    )
    if is_drawer:
        pins = tr("the drawer's pins") + (tr(" and ") + moved if moved else "")
    else:
        pins = tr("pins {moved}", moved=moved) if moved else tr("standard pins")
    return tr("display {chip}, {pins}", chip=wiring.display, pins=pins)


def _danger(chip: chips.Chip, part: str, gpio: int | None) -> str | None:
    if gpio not in chip.straps:
        return None
    if not chip.straps[gpio].is_high:
        cause = f"{part} has a resistor that pulls it high" if part in _PULLED_UP else None
    elif part in NAMES:
        cause = f"{part} pulls it low while it is held"
    else:
        cause = None if part in _NEVER_LOW else f"{part} pulls it low"
    return cause and f"{_strap_rule(chip, gpio)} But {cause}."


def _strap_rule(chip: chips.Chip, gpio: int) -> str:
    is_high, otherwise = chip.straps[gpio]
    level = "high" if is_high else "low"
    return f"GPIO {gpio} is a strapping pin: it must be {level} at power-on, or {otherwise}."


def _parse_pins(settings: list[str]) -> dict[str, int | None]:
    pins: dict[str, int | None] = {}
    for setting in settings:
        name, _, value = (part.strip() for part in setting.lower().partition("="))
        name = name.replace("-", "_")
        try:
            pin = None if value == "none" else int(value.removeprefix("gpio"))
        except ValueError:
            raise UserError(
                f"--pin {setting}: write NAME=GPIO or NAME=none, as in --pin battery=35."
            ) from None
        if pins.setdefault(name, pin) != pin:
            raise UserError(f"--pin {setting}: {name} is given twice. Keep one.")
    # Whether they clash with the others, and suit its chip, has to wait for the box.
    faults = {chip.name: _fault(chip.key, pins) for chip in chips.CHIPS.values()}
    if all(faults.values()):
        by_chip = "; ".join(f"on an {name}, {fault}" for name, fault in faults.items())
        is_alike = len(set(faults.values())) == 1
        raise UserError(f"--pin: {faults[chips.CLASSIC.name] if is_alike else by_chip}.")
    return pins


def _fault(chip: str, pins: dict[str, int | None]) -> str | None:
    wiring = config.Config(chip=chip)
    wiring.pins = pins
    try:
        wiring.check()
    except ValueError as error:
        return str(error)
    return None
