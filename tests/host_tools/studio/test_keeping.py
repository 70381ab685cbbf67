"""Nothing is lost: the history, the bin, two tabs, and storage that fails."""

import random

import pytest
from playwright.sync_api import expect

from tests.host_tools.studio.authoring import Studio, drawing

_CAN_BE_MUTED = """() => {
  const usual = BroadcastChannel.prototype.postMessage;
  BroadcastChannel.prototype.postMessage = function (data) {
    if (!window.isMuted) usual.call(this, data);
  };
}"""
_TYPE_AND_RELOAD = """(field) => {
  field.value = "At the last moment";
  field.dispatchEvent(new Event("input"));
  location.reload();
}"""
_CAN_BE_FULL = """() => {
  const usual = IDBObjectStore.prototype.put;
  IDBObjectStore.prototype.put = function (item) {
    if (window.isFull) throw new DOMException("", "QuotaExceededError");
    return usual.call(this, item);
  };
  navigator.storage.persist = async () => (window.wasAskedToKeep = true);
}"""


def on_one_deck(tabs):
    tabs[0].go_to_first_screen()
    tabs[0].begin("Twenty")
    tabs[1].page.goto(tabs[0].page.url)
    tabs[1].expect_texts(tabs[0].texts())
    return tabs


class Model:
    """A deck of one column. A card is a dict, and stays in the list when it is removed."""

    def __init__(self, texts):
        self.cards = [{"text": text, "exists": True} for text in texts]
        self.done, self.undone = ([], []), ([], [])  # For each tab.

    def shown(self):
        return [card for card in self.cards if card["exists"] or card["text"]]

    def texts(self):
        return [card["text"] for card in self.shown()]

    def edit(self, tab, *changes):
        self.done[tab].append([(card, key, card[key], new) for card, key, new in changes])
        self.undone[tab].clear()
        for card, key, new in changes:
            card[key] = new

    def new_card(self, before):
        """It goes in front of that card, or at the end."""
        at = next((at for at, card in enumerate(self.cards) if card is before), len(self.cards))
        self.cards.insert(at, {"text": "", "exists": False})
        return self.cards[at]

    def paste(self, tab, at, lines):
        below, changes = [*self.shown()[at:], None], []
        while lines and below[0] and not below[0]["text"]:
            changes.append((below.pop(0), "text", lines[0]))
            lines = lines[1:]
        before = below[0 if changes else 1]
        for line in lines:
            card = self.new_card(before)
            changes += [(card, "text", line), (card, "exists", True)]
        self.edit(tab, *changes)

    def reverse(self, steps, other_steps):
        """What the other tab has changed since stays."""
        step = steps.pop() if steps else []
        back = [(card, key, new, old) for card, key, old, new in step if old != new == card[key]]
        for card, key, _, old in back:
            card[key] = old
        other_steps += [back] if back else []


def act(chance, model, tabs, word):
    tab = chance.randrange(2)
    studio, shown = tabs[tab], model.shown()
    studio.expect_texts(model.texts())
    kinds = ["type", "type", "remove", "paste", "add", "undo", "undo", "undo", "redo", "reload"]
    at = chance.randrange(len(shown) or 1)
    match chance.choice(kinds) if shown else "add":
        case "type":
            studio.text(at + 1).fill(word)
            studio.text(at + 1).blur()
            model.edit(tab, (shown[at], "text", word))
        case "remove":
            studio.row(at + 1).locator(".remove").dispatch_event("click")
            model.edit(tab, (shown[at], "text", ""), (shown[at], "exists", False))
        case "paste":
            lines = [f"{word} {line}" for line in range(chance.randint(2, 3))]
            studio.paste("\n".join(lines), on=studio.text(at + 1))
            model.paste(tab, at, lines)
        case "add":
            studio.page.locator("#add").dispatch_event("click")
            model.edit(tab, (model.new_card(None), "exists", True))
        case "undo":
            studio.page.keyboard.press("Control+z")
            model.reverse(model.done[tab], model.undone[tab])
        case "redo":
            studio.page.locator("#redo").dispatch_event("click")
            model.reverse(model.undone[tab], model.done[tab])
        case "reload":
            studio.page.reload()
            studio.page.locator("#editor").wait_for()


@pytest.mark.parametrize("seed", [1])
def test_random_work_in_two_tabs_agrees_with_a_plain_model(two_tabs, seed):
    tabs = on_one_deck(two_tabs)
    model, chance = Model(tabs[0].texts()), random.Random(seed)
    for count in range(50):
        act(chance, model, tabs, f"word {count}")
    for studio in tabs:
        studio.expect_texts(model.texts())


def test_a_tab_that_has_fallen_behind_overwrites_nothing(two_tabs, tmp_path):
    behind, other = on_one_deck(two_tabs)
    other.page.evaluate(_CAN_BE_MUTED)
    other.page.evaluate("window.isMuted = true")
    _, _, _, *rest = behind.texts()
    other.text(1).fill("From the other tab")
    other.text(3).fill("Its own")
    behind.text(2).fill("From behind")
    behind.drop(drawing(tmp_path / "sail.png"), on=behind.text(1))
    expect(other.row(1).locator(".picture img")).to_have_js_property("naturalWidth", 200)
    other.expect_texts(["From the other tab", "From behind", "Its own", *rest])

    behind.text(3).fill("The same cell")
    expect(other.message).to_contain_text("Two tabs changed the same cell")
    behind.page.keyboard.press("Control+z")
    other.expect_texts(["From the other tab", "From behind", "Its own", *rest])
    other.page.evaluate("window.isMuted = false")


def test_a_double_click_deletes_one_deck_and_the_bin_outlasts_a_reload(two_tabs):
    studio, page = two_tabs[0], two_tabs[0].page
    studio.go_to_first_screen()
    earlier = studio.titles()
    studio.begin("Hot Potato", "Blank deck")
    page.keyboard.type("Farm")
    studio.tick("Answer", False)
    studio.text(1).fill("Cow")
    studio.text(2).fill("Hen")
    studio.row(1).locator(".remove").dblclick()
    assert studio.texts() == ["Hen", "", ""]
    page.locator("#back").click()
    page.get_by_label("Duplicate: Farm").click()
    assert studio.titles() == ["Farm 2", "Farm", *earlier]
    expect(page.locator("#decks li").first).to_contain_text("Hot Potato · 1 card")
    page.get_by_label("Delete: Farm 2").dblclick()
    page.get_by_label("Delete: Farm").click()
    page.reload()
    page.locator("#bin summary").click()
    assert (studio.titles(), studio.titles("#bin")) == (earlier, ["Farm", "Farm 2"])
    page.keyboard.press("Control+z")
    page.locator("#empty-bin").click()
    page.locator("#question .erase").click()
    expect(page.locator("#bin")).to_be_hidden()

    two_tabs[1].go_to_first_screen()
    expect(two_tabs[1].page.locator("#bin")).to_be_hidden()
    page.bring_to_front()
    page.locator("#decks a", has_text="Farm").click()
    for language in ("de", "en"):
        page.locator("#language").select_option(language)
    page.locator("#undo").click()
    assert studio.texts() == ["Cow", "Hen", "", ""]


def test_full_storage_is_told_at_once_and_the_work_is_stored_when_there_is_room(two_tabs):
    two_tabs[0].page.reload()  # A page asks only once.
    studio, other = on_one_deck(two_tabs)
    studio.page.evaluate(_CAN_BE_FULL)
    studio.page.evaluate("window.isFull = true")
    studio.text(1).fill("No room")
    expect(studio.page.locator("#storage")).to_contain_text("storage is full")
    studio.page.evaluate("window.isFull = false")
    studio.text(2).fill("Room again")
    expect(studio.page.locator("#storage")).to_be_hidden()
    expect(other.text(1)).to_have_value("No room")
    assert studio.page.evaluate("window.wasAskedToKeep")


def test_the_last_key_before_a_reload_is_kept_and_can_be_undone(two_tabs):
    studio, _ = on_one_deck(two_tabs)
    before = studio.texts()
    with studio.page.expect_event("load"):
        studio.text(1).evaluate(_TYPE_AND_RELOAD)
    studio.expect_texts(["At the last moment", *before[1:]])
    studio.page.keyboard.press("Control+z")
    studio.expect_texts(before)


def test_refused_storage_and_a_missing_file_are_each_named(two_tabs, studio_url):
    with two_tabs[0].page.context.new_page() as page:
        page.add_init_script("indexedDB.open = () => { throw new DOMException('Refused') }")
        page.goto(studio_url)
        studio = Studio(page)
        expect(page.locator("#storage")).to_contain_text("refuses to keep your work")
        studio.begin("Twenty")
        studio.text(1).fill("Only here")
        page.locator("#back").click()
        page.locator("#decks a").click()
        expect(studio.text(1)).to_have_value("Only here")

        page.route("**/catalogue.json*", lambda asked: asked.fulfill(status=404))
        page.on("dialog", lambda question: question.accept())  # Leave, with work that is not kept?
        page.reload()
        expect(page.locator("#unstarted")).to_contain_text("does not give the file")
