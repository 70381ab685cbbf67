"""Adding games up. The result is the report's JSON, which the text and the workbook show."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from host_tools.common.errors import UserError
from host_tools.common.messages import tr
from host_tools.replay.command import games_with_rules, replay_record
from host_tools.replay.reading import UNFINISHED, Due, counted_rounds, reading_of
from host_tools.report.cards import Cards
from host_tools.report.gathering import Played, Table, gather
from host_tools.report.sources import Backup, Sources

CAUSES = ("slow", "wrong", "unknown")

Row = dict[str, Any]


class Subject(NamedTuple):
    """What can be got wrong. Cards with one id are the same card only if their words are, too."""

    due: Due
    words: tuple[str, ...]  # Its text, and any answer. Empty if they are not known.
    deck: tuple[str, int] | None = None  # Its name and checksum. Only if the words are not known.


@dataclass
class Game:
    """One game, worked out."""

    played: Played
    deck: str  # Its title.
    row: Row
    turns: Counter[Subject] = field(default_factory=Counter)
    errors: Counter[tuple[Subject, str]] = field(default_factory=Counter)  # By cause, too.
    missed: Counter[Subject] = field(default_factory=Counter)
    answered: int = 0  # Cards with answers that were not missed.


def tally(sources: Sources) -> Row:
    """Raises UserError with every loose record that is impossible."""
    tables, notes = gather(sources)
    cards, problems = Cards(sources), []

    def worked_out(played: Played) -> Game:
        try:
            return _replayed(played, cards)
        except UserError as problem:
            if played.backup is None:
                problems.append(str(problem))
            elif played.game.game in games_with_rules():
                notes.append(
                    tr("{problem} That game counts without its mistakes.", problem=problem)
                )
            return _with_no_rules(played, cards)

    by_table = [(table, [*map(worked_out, table.games)]) for table in tables]
    if problems:
        raise UserError("\n".join(problems))
    games = [game for _, own in by_table for game in own]
    return {
        **_totals(games),
        "missing": sum(table.missing for table in tables),
        "hardest": _hardest(games),
        "most_missed": _most_missed(games),
        "tables": [_table(table, own) for table, own in by_table],
        "decks": _decks(games),
        "notes": [*dict.fromkeys([*sources.notes, *notes])],
    }


def _replayed(played: Played, cards: Cards) -> Game:
    record = played.game.record
    result = replay_record(record, played.place)
    reading = reading_of(record["game"])
    turns = Counter(reading.turns(record, result))
    missed = Counter(Due(card, "card") for card in reading.missed(record))
    subjects = _subjects([*turns, *missed], played, cards)
    row = {
        "players": record["players"],
        "outcome": reading.outcome(result),
        "progress": reading.progress(record, result),
        "rounds": len(result["rounds"]),
    }
    mistakes = reading.mistakes(record, result).values()
    return Game(
        played,
        cards.title(played),
        row,
        Counter({subjects[due]: count for due, count in turns.items()}),
        Counter((subjects[mistake.due], mistake.cause) for mistake in mistakes),
        Counter({subjects[due]: count for due, count in missed.items()}),
        reading.answered(record) if missed else 0,
    )


def _with_no_rules(played: Played, cards: Cards) -> Game:
    """An added game, of which only the box knows the rules."""
    game = played.game
    players = game.record.get("players") if isinstance(game.record, dict) else None
    row = {
        "players": players if type(players) is int else None,
        "outcome": UNFINISHED if game.is_over is False else "finished",
        "progress": counted_rounds(len(game.rounds)) if game.rounds else "",
        "rounds": len(game.rounds),
    }
    missed = [Due(card, "card") for card in reading_of("").missed({"rounds": game.rounds})]
    subjects = _subjects(missed, played, cards)
    return Game(played, cards.title(played), row, missed=Counter(map(subjects.__getitem__, missed)))


def _subjects(dues: list[Due], played: Played, cards: Cards) -> dict[Due, Subject]:
    """Where standing cards meet, what is due has their ids with a + between them."""
    ids = {due: str(due.value).split("+") for due in dues if due.kind == "card"}
    found = cards.words(played, (part for due in ids for part in (str(due.value), *ids[due])))
    deck = played.game.deck, played.game.crc
    subjects = {due: Subject(due, ()) for due in dues}
    for due, parts in ids.items():
        words = found.get(str(due.value), ())
        if not words and any(part in found for part in parts):
            words = (" + ".join(found.get(part, (part,))[0] for part in parts),)
        subjects[due] = Subject(due, words, None if words else deck)
    return subjects


def _totals(games: list[Game]) -> Row:
    return {
        "games": len(games),
        "unfinished": sum(game.row["outcome"] == UNFINISHED for game in games),
        **_by_cause(pair for game in games for pair in game.errors.items()),
        "turns": sum(game.turns.total() for game in games),
        "missed": sum(game.missed.total() for game in games),
        "answered": sum(game.answered for game in games),
    }


def _by_cause(errors: Iterable[tuple[tuple[Subject, str], int]]) -> dict[str, int]:
    counts = dict.fromkeys(CAUSES, 0)
    for (_, cause), count in errors:
        counts[cause] += count
    return {"errors": sum(counts.values()), **counts}


def _hardest(games: list[Game]) -> list[Row]:
    turns: Counter[Subject] = Counter()
    errors = defaultdict(list)
    decks = defaultdict(set)
    for game in games:
        turns.update(game.turns)
        for (subject, cause), count in game.errors.items():
            errors[subject].append(((subject, cause), count))
            decks[subject].add(game.deck if subject.due.kind == "card" else "")
    rows: list[Row] = [
        {
            "due": subject.due.value,
            "kind": subject.due.kind,
            **_by_cause(own),
            "turns": turns[subject],
            "text": (*subject.words, str(subject.due.value))[0],
            "decks": sorted(decks[subject] - {""}),
        }
        for subject, own in errors.items()
    ]
    # Of two with as many errors, the one that came up less often is the harder.
    return sorted(rows, key=lambda row: (-row["errors"], row["turns"], row["text"].zfill(3)))


def _most_missed(games: list[Game]) -> list[Row]:
    missed: Counter[Subject] = Counter()
    decks = defaultdict(set)
    for game in games:
        missed.update(game.missed)
        for subject in game.missed:
            decks[subject].add(game.deck)
    rows: list[Row] = [
        {
            "id": subject.due.value,
            "prompt": (*subject.words, subject.due.value)[0],
            "answer": "".join(subject.words[1:]),
            "missed": count,
            "decks": sorted(decks[subject] - {""}),
        }
        for subject, count in missed.items()
    ]
    return sorted(rows, key=lambda row: (-row["missed"], row["prompt"]))


def _table(table: Table, games: list[Game]) -> Row:
    return {
        "name": table.name,
        "totals": _totals(games) | {"missing": table.missing},
        "backups": [*_changes(games)],
        "games": [
            {
                "game": game.played.game.game,
                **game.row,
                **_by_cause(game.errors.items()),
                "missed": game.missed.total(),
                "deck": game.deck,
            }
            for game in games
        ],
    }


def _changes(games: list[Game]) -> Iterator[Row]:
    """What is new in each backup, and how its shares of mistakes differ from the last one's."""
    new: dict[Backup, list[Game]] = defaultdict(list)
    for game in games:
        if game.played.backup:
            new[game.played.backup].append(game)
    last: dict[str, float] = {}
    for backup in sorted(new, key=lambda one: one.age):
        totals = _totals(new[backup])
        rates = {"change": errors_in_100(totals), "missed_change": missed_in_100(totals)}
        known = {key: rate for key, rate in rates.items() if rate is not None}
        changes = {key: round(known[key] - last[key], 1) for key in known if key in last}
        about = {"name": backup.occasion, "made": backup.archive.made}
        yield about | totals | dict.fromkeys(rates) | changes
        last |= known


def errors_in_100(totals: Row) -> float | None:
    """Mistakes in 100 turns, by which lessons of any length can be compared."""
    return round(100 * int(totals["errors"]) / int(totals["turns"]), 1) if totals["turns"] else None


def missed_in_100(totals: Row) -> float | None:
    """The same for cards with answers. Not every record says how many were answered."""
    missed, answered = int(totals["missed"]), int(totals["answered"])
    return round(100 * missed / (missed + answered), 1) if answered else None


def _decks(games: list[Game]) -> list[Row]:
    """A deck that was edited goes by its last title."""
    by_deck: dict[tuple[str, str], list[Game]] = defaultdict(list)
    for game in games:
        by_deck[game.played.game.game, game.played.game.deck].append(game)
    return [
        {"game": game, "name": name, "title": own[-1].deck, **_totals(own)}
        for (game, name), own in sorted(by_deck.items(), key=lambda pair: -len(pair[1]))
    ]
