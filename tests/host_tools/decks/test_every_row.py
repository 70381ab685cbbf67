"""Every row with text in it ends up in a card, or is named in a message."""

import io
import re
import zipfile
from pathlib import Path

import pytest
import xlsxwriter
from hypothesis import given, settings
from hypothesis import strategies as st

from host_tools.common.errors import UserError
from host_tools.decks.build import load_deck, read_deck
from host_tools.decks.compiler import compile_table
from tests.host_tools.common.workbooks import workbook
from tests.host_tools.decks.writing import load_table

SIX = ["Clap", "Wave", "Nod", "Hop", "Wink", "Bow"]
HEADERS = [["text"], ["prompt"], ["text", "remark"], ["Front", "Back"], ["prompt", "answer"]]
# Each # becomes the number of its row, so that no card can stand in for another.
ROWS = [
    *(["Card #"], ["Card #", "Back #"], ["Card #", "Back #", "More #"], ["", "Back #"], [""]),
    *(["--- ---"], ["---", ":-:"], ["```"], ["#tags:"], ["#html:true"], ["sep=#"], ["- Card #"]),
    *(["Text"], ["Text me"], ["Art"], ["Front"], ["anglais", "English"], ["question", "answer"]),
    *(["Total", "#"], ["", "#"], ["#", "#"], ["#x8,56"], ["cat, dog, owl #"], ["Same"]),
    *(['"Open #', "Back #"], ["Card #", '"open #'], ["Card #", 'by #"'], *HEADERS),
]
TABLES = st.tuples(
    st.sampled_from([[], *HEADERS]),
    st.lists(st.sampled_from(ROWS), max_size=7),
    st.sampled_from(ROWS[:2]),
)


def outcome(data):
    """The cards' words, and all that was said of the table."""
    try:
        compiled = compile_table(Path("t.csv"), data)
    except UserError as error:
        return None, str(error)
    cards = read_deck(compiled.data, "t").cards
    return [(card.get("text") or card["prompt"])["en"] for card in cards], "\n".join(compiled.notes)


def rows_named_in(said):
    lists = re.findall(r"\b[Rr]ows? ((?:\d+(?:-\d+)?(?:, )?)+)", said)
    runs = re.findall(r"(\d+)(?:-(\d+))?", " ".join(lists))
    return {row for first, last in runs for row in range(int(first), int(last or first) + 1)}


def as_workbook(rows):
    data = io.BytesIO()
    with xlsxwriter.Workbook(data, {"in_memory": True}) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate(rows):
            sheet.write_row(number, 0, row)
    return data.getvalue()


@settings(max_examples=150)
@given(TABLES, st.sampled_from([",", ";", "\t", "|", "xlsx"]))
def test_every_row_with_text_is_in_a_card_or_in_a_message(table, separator):
    header, odd, usual = table
    rows = [
        [re.sub("#(?![a-z]{4})", str(number), cell) for cell in row]
        for number, row in enumerate([header, *odd, *[usual] * 6], 1)
    ]
    if separator == "xlsx":
        data = as_workbook(rows)
    else:
        data = "\n".join(separator.join(row) for row in rows).encode()
    cards, said = outcome(data)
    if cards is None:
        assert re.search(r"\b[Rr]ow \d|needs at least", said)
        return
    named, lost = rows_named_in(said), []
    runs_on = min(map(int, re.findall(r"row (\d+): note: a cell in quotes", said)), default=99)
    for number, row in reversed(list(enumerate(rows, 1))):
        start = next(filter(None, row), "").split(",")[0].strip('"- ') or "".join(row)[:1]
        if not start or number in named or runs_on < number <= len(odd) + 1:
            continue
        if card := next((card for card in cards if start in card), None):
            cards.remove(card)
        else:
            lost.append(row)
    assert lost in ([], *([row] for row in [*HEADERS, ["Text"], ["question", "answer"]]))
    assert not lost or "no header row" not in said


@pytest.mark.parametrize("first", ["Text me", "Text it", "Art", "Front", "Picture"])
def test_a_plain_list_is_read_whole(first):
    words = [first, "--- ---", *SIX[:3], "#tags:", "Text", *SIX[3:]]
    assert outcome("\n".join(words).encode())[0] == words


@pytest.mark.parametrize(
    ("odd", "note"),
    [
        ('Sit\t"as a giant\nStand\ttall\nGrow\tby 12"', "row 2: note: a cell in quotes runs on"),
        ("Jump\thigh\nand land", "row 3: note: it has one cell"),
        ("\ta remark alone", "row 2: note: it has only 'a remark alone'"),
        ("text\tremark", "row 2: note: it repeats the header"),
        ("Bow\tagain", "row 8: note: it repeats the card of row 2"),
    ],
)
def test_a_doubtful_row_is_named(odd, note):
    lines = ["text\tremark", odd, *(f"{word}\tonce" for word in SIX)]
    assert note in outcome("\n".join(lines).encode())[1]


@pytest.mark.parametrize("line", ["cat, dog, owl", "7x8,56", "chat - cat", "7 x 8 = 56"])
def test_several_things_on_a_line_of_a_list_are_noted(line):
    assert (
        f"row 8: note: {line!r} is read as one"
        in outcome("\n".join(["text", *SIX, line]).encode())[1]
    )


def test_marks_that_the_box_cannot_draw_do_not_stop_a_card(tmp_path):
    loaded = load_table(tmp_path, "text,every", "мо́ре,5E+00", "I ❤️ you,")
    assert [card["text"]["en"] for card in loaded.cards[:2]] == ["море", "I ❤ you"]
    assert loaded.cards[0]["every"] == 5
    assert ["row 2: note: cell A2 has a stress mark" in note for note in loaded.notes] == [True]


@pytest.mark.parametrize("is_renamed", [True, False])
def test_a_workbook_with_capitals_in_a_name_or_an_empty_attribute_is_sound(is_renamed):
    sound, odd = workbook(lambda book, sheet: sheet.write_column("A2", SIX)), io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(sound)) as source, zipfile.ZipFile(odd, "w") as copy:
        for name in source.namelist():
            data = source.read(name).replace(b"<c ", b'<c s="" ' if not is_renamed else b"<c ")
            copy.writestr(name.upper() if is_renamed else name, data)
    assert outcome(odd.getvalue())[0] == SIX


def test_an_xls_formula_with_no_stored_result_is_named():
    notes = load_deck(str(Path(__file__).with_name("unstored.xls"))).notes
    assert [note.partition("xls: ")[2][:42] for note in notes] == [
        f"row {row}: note: cell A{row} has no stored result." for row in (8, 9)
    ]
