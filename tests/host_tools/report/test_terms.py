"""Whatever happens to boxes and backups in a term, each game counts once, for its own table."""

import dataclasses
import io
import random
import shutil
import zipfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

import openpyxl
import pytest

from firmware.gamekit import results
from firmware.storage.deck import Deck
from host_tools.device import archive, deck_words, own_decks
from host_tools.report import layout
from host_tools.report.gathering import gather
from host_tools.report.sources import Sources
from host_tools.report.tally import tally
from host_tools.report.workbook import workbook
from tests.host_tools.report.terms import Box, twenty_record


class Term:
    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.boxes = [Box(f"chip{number}") for number in range(4)]
        self.played = {}  # The box that started each game, by its id.
        self.backups = []
        # Few records, so that tables often play one game code to the same end.
        self.records = [twenty_record(self.chance, rounds) for rounds in (1, 2, 9)]

    def play(self, box):
        for _ in range(self.chance.choice((1, 1, 2, 9))):
            self.played[box.start(self.chance.choice(self.records))] = box
            if self.chance.random() < 0.6:
                box.end()

    def rename(self, box):
        box.rename(self.chance.choice(["Owls", "Bats", "Table"]))

    def back_up(self, box):
        self.keep(box.back_up())

    def restore(self, box):
        if self.backups:
            box.restore(self.chance.choice(self.backups), self.keep)

    def keep(self, backup):
        self.backups.append(dataclasses.replace(backup, made=f"{len(self.backups):04}"))

    def run(self, events):
        for _ in range(25):
            self.chance.choice(events)(self.chance.choice(self.boxes))
        for box in self.boxes:
            self.back_up(box)

    def sources(self):
        """The backups in any order: as they are, copied, zipped, or zipped with others."""
        sources, together = Sources(), io.BytesIO()
        with zipfile.ZipFile(together, "w") as all_in_one:
            given = self.backups + self.chance.sample(self.backups, 2)
            for at, backup in enumerate(self.chance.sample(given, len(given))):
                way = self.chance.randrange(6)
                if way == 0:
                    sources.add_file(f"{at}.zip", archive.zipped(backup))
                elif way == 1 or at == 0:
                    all_in_one.writestr(f"term/{at}.zip", archive.zipped(backup))
                else:
                    sources.add_backup(str(at), backup)
            has_any = bool(all_in_one.namelist())
        if has_any:
            sources.add_file("term.zip", together.getvalue())
        return sources


@pytest.mark.parametrize("seed", range(40))
def test_each_game_counts_once_for_the_table_that_played_it(seed):
    term = Term(seed)
    term.run([term.play, term.play, term.rename, term.back_up, term.back_up, term.restore])
    tables, notes = gather(term.sources())
    found = [[played.game.id for played in table.games] for table in tables]
    assert Counter(id_ for ids in found for id_ in ids) == Counter(term.played.keys())
    assert not notes and not any(table.missing for table in tables)
    assert len({table.name for table in tables}) == len(tables)
    for box in term.boxes:
        assert sum(box in map(term.played.get, ids) for ids in found) <= 1
    for ids in found:  # Two boxes share a table only if one stopped before the other began.
        boxes = [term.played[id_] for id_ in term.played if id_ in ids]
        assert sum(one is not next_ for one, next_ in pairwise(boxes)) == len({*boxes}) - 1


@pytest.mark.parametrize("seed", range(40))
def test_the_games_that_no_backup_holds_are_counted_as_missing(seed, monkeypatch):
    monkeypatch.setattr(results, "GAMES_IN_A_LOG", 2)
    monkeypatch.setattr(results, "LOGS_KEPT", 3)
    term = Term(seed)
    term.run([term.play, term.play, term.play, term.rename, term.back_up])
    tables, _ = gather(term.sources())
    for table in tables:
        box = term.played[table.games[0].game.id]
        assert len(table.games) + table.missing == [*term.played.values()].count(box)


def report_of(*backups):
    sources = Sources()
    for at, backup in enumerate(backups):
        sources.add_backup(f"week {at}", dataclasses.replace(backup, made=f"{at:04}"))
    return tally(sources)


def sizes(report):
    return {table["name"]: table["totals"]["games"] for table in report["tables"]}


def game(*rounds, card="wave"):
    deal = {"game": "twenty", "players": 5, "level": 1, "swap": [], "cards": [[2, card]] * 1}
    return deal | {"rounds": [*rounds]}


SLIP = {"error": 2, "slow": True}


def test_a_spare_goes_on_as_the_same_table_unless_the_old_box_plays_too():
    owls, spare = Box("owls"), Box("spare")
    owls.rename("Owls")
    owls.start(game(SLIP))
    owls.start(game(SLIP))
    monday = owls.back_up()
    spare.restore(monday, None)
    spare.start(game(SLIP))
    assert sizes(report_of(monday, spare.back_up())) == sizes(report_of(spare.back_up()))
    assert sizes(report_of(spare.back_up())) == {"Owls": 3}
    owls.start(game(SLIP))
    assert sizes(report_of(owls.back_up(), spare.back_up())) == {"Owls": 3, "Owls (2)": 1}


def test_the_games_that_a_restore_replaced_are_missing_until_their_backup_is_given():
    owls, bats, saved = Box("owls"), Box("bats"), []
    for box in (owls, bats, bats):
        box.rename(box.chip)
        box.start(game(SLIP))
        box.end()
    bats.restore(owls.back_up(), saved.append)
    assert report_of(bats.back_up())["missing"] == 2
    whole = report_of(*saved, bats.back_up())
    assert (sizes(whole), whole["missing"]) == ({"owls": 1, "bats": 2}, 0)


def test_the_change_from_backup_to_backup_is_in_mistakes_for_100_turns():
    box, backups = Box("owls"), []
    for rounds in ([SLIP, SLIP], [SLIP, "clean"]):
        box.start(game(*rounds))
        backups.append(box.back_up())
    report = report_of(*backups, backups[-1])
    assert [
        (week["name"], week["games"], week["errors"], week["turns"], week["change"])
        for week in report["tables"][0]["backups"]
    ] == [("week 0", 1, 2, 4, None), ("week 1", 1, 1, 22, -45.5)]
    (changes,) = (section for section in layout.sections(report) if section.key == "changes")
    assert changes.rows[2][-2:] == [4.5, -45.5]


def test_cards_go_by_their_words_even_after_their_deck_was_replaced(tmp_path):
    box = Box("owls")
    for word in ("côte", "côté"):
        table = tmp_path / "words.csv"
        table.write_text(f"text\n{word}\nun\ndeux\ntrois\nquatre\ncinq\n", "utf-8")
        box.data |= deck_words.keep(box.contents(), ["/decks/words.deck"])
        data = box.data["/decks/words.deck"] = own_decks.from_file(str(table)).data
        box.start(game("clean", SLIP, card="cote"), "words", Deck(io.BytesIO(data)).crc)
    report = report_of(box.back_up())
    assert [(row["text"], row["errors"], row["decks"]) for row in report["hardest"]] == [
        ("côte", 1, ["words"]),
        ("côté", 1, ["words"]),
    ]
    assert [(deck["title"], deck["games"], deck["errors"]) for deck in report["decks"]] == [
        ("words", 2, 2)
    ]


def test_cards_of_decks_that_no_backup_has_stay_apart_under_their_id():
    box = Box("owls")
    for crc in (1, 2):
        box.start(game("clean", SLIP, card="8-2"), "sums", crc)
    assert [row["text"] for row in report_of(box.back_up())["hardest"]] == ["8-2", "8-2"]


def test_the_most_missed_cards_are_listed_with_their_answers(tmp_path):
    (tmp_path / "sums.csv").write_text("Question,Answer\n7 x 8,56\n6 x 9,54\n3 x 3,9\n")
    box = Box("owls")
    data = box.data["/decks/sums.deck"] = own_decks.from_file(str(tmp_path / "sums.csv")).data
    deck = Deck(io.BytesIO(data))
    first, second = (deck.card(index)[0].decode() for index in range(2))
    rounds = [{"holder": 1, "missed": [first, second]}, {"holder": 2, "missed": [second]}]
    for kind in ("potato", "added"):
        record = {"game": kind, "players": 3, "rounds": rounds}
        results.Results(box, kind, "sums", deck.crc).keep_record({"history_id": kind}, record)
    report = report_of(box.back_up())
    assert (report["games"], report["notes"]) == (2, [])
    assert [(row["prompt"], row["answer"], row["missed"]) for row in report["most_missed"]] == [
        ("6 x 9", "54", 4),
        ("7 x 8", "56", 2),
    ]


def test_a_class_that_only_answers_cards_sees_its_misses_and_their_change_and_no_mistakes():
    box, backups = Box("owls"), []
    for answers in (3, 9):
        for played in ({"answers": answers, "missed": ["a"]}, {"answers": 50}):  # Then topics.
            box.start({"game": "potato", "players": 3, "rounds": [{"holder": 1} | played]})
        box.end()
        backups.append(box.back_up())
    report = report_of(*backups)
    assert layout.summary(report)[1:] == ["2 answers missed."]
    (changes,) = (section for section in layout.sections(report) if section.key == "changes")
    assert [row[3:] for row in changes.rows] == [
        ["Games", "Cards missed", "In 100 cards", "Change"],
        [2, 1, 25, ""],
        [2, 1, 10, -15],
    ]
    written = io.BytesIO(workbook(report))
    assert openpyxl.load_workbook(written).active.title == "Most missed"
    assert b"'Most missed'!$C$2" in zipfile.ZipFile(written).read("xl/charts/chart1.xml")


def test_records_that_were_copied_out_of_a_backup_name_their_deck_and_count_once(tmp_path):
    box = Box("owls")
    box.start(game(SLIP), "farm")
    box.end()
    archive.save(box.back_up(), tmp_path / "monday")
    shutil.copytree(tmp_path / "monday/games", tmp_path / "copies")
    for paths in ([tmp_path], [tmp_path / "copies"]):
        sources = Sources()
        sources.add_paths([*map(Path, paths)])
        assert [(deck["name"], deck["games"]) for deck in tally(sources)["decks"]] == [("farm", 1)]
