"""`oopsbox report`: backups and records in, and text, JSON or a workbook out."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from host_tools.common.errors import UserError
from host_tools.common.outputs import write_output
from host_tools.report import layout
from host_tools.report.sources import Sources
from host_tools.report.tally import tally

_MOST_SHOWN = 10  # Of each kind of card or number.
_MOST_GAMES_SHOWN = 30


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="PATH",
        nargs="+",
        type=Path,
        help="a backup, a record, a folder or a zip file of those, or a wildcard",
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE.xlsx", help="also write a workbook with a chart"
    )


def run(arguments: argparse.Namespace) -> None:
    output = arguments.output
    if output and output.suffix.lower() != ".xlsx":
        raise UserError(f"{output}: this writes an .xlsx file. End its name with that.")
    sources = Sources()
    sources.add_paths(arguments.paths)
    report = tally(sources)
    if output:
        from host_tools.report.workbook import workbook  # Its library is slow to import.

        write_output(output, workbook(report))
    for note in report["notes"]:
        print(f"note: {note}", file=sys.stderr)
    print(json.dumps(report) if arguments.json else "\n".join(_lines(report)))
    if output:
        print(f"Wrote {output}.", file=sys.stderr if arguments.json else sys.stdout)


def _lines(report: dict[str, Any]) -> Iterator[str]:
    yield from layout.summary(report)
    for key, title, (headings, *rows) in layout.sections(report):
        if key == "hardest":
            for kind in sorted({str(row[1]) for row in rows}):
                own = [[due, *figures] for due, its_kind, *figures in rows if its_kind == kind]
                yield from _listed([f"Hardest {kind}s", *headings[2:]], own, _MOST_SHOWN)
        elif key == "missed":
            yield from _listed([title, *headings[1:]], rows, _MOST_SHOWN)
        elif key != "games" or len(rows) <= _MOST_GAMES_SHOWN:
            yield from _listed(headings, rows, len(rows))
        else:
            yield from ("", "--json and -o also list every game.")


def _listed(headings: list[layout.Cell], rows: layout.Rows, most: int) -> Iterator[str]:
    yield ""
    yield from _aligned(layout.filled_columns([headings, *rows[:most]]))
    if len(rows) > most:
        yield f"and {len(rows) - most} more, which --json and -o list"


def _aligned(rows: layout.Rows) -> Iterator[str]:
    texts = [[str(value) for value in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*texts, strict=True)]
    return ("  ".join(map(str.ljust, row, widths)).rstrip() for row in texts)
