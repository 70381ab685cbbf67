"""Which phrases get a clip, in their order of usefulness, and how each is to be read aloud."""

import csv
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from firmware.storage.sound_file import words_of
from host_tools.build.game_folder import built_in_games
from host_tools.decks.build import LoadedDeck, built_in_names, load_deck
from host_tools.sound.packs import key_of
from host_tools.sound.voices import ENGLISH_FILE

BUTTONS_KEY = "menu.buttons.said"

_BUTTONS = ("▲", "▶", "▼", "◀", "▲▶▼◀")  # In the order of the lines of BUTTONS_KEY.
_SIGNS = "+−×÷="  # So that a deck of sums speaks with no clips of its own.
_SUM = re.compile(rf"(\d{{1,3}} [{_SIGNS}] )*\d{{1,3}}")
_FIELD = re.compile(r"\{\w+\}")
_USUAL_ANIMALS = 8
_FEW_WORDS = 5  # Nearly every string of play is this short, and nearly every explanation longer.


class Phrase(NamedTuple):
    text: str  # As on the display.
    spoken: str  # As the synthesiser gets it.
    kind: str  # In words, for telling what a small box has no room for.


def box_texts(language: str, strings: Mapping[str, str]) -> dict[str, list[str]]:
    """All that a box with the built-in games can say, by its kind, the most useful first."""
    decks = [load_deck(name) for name in built_in_names()]
    games = [game.name for game in built_in_games()]
    decks = sorted(
        (loaded for loaded in decks if language in loaded.deck.languages),
        key=lambda loaded: games.index(loaded.deck.game),
    )
    usual = [loaded for loaded in decks if loaded.name in games]
    animals = [text for key, text in strings.items() if key.startswith("menu.animal.")]
    play, explanations, menus, rest = [], [], [], []
    for key, text in strings.items():
        is_for_the_maker = key.startswith("test.") and not key.endswith(".said")
        names_a_file = key.startswith("fault.") and "\n{name}" in text
        if is_for_the_maker or names_a_file or key == BUTTONS_KEY:
            continue
        if joined := re.search(r"\{animal\}(['’]?\w+)", text):  # As in "Fox's turn".
            play += [animal + joined[1] for animal in animals[:_USUAL_ANIMALS]]
            rest += [animal + joined[1] for animal in animals]
            text = text.replace(joined[0], "{animal}")
        if key.startswith("fault.") or key.endswith(".list"):
            rest += _pieces(key, text)
        elif key.endswith(".about") and not _FIELD.search(text):
            menus += _pieces(key, text)
        elif key.endswith(".said") or all(map(_is_short, _pieces(key, text))):
            play += _pieces(key, text)
        else:
            explanations += _pieces(key, text)
    return {
        "numbers to 20": [str(number) for number in range(21)],
        **{f'the cards of "{deck.name}"': deck_texts(deck, language) for deck in usual[:1]},
        "the words of play": [*play, *_BUTTONS],
        **{f'the cards of "{deck.name}"': deck_texts(deck, language) for deck in usual[1:]},
        "lessons": explanations,
        "larger numbers": [*map(str, [*range(21, 100), *range(100, 1000, 100)]), *_SIGNS],
        "the other decks": [
            text
            for deck in decks
            for text in deck_texts(deck, language)
            if not _SUM.fullmatch(text)
        ],
        "the menus' explanations": menus,
        "notices": rest,
    }


def game_texts(strings: Mapping[str, str]) -> list[str]:
    return [piece for key, text in strings.items() for piece in _pieces(key, text)]


def deck_texts(loaded: LoadedDeck, language: str) -> list[str]:
    """Its title, every side of its cards, and the words of its own count."""
    deck = loaded.deck
    sides = [cell for card in loaded.cards for cell in card.values() if isinstance(cell, dict)]
    count = loaded.game.describe_deck(deck).get("count", ())
    return [
        deck.titles[deck.language_index(language)],
        *(side[language] for side in sides if side.get(language)),
        *(word for word in count if isinstance(word, str)),
    ]


def _pieces(key: str, text: str) -> list[str]:
    """The box puts a string together from what is between its fields, and their values."""
    if key.endswith(".list"):
        return text.split("\n" if "\n" in text else None)
    return text.split("\n") if key.endswith(".captions") else _FIELD.split(text)


def _is_short(text: str) -> bool:
    return len(words_of(text)) <= _FEW_WORDS


def phrases_of(
    language: str, texts: Mapping[str, Iterable[str]], strings: Mapping[str, str]
) -> dict[bytes, Phrase]:
    """By their keys. Of texts that differ only in their punctuation, the first is spoken."""
    buttons = dict(zip(_BUTTONS, strings.get(BUTTONS_KEY, "").split("\n"), strict=False))
    respellings = dict(_respellings(language))
    phrases: dict[bytes, Phrase] = {}
    for kind, of_that_kind in texts.items():
        for text in of_that_kind:
            spoken = _read_aloud(text, buttons, respellings)
            if re.search(rf"[\w{_SIGNS}]", spoken):
                phrases.setdefault(key_of(language, text), Phrase(text, spoken, kind))
    return phrases


def _read_aloud(text: str, buttons: Mapping[str, str], respellings: Mapping[str, str]) -> str:
    text = re.sub(r"(?<=[^\W\d]-)\n", "", respellings.get(text, text))
    text = re.sub(r"(?<=\w)\n(?=[A-Z][a-z])", ". ", text)  # A new line that is a new sentence.
    text = " ".join(text.replace("…", "...").split()).lstrip(".,!?:; ")
    text = re.sub(r"^([▲▶▼◀]+) (?=\w[^▲▶▼◀]*$)", r"\1: ", text)  # A button, and then what it does.
    text = re.sub("▲▶▼◀|[▲▶▼◀]|[●◆]", lambda shape: " " + buttons.get(shape[0], "") + " ", text)
    text = re.sub(r"[^\W\d]+", lambda word: respellings.get(word[0], word[0]), text)
    text = re.sub(r" (?=[.,:])", "", " ".join(text.split()))
    return text if text.endswith((*".!?",)) else text.rstrip(",:") + "."


def _respellings(language: str) -> Iterator[tuple[str, str]]:
    """Words that the synthesiser gets wrong, and whole texts that are too short to be made out."""
    table = ENGLISH_FILE.with_name(f"{language}.csv")
    if table.exists():
        for row in csv.DictReader(table.read_text("utf-8").splitlines()):
            yield row["written"], row["spoken"]
