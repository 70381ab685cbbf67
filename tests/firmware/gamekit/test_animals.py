"""The players' animals can be told apart, by eye and by ear."""

import itertools
from difflib import SequenceMatcher

import pytest

from host_tools.build.art import BOX_ART, read_clips
from host_tools.build.languages.build import BUILT_IN, built_in_texts

PLAYERS = range(1, 33)


@pytest.mark.parametrize("language", BUILT_IN)
def test_no_two_names_are_alike(language):
    names = [built_in_texts(language)[f"menu.animal.{player}"].lower() for player in PLAYERS]
    pairs = itertools.combinations(names, 2)
    assert [pair for pair in pairs if SequenceMatcher(None, *pair).ratio() > 0.75] == []


def test_each_animal_has_a_picture_of_its_own():
    clips = [read_clips(BOX_ART, f"animal{player}")[f"animal{player}"] for player in PLAYERS]
    assert {clip.size for clip in clips} == {(32, 32)}
    assert len({clip.frames[0].rows for clip in clips}) == len(PLAYERS)
