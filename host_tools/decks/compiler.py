"""From a table to a compiled deck, or to a list of all that is wrong with it."""

import dataclasses
import struct
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from firmware.storage import pack
from firmware.ui.menu import LABEL_COLUMNS
from host_tools.build import fonts
from host_tools.build.game_folder import game_of_deck
from host_tools.build.packs import about_record, join_fields, write_pack
from host_tools.common.errors import UserError
from host_tools.common.messages import tr, tr_count
from host_tools.common.remarks import by_row
from host_tools.common.tables import Row, Table, fold, read_table, tidy
from host_tools.decks import headings
from host_tools.decks.game import CardError, CompiledCard, DeckFacts, DeckGame, Source
from host_tools.decks.games import game_named, games
from host_tools.decks.headings import ANSWER, SOUND, TITLE
from host_tools.decks.lettering import undrawable
from host_tools.decks.sounds import Recordings

LIMIT_BYTES = 1_500_000
ROOM_BYTES = 1_200_000  # What the flash has room for beside the firmware, the saves and an update.
MOST_LANGUAGES = 8
RECORD_LIMIT_BYTES = 4000  # The box holds a card whole in RAM, as it does the deck's description.
READY_MADE = "picture"  # In a deck's description: its cards are those of picture_cards.py.


class Compiled(NamedTuple):
    data: bytes
    notes: list[str]  # For its author.
    files: list[Path]  # What went into it besides the table.
    sound: bytes  # Its recordings, if it has any.


class Draft(NamedTuple):
    """All that can be said of a table whose author is still at work on it."""

    problems: list[tuple[int, str]]  # With their rows; 0 for the table as a whole.
    notes: list[tuple[int, str]]
    data: bytes  # A deck of the cards that compile. With no problems, it is the deck.
    card_rows: list[int]  # The row of each of those cards.
    sound: bytes = b""


def compile_table(path: Path, data: bytes) -> Compiled:
    """Raises UserError with every problem, a line each."""
    return _Compiler(path, *read_deck_table(path, data)).run()


def draft_of(path: Path, table: Table, game: DeckGame) -> Draft:
    """Raises UserError only if the deck is past a limit."""
    return _Compiler(path, table, game).draft()


def read_deck_table(
    path: Path, data: bytes, game: DeckGame | None = None
) -> tuple[Table, DeckGame]:
    """The table in a file, and its game.

    Unless `game` is given, a table in a game's decks/ folder is for that game, and any other is
    known by its columns.
    """
    if not game and (folder := game_of_deck(path)):
        game = game_named(folder.name)
    known = headings.Headings([game] if game else games().values())
    table = read_table(path, known.wanted(), data)
    game, *others = known.games_for(table.columns)
    if others:
        raise UserError(
            tr(
                "{path}: has the columns of both {one} and {other}. Keep those of one game.",
                path=path,
                one=game.title,
                other=others[0].title,
            )
        )
    if not all(headings.is_column_of(game, column) for column in table.columns):
        table = read_table(path, headings.Headings([game]).wanted(), data)
    return _with_both_sides(table, game), game


def _with_both_sides(table: Table, game: DeckGame) -> Table:
    """A side of the cards that has only one column, such as 56, serves for every language."""
    filled = [name for name in table.columns if any(row[name] for row in table.rows)]
    sides = [(stem, headings.languages_of(stem, filled)) for stem in game.translated]
    sides = sorted((side for side in sides if side[1]), key=lambda side: -len(side[1]))
    if len(sides) != 2 or len(sides[1][1]) > 1:
        return table
    (_, languages), (stem, (own,)) = sides
    lone, copies = f"{stem}_{own}", [f"{stem}_{language}" for language in languages]
    rows = [
        dataclasses.replace(row, cells={**row.cells, lone: ""} | dict.fromkeys(copies, row[lone]))
        for row in table.rows
    ]
    columns = [name for name in table.columns if name not in (lone, *copies)] + copies
    return dataclasses.replace(table, columns=columns, rows=rows)


def unused_in(table: Table, game: DeckGame) -> list[tuple[int, str]]:
    """Notes on the columns and pictures that the game makes nothing of, with their rows."""
    known = ", ".join([*game.columns, SOUND, TITLE])
    notes = [
        (
            0,
            tr(
                "the column {heading!r} is ignored. Known are {known}.",
                heading=heading,
                known=known,
            ),
        )
        for heading in table.ignored
    ]
    if game.translated and ANSWER in map(fold, table.ignored):
        notes.append((0, tr('for cards with answers, head their first side "prompt".')))
    if "picture" not in game.columns:
        note = tr("a pasted picture is left out, as {game} shows none.", game=game.title)
        notes += [(row.number, note) for row in table.rows if row.picture]
    return notes


def card_rows(table: Table, game: DeckGame) -> list[Row]:
    """All rows but those that speak only of the deck as a whole."""
    of_the_deck = (TITLE, *game.deck_columns)
    return [
        row
        for row in table.rows
        if row.fault or any(row[name] for name in row.cells if not name.startswith(of_the_deck))
    ]


class _Compiler:
    def __init__(self, path: Path, table: Table, game: DeckGame) -> None:
        self._path = path
        self._table = table
        self._game = game
        self._problems: list[tuple[int, str]] = []  # With their rows; 0 for the table as a whole.
        self._notes = [(row, f"note: {note}") for row, note in table.notes]
        self._tags: list[str] = []
        self._card_rows: list[int] = []
        self._facts = DeckFacts({})
        self._recordings = Recordings(path.parent)
        answers = [f"{ANSWER}_{code}" for code in headings.languages_of(ANSWER, table.columns)]
        self._has_answers = any(row[column] for row in table.rows for column in answers)

    def run(self) -> Compiled:
        languages, titles, cards = self._read()
        self._notes += [(row, f"note: {note}") for row, note in unused_in(self._table, self._game)]
        if self._problems:
            count = len(self._problems)
            total = [f"{count} problems in all."] if count > 1 else []
            raise UserError("\n".join(by_row(self._path, self._problems + self._notes) + total))
        files = [file for card in cards for file in card.files] + self._recordings.files
        data, notes = self._pack(languages, titles, cards), by_row(self._path, self._notes)
        return Compiled(data, notes, files, self._recordings.encode())

    def draft(self) -> Draft:
        data = self._pack(*self._read())
        return Draft(self._problems, self._notes, data, self._card_rows, self._recordings.encode())

    def _read(self) -> tuple[list[str], list[str], list[CompiledCard]]:
        """The languages, titles and cards. Problems and notes are gathered on the way."""
        languages = self._languages()
        titles = self._titles(languages)
        rows = card_rows(self._table, self._game)
        folder = game_of_deck(self._path)
        on_the_box = fonts.BASE if folder and folder.is_built_in else fonts.FIRST_BASE
        cards = self._cards(
            rows, Source(self._path.parent, languages, on_the_box, self._has_answers)
        )
        facts = self._game.facts(self._table.rows, rows)
        self._problems += [*facts.problems, *self._recordings.problems]
        doubts = [
            *facts.notes,
            *self._recordings.notes,
            *self._dates(),
            *_repeats(rows, self._game),
            *_odd_languages(languages),
        ]
        self._notes += [(row, f"note: {note}") for row, note in doubts]
        if not self._problems:  # The facts count cards, and a draft leaves faulty ones out.
            self._facts = facts
        return languages, titles, cards

    def _dates(self) -> Iterator[tuple[int, str]]:
        """Typing 3/4 gives a date, and an xlsx file's months are read in English."""
        refused = {row for row, _ in self._problems}
        told: set[str] = set()  # A list for the whole deck gets one note.
        for row in self._table.rows:
            for column in () if row.number in refused else sorted(set(row.dates) - told):
                told |= {column} & set(self._game.deck_columns)
                note = tr(
                    "{column} is a date ({cell}). A spreadsheet may have changed it.",
                    column=column,
                    cell=row[column],
                )
                yield row.number, note

    def _languages(self) -> list[str]:
        """Those in which anything is written: English first, whatever the order of the columns."""
        filled = [name for name in self._table.columns if any(r[name] for r in self._table.rows)]
        found = {
            language
            for column in self._game.translated or [TITLE]
            for language in headings.languages_of(column, filled)
        }
        if len(found) > MOST_LANGUAGES:
            problem = tr(
                "has more than the limit of {most} languages. Remove some.", most=MOST_LANGUAGES
            )
            raise UserError(f"{self._path}: {problem}")
        return sorted(found, key=lambda language: (language != "en", language)) or ["en"]

    def _titles(self, languages: list[str]) -> list[str]:
        given: dict[str, str] = {}
        for row in self._table.rows:
            for column, title in row.cells.items():
                if not column.startswith(TITLE) or not title or row.fault:
                    continue
                if column not in given:
                    given[column] = title
                    self._check_label(row, tr("the deck's title"), title)
                elif title != given[column]:
                    problem = tr(
                        "{column} is already {title!r}. Fill in one row only.",
                        column=column,
                        title=given[column],
                    )
                    self._problems.append((row.number, problem))
        usual = given[min(given)] if given else _title_from_name(self._path.stem)
        return [given.get(f"{TITLE}_{language}", usual) for language in languages]

    def _check_label(self, row: Row, what: str, label: str) -> None:
        if len(label) > LABEL_COLUMNS or "\n" in label:
            problem = tr(
                "{what} {label!r} will not fit in {most} characters. Shorten it.",
                what=what,
                label=label[:40],
                most=LABEL_COLUMNS,
            )
            self._problems.append((row.number, problem))
        if problem := undrawable(what, label):
            self._problems.append((row.number, problem))

    def _cards(self, rows: list[Row], source: Source) -> list[CompiledCard]:
        game = self._game
        if len(rows) < game.fewest_cards:
            problem = tr_count(
                "a deck needs a card, and this has {cards}. Add some.",
                "a deck needs at least {count} cards, and this has {cards}. Add some.",
                game.fewest_cards,
                cards=len(rows),
            )
            self._problems.append((0, problem))
        cards: list[CompiledCard] = []
        first_rows: dict[tuple[str, str], int] = {}
        for row in game.completed(rows, source):
            if row.fault:
                self._problems.append((row.number, row.fault))
                continue
            for column in game.unique:
                first = first_rows.setdefault((column, row[column].casefold()), row.number)
                if first != row.number:
                    problem = tr(
                        "the {column} {cell!r} is repeated from row {row}. Change one of them.",
                        column=column,
                        cell=row[column][:50],
                        row=first,
                    )
                    self._problems.append((row.number, problem))
            try:
                card = _fitting(game.compile(row, source))
            except CardError as error:
                self._problems += [(row.number, problem) for problem in error.args]
                self._add_tags(row, error.tags)
            else:
                self._notes += [(row.number, f"note: {note}") for note in card.notes]
                self._add_tags(row, card.tags)
                self._recordings.add(row, game.spoken(row, source, len(cards)))
                cards.append(card)
                self._card_rows.append(row.number)
        return cards

    def _add_tags(self, row: Row, tags: Sequence[str]) -> None:
        most = self._game.most_tags
        for tag in tags:
            if tag in self._tags:
                continue
            if len(self._tags) == most:
                problem = tr(
                    "the tag {tag!r} is past the limit of {most} different tags. Use fewer.",
                    tag=tag[:40],
                    most=most,
                )
                self._problems.append((row.number, problem))
                return
            self._check_label(row, tr("the tag"), tag)
            self._tags.append(tag)

    def _pack(self, languages: list[str], titles: list[str], cards: list[CompiledCard]) -> bytes:
        fixed = [tag for tag in self._game.fixed_tags if tag in self._tags]
        tags = fixed + [tag for tag in self._tags if tag not in fixed]
        bits = {tag: 1 << place for place, tag in enumerate(tags)}  # None for one past the limit.
        marks = [card.marks | sum(bits.get(tag, 0) for tag in set(card.tags)) for card in cards]
        about: dict[str, object] = {"game": self._game.name, "languages": languages}
        about |= {"titles": titles, "tags": tags, **self._facts.about}
        folder = game_of_deck(self._path)
        if folder and (released := folder.released_crcs(self._path.stem)):
            about["stands_in_for"] = released
        if self._has_answers:
            about["answers"] = True
        if self._game.ready_made:
            about["cards"] = READY_MADE
        words = "".join([*titles, *tags, *self._facts.words])
        if len(set(words) - set(fonts.FIRST_BASE)) > fonts.MOST_EXTRA_LETTERS:
            problem = tr(
                "has more than the limit of {most} different accented or non-Latin letters in its "
                "titles, tags and count. Use fewer.",
                most=fonts.MOST_EXTRA_LETTERS,
            )
            raise UserError(f"{self._path}: {problem}")
        records = [
            about_record(about),
            fonts.BODY.extra_glyphs(words),
            struct.pack(f"<{len(marks)}H", *marks),
            *(join_fields(card.fields) for card in cards),
        ]
        data = write_pack(pack.DECK, records)
        if len(data) > LIMIT_BYTES:
            problem = tr(
                "makes a deck of {size:.2f} MB, past the limit of {most:g} MB. Split it.",
                size=len(data) / 1e6,
                most=LIMIT_BYTES / 1e6,
            )
            raise UserError(f"{self._path}: {problem}")
        return data


def _fitting(card: CompiledCard) -> CompiledCard:
    if len(join_fields(card.fields)) > RECORD_LIMIT_BYTES:
        problem = tr(
            "with all its languages and letters, the card is past the limit of {most} KB. "
            "Shorten it, or make a deck for each language.",
            most=RECORD_LIMIT_BYTES // 1000,
        )
        raise CardError(problem, tags=card.tags)
    return card


def _repeats(rows: list[Row], game: DeckGame) -> Iterator[tuple[int, str]]:
    """Both stay, as an author may want a card to come up more often."""
    unseen = (TITLE, ANSWER, "id", "tags", *game.deck_columns)
    first_rows: dict[object, int] = {}
    for row in rows:
        shown = tuple(cell for name, cell in row.cells.items() if not name.startswith(unseen))
        first = first_rows.setdefault((shown, row.picture), row.number)
        if first != row.number and any(shown):
            yield (
                row.number,
                tr(
                    "it repeats the card of row {first}. If that is a slip, delete one.",
                    first=first,
                ),
            )


def _odd_languages(languages: list[str]) -> Iterator[tuple[int, str]]:
    """A heading such as "text old" or text_ger has the form of a rare language's."""
    for code in languages:
        if len(code) == 3:
            note = tr(
                "{code!r} in a heading is taken for the code of a language. The usual ones have "
                "two letters, such as de.",
                code=code,
            )
            yield 0, note


def _title_from_name(stem: str) -> str:
    words = tidy(stem).replace("_", " ")
    title = " ".join("".join(filter(fonts.BODY.can_draw, words)).split()) or "Deck"
    return title if len(title) <= LABEL_COLUMNS else title[: LABEL_COLUMNS - 1].rstrip() + "…"
