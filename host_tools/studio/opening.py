"""A dropped table as a document for the page."""

import contextlib
import dataclasses
import io
import json
import tempfile
import zipfile
import zlib
from pathlib import Path
from typing import Protocol

from firmware.storage import pack
from host_tools.common import tables
from host_tools.common.errors import UserError
from host_tools.common.files import read_limited
from host_tools.common.messages import tr
from host_tools.common.remarks import by_row
from host_tools.decks import compiler, headings
from host_tools.decks.game import DeckGame
from host_tools.decks.games import games
from host_tools.studio.document import PICTURE, document_of, relabel
from host_tools.studio.values import WORDS

TABLE_LIMIT_BYTES = tables.LIMIT_BYTES
_OF_A_DECK = {".xlsx", ".ods", ".xls", ".csv", ".tsv", ".txt"}
_OF_BACKUPS = {".json", ".zip"}


class Buffer(Protocol):
    """A JavaScript typed array, as Pyodide hands it over."""

    def to_bytes(self) -> bytes: ...


def open_table(name: str, file: Buffer, page_language: str, game_name: str) -> str:
    """The document, with its notes and pasted pictures, or else the file's `refusal`.

    With no `game_name`, a bare list gives the `games` that it could be for.
    """
    path = Path(name)
    try:
        table, game = _read(path, file.to_bytes(), games().get(game_name))
    except UserError as error:
        return json.dumps({"refusal": str(error)})
    if not (game_name or table.headings) and len(table.columns) == 1:
        return json.dumps({"games": [g.name for g in games().values() if len(g.required) == 1]})
    pasted = [
        dataclasses.asdict(row.picture) | {"data": row.picture.data.hex(), "row": place}
        for place, row in enumerate(compiler.card_rows(table, game))
        if row.picture and PICTURE in game.columns and not row[PICTURE]
    ]
    both = tr("a pasted picture is left out, as the cell names another.")
    left_out = [(row.number, both) for row in table.rows if row.picture and row[PICTURE]]
    notes = by_row(path, table.notes + left_out + compiler.unused_in(table, game))
    document = document_of(table, game)
    language = _language_of_bare_headings(table, game, page_language)
    if "en" in document["languages"] and language not in document["languages"]:
        relabel(document, "en", language)
    return json.dumps({"document": document, "notes": notes, "pasted": pasted})


def saved_deck_in(file: Buffer) -> list[tuple[str, bytes]]:
    """The paths and bytes in a zip file that has a table and no backup. Any other gives none."""
    try:
        with zipfile.ZipFile(io.BytesIO(file.to_bytes())) as archive:
            members = [member for member in archive.infolist() if not member.is_dir()]
            suffixes = {Path(member.filename).suffix.lower() for member in members}
            size = sum(member.file_size for member in members)
            if not suffixes & _OF_A_DECK or suffixes & _OF_BACKUPS or size > TABLE_LIMIT_BYTES:
                return []
            return [
                (member.filename.replace("\\", "/"), archive.read(member)) for member in members
            ]
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError):
        return []


def _read(path: Path, data: bytes, game: DeckGame | None) -> tuple[tables.Table, DeckGame]:
    if data.startswith(pack.MAGIC):
        raise UserError(
            tr("{path}: is made for the box. Open the spreadsheet that it came from.", path=path)
        )
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        path.write_bytes(data)
        return compiler.read_deck_table(path, read_limited(path, TABLE_LIMIT_BYTES), game)


def _language_of_bare_headings(table: tables.Table, game: DeckGame, page_language: str) -> str:
    """The reader takes a heading that names no language for English.

    Here "Texte" is French, as the French page heads a column so. Any other is the page's.
    """
    typed = {column: text for column, text in table.headings.items() if column.endswith("_en")}
    if any(headings.names_language(text, column) for column, text in typed.items()):
        return "en"
    folded = {tables.fold(text) for text in typed.values()}
    speakers = [
        code
        for code, words in WORDS.items()
        if folded & {tables.fold(words[f"column.{stem}"]) for stem in game.translated}
    ]
    return speakers[0] if speakers and not {"en", page_language} & {*speakers} else page_language
