"""`oopsbox replay`: game records in, results out."""

import argparse
import functools
import json
import re
import sys
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from host_tools.build.game_folder import host_modules
from host_tools.common.errors import UserError
from host_tools.common.files import files_named, read_text
from host_tools.common.messages import tr
from host_tools.replay.fields import RecordError, shown, word
from host_tools.replay.reading import reading_of

LIMIT_BYTES = 1_000_000
LABELS = ("deck", "id")  # Any game's record may have these, which its rules do not need.
_SLIPS = {
    ("```",): "a line of ``` came with it from a chat",
    ("//", "/*", "#"): "it cannot hold comments",
    ("“", "”", "„", "'", "‘"): 'its quotes must be straight double ones, "like these"',
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "files",
        metavar="FILE",
        nargs="+",
        type=Path,
        help="a record of up to 1 MB, a folder of them, or a wildcard such as games/*.json",
    )
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each file")
    parser.add_argument(
        "--mistakes", action="store_true", help='with --json, give a faulty round the key "mistake"'
    )


def run(arguments: argparse.Namespace) -> int:
    results, problems = [], []
    for path in files_named(arguments.files, ".json"):
        try:
            results.append((path, replay_file(path, arguments.mistakes or not arguments.json)))
        except UserError as problem:
            problems.append(str(problem))
    if problems:
        print("\n".join(problems), file=sys.stderr)
        return 1
    for path, result in results:
        print(json.dumps(result) if arguments.json else _described(path, result))
    return 0


def replay_file(path: Path, marks_mistakes: bool = False) -> dict[str, Any]:
    record = read_record(path)
    result = replay_record(record, path)
    if marks_mistakes:
        for at, mistake in reading_of(record["game"]).mistakes(record, result).items():
            marked = {"seat": mistake.seat, "due": mistake.due.value, "cause": mistake.cause}
            result["rounds"][at]["mistake"] = marked
    return result


def read_record(path: Path) -> Any:
    return record_in(read_text(path, LIMIT_BYTES), path)


def record_in(text: str, path: Path) -> Any:
    try:
        text = unicodedata.normalize("NFC", text)
        return json.loads(text, object_pairs_hook=_once_each, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise _refusal(path, f"{where}: this is not JSON ({_cause(error)}). Mend it.") from None
    except (RecursionError, ValueError):
        raise _refusal(path, "has lists too deep or a number too long for a record.") from None
    except RecordError as error:
        raise _refusal(path, error) from None


def _refusal(path: Path, fault: object) -> UserError:
    """The fault is for whoever edits JSON, so the studio's translations do without it."""
    return UserError(tr("{record}: {fault}", record=path, fault=fault))


@functools.cache
def games_with_rules() -> Mapping[str, ModuleType]:
    """The built-in games, each with a `replay` function."""
    return host_modules("replay")


def replay_record(record: Any, path: Path) -> dict[str, Any]:
    """`path` is where the record came from, for the message if it is impossible."""
    games = games_with_rules()
    try:
        if not isinstance(record, dict):
            example = f'{{"game": "{next(iter(games))}", ...}}'
            raise RecordError(f"a record is one object, such as {example}.")
        if "game" not in record:
            raise RecordError(f'the record needs the key "game": {" or ".join(map(shown, games))}.')
        for key in LABELS:
            if not isinstance(record.get(key, ""), str):
                raise RecordError(f"{key} is {shown(record[key])}, but must be text.")
        played = {key: value for key, value in record.items() if key not in LABELS}
        return dict(games[word(record["game"], "game", games)].replay(played))
    except RecursionError:
        raise _refusal(path, "has lists too deep for a record.") from None
    except RecordError as error:
        raise _refusal(path, error) from None


def _cause(error: json.JSONDecodeError) -> str:
    """What people leave in JSON that they have edited or pasted, or else the parser's own words."""
    if not error.doc.strip():
        return "the file is empty"
    rest = error.doc[error.pos : error.pos + 80]
    before = error.doc[: error.pos].rstrip()[-1:]
    if re.match(r".?,\s*[]}]", before + rest):  # Versions of Python point to either of the two.
        return "a comma stands before a closing bracket"
    return next((cause for start, cause in _SLIPS.items() if rest.startswith(start)), error.msg)


def _number(text: str) -> int | float:
    """Some tools write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for key, value in pairs:
        if key in values:
            raise RecordError(f"the key {shown(key)} is given twice. Keep one.")
        values[key] = value
    return values


def _described(path: Path, result: dict[str, Any]) -> str:
    lines = [f"{path}: {result['state']}"]
    for number, round_ in enumerate(result["rounds"], 1):
        for at, (key, value) in enumerate(round_.items()):
            lines.append(f"  {'' if at else f'round {number}':9}{key:9}{_plain(value)}")
    rest = {key: value for key, value in result.items() if key not in ("state", "rounds")}
    lines += [f"  {key:18}{_plain(value)}" for key, value in rest.items()]
    return "\n".join(lines)


def _plain(value: object) -> str:
    if isinstance(value, list):
        return " ".join(map(_plain, value)) or "none"
    if isinstance(value, dict):
        return ", ".join(f"{key} {_plain(item)}" for key, item in value.items())
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "".join(c if c.isprintable() else "?" for c in str(value))
