"""What the headings of a deck's table mean, and which game they are for."""

import re
from collections.abc import Iterable, Sequence

from host_tools.common.messages import tr
from host_tools.common.tables import Wanted, fold
from host_tools.decks.game import DeckGame

TITLE = "deck_title"
ANSWER = "answer"
SOUND = "sound"
_OF_ANY_GAME = (TITLE, SOUND)  # Each may have a language, and without one serves for all.
_TITLE_HEADINGS = ("deck_name", "titre_du_paquet", "titre_paquet", "nom_du_paquet")
# A column with one of these headings is ignored if another already has that meaning.
_TRANSLATIONS = {
    "text": "texto textos testo tekst teksti metin szoveg текст κειμενο",
    "prompt": "question questions frage fragen pregunta preguntas domanda",
    ANSWER: "answers answer_key solution back definition reponse reponses verso antwort antworten "
    "losung ruckseite respuesta respuestas solucion definicion reverso risposta",
    "picture": "bild bilder imagen imagenes imagem immagine afbeelding obrazek kuva resim картинка",
    "tags": "etiqueta etiquetas etichette schlagworter stichworter tagi etiketler теги",
    "effect": "effekt efecto efeito effetto efekt эффект",
    SOUND: "sounds audio recording enregistrement aufnahme sonido grabacion",
    "kind": "art typ tipo",
    "card": "karte carta tarjeta kaart karta",
    TITLE: "kartensatz stapelname titulo_del_mazo nombre_del_mazo",
}
_LANGUAGES = {
    "en": "english anglais englisch ingles",
    "fr": "french francais franzosisch frances",
    "de": "german allemand deutsch aleman",
    "es": "spanish espagnol espanol spanisch",
    "it": "italian italien italiano",
    "nl": "dutch neerlandais nederlands",
    "pt": "portuguese portugais portugues",
    "pl": "polish polonais polski",
    "cs": "czech tcheque cestina cesky",
    "hu": "hungarian hongrois magyar",
    "ro": "romanian roumain romana",
    "tr": "turkish turc turkce",
    "sv": "swedish suedois svenska",
    "da": "danish danois dansk",
    "fi": "finnish finnois suomi",
    "el": "greek grec",
    "ru": "russian russe",
    "uk": "ukrainian ukrainien",
}
_LANGUAGE_CODES = {name: code for code, names in _LANGUAGES.items() for name in names.split()}
# After these, "no" or "up" is not the code of a language.
_EVERYDAY_WORDS = ("question", "questions", "back", "solution", "definition")
# Two of these, or one and a heading for answers, make a header. One alone is more likely a card.
_SIDES = {
    "en": "front term terms word words meaning translation problem sum fact riddle clue country "
    "capital singular plural side_1 side_2 side_a side_b q a latin",
    "fr": "recto terme mot traduction calcul pays capitale",
    "de": "vorderseite begriff wort ubersetzung bedeutung aufgabe land hauptstadt",
    "es": "anverso termino palabra traduccion significado operacion",
}
_SIDE_HEADINGS = {*_LANGUAGE_CODES, *_SIDES, *" ".join(_SIDES.values()).split()}


class Headings:
    """The headings that a table for any of `games` may have."""

    def __init__(self, games: Iterable[DeckGame]) -> None:
        self._games = list(games)
        # For each heading, its column and whether that comes once a language.
        self._columns = dict.fromkeys((TITLE, *_TITLE_HEADINGS), (TITLE, True))
        self._columns[SOUND] = SOUND, True
        for game in self._games:
            for column, headings in game.columns.items():
                for heading in (column, *headings):
                    self._columns.setdefault(heading, (column, column in game.translated))
        self._translated = {
            heading: self._columns[column]
            for column, headings in _TRANSLATIONS.items()
            for heading in headings.split()
            if column in self._columns and heading not in self._columns
        }
        self._columns |= self._translated

    def wanted(self) -> Wanted:
        """A bare list is for the first game that needs only one column, and so are bare pairs."""
        simple = [game for game in self._games if len(game.required) == 1]
        with_answers = [game for game in simple if ANSWER in game.columns]
        return Wanted(
            self.column_of,
            lambda columns: bool(self.games_for(columns)),
            self._expected(),
            self._gives_way,
            simple[0].required[0] if simple else "",
            (with_answers[0].required[0], ANSWER) if with_answers else (),
            _SIDE_HEADINGS.__contains__,
        )

    def _gives_way(self, heading: str) -> bool:
        return any(f"{heading}_".startswith(f"{word}_") for word in self._translated)

    def column_of(self, heading: str) -> str | None:
        """A translated column ends in its language: English, unless the heading gives one."""
        if heading in self._columns:
            column, translated = self._columns[heading]
            return f"{column}_en" if translated and column not in _OF_ANY_GAME else column
        for known, (column, translated) in self._columns.items():
            if translated and heading.startswith(f"{known}_"):
                language = heading.removeprefix(f"{known}_")
                language = _LANGUAGE_CODES.get(language, language)
                if language not in _LANGUAGES and known in _EVERYDAY_WORDS:
                    continue
                if re.fullmatch(r"[a-z]{2,3}(_[a-z]{2})?", language):
                    return f"{column}_{language.replace('_', '-')}"
        return None

    def games_for(self, columns: Sequence[str]) -> list[DeckGame]:
        """The games whose columns these are. One with ready-made cards gives way to any other."""
        found = [
            game
            for game in self._games
            if all(name in columns or languages_of(name, columns) for name in game.required)
        ]
        return [game for game in found if not game.ready_made] or found

    def _expected(self) -> str:
        kinds = [
            tr(
                "{columns} for {game}",
                columns=tr(" and ").join(one.required),
                game=one.title,
            )
            for one in self._games
        ]
        return tr("the columns: {kinds}", kinds=tr(", or ").join(kinds))


def names_language(heading: str, column: str) -> bool:
    """Whether a heading says which language its column is in. A bare one only counts as English."""
    return not column.endswith("_en") or fold(heading).endswith(
        tuple(f"_{name}" for name in ("en", *_LANGUAGES["en"].split()))
    )


def languages_of(column: str, columns: Sequence[str]) -> list[str]:
    return [name.removeprefix(f"{column}_") for name in columns if name.startswith(f"{column}_")]


def is_column_of(game: DeckGame, column: str) -> bool:
    stems = (*_OF_ANY_GAME, *game.translated)
    is_translated = any(languages_of(stem, [column]) for stem in stems)
    return is_translated or column in (*_OF_ANY_GAME, *game.columns)
