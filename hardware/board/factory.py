"""The lists that a factory assembles from: which parts, and where each one goes."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from hardware.board import circuit, jlcpcb, placement
from hardware.board.outline import Point
from hardware.board.parts import Part


def _csv(rows: Iterable[Iterable[object]]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()


def in_order(reference: str) -> tuple[str, int]:
    """A key for sorting parts' references, by which R2 comes before R10."""
    letters, digits, _ = re.split(r"(\d+)", reference)
    return letters, int(digits)


def _bought() -> dict[str, Part]:
    fitted = circuit.fitted()
    references = sorted(fitted, key=in_order)
    return {name: fitted[name].part for name in references if fitted[name].part.number}


def _parts() -> Iterator[Iterable[object]]:
    groups: dict[Part, list[str]] = {}
    for reference, part in _bought().items():
        groups.setdefault(part, []).append(reference)
    yield "Comment", "Designator", "Footprint", "Quantity", "Manufacturer", "MPN", "LCSC"
    for part, references in groups.items():
        # A factory that matches by the comment alone has to find the very part in it.
        comment = f"{part.value} {part.number}" if part.amount else part.number
        footprint = part.footprint.partition(":")[2]
        code = jlcpcb.LISTINGS[part.number].code
        yield (
            comment,
            ",".join(references),
            footprint,
            len(references),
            part.maker,
            part.number,
            code,
        )


def _placements(for_jlcpcb: bool) -> Iterator[Iterable[object]]:
    """Where each part goes, seen from above with y up, and its turn anticlockwise."""
    yield "Designator", "Mid X", "Mid Y", "Layer", "Rotation"
    places = placement.places()
    for reference, part in _bought().items():
        place = places[reference]
        on_top = place.side == "top"
        shift: Point = (0, 0)
        turn = place.turn if on_top else place.turn + 180
        if for_jlcpcb:  # It takes a turn as seen from the part's own side.
            listing = jlcpcb.LISTINGS[part.number]
            shift, turn = listing.shift, listing.turn + (place.turn if on_top else -place.turn)
        x, y = place.at(*(part.grip[axis] + shift[axis] - part.middle[axis] for axis in (0, 1)))
        yield reference, f"{x:.3f}mm", f"{-y:z.3f}mm", place.side.capitalize(), f"{turn % 360:g}"


def lists() -> dict[str, str]:
    """The text of each list, by the name of its file."""
    return {
        "bom.csv": _csv(_parts()),
        "placement.csv": _csv(_placements(for_jlcpcb=False)),
        "placement-jlcpcb.csv": _csv(_placements(for_jlcpcb=True)),
    }
