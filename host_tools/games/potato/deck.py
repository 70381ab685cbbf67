"""Hot Potato's decks are the ready-made ones, but it shows a short card with an answer large."""

from collections.abc import Sequence
from functools import partial

from firmware.gamekit.picture_card import ANSWER_ROWS, ROWS_WITHOUT_PICTURE
from firmware.games.potato.card import Card
from firmware.storage.deck import Deck
from host_tools.decks.game import Screen
from host_tools.decks.picture_cards import PictureDecks


class PotatoDecks(PictureDecks):
    def screens(self, deck: Deck, index: int, language: str) -> Sequence[Screen]:
        card = Card(deck, index, language, is_turned=False)
        if not card.answer:
            return [card.draw]
        front = partial(card.write, text=card.text, y=6, rows=ROWS_WITHOUT_PICTURE)
        back = partial(card.write, text=card.answer, y=0, rows=ANSWER_ROWS)
        return [card.draw if card.picture else front, back]


GAME = PotatoDecks("potato")
