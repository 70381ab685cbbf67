"""The studio in Chromium, under a sub-path of a plain host."""

import json
import re
import shutil
from pathlib import Path

import openpyxl
import pytest
import xlsxwriter
from PIL import Image
from playwright.sync_api import expect

from host_tools.build.game_folder import built_in_games
from host_tools.build.screens import draw_frame
from host_tools.cli import main
from host_tools.common.in_memory import zip_file
from host_tools.decks.build import load_deck
from host_tools.decks.compiler import read_deck_table
from host_tools.decks.games import games
from host_tools.report import layout
from host_tools.sound.codec import decode, wav_of
from host_tools.sound.packs import key_of, read_sounds
from tests.host_tools.common import workbooks
from tests.host_tools.report import test_report
from tests.host_tools.studio.authoring import FIRST_STORE, TrialBox, drawing, humming

BOATS = "Un bateau à voile près de la côte"
FARM = """Texte (Français);text_pl;image;tags;effet;titre du paquet;Who
Meugle « meuh » !;Zarycz jak żubr;🐮;bruyant;;À la ferme;Ana
Chante à 3²;Śpiewaj;🧑🏽\u200d🚀;Farm animals;nombre;;
"Demi-tour,
vite";Zawróć;🇫🇷;;inverse;;

Καλημέρα;Привет;1\ufe0f\u20e3;;;;
Sans image;;;;;;
Dis “oui”;Tak;✍️;;;;
"""


_HUMMING_MICROPHONE = """() => {
  navigator.mediaDevices.getUserMedia = async () => {
    const audio = new AudioContext();
    const [tone, output] = [audio.createOscillator(), audio.createMediaStreamDestination()];
    tone.connect(output);
    tone.start();
    tone.stop(audio.currentTime + 0.6);
    window.hummed = new Promise((resolve) => (tone.onended = () => resolve()));
    return (window.microphone = output.stream);
  };
  const [usualAddress, blobs] = [URL.createObjectURL, {}];
  URL.createObjectURL = (blob) => {
    const address = usualAddress(blob);
    blobs[address] = blob;
    return address;
  };
  document.querySelector("audio").onplay = ({ target }) => (window.played = blobs[target.src]);
}"""


def built(table):
    """What `oopsbox deck build` makes of a table."""
    output = table.with_name("by-command.deck")
    assert main(["deck", "build", str(table), "-o", str(output)]) == 0
    return output.read_bytes()


def test_a_dropped_table_gives_the_bytes_of_deck_build(studio, tmp_path):
    table = tmp_path / "Fête d'été.csv"
    table.write_text(FARM, "utf-8")
    studio.open(table)
    studio.expect_sound(6)
    expect(studio.page.locator("#opening")).to_contain_text("the column 'Who' is ignored")
    expect(studio.row(5).locator("li.note")).to_contain_text("Text (Polish) is empty")
    saved = studio.save("#save-deck", tmp_path)
    assert (saved.name, saved.read_bytes()) == ("À la ferme.deck", built(table))


@pytest.mark.parametrize("name", games())
def test_each_games_own_deck_gives_the_bytes_of_deck_build(studio, tmp_path, name):
    (game,) = (game for game in built_in_games() if game.name == name)
    table, pictures = tmp_path / "ours.csv", list(game.path.glob("decks/pictures/*"))
    table.write_bytes((game.path / "decks" / f"{game.name}.csv").read_bytes())
    (tmp_path / "pictures").mkdir()
    for picture in pictures:
        (tmp_path / "pictures" / picture.name).write_bytes(picture.read_bytes())
    studio.open(table, *pictures)
    studio.expect_sound()
    assert studio.save("#save-deck", tmp_path).read_bytes() == built(table)


def test_a_count_and_standing_cards_give_the_bytes_of_deck_build_and_are_printed(studio, tmp_path):
    days = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "Żur", "9", "10"]
    cards = ["Hop,", "Fizz,3", "Nod,", "Wave,", "Bow,", "Hum,", "Clap,", "Wink,", ",", ","]
    table = tmp_path / "week.csv"
    lines = [f"{card},{day}" for card, day in zip(cards, days, strict=True)]
    table.write_text("\n".join(["text,every,count", *lines]), "utf-8")
    studio.open(table)
    studio.expect_sound(8)
    assert len(studio.texts()) == 8
    assert studio.save("#save-deck", tmp_path).read_bytes() == built(table)

    count = studio.page.locator("#lists textarea")
    count.fill("Mon\nTue")
    expect(studio.page.locator("#deck-remarks")).to_contain_text("has 2 entries")
    count.fill("\n\n".join(days))
    studio.row(1).locator(".remove").click()
    studio.expect_sound(7)
    deck, workbook = (studio.save(button, tmp_path) for button in ("#save-deck", "#save-workbook"))
    about = load_deck(str(deck)).deck.about()
    assert (about["count"], about["every"]) == ([*days[:8], 9, 10], [[3, 0]])
    assert built(workbook) == deck.read_bytes()
    standing, *number_cards = studio.printed()
    assert "Wed, Sat…" in standing
    assert " ".join(number_cards).split()[::2] == days


def test_a_problem_stands_beside_its_row_until_the_card_shows(studio, tmp_path):
    studio.start("Twenty")
    studio.text(2).fill("Supercalifragilisticexpialidocious")
    expect(studio.row(2).locator("li.problem")).to_contain_text("longer than a line of 21")
    expect(studio.page.locator("li.problem")).to_have_count(1)
    studio.page.locator("#save-deck").click()
    expect(studio.message).to_have_text("Mend what is marked in red first.")
    expect(studio.text(2)).to_be_focused()

    studio.text(2).fill("Żółw!")
    studio.expect_sound()
    expect(studio.message).to_be_hidden()
    loaded = load_deck(str(studio.save("#save-deck", tmp_path)))
    assert loaded.cards[1]["text"] == {"en": "Żółw!"}
    assert studio.frame(2) == draw_frame(loaded.game.screens(loaded.deck, 1, "en")[0])


def test_a_deck_is_written_by_keyboard_alone(studio, tmp_path):
    studio.start("Twenty")
    keys, count = studio.page.keyboard, len(studio.texts())
    keys.type("Barn")
    studio.text(count).press("Enter")
    keys.type("Moo")
    keys.press("Tab")
    keys.press("Enter")
    expect(studio.page.locator("#search")).to_be_focused()
    keys.insert_text("cow")
    keys.press("Enter")
    expect(studio.row(count + 1).locator(".picture")).to_have_text("🐄")
    keys.press("Alt+ArrowUp")
    studio.row(1).locator(".remove").press("Enter")
    studio.expect_sound(count)
    assert studio.texts()[-2] == "Moo"
    keys.press("Control+z")
    studio.expect_sound(count + 1)
    studio.text(1).press("Escape")
    for button in ("#send", "#save-workbook", "#save-deck"):
        keys.press("Tab")
        expect(studio.page.locator(button)).to_be_focused()
    with studio.page.expect_download() as saving:
        keys.press("Enter")
    saving.value.save_as(tmp_path / saving.value.suggested_filename)
    assert load_deck(str(tmp_path / "Barn.deck")).cards[count - 1]["id"] == "moo"


def test_pasted_cells_fill_empty_cells_and_overwrite_none(studio):
    studio.start("Twenty")
    first, *rest = studio.texts()
    studio.paste('"Moo" twice\t🐄\r\n"Two\nlines"\t🐑\r\n', on=studio.text(1))
    studio.expect_sound(len(rest) + 3)
    assert studio.texts() == [first, '"Moo" twice', "Two\nlines", *rest]
    expect(studio.row(3).locator(".picture")).to_have_text("🐑")
    studio.paste("loud\nloud", on=studio.row(2).get_by_label("Tags"))
    expect(studio.row(3).get_by_label("Tags")).to_have_value("loud")
    studio.paste("a\tb\tc", on=studio.row(2).get_by_label("Tags"))
    expect(studio.message).to_contain_text("Nothing was pasted")
    studio.expect_sound(len(rest) + 3)


def test_what_is_not_on_show_does_not_count_and_is_still_saved(studio, tmp_path):
    studio.start("Twenty")
    studio.tick("French")
    example = studio.texts()[3]
    studio.row(3).locator("textarea").last.fill("Bondis")
    studio.tick("French", False)
    studio.text(1).fill("Moo")
    studio.row(1).get_by_label("Effect").fill("nonsense")
    expect(studio.summary).to_contain_text("1 problem")
    studio.tick("Effect", False)
    studio.expect_sound()
    expect(studio.page.locator("#left-out")).to_contain_text(re.compile("(?=.*French).*Effect"))
    card = load_deck(str(studio.save("#save-deck", tmp_path))).cards[0]
    assert (card["text"], card["effect"]) == ({"en": "Moo"}, "")
    saved = openpyxl.load_workbook(studio.save("#save-workbook", tmp_path)).active
    assert {"Bondis", "nonsense"} <= {cell for row in saved.values for cell in row}
    studio.tick("French")
    assert studio.texts()[1:6:2] == ["", example, "Bondis"]


def test_a_list_is_for_the_game_and_in_the_language_that_its_author_says(studio, tmp_path):
    topics = ["Fruits", "Rivers", "Birds", "Towns", "Tools", "Sports"]
    studio.paste("\n".join(topics))
    studio.page.locator("#question button", has_text="Hot Potato").click()
    studio.expect_sound(6)
    studio.page.locator("#written-in").select_option("pl")
    assert load_deck(str(studio.save("#save-deck", tmp_path))).cards[0]["prompt"] == {
        "pl": "Fruits"
    }
    studio.page.locator("#game").select_option("towers")
    expect(studio.summary).to_contain_text("problems")
    studio.page.locator("#game").select_option("twenty")
    assert load_deck(str(studio.save("#save-deck", tmp_path))).cards[5]["text"] == {"pl": "Sports"}

    table = tmp_path / "Les animaux de la ferme.csv"
    table.write_text("\n".join(["Texte", *topics]))
    for title in ("Les animaux de…", "Les animaux d… 2"):
        studio.go_to_first_screen()
        studio.open(table)
        studio.expect_sound(6)
        expect(studio.title).to_have_value(title)
        expect(studio.page.locator("#written-in")).to_have_value("fr")


def test_pairs_become_cards_with_answers_that_print_on_two_sides(studio, tmp_path):
    table = tmp_path / "Capitals.txt"
    table.write_text("France\tParis\nSpain\tMadrid\n")
    studio.open(table)
    studio.paste("Italy\tRome", on=studio.text(2))
    studio.expect_sound(3)
    cards = load_deck(str(studio.save("#save-deck", tmp_path))).cards
    assert [card["answer"]["en"] for card in cards] == ["Paris", "Madrid", "Rome"]
    fronts, backs = studio.printed()
    assert re.findall("France|Spain|Italy|Paris", fronts) == ["France", "Spain", "Italy"]
    assert re.findall("Paris|Madrid|Rome", backs) == ["Madrid", "Paris", "Rome"]


def test_a_blank_deck_asks_for_cards_and_takes_pasted_pairs_only_as_answers(studio):
    studio.begin("Twenty", "Blank deck")
    studio.page.locator("#try").click()
    expect(studio.message).to_have_text("Cards still to write: 6")
    expect(studio.page.locator("#editor .problem")).to_have_count(0)
    studio.paste("chat\tcat\nchien\tdog", on=studio.text(1))
    expect(studio.message).to_contain_text("Choose Hot Potato")
    studio.page.locator("#game").select_option("potato")
    for number, pasted in ((1, "7x8,56\nla rue,road, way"), (3, "1,5 + 1; 2,5\nun;one")):
        studio.paste(pasted, on=studio.text(number))
    assert "|".join(studio.texts()[:8]) == "7x8|56|la rue|road, way|1,5 + 1|2,5|un|one"
    studio.expect_sound(4)


def test_a_folder_or_a_zip_file_with_a_table_and_its_pictures_is_a_deck(studio, tmp_path):
    for width in (32, 40):
        (tmp_path / f"Boats/{width}").mkdir(parents=True)
        Image.new("1", (width, 32)).save(tmp_path / f"Boats/{width}/sail.png")
    for name in ("boats.csv", "._boats.csv", "Thumbs.db"):
        (tmp_path / "Boats" / name).write_text("prompt,picture\nSail,40/sail.png\nRow,32/Sail\n")
    zipped = Path(shutil.make_archive(tmp_path / "Boats", "zip", tmp_path, "Boats"))
    for drop, path in ((studio.drop_folder, tmp_path / "Boats"), (studio.drop, zipped)):
        studio.go_to_first_screen()
        drop(path)
        for number, width in ((1, 40), (2, 32)):
            expect(studio.row(number).locator("img")).to_have_js_property("naturalWidth", width)
        expect(studio.row(1).locator(".sound")).to_be_visible()


def test_decks_that_the_last_release_stored_open_whole(studio, tmp_path):
    """conftest.py began this profile with that release's store."""
    assert {"Zoo", "Week days", "My deck"} <= set(studio.titles())
    saved = {}
    for draft_id, cards in FIRST_STORE["cards"].items():
        studio.page.locator(f"a[href='#{draft_id}']").click()
        studio.expect_sound(len(cards))
        loaded = load_deck(str(studio.save("#save-deck", tmp_path)))
        assert loaded.cards == cards
        saved[loaded.deck.titles[0]] = loaded.deck
        if loaded.deck.titles == ["Zoo"]:
            expect(studio.row(1).locator(".picture img")).to_have_js_property("naturalWidth", 200)
            studio.tick("French")
            assert studio.texts()[1:6:2] == ["", "Parle en robot", "Saute comme un lapin"]
        studio.go_to_first_screen()
    assert saved["Week days"].about()["count"][6:] == ["Sun", "Żur", 9, 10]


def test_a_saved_workbook_has_the_pictures_and_keeps_text_as_text(studio, tmp_path):
    studio.start("Twenty")
    texts = ["=1+2", "<img src=x> <b>", "_x0041_ 007"]
    studio.page.locator("#titles input").fill("<i>a/b</i>")
    for number, text in enumerate(texts, 1):
        studio.text(number).fill(text)
    studio.drop(drawing(tmp_path / "sail.png"), on=studio.text(2))
    expect(studio.row(2).locator(".picture img")).to_be_visible()
    deck, workbook = (studio.save(button, tmp_path) for button in ("#save-deck", "#save-workbook"))
    expect(studio.row(2).locator("li.note")).to_contain_text("A cell seems to hold HTML ('<img")
    expect(studio.page.locator("#deck :is(b, i, img[src=x])")).to_have_count(0)

    assert built(workbook) == deck.read_bytes()
    assert [card["text"]["en"] for card in load_deck(str(deck)).cards[:3]] == texts
    sheet = openpyxl.load_workbook(workbook).active
    assert {cell.data_type for row in sheet for cell in row if cell.value} == {"s"}

    studio.go_to_first_screen()
    studio.open(workbook)
    expect(studio.title).to_have_value("<i>a/b</i> 2")
    studio.title.fill("<i>a/b</i>")
    assert studio.save("#save-deck", tmp_path).read_bytes() == built(workbook)


def test_what_cannot_be_read_is_named_and_costs_no_work(studio, tmp_path):
    table = tmp_path / "list.xlsx"
    with xlsxwriter.Workbook(table) as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["text", "Hop", "#REF!", "Nod", "Wave", "Bow", "Hum"])
    studio.open(table)
    expect(studio.row(2).locator("li.problem")).to_contain_text("took a cell for a formula")
    studio.text(2).fill("Clap")
    studio.expect_sound(6)
    for name, cause in (("notes.pdf", "is a PDF"), ("cat.png", "cannot be read as a picture")):
        (tmp_path / name).write_bytes(b"%PDF-1.4")
        studio.drop(tmp_path / name)
        expect(studio.message).to_contain_text(name)
        expect(studio.message).to_contain_text(cause)
    assert studio.texts() == ["Hop", "Clap", "Nod", "Wave", "Bow", "Hum"]


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_other_programs_workbooks_open_as_on_the_command_line(studio, kind):
    workbook = Path(workbooks.__file__).with_name(f"untidy.{kind}")
    table, _ = read_deck_table(workbook, workbook.read_bytes())
    studio.open(workbook)
    assert studio.texts() == [row["text_en"] for row in table.rows]


def test_a_missing_picture_is_asked_for_and_goes_to_the_row_that_names_it(studio, tmp_path):
    table = tmp_path / "boats.csv"
    table.write_text(f"prompt;picture\r\n{BOATS};art\\Sail.png\r\n", "cp1252")
    studio.open(table)
    expect(studio.row(1).locator("li.problem")).to_contain_text("Drop the file on this row")
    studio.drop(drawing(tmp_path / "sail.png"))
    expect(studio.summary).to_have_text("1 card, ready to play")
    assert studio.texts() == [BOATS]


def test_a_card_is_recorded_heard_as_the_box_plays_it_and_saved_with_its_deck(studio, tmp_path):
    page, status = studio.page, studio.page.locator("#recorder-status")
    page.evaluate(_HUMMING_MICROPHONE)
    studio.start("Hot Potato")
    studio.row(2).locator(".sound").click()
    page.locator("#sound-file").set_input_files(humming(tmp_path / "quiet.wav", loudness=1))
    expect(status).to_contain_text("Nothing could be heard")
    page.locator("#record").click()
    expect(status).to_contain_text("Speak now")
    page.evaluate("hummed")
    page.locator("#record").click()
    expect(status).to_contain_text("how the box will play it")
    page.wait_for_function("() => window.played")
    heard = bytes(page.evaluate("async () => [...new Uint8Array(await played.arrayBuffer())]"))
    page.locator("#use-recording").click()
    expect(studio.row(2).locator(".sound")).to_have_text("🔊")
    assert page.evaluate("microphone.active") is False

    saved = studio.save("#save-workbook", tmp_path)
    shutil.unpack_archive(saved, tmp_path)
    sounds = read_sounds(load_deck(str(saved.with_suffix(".xlsx"))).sound)
    assert wav_of(decode(sounds.clips[key_of("en", studio.texts()[1])])) == heard
    studio.go_to_first_screen()
    studio.open(saved)
    studio.expect_sound()
    assert page.locator("#cards .sound").all_text_contents()[:3] == ["", "🔊", ""]


def test_dropped_backups_give_the_commands_report_with_a_chart(studio, tmp_path, capsys):
    backups = Path(test_report.__file__).with_name("release-1.1-backups.zip")
    assert main(["report", str(backups), "--json"]) == 0
    expected = json.loads(capsys.readouterr().out)
    report = studio.page.locator("#report")
    (tmp_path / "holiday.zip").write_bytes(b"PK")
    shutil.unpack_archive(backups, tmp_path / "term")
    studio.drop_folder(tmp_path / "term")
    expect(report.locator("figure").first).to_be_visible()
    studio.drop(backups, tmp_path / "holiday.zip")
    expect(report.locator("li.problem")).to_contain_text("holiday.zip", ignore_case=True)
    expect(report.locator("figure")).to_have_count(0)
    report.get_by_label("Leave out: holiday.zip").click()
    expect(report).to_contain_text(layout.summary(expected)[0])
    bars = report.locator("figure").first.locator("dt, dd").all_text_contents()
    assert bars == [str(row[key]) for row in expected["hardest"][:12] for key in ("text", "errors")]
    assert "Hardest" in openpyxl.load_workbook(studio.save("#report-save", tmp_path)).sheetnames
    for _ in range(2):
        report.get_by_label("Leave out").first.click()


@pytest.mark.parametrize(("header", "row"), [("text", "Moo number {}"), ("kind,card", "target,29")])
def test_one_click_shows_her_own_card_on_the_virtual_box(studio, tmp_path, header, row):
    table = tmp_path / "trial.csv"
    table.write_text("\n".join([header, *map(row.format, range(8))]))
    studio.open(table)
    studio.page.locator("#try").click()
    expect(studio.page.locator("#trial-cards canvas")).to_have_count(8)
    assert re.search("Moo number|29", " ".join(TrialBox(studio.page).lines))
    studio.page.keyboard.press("Escape")
    expect(studio.page.locator("iframe")).to_have_count(0)
    assert studio.page.evaluate("localStorage.length") == 0


def test_cards_are_printed_eight_to_a_page(studio):
    studio.start("Twenty", "Quiet")
    studio.title.fill("Hush")
    pages = studio.printed()
    assert [page.count("Hush") for page in pages] == [8, 8, 8, 8, 8, 4]
    assert pages[-1].split()[::2] == ["17", "18", "19", "20"]
    assert "Whisper the number" in pages[0]
    assert "Try it" not in pages[0]
    assert studio.printed(by_the_browser=True) == pages


def test_on_a_phone_no_field_or_button_is_off_the_screen_and_help_comes_up(studio):
    laptop = studio.page.viewport_size
    studio.page.set_viewport_size({"width": 360, "height": 740})
    try:
        studio.start("Twenty")
        studio.text(1).focus()
        expect(studio.page.locator("#help")).to_be_in_viewport()
        edges = "(parts) => parts.map((part) => part.getBoundingClientRect().right)"
        assert max(studio.page.locator("#editor *").evaluate_all(edges)) <= 360
        studio.page.locator("#try").click()
        expect(studio.page.frame_locator("#trial iframe").locator("#box")).to_be_in_viewport(
            ratio=1
        )
    finally:
        studio.page.set_viewport_size(laptop)


def test_in_french_the_examples_the_problems_and_the_emojis_names_are_french(studio, tmp_path):
    studio.page.locator("#language").select_option("fr")
    try:
        studio.begin("Vingt", "Exemples")
        expect(studio.summary).to_contain_text("prêtes à jouer")
        assert studio.texts()[0] == "Rugis comme un lion !"
        expect(studio.row(2).get_by_label("Effet")).to_have_value("nombre")
        studio.text(1).fill("Anticonstitutionnellement")
        expect(studio.row(1).locator("li.problem")).to_contain_text("Le texte ne tient pas")
        studio.row(1).locator(".picture").click()
        studio.page.locator("#search").fill("elephant")
        expect(studio.page.locator("#emoji button").first).to_have_accessible_name("éléphant")
        studio.page.locator("#picker .close").click()
        (tmp_path / "a.zip").write_bytes(zip_file({"backup.json": b"{}", "b.json": b"?"}))
        studio.drop(tmp_path / "a.zip")
        problems = studio.page.locator("#report li.problem")
        expect(problems).to_contain_text(["ce fichier est abîmé", "partie y est illisible"])
        studio.page.locator("#report-sources li button").click()
    finally:
        studio.page.locator("#language").select_option("en")
        studio.page.evaluate("localStorage.clear()")
