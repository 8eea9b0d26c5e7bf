"""The shipped nets on artwork left out of training. These guard; the benchmarks measure."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
import pytest

from tallycam.datasets import clutter, evaluation
from tallycam.datasets.artwork.pictures import Picture
from tallycam.datasets.artwork.signs import SIGNS
from tallycam.datasets.canvas import ellipse, fill_polygon, plain, stamp
from tallycam.datasets.material import Material
from tallycam.vision.cards import (
    BACK,
    KINDS,
    SAME_DESIGN,
    UNKNOWN,
    VALUES,
    Doubt,
    Expectation,
    Reading,
    likeness,
)
from tallycam.vision.geometry import on_card
from tallycam.vision.readers import open_reader
from tallycam.vision.reading.reader import CardReader
from tests.vision.tables import FELT, number_deck, symbol_deck, table


def read_in_order(picture, quads):
    cards = CardReader().read(picture).cards
    assert len(cards) == len(quads)
    return [min(cards, key=lambda c: np.linalg.norm(c.centre - q.mean(axis=0))) for q in quads]


@pytest.mark.parametrize("angle", [0, 37, 90, 180, 250])
def test_every_value_at_any_angle(angle):
    deck = number_deck()
    cards = read_in_order(*table([deck.face(value) for value in VALUES], 180, angle, columns=4))
    assert [card.reading.value for card in cards] == list(VALUES)


@pytest.mark.parametrize(
    ("height", "size"),
    [(60, (1920, 1080)), (90, (4000, 3000)), (900, (720, 960)), (150, (160, 200))],
)
def test_from_tiny_to_filling_the_frame(height, size):
    [card] = read_in_order(*table([number_deck().face(7)], height, size=size))
    assert card.reading == Reading.number(7)


@pytest.mark.parametrize("angle", [0, 100, 180, 300])
def test_corners_go_clockwise_from_the_cards_own_top_left(angle):
    picture, [quad] = table([number_deck().face(4)], 300, angle)
    [card] = read_in_order(picture, [quad])
    assert np.abs(np.array(card.corners) - quad).max() < 20


def test_counts_slap_cards_and_backs():
    deck = symbol_deck()
    counts = [dict(zip(KINDS, each, strict=True)) for each in [(8, 8, 8), (4, 0, 3), (1, 2, 7)]]
    artworks = [*map(deck.symbols, counts), *map(deck.slap, KINDS), deck.back()]
    cards = read_in_order(*table(artworks, 250, columns=4))
    expected = [*map(Reading.symbols, counts), *map(Reading.slap, KINDS), BACK]
    assert [card.reading for card in cards] == expected


def test_each_mark_lies_on_its_symbol():
    artwork = symbol_deck().symbols({"mushroom": 3, "pig": 5, "sweep": 2})
    picture, [quad] = table([artwork], 400, 30)
    [card] = read_in_order(picture, [quad])
    for spot in artwork.spots:
        [at] = on_card([spot.at], quad)
        mark = min(card.marks, key=lambda mark: np.linalg.norm(mark.at - at))
        assert mark.kind == spot.kind
        assert np.linalg.norm(mark.at - at) < mark.radius


def test_an_unmarked_six_is_asked_about_either_way_up():
    deck = number_deck(lambda deck: deck.face(6).six_or_nine)
    cards = [read_in_order(*table([deck.face(6)], 300, angle))[0] for angle in (0, 180)]
    assert Doubt.SIX_OR_NINE in {card.doubt for card in cards}
    for card in cards:
        assert not card.sure
        assert {reading.value for reading, odds in card.odds if odds > 0.1} - {None} == {6, 9}


def test_a_disc_on_the_only_numeral_makes_the_card_unsure():
    deck = number_deck(lambda deck: len(deck.face(8).numerals) == 1)
    picture, [quad] = table([deck.face(8)], 300)
    stamp(picture, clutter.wooden_disc(Random(0)), (655, 470), 110)
    # In a game of symbols, a red disc in the middle of a card would be a fair slap card.
    [card] = CardReader(Expectation(symbols=False)).read_at(picture, [quad])
    assert card.doubt is Doubt.COVERED


def test_glare_over_symbols_is_named():
    picture, [quad] = table([symbol_deck().symbols(dict.fromkeys(KINDS, 8))], 400)
    picture = (picture * 0.75).astype(np.uint8)
    fill_polygon(picture, ellipse((640, 450), 170, 200), (255, 255, 255))
    [card] = CardReader().read_at(picture, [quad])
    assert card.doubt is Doubt.GLARE


def test_a_value_that_the_game_lacks_is_never_a_sure_other_value():
    deck = number_deck()
    picture, _ = table([deck.face(12), deck.face(-2), deck.face(13)])
    cards = CardReader(Expectation(symbols=False, values=range(-1, 12))).read(picture).cards
    assert [card.sure for card in cards] == [False] * 3


def shedding_deck():
    deck = number_deck()
    deck.print_in_ovals(Random(1))
    return deck


def sign(name):
    shape = SIGNS[name](Random(0))
    return Picture(name, shape, shape)


def test_picture_cards_are_found_and_are_no_numbers():
    deck = shedding_deck()
    pictures = [sign("skip"), sign("reverse"), Picture.of_text("+2"), Picture.of_text("K")]
    cards = read_in_order(*table([*map(deck.picture_face, pictures), deck.face(0)]))
    assert [(card.reading, card.sure) for card in cards[:4]] == [(UNKNOWN, False)] * 4
    assert cards[4].reading == Reading.number(0)


def test_one_face_is_alike_in_any_colour_and_either_way_up_and_others_are_not():
    deck = shedding_deck()
    upright, turned = (
        read_in_order(*table([*faces, deck.picture_face(sign("skip"), suit)], angle=angle))
        for suit, angle in ((0, 0), (2, 180))
        for faces in [[deck.face(value, suit) for value in (0, 3, 7)]]
    )
    alike = [[likeness(a.embedding, b.embedding) > SAME_DESIGN for a in upright] for b in turned]
    assert np.array_equal(alike, np.eye(4))


@pytest.mark.parametrize("axis", [0, 1])
def test_a_mirrored_photo_is_read_right_and_called_mirrored(axis):
    deck, values = number_deck(), [2, 5, 6, 9, 12, 0, 3, 7]
    picture, quads = table([deck.face(value) for value in values], columns=4)
    mirror_image, quads = np.flip(picture, axis).copy(), np.array(quads)
    quads[..., 1 - axis] = picture.shape[axis] - quads[..., 1 - axis]
    assert [card.reading.value for card in read_in_order(mirror_image, quads)] == values
    seen = CardReader().read(mirror_image)
    rows = [[seen.cards[index].reading.value for index in row] for row in seen.grids[0].rows]
    assert rows == np.flip(np.reshape(values, (2, 4)), axis).tolist()
    assert (seen.mirrored, CardReader().read(picture).mirrored) == (True, False)


def test_clutter_is_no_card():
    rng, picture = Random(0), plain((1280, 960), FELT)
    for index in range(12):
        thing, _ = clutter.any_clutter(rng, Material.bundled())
        stamp(picture, thing, (160 + index % 4 * 320, 160 + index // 4 * 320), 240, index * 40)
    assert CardReader().read(picture).cards == ()


@pytest.mark.parametrize("size", [(1, 1), (3000, 2), (2, 3000), (640, 480)])
def test_an_empty_picture_of_any_shape_has_no_cards(size):
    assert CardReader().read(plain(size, FELT)).cards == ()


def test_threads_get_the_same_answer():
    picture, _ = table([number_deck().face(value) for value in range(5)])
    reader = CardReader()
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(reader.read, [picture] * 4)) == {reader.read(picture)}


@pytest.mark.parametrize("name", ["uno", "set", "uno-actions", "no-cards"])
def test_real_photos(real_photos, name):
    photos = evaluation.load_truth(real_photos / "truth.jsonl", [name])
    tallies = evaluation.evaluate(
        photos, real_photos, lambda image, expect: open_reader(expect).read(image)
    )
    tally = tallies[name]
    assert tally["right"] >= 0.95 * tally["scored"]
    assert tally["extra"] <= max(0.02 * tally["cards"], 2 * (name == "no-cards"))
    assert tally["sure_wrong"] == tally["misnumbered"] == 0
