"""`oopsbox deck`: new, check, show, build and print."""

import argparse
import itertools
import json
import sys
from collections.abc import Callable
from pathlib import Path

from host_tools.build.languages.build import BUILT_IN
from host_tools.common.errors import UserError
from host_tools.common.outputs import write_output
from host_tools.decks import new
from host_tools.decks.build import LoadedDeck, check_name, load_deck, table_of
from host_tools.decks.sheet import sheet_png
from host_tools.sound import packs, voices


def add_arguments(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(metavar="ACTION", required=True)

    def add(
        name: str, action: Callable[[argparse.Namespace], None], summary: str
    ) -> argparse.ArgumentParser:
        command = actions.add_parser(name, help=summary, description=f"deck {name}: {summary}.")
        command.set_defaults(action=action)
        if action is not new.run:
            command.add_argument(
                "deck",
                help="a table (CSV, TSV, xlsx, ods, xls), a .deck file or a built-in deck's name",
            )
        return command

    new.add_arguments(add("new", new.run, "write a table to start from"))
    check = add("check", _check, "list all that is wrong with a deck")
    check.add_argument(
        "--sheet", type=Path, metavar="PNG", help="also draw every card as the box will show it"
    )
    check.add_argument("--language", metavar="CODE", help="for the sheet (default: all)")
    show = add("show", _show, "list the cards, as read back from the compiled deck")
    show.add_argument("--json", action="store_true", help="print JSON")
    build = add("build", _build, "write the compiled deck")
    paper = add("print", _print, "write a PDF of cards to cut out")
    paper.add_argument("--language", metavar="CODE", help="default: the deck's first")
    for command, suffix in ((build, ".deck"), (paper, ".pdf")):
        command.add_argument(
            "-o", "--output", type=Path, metavar="FILE", help=f"default: the deck's name + {suffix}"
        )


def run(arguments: argparse.Namespace) -> None:
    arguments.action(arguments)


def _load(arguments: argparse.Namespace) -> LoadedDeck:
    loaded = load_deck(arguments.deck)
    for note in loaded.notes:
        print(note, file=sys.stderr)
    return loaded


def _summary(loaded: LoadedDeck) -> str:
    deck = loaded.deck
    count = len({*packs.read_sounds(loaded.sound).clips.values()}) if loaded.sound else 0
    recordings = f", and {count} recording{'s' * (count > 1)}" if count else ""
    return (
        f'"{deck.titles[0]}", {deck.count} cards for {deck.game.title()} '
        f"({', '.join(deck.languages)}), {len(loaded.data):,} bytes{recordings}"
    )


def _languages(loaded: LoadedDeck, wanted: str | None) -> list[str]:
    if wanted is None:
        return loaded.deck.languages
    known = loaded.deck.languages
    if not loaded.game.translated:  # Its words are the box's own.
        known = sorted({*known, *BUILT_IN})
    if wanted.lower() not in known:
        raise UserError(
            f"--language {wanted}: the deck has no such text. Choose from {', '.join(known)}."
        )
    return [wanted.lower()]


def _output(loaded: LoadedDeck, given: Path | None, suffix: str) -> Path:
    """Beside the table by default, and never in place of what an author wrote."""
    path = given or (loaded.sources or [Path(loaded.name)])[0].with_suffix(suffix)
    if path.exists() and any(map(path.samefile, loaded.sources)):
        raise UserError(f"{path}: would take the place of a source. Name another {suffix} file.")
    if path.suffix.lower() not in ("", suffix):
        raise UserError(f"{path}: this writes a {suffix} file. End its name with that.")
    return path


def _check(arguments: argparse.Namespace) -> None:
    loaded = _load(arguments)
    for note in check_name(loaded):
        print(note, file=sys.stderr)
    languages = _languages(loaded, arguments.language)
    sheet = arguments.sheet and _output(loaded, arguments.sheet, ".png")
    print(f"{arguments.deck}: no problems. {_summary(loaded)}.")
    if sheet:
        write_output(sheet, sheet_png(loaded, languages))
        print(f"Wrote {sheet}.")


def _show(arguments: argparse.Namespace) -> None:
    loaded = _load(arguments)
    facts = loaded.game.describe_deck(loaded.deck)
    if arguments.json:
        print(json.dumps({"game": loaded.deck.game, **facts, "cards": loaded.cards}))
        return
    rows = [loaded.game.line(loaded.deck, index) for index in range(loaded.deck.count)]
    widths = [max(map(len, column)) for column in itertools.zip_longest(*rows, fillvalue="")]
    print(_summary(loaded))
    for key, values in facts.items():
        print(f"{key}: {', '.join(map(str, values))}")
    for number, row in enumerate(rows, 1):
        cells = "  ".join(map(str.ljust, row, widths))
        print(f"{number:4}  {cells}".rstrip())


def _build(arguments: argparse.Namespace) -> None:
    loaded = _load(arguments)
    path = _output(loaded, arguments.output, ".deck")
    write_output(path, loaded.data)
    print(f"Wrote {path}: {_summary(loaded)}.")
    sound = path.with_suffix(packs.SUFFIX)
    is_of_a_deck = sound.is_file() and "language" not in voices.read_file(sound).about
    if loaded.sound and sound.is_file() and not is_of_a_deck:
        raise UserError(f"{sound}: is the speech of a language, and is in the way. Move it.")
    if loaded.sound:
        write_output(sound, loaded.sound)
        print(f"Wrote {sound}, which has its sound. Keep the two side by side.")
    elif is_of_a_deck:  # Its recordings would otherwise stay with the new deck.
        write_output(sound, packs.Sounds().encode())


def _print(arguments: argparse.Namespace) -> None:
    from host_tools.decks.printing import deck_pdf  # The PDF library is slow to import.

    loaded = _load(arguments)
    path = _output(loaded, arguments.output, ".pdf")
    write_output(path, deck_pdf(loaded, _languages(loaded, arguments.language)[0]))
    numbers = len(loaded.game.number_cards(loaded.deck))
    extra = f" and {numbers} number cards" if numbers else ""
    print(f"Wrote {path}: {loaded.deck.count} cards{extra} to cut out.")
    if "answer" in loaded.cards[0]:
        print("Print it on both sides, turning on the long edge: the answers go on the backs.")
    if "picture" in loaded.game.columns and not table_of(loaded):
        note = "a compiled deck has only the box's small pictures. Print its table for your own."
        print(f"{arguments.deck}: note: {note}", file=sys.stderr)
