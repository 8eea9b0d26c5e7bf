import numpy as np
import pytest

from tallycam.datasets.canvas import lay, rectangle
from tallycam.vision.geometry import overlap, rectify
from tallycam.vision.reading.pyramid import Pyramid
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.reading.search import overlooked, search
from tests.vision.tables import number_deck, table


@pytest.fixture(scope="module")
def row():
    deck = number_deck()
    return table([deck.face(value) for value in (3, 4, 5, 7)], 180, size=(1280, 720))


def test_a_card_is_found_where_one_is_expected_and_nothing_on_bare_table(row):
    picture, quads = row
    known = [
        look for look in search(Pyramid(picture), False) if not overlap(look.corners, quads[2])
    ]
    places = [quads[0], quads[2] + 8, quads[2] + (0, 220)]
    [look] = overlooked(Pyramid(picture), places, known)
    assert overlap(look.corners, quads[2]) > 0.9


@pytest.mark.parametrize(("scale", "cards"), [(1, 5), (0.55, 4)])
def test_a_strange_face_counts_only_at_the_size_of_the_deck(row, scale, cards):
    picture, joker = row[0].copy(), number_deck().face(14).sprite
    length = 180 * scale
    lay(picture, joker, rectangle((640, 580), length * joker.shape[1] / len(joker), length, 0))
    assert len(CardReader().read(picture).cards) == cards


def test_a_cut_from_a_smaller_level_shows_the_same(row):
    picture, [quad, *_] = row
    direct, quick = rectify(picture, quad, (24, 36)), Pyramid(picture).cut(quad, (24, 36))
    assert np.abs(direct.astype(int) - quick).mean() < 6
