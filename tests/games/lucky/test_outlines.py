from random import Random

import pytest

from tallycam.datasets.canvas import plain, rectangle
from tallycam.datasets.stage import Stage
from tallycam.games.lucky.outlines import whole_cards
from tallycam.games.lucky.topmost import alone, topmost
from tallycam.vision.cards import KINDS, Reading
from tallycam.vision.geometry import area, as_points, overlap
from tallycam.vision.reading.reader import CardReader
from tests.vision.tables import FELT, symbol_deck

WIDTH, LENGTH = 130, 190
SPOT = rectangle((320, 240), WIDTH, LENGTH, 5)
BENEATH = [rectangle((290, 225), WIDTH, LENGTH, -12), SPOT]
COUNTS = dict(zip(KINDS, (2, 5, 3), strict=True))


def pile_under(top):
    deck, stage = symbol_deck(), Stage(Random(0), plain((640, 480), FELT))
    cards = [(deck.symbols(dict.fromkeys(KINDS, 8)), quad) for quad in BENEATH]
    stage.lay_cards([*cards, (deck.symbols(COUNTS), top)], thickness=0, sleeved=False)
    return stage.picture


@pytest.mark.parametrize(("centre", "angle"), [((350, 255), 0), ((305, 270), 28), ((330, 230), 97)])
def test_only_the_top_card_of_a_pile_is_counted(centre, angle):
    top = rectangle(centre, WIDTH, LENGTH, angle)
    picture = pile_under(top)
    outline = topmost(picture, SPOT)
    assert overlap(outline, top) > 0.85
    [card] = CardReader().read_at(alone(picture, outline), [outline])
    assert card.reading == Reading.symbols(COUNTS)


def test_bare_table_has_no_top_card():
    assert topmost(plain((640, 480), FELT), SPOT) is None


def test_the_halves_of_a_card_are_joined_and_other_small_things_kept():
    halves = [rectangle((320, 240 + side * LENGTH / 4), WIDTH, LENGTH / 2, 0) for side in (-1, 1)]
    far = rectangle((80, 80), 60, 90, 0)
    whole, small = whole_cards(as_points([*halves, far]), area(SPOT))
    assert overlap(whole, rectangle((320, 240), WIDTH, LENGTH, 0)) > 0.99
    assert overlap(small, far) > 0.99
