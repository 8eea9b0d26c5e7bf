from dataclasses import replace
from itertools import islice
from random import Random

import cv2
import numpy as np
import pytest

from tallycam.datasets.artwork.symbols import SymbolDeck
from tallycam.datasets.canvas import lay, plain, rectangle
from tallycam.datasets.material import Material
from tallycam.vision.cards import Expectation, Reading
from tallycam.vision.geometry import area, as_corners, as_points
from tallycam.vision.readers import open_reader
from tallycam.vision.tracking.piles import Piles

SIZE, HEIGHT = (640, 480), 170
TURNS = (35, 0, 25, -15, 15, -20)


@pytest.fixture(scope="module")
def reader():
    return open_reader(Expectation(numbers=False))


def growing_pile(*, slant=1.0, edges=True):
    """Each picture, with what its top card shows."""
    rng, table = Random(0), plain(SIZE, (60, 90, 130))
    deck = SymbolDeck(rng, Material.bundled(), HEIGHT, true_figures=True)
    for turn in TURNS:
        card = deck.symbols(dict.fromkeys(("mushroom", "pig", "sweep"), rng.randint(4, 6)))
        centre = rng.gauss(320, 12), rng.gauss(240, 12)
        corners = rectangle(centre, HEIGHT * deck.blank.aspect, HEIGHT, turn)
        lay(table, card.sprite, corners)
        if edges:
            cv2.polylines(table, [np.rint(corners).astype(int)], True, (170,) * 3, 1, cv2.LINE_AA)
        yield cv2.resize(table, None, fx=1, fy=slant, interpolation=cv2.INTER_AREA), card.reading


def look_at(reader, picture):
    return reader.read_at(picture, as_points([max(reader.find(picture), key=area)]))[0]


def test_symbols_that_peek_out_are_not_counted_however_the_camera_slants(reader):
    fooled = missed = 0
    for slant in (1, 0.7):
        piles = Piles(reader)
        for picture, shown in growing_pile(slant=slant):
            if (look := look_at(reader, picture)) is None:  # A box round a pile may be no card.
                missed += 1
                continue
            fooled += look.reading != shown
            assert piles.top_of(picture, look).reading == shown
    assert fooled and missed <= 1


def test_a_pile_whose_edges_do_not_show_is_never_sure_and_wrong(reader):
    piles, fooled = Piles(reader), 0
    for picture, shown in islice(growing_pile(edges=False), 3):
        picture = cv2.convertScaleAbs(picture, alpha=1.4)  # burnt out
        look = look_at(reader, picture)
        fooled += look.reading != shown
        top = piles.top_of(picture, look)
        assert top.reading == shown or not top.sure
    assert fooled


def test_a_card_that_was_cut_short_is_read_whole_where_one_has_lain_before(reader):
    piles, (picture, shown) = Piles(reader), next(growing_pile())
    whole = piles.top_of(picture, look_at(reader, picture))
    a, b, c, d = as_points(whole.corners)
    corners = as_corners(as_points([a, b, b + 0.6 * (c - b), a + 0.6 * (d - a)]))
    part = replace(whole, corners=corners, odds=((Reading.symbols({"pig": 1}), 1.0),))
    assert piles.top_of(picture, part).reading == shown
