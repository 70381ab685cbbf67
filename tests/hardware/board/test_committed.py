"""The committed KiCad files against the source, as far as that can be told without KiCad."""

import csv
import itertools
import math
import re
import shutil
import zipfile

import pytest

from hardware.board import circuit, committed, factory, outline, placement, sexpr
from hardware.board.__main__ import main
from hardware.board.library import COMMITTED
from hardware.board.placement import ORIGIN, Place
from hardware.board.sexpr import child, children, numbers, text

STALE = "run make board-update"


@pytest.fixture(scope="module")
def board():
    return sexpr.parse((COMMITTED / committed.BOARD).read_text("utf-8"))


@pytest.fixture(scope="module")
def footprints(board):
    return {fields(node)["Reference"]: node for node in children(board, "footprint")}


def fields(footprint):
    return {text(field[1]): text(field[2]) for field in children(footprint, "property")}


def position(node, name="at"):
    x, y, *turn = numbers(node, name)
    return Place(x - ORIGIN[0], y - ORIGIN[1], *turn)


def pads(footprint):
    place = position(footprint)
    return {text(pad[1]): place.at(*numbers(pad, "at")[:2]) for pad in children(footprint, "pad")}


def test_the_lists_are_current():
    for name, made in factory.lists().items():
        assert (COMMITTED / name).read_text("utf-8") == made, STALE


def test_the_pdf_the_plots_and_the_pictures_were_made_from_this_schematic_and_board():
    assert committed.not_made_together() == [], STALE


def test_a_picture_from_another_run_is_named(monkeypatch, tmp_path):
    recorded = committed.checksums().splitlines()
    (tmp_path / "sums").write_text("\n".join([*recorded[:-1], 64 * "0" + recorded[-1][64:]]))
    monkeypatch.setattr(committed, "CHECKSUMS", tmp_path / "sums")
    assert committed.not_made_together() == ["bottom.png"]


def test_the_board_has_the_circuits_parts_and_nets(footprints):
    numbered = {name: fields(node)["MPN"] for name, node in footprints.items()}
    assert numbered == {name: each.part.number for name, each in circuit.fitted().items()}, STALE
    nets = {}
    for reference, footprint in footprints.items():
        for pad in children(footprint, "pad"):
            for net in children(pad, "net"):
                nets.setdefault(net[2], set()).add((reference, text(pad[1])))
    joined = sorted(sorted(pins) for pins in nets.values() if len(pins) > 1)
    assert joined == sorted(map(sorted, circuit.nets().values())), STALE


def rows(name):
    return list(csv.DictReader((COMMITTED / name).read_text("utf-8").splitlines()))


def listed(row):
    """A row of a placement list, with y down as in KiCad."""
    return Place(float(row["Mid X"][:-2]), -float(row["Mid Y"][:-2]), float(row["Rotation"]))


def test_the_placement_list_has_each_footprints_origin_or_the_middle_of_a_sockets_pins(footprints):
    for row in rows("placement.csv"):
        footprint = footprints[row["Designator"]]
        on_top = text(child(footprint, "layer")[1]) == "F.Cu"
        points = [position(footprint)[:2]] if on_top else pads(footprint).values()
        middle = [sum(axis) / len(points) for axis in zip(*points, strict=True)]
        assert math.dist(middle, listed(row)[:2]) < 0.01, row
        assert position(footprint).turn % 360 == pytest.approx(listed(row).turn), row
        assert row["Layer"] == ("Top" if on_top else "Bottom")
    assert [it["Mid X"] for it in rows("placement.csv") if it["Designator"] == "U3"] == [
        "-68.190mm"
    ]


# Where JLCPCB's own footprints have some of their pads, with y down, by the part's number there.
# The transistors and U6 take those of its usual footprint for their package.
SOT_23 = {"1": (1, 0.95), "2": (1, -0.95), "3": (-1, 0)}
JLCPCB_PADS = {
    **dict.fromkeys(("C20917", "C15127", "C20526", "C53444"), SOT_23),
    "C81598": {"1": (-1.73, 0), "2": (1.73, 0)},
    "C2845237": {"1": (-0.9, -1), "6": (0.75, 1), "10": (0.75, -1)},
    "C919459": {"1": (0.75, 0.5), "3": (0.75, -0.5), "4": (-0.75, -0.5)},
    "C701343": {"1": (-9, 9), "14": (7.51, 9), "24": (9, -5.72), "38": (-9, -9)},
    "C7519": {"1": (-0.95, 1.15), "3": (0.95, 1.15), "4": (0.95, -1.15)},
    "C84681": {"1": (-4.445, 2.87), "8": (4.445, 2.87), "9": (4.445, -2.87)},
    "C100024": {"1": (1.3, 0.95), "3": (1.3, -0.95), "4": (-1.3, -0.95)},
    "C910544": {"1": (-0.75, 1.5), "8": (1.5, -0.75), "16": (-1.5, 0.75)},
    "C2874885": {"1": (-2.5, -1.6), "2": (-2.5, 1.6), "3": (2.5, 1.6)},
    "C165948": {"A5": (-1.25, -2.47), "B5": (1.75, -2.47)},
    "C158012": {"1": (1.25, 0), "2": (-1.25, 0)},
    "C131337": {"1": (1, 0), "2": (-1, 0)},
}


def test_jlcpcbs_list_lays_its_own_footprints_on_the_boards_pads(footprints):
    codes = {name: row["LCSC"] for row in rows("bom.csv") for name in row["Designator"].split(",")}
    unchecked = []
    for row in rows("placement-jlcpcb.csv"):
        name, place = row["Designator"], listed(row)
        if codes[name] not in JLCPCB_PADS and not re.match(r"[RCLF]\d", name):
            unchecked.append(name)
        for number, pad in JLCPCB_PADS.get(codes[name], {}).items():
            x, y = Place(0, 0, place.turn).at(*pad)
            landed = place.x + (x if row["Layer"] == "Top" else -x), place.y + y
            # Two libraries give a pad different lengths, which moves its middle a little.
            assert math.dist(landed, pads(footprints[name])[number]) < 0.41, (name, number)
    assert unchecked == ["D1", "D4", "J4"]


def test_the_parts_list_names_every_part_by_its_makers_and_its_suppliers_number():
    parts = rows("bom.csv")
    assert all(row["MPN"] and row["MPN"] in row["Comment"] for row in parts)
    codes = [row["LCSC"] for row in parts]
    assert len(set(codes)) == len(codes) and all(re.fullmatch(r"C\d+", code) for code in codes)


def test_no_hole_is_small_enough_to_cost_extra():
    plots = committed.artwork(COMMITTED / "gerbers.zip")
    drilling = b"\n".join(plots["oopsbox-PTH.drl"] + plots["oopsbox-NPTH.drl"])
    assert min(map(float, re.findall(rb"^T\d+C([\d.]+)", drilling, re.MULTILINE))) >= 0.3


def test_the_edge_the_holes_and_the_gems_are_where_the_case_has_them(board, footprints):
    def among(point, points):
        return min(math.dist(placement.from_case(point), other[:2]) for other in points) < 0.01

    corners = [position(line, "start") for line in children(board, "gr_line")]
    assert all(among(corner, corners) for corner in outline.EDGE + outline.DISPLAY_CUT_OUT), STALE
    cut = [it for it in children(board, "gr_circle") if text(child(it, "layer")[1]) == "Edge.Cuts"]
    middles = [position(circle, "center") for circle in cut]
    holes = [*outline.ROUND_CUT_OUTS.values(), *outline.CASE_SCREWS, *outline.BOARD_SCREWS]
    assert all(among(hole.at, middles) for hole in holes), STALE
    for number, gem in enumerate(outline.GEMS, 1):
        assert among(gem, [position(footprints[f"LED{number}"])]), STALE


def test_each_word_beside_a_plug_is_nearest_to_the_pin_that_it_names(board, footprints):
    words = [(text(node[1]), position(node)[:2]) for node in children(board, "gr_text")]

    def pin_by(word, reference):
        pins = pads(footprints[reference])
        spots = [at for printed, at in words if printed == word]
        return min(pins, key=lambda pin: min(math.dist(pins[pin], at) for at in spots))

    for reference in ("J2", "J5", "J21", "J22", "J23", "J24"):
        assert pin_by("+", reference) == "1"
    names = ("VCC", "GND", "DIN", "CLK", "CS", "DC", "RES")
    assert [pin_by(name, "J4") for name in names] == list("1234567")


def test_the_sockets_pins_come_through_where_the_top_has_room_for_them(footprints):
    def distance_outside(point, corners):
        """How far a point is outside a convex, anticlockwise outline, with y down."""
        x, y = point
        return max(
            ((bx - ax) * (y - ay) - (by - ay) * (x - ax)) / math.dist((ax, ay), (bx, by))
            for (ax, ay), (bx, by) in itertools.pairwise([*corners, corners[0]])
        )

    low = [zone for zone in outline.ZONES if zone.side == "top" and zone.height < outline.PIN_TAILS]
    sockets = [name for name in footprints if name.startswith("J") and name != "J1"]
    assert low and len(sockets) == 13
    for zone in low:
        corners = [placement.from_case(corner) for corner in zone.outline]
        middle = [sum(axis) / len(corners) for axis in zip(*corners, strict=True)]
        assert distance_outside(middle, corners) < 0
        for name in sockets:
            pins = pads(footprints[name]).values()
            assert min(distance_outside(pin, corners) for pin in pins) > 1, (name, zone.name)


def test_the_gerbers_have_every_layer_and_a_hole_for_every_via(board):
    plots = committed.artwork(COMMITTED / "gerbers.zip")
    endings = sorted(name.rpartition(".")[2] for name in plots)
    assert endings == ["drl", "drl", "gbl", "gbo", "gbs", "gm1", "gtl", "gto", "gtp", "gts"]
    holes = {
        tuple(float(value) for value in line[1:].split(b"Y"))
        for line in plots["oopsbox-PTH.drl"]
        if line.startswith(b"X")
    }
    for via in children(board, "via"):
        x, y = position(via)[:2]
        assert (round(x, 3), round(-y, 3)) in holes


def test_a_moved_part_makes_the_committed_board_stale(tmp_path):
    shutil.copytree(COMMITTED, tmp_path, dirs_exist_ok=True)
    path = tmp_path / committed.BOARD
    path.write_text(path.read_text("utf-8").replace("(at 148.5 147)", "(at 148.5 147.1)"), "utf-8")
    (tmp_path / "bom.csv").write_text("")
    assert committed.stale(tmp_path) == [committed.BOARD, "bom.csv"]


def test_plots_that_differ_only_in_their_date_are_the_same_artwork(tmp_path):
    def plotted(date, line):
        with zipfile.ZipFile(tmp_path / "plots.zip", "w") as zipped:
            zipped.writestr("top.gtl", f"%TF.CreationDate,{date}*%\n{line}\n")
        return committed.artwork(tmp_path / "plots.zip")

    assert plotted(2026, "X1Y1D03*") == plotted(2027, "X1Y1D03*") != plotted(2027, "X1Y2D03*")


def test_without_the_tools_it_says_how_to_get_them(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("PATH", str(tmp_path))
    assert main([str(tmp_path / "out")]) == 1
    message = capsys.readouterr().err
    assert "kicad-cli, ngspice" in message and "docs/board.md" in message
    assert not (tmp_path / "out").exists()
