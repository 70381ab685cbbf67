"""A box that is passed round, a box in the middle, and the guided round of each."""

import itertools

import pytest

from firmware.storage import saves
from host_tools.build.screens import frame_image
from host_tools.games.twenty import driving as twenty
from host_tools.games.twenty.driving import CODE, MIDDLE, PASSED, start_twenty
from host_tools.sim.driving import choose, find, label_of, pause, press_once_read
from host_tools.sim.observing import bests, changes, lit_lamps, notes, saved, saved_game


def test_a_hand_over_has_its_own_sound_picture_and_lamps_and_then_the_clock_starts(box):
    start_twenty(box, way=PASSED)
    twenty.start_round(box)
    box.wait(600)
    since = box.ms
    box.press("south")
    assert ("Pass it!" in box.lines, lit_lamps(box)) == (True, ["south"])
    assert frame_image(box.pixels).crop((78, 0, 128, 21)).getbbox()
    assert notes(box, since) == [1047, 1397, 1760, 2349]
    box.wait(1550)
    assert twenty.bar_px(box) == 128
    box.wait(500)
    assert ("◆ 16" in box.lines, len(lit_lamps(box))) == (True, 4)
    assert twenty.bar_px(box) < 120


def test_a_box_that_is_passed_never_points_or_turns_its_words(make_box):
    box = make_box(record=True)
    start_twenty(box, 6, CODE, way=PASSED)
    twenty.leave_pairs(box)
    since = box.ms
    box.wait(5000, tick_ms=20)
    assert changes(box, "gems", since) == changes(box, "frame", since) == []


def test_two_handed_cards_are_left_out_of_a_passed_box_unless_asked_for(box):
    twenty.open_setup(box, way=PASSED)
    for way, detail in ((MIDDLE, "● In the game"), (PASSED, "× Left out")):
        choose(box, "The box is", way, "More", "Leave cards out")
        find(box, "Both hands")
        assert detail in box.lines
        box.press("north")
        box.press("north")
    choose(box, "More", "Leave cards out", "Both hands")
    box.press("north")
    box.press("north")
    choose(box, "Start!")
    twenty.reach_first_pair(box)
    assert saved_game(box)["state"]["without"] == 0


@pytest.mark.parametrize(
    ("pace", "facts"),
    [
        ("passing", "Passed round, 3 seconds"),
        ("rulebook", "In the middle, 3 seconds"),
        ("relaxed", "In the middle, Relaxed"),
        ("hands_free", "In the middle, Hands free"),
    ],
)
def test_a_set_up_of_the_first_release_keeps_its_pace_and_its_cards(make_box, pace, facts):
    options = {"players": 3, "pace": pace, "without": [], "deck": "twenty", "extra": []}
    settings = saves.encode({"language": "en", "twenty": options})
    box = make_box(language=None, files={"/saves/settings.sav": settings})
    choose(box, "Twenty")
    shown = box.text
    box.wait(2100, tick_ms=10)
    assert all(fact in shown + box.text for fact in facts.split(", "))
    box.press("south")
    twenty.reach_first_pair(box)
    state = saved_game(box)["state"]
    assert (state["hand_over_s"], state["without"]) == (2 if pace == "passing" else 0, 0)


@pytest.mark.parametrize(("mode", "gems"), [("One team", 15), ("Each for oneself", 15)])
def test_in_the_middle_a_blinking_pointer_shows_the_chair(make_box, mode, gems):
    box = make_box(record=True)
    start_twenty(box, 4, CODE, mode=mode)
    twenty.faulty_round(box, 2)
    left, since = box.gems, box.ms
    twenty.leave_pairs(box)
    box.wait(2000, tick_ms=5)
    blinks = changes(box, "gems", since)
    pointer = blinks[0][1]
    assert [list(ring) for _, ring in blinks[:4]] == [list(pointer), left] * 2
    assert min(b[0] - a[0] for a, b in itertools.pairwise(blinks)) > 1000 / 6
    west = 17
    assert pointer[west][1:3] == pointer[west][3:5] == pointer[west][5:] != "00"  # White.
    assert pointer[west - 1] == pointer[west + 1] != pointer[west]
    assert pointer[west] not in left
    assert sum(gem != "#000000" for gem in left) == gems


def views(box):
    """The screen as it faces south, north, west and east, each turned to read upright."""
    seen = []
    for degrees in (0, 180, 90, -90):
        seen.append((frame_image(box.pixels).rotate(degrees, expand=True), box.text))
        box.wait(2000, tick_ms=4)
    return seen


def has_picture(image, picture):
    corners = itertools.product(range(0, image.width - 31, 2), range(0, image.height - 31, 2))
    return any(image.crop((x, y, x + 32, y + 32)) == picture for x, y in corners)


@pytest.mark.parametrize("engine", ["cpython", "micropython"])
def test_in_the_middle_a_pair_a_starter_and_a_verdict_face_every_chair_in_turn(make_box, engine):
    box = make_box(engine=engine)
    start_twenty(box, code=CODE)
    twenty.clean_round(box)
    card = frame_image(box.pixels).crop((40, 0, 72, 32))
    for image, text in views(box):
        assert has_picture(image, card) and "pass the other way" in text
    twenty.leave_pairs(box)
    owl = frame_image(box.pixels).crop((4, 12, 36, 44))
    for image, text in views(box):
        assert has_picture(image, owl) and "Owl" in text and "starts" in text
    twenty.go(box)
    box.wait(4300, tick_ms=10)
    for image, text in views(box):
        assert has_picture(image, owl) and "Too slow!" in text and "say 1" in text


@pytest.mark.parametrize("turns", [5, 6, 9])
def test_a_six_or_a_nine_that_was_due_is_underlined(box, turns):
    start_twenty(box, code=CODE)
    twenty.start_round(box)
    twenty.play_turns(box, turns)
    twenty.call_oops(box)
    assert f"say {turns}" in box.lines
    assert bool(frame_image(box.pixels).crop((96, 28, 128, 30)).getbbox()) == (turns != 5)


def test_each_card_has_a_motif_of_notes_that_no_count_has(box):
    start_twenty(box, way=PASSED, code=CODE)
    since = box.ms
    twenty.start_round(box)
    box.wait(4900, tick_ms=5)
    twenty.play_turns(box, 19)
    in_the_count = set(notes(box, since))
    box.press("west")
    twenty.finish_round(box)
    motifs = []
    for _ in range(6):
        box.press("north")
        box.press("south")
        box.wait(1600, tick_ms=5)
        motifs.append(tuple(notes(box, 0)[-4:]))
    assert len(set(motifs)) == 6
    assert not in_the_count & {hz for motif in motifs for hz in motif}


def test_late_turns_leave_a_new_card_alone(box):
    start_twenty(box, code=CODE)
    twenty.start_round(box)
    twenty.play_turns(box, 20)
    for _ in range(12):
        box.hold("north", 30)
    box.wait(1100)
    assert twenty.pair(box) == (10, "Say the number, then pass the other way")


def test_looking_through_the_decks_and_going_back_keeps_the_deck(box):
    twenty.open_setup(box, 3)
    choose(box, "More", "Deck")
    find(box, "Quiet")
    box.press("north")
    box.press("north")
    assert "Classic" in box.text
    choose(box, "Start!")
    twenty.reach_first_pair(box)
    assert saved_game(box)["deck"] == "twenty"


def test_start_shows_what_is_played_and_bests_are_kept_like_with_like(box):
    twenty.open_setup(box, 3)
    choose(box, "Team or not", "Each for oneself", "Players")
    assert ("4 gems each" in box.lines, box.gems_lit) == (True, 12)
    box.press("north")
    choose(box, "More", "Deck", "Quiet")
    assert {"Each for oneself", "Quiet, In the middle"} <= set(box.lines)
    choose(box, "Team or not", "One team")
    for change in ((), ("Pace", "Relaxed"), ("More", "Deck", "Classic")):
        choose(box, *change, "Start!")
        twenty.reach_first_pair(box)
        twenty.clean_round(box)
        twenty.lose(box)
        twenty.open_figures(box)
        assert "New best!" in box.lines
        box.press("south")
        choose(box, "Play again")
    assert len(bests(box, "twenty")) == 3


def guide_to_the_first_turn(box, *choices, players=3, way=MIDDLE):
    twenty.open_setup(box, players, way)
    choose(box, *choices, "Practice")
    twenty.reach_first_pair(box)
    assert "I show you" in box.text
    box.press("south")


def test_the_guided_round_shows_each_turn_then_adds_the_clock_and_keeps_nothing(box):
    guide_to_the_first_turn(box, "Pace", "Relaxed")
    kept = saved(box)
    box.wait(10_000, tick_ms=50)
    for place in range(1, 21):
        if place == 11:
            assert "You have 6 seconds" in box.text
            press_once_read(box, "south")
            box.wait(3000, tick_ms=10)
            assert twenty.bar_px(box) == pytest.approx(54, abs=5)
        assert twenty.suspect(box) == ((place - 1) % 3 + 1, place)
        press_once_read(box, "east")
    for lesson in ("Learn them all to win", "A mistake costs one", "To pause, hold OOPS"):
        assert lesson in box.text
        press_once_read(box, "south")
    assert (label_of(box), saved(box)) == ("Start!", kept)


def test_the_guided_round_eases_the_clock_for_a_table_that_is_always_slow(box):
    guide_to_the_first_turn(box)
    seen = []
    while "Well done!" not in box.text:
        box.wait(7000, tick_ms=100)
        seen.append(box.text)
        box.press("south")
        assert len(seen) < 30
    slow = [text for text in seen if "Too slow!" in text]
    assert len(slow) == 2 and "6 seconds" in slow[0] and "no clock" in slow[1]


def test_the_guided_round_teaches_the_hand_over(box):
    guide_to_the_first_turn(box, way=PASSED)
    press_once_read(box, "south")
    assert "Pass it to Dolphin" in box.text
    box.wait(600)
    assert twenty.suspect(box) == (2, 2)


def test_the_guided_round_goes_on_by_itself_hands_free_and_can_be_paused(box):
    guide_to_the_first_turn(box, "Pace", "Hands free")
    box.wait(4000, tick_ms=10)
    assert twenty.suspect(box) == (3, 3)
    pause(box)
    find(box, "Quit")
    assert "later" not in box.text


def test_in_the_guided_round_the_box_plays_its_own_seats(box):
    guide_to_the_first_turn(box, players=1)
    press_once_read(box, "south")
    assert "Pip" in box.lines
    box.wait(3000)
    assert twenty.suspect(box) == (1, 4)
