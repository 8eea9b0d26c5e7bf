import numpy as np
import pytest

from tallycam.datasets.canvas import lay, rectangle
from tallycam.models.shapes import READER_CLASSES
from tallycam.vision.geometry import overlap, rectify
from tallycam.vision.reading.faces import Look
from tallycam.vision.reading.finder import Find
from tallycam.vision.reading.pyramid import Pyramid
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.reading.search import _chosen, overlooked, search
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


def candidate(centre, length, face="1", aspect=0.7, score=0.9):
    corners, classes = rectangle(centre, aspect * length, length), np.isin(READER_CLASSES, face)
    return Find(corners, score), Look(corners, classes * 1.0, 0, np.ones(1), 0, None)


@pytest.mark.parametrize("score", [0.9, 0.45])
def test_a_neat_grid_is_not_one_large_card(score):
    whole = candidate((105, 150), 300)
    places = [(35 + 70 * x, 50 + 100 * y) for x in range(3) for y in range(3)]
    cards = [candidate(place, 98, score=score) for place in places]
    assert len(_chosen([whole, *cards], any_face=False)) == 9
    assert _chosen([whole, cards[0], cards[-1]], any_face=False) == [whole]  # its corner numerals


@pytest.mark.parametrize(("aspect", "laid", "kept"), [(1, 1, 0), (0.7, 1, 1), (1, 3, 3)])
def test_a_patterned_square_by_itself_is_a_board_and_no_back(aspect, laid, kept):
    backs = [candidate((100 + 150 * n, 100), 100, "back", aspect) for n in range(laid)]
    assert len(_chosen(backs, any_face=False)) == kept
