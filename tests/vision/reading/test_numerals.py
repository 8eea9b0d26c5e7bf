from itertools import count, islice
from random import Random

import numpy as np
import pytest

from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.material import Material
from tallycam.models.shapes import NUMERAL_CLASSES, READER_CLASSES
from tallycam.vision.geometry import UNIT_SQUARE, on_card
from tallycam.vision.reading.faces import look_at
from tallycam.vision.reading.numerals import Numeral, numerals_on, with_numerals
from tallycam.vision.reading.pyramid import Pyramid
from tests.vision.tables import table


def mended(faces, shown, *, is_in_the_middle=False):
    classes = np.array([faces.get(name, 1e-4) for name in READER_CLASSES], np.float32)
    seen = np.array([[shown.get(name, 0) for name in NUMERAL_CLASSES]], np.float32)
    result = with_numerals(classes, [Numeral(UNIT_SQUARE, 1, is_in_the_middle)], seen)
    return dict(zip(READER_CLASSES, result.tolist(), strict=True))


@pytest.mark.parametrize("layout", ["middle", "high", "corners only"])
def test_the_likeliest_window_is_centred_on_a_numeral(layout):
    decks = (NumberDeck(Random(seed), Material.bundled(), 400) for seed in count())
    faces = [deck.face(4) for deck in islice((d for d in decks if d.layout == layout), 4)]
    image, quads = table(faces, angle=200)
    for face, quad, look in zip(faces, quads, look_at(Pyramid(image), quads), strict=True):
        window = numerals_on(look.votes, look.corners)[0].window
        printed = on_card([numeral.at for numeral in face.numerals], quad)
        assert np.linalg.norm(printed - window.mean(axis=0), axis=1).min() < 10


def test_a_plain_numeral_overrules_a_guess_from_afar():
    assert mended({"unknown": 0.7, "4": 0.3}, {"4": 0.99, "unknown": 0.01})["4"] > 0.95


def test_an_unmarked_six_is_told_from_a_nine_only_by_standing_at_one_end():
    faces, shown = {"6": 0.5, "9": 0.5}, {"6": 0.5, "turned 9": 0.5}
    assert mended(faces, shown)["6"] > 0.95
    assert mended(faces, shown, is_in_the_middle=True)["6"] == pytest.approx(0.5, abs=0.01)


def test_a_numeral_on_a_keyboard_or_in_a_mirror_proves_nothing():
    result = mended({"not a card": 0.6, "mirrored": 0.3, "5": 0.1}, {"5": 1})
    assert (result["not a card"], result["mirrored"]) == pytest.approx((0.6, 0.3))
