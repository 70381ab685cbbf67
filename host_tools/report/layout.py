"""The report's words and rows, which the text, the workbook and the studio share."""

from typing import NamedTuple

from host_tools.build.languages.build import built_in_texts
from host_tools.common.messages import language, tr, tr_count
from host_tools.report.tally import Row, errors_in_100, missed_in_100

Cell = int | float | str
Rows = list[list[Cell]]  # The first has the headings.


class Section(NamedTuple):
    key: str
    title: str
    rows: Rows


_CAUSES = {"slow": tr("Too slow"), "wrong": tr("Wrong"), "unknown": tr("Not recorded")}
_KINDS = {"number": tr("number"), "word": tr("word"), "card": tr("card")}
_OUTCOMES = {
    "won": tr("won"),
    "lost": tr("lost"),
    "finished": tr("finished"),
    "unfinished": tr("unfinished"),
}


def summary(report: Row) -> list[str]:
    tables = tr_count("{count} table", "{count} tables", len(report["tables"]))
    lines = [
        tr_count(
            "{count} game at {tables}, {unfinished} unfinished.",
            "{count} games at {tables}, {unfinished} unfinished.",
            report["games"],
            tables=tables,
            unfinished=report["unfinished"],
        )
    ]
    if report["missing"]:
        lines.append(
            tr_count(
                "{count} more game was played, and is missing from these backups.",
                "{count} more games were played, and are missing from these backups.",
                report["missing"],
            )
        )
    causes = ", ".join(f"{report[key]} {name.lower()}" for key, name in causes_in(report).items())
    if report["turns"]:
        lines.append(
            tr_count(
                "{count} mistake: {causes}.",
                "{count} mistakes: {causes}.",
                report["errors"],
                causes=causes,
            )
        )
    if report["unknown"]:
        lines.append(tr("Older records do not say whether a mistake was slow or wrong."))
    if report["missed"]:
        lines.append(
            tr_count("{count} answer missed.", "{count} answers missed.", report["missed"])
        )
    return lines


def sections(report: Row) -> list[Section]:
    """Those that have any rows."""
    found = [
        Section("hardest", tr("Hardest"), hardest_rows(report)),
        Section("missed", tr("Most missed"), _missed_rows(report)),
        Section("tables", tr("Totals by table"), _table_rows(report)),
        Section("decks", tr("Totals by deck"), _deck_rows(report)),
        Section("changes", tr("From backup to backup"), _change_rows(report)),
        Section("games", tr("Every game"), game_rows(report)),
    ]
    return [section for section in found if len(section.rows) > 1]


def filled_columns(rows: Rows) -> Rows:
    columns = [column for column in zip(*rows, strict=True) if set(column[1:]) != {""}]
    return [list(row) for row in zip(*columns, strict=True)]


def causes_in(report: Row) -> dict[str, str]:
    return {key: name for key, name in _CAUSES.items() if key != "unknown" or report[key]}


def hardest_rows(report: Row) -> Rows:
    columns = {"text": tr("Due"), "kind": tr("Kind"), "errors": tr("Mistakes")}
    columns |= {"turns": tr("Came up"), **causes_in(report), "decks": tr("Deck")}
    rows = [
        row
        | {"kind": _KINDS[row["kind"]]}
        | ({"text": row["due"]} if row["kind"] == "number" else {})
        for row in report["hardest"]
    ]
    return _rows(columns, rows)


def game_rows(report: Row) -> Rows:
    titles = _game_titles(report)
    games = [
        game
        | {
            "table": table["name"],
            "game": titles[game["game"]],
            "outcome": _OUTCOMES[game["outcome"]],
            "errors": game["errors"] if report["turns"] else None,
            "missed": game["missed"] or None,
        }
        for table in report["tables"]
        for game in table["games"]
    ]
    columns = {"table": tr("Table"), "game": tr("Game"), "players": tr("Players")}
    columns |= {"outcome": tr("Outcome"), "progress": tr("Got to"), "errors": tr("Mistakes")}
    return _rows(columns | {"deck": tr("Deck"), "missed": tr("Cards missed")}, games)


def _missed_rows(report: Row) -> Rows:
    columns = {"prompt": tr("Card"), "answer": tr("Answer"), "missed": tr("Missed")}
    return _rows(columns | {"decks": tr("Deck")}, report["most_missed"])


def _table_rows(report: Row) -> Rows:
    tables = [table["totals"] | {"name": table["name"]} for table in report["tables"]]
    missing = {"missing": tr("Games missing")} if report["missing"] else {}
    return _totals_rows(report, {"name": tr("Table")}, tables, missing)


def _deck_rows(report: Row) -> Rows:
    titles = _game_titles(report)
    decks = [
        deck | {"game": titles[deck["game"]], "title": deck["title"] or "-"}
        for deck in report["decks"]
    ]
    return _totals_rows(report, {"title": tr("Deck"), "game": tr("Game")}, decks, {})


def _change_rows(report: Row) -> Rows:
    backups = [
        backup | {"table": table["name"], "made": backup["made"][:10]}
        for table in report["tables"]
        if len(table["backups"]) > 1
        for backup in table["backups"]
    ]
    first = {"table": tr("Table"), "name": tr("Backup"), "made": tr("Date")}
    return _totals_rows(report, first, backups, {})


def _totals_rows(
    report: Row, first: dict[str, str], entries: list[Row], last: dict[str, str]
) -> Rows:
    """Mistakes are Twenty's and missed cards Hot Potato's, and a class may have played only one."""
    columns = first | {"games": tr("Games")}
    if report["turns"]:
        columns |= {"errors": tr("Mistakes"), "rate": tr("In 100 turns"), "change": tr("Change")}
    if report["missed"]:
        columns |= {"missed": tr("Cards missed"), "missed_rate": tr("In 100 cards")}
        columns |= {"missed_change": tr("Change")}
    rows = [e | {"rate": errors_in_100(e), "missed_rate": missed_in_100(e)} for e in entries]
    return filled_columns(_rows(columns | last, rows))


def _game_titles(report: Row) -> dict[str, str]:
    """An added game goes by its name."""
    texts = built_in_texts(language())
    return {
        deck["game"]: texts.get(f"home.{deck['game']}", deck["game"]) for deck in report["decks"]
    }


def _rows(columns: dict[str, str], entries: list[Row]) -> Rows:
    return [
        [*columns.values()],
        *([_printable(row.get(key)) for key in columns] for row in entries),
    ]


def _printable(value: Cell | list[str] | None) -> Cell:
    """A control character would upset a terminal, and a workbook cannot hold one."""
    if isinstance(value, int | float):
        return value
    text = ", ".join(value) if isinstance(value, list) else value or ""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\u200d" else " " for c in text)
