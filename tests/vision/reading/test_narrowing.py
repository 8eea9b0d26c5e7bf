import numpy as np

from tallycam.models.shapes import READER_CLASSES
from tallycam.vision.cards import BACK, UNKNOWN, Expectation, Reading
from tallycam.vision.reading.doubt import SURE_ENOUGH
from tallycam.vision.reading.narrowing import SYMBOLS, among_their_like, narrowed, with_backs_alike

KNOCK = Expectation(symbols=False, values=range(-1, 12))


def classes(chances):
    return np.array([chances.get(name, 0) for name in READER_CLASSES], np.float32)


def test_the_games_range_settles_a_doubt():
    reading, chance = narrowed(classes({"12": 0.55, "2": 0.45}), KNOCK)[0]
    assert reading == Reading.number(2)
    assert chance > SURE_ENOUGH


def test_a_plain_twelve_in_knock_does_not_become_a_two():
    assert narrowed(classes({"12": 0.995, "2": 0.005}), KNOCK)[0][0] == UNKNOWN


def test_an_oval_among_symbol_cards_is_no_nought():
    oval, plain = classes({"0": 0.7, "symbols": 0.3}), classes({"symbols": 1})
    assert narrowed(among_their_like([oval])[0], Expectation())[0][0] == Reading.number(0)
    assert narrowed(among_their_like([oval] + [plain] * 8)[0], Expectation())[0][0] == SYMBOLS


def test_a_five_among_plain_numerals_is_no_mirrored_two():
    five, plain = classes({"5": 0.6, "mirrored": 0.4}), classes({"7": 1})
    assert narrowed(among_their_like([five])[0], KNOCK)[0][1] < SURE_ENOUGH
    assert narrowed(among_their_like([five] + [plain] * 8)[0], KNOCK)[0][1] > SURE_ENOUGH


def test_a_plain_number_among_symbol_cards_stays_a_number():
    seven, plain = classes({"7": 0.998, "symbols": 0.002}), classes({"symbols": 1})
    odds = narrowed(among_their_like([seven] + [plain] * 20)[0], Expectation())
    assert odds[0][0] == Reading.number(7)


def test_many_prints_of_what_may_be_a_back_are_backs_and_numbers_keep_their_odds():
    doubtful = [classes({"unknown": 0.6, "back": 0.3, "0": 0.1})] * 5
    unlike, alike = (with_backs_alike(doubtful, each)[0] for each in (np.eye(5), np.ones((5, 1))))
    assert [narrowed(each, KNOCK)[0][0] for each in (unlike, alike)] == [UNKNOWN, BACK]
    assert alike[READER_CLASSES.index("0")] == unlike[READER_CLASSES.index("0")]
