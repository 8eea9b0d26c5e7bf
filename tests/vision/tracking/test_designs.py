"""A row of printed cards, of which each test says what the nets make."""

import cv2
import numpy as np
import pytest

from tallycam.vision.cards import BACK, UNKNOWN, Card, Doubt, Frame, Reading
from tallycam.vision.geometry import UNIT_SQUARE, as_corners
from tallycam.vision.tracking.backs import KnowingBacks
from tallycam.vision.tracking.designs import DISTINCT, SAME, Designs
from tallycam.vision.tracking.likeness import Impression
from tallycam.vision.tracking.tracks import Track
from tallycam.vision.tracking.verdicts import Verdicts

WIDTH, HEIGHT = 60, 84


def outline(index):
    return UNIT_SQUARE * (WIDTH, HEIGHT) + (10 + 80 * index, 10)


def picture(*texts):
    """Every other card lies upside down."""
    image = np.full((HEIGHT + 20, 80 * len(texts), 3), 90, np.uint8)
    for index, text in enumerate(texts):
        face = np.full((HEIGHT, WIDTH, 3), 230, np.uint8)
        cv2.putText(face, text, (5, 55), 0, 1, (30, 30, 30), 2, cv2.LINE_AA)
        image[10:-10, 10 + 80 * index :][:, :WIDTH] = np.rot90(face, 2 * index)
    return image


def read(printed, odds=None, doubt=None):
    return printed, odds or {int(printed): 0.99}, doubt


def unsure(printed, odds, doubt=Doubt.UNCLEAR):
    return read(printed, odds, doubt)


PROOFS = [read("2")] * 3 + [read("4")] * 2


def sort(cards):
    tracks = []
    for index, (_, odds, doubt) in enumerate(cards):
        readings = (each if isinstance(each, Reading) else Reading.number(each) for each in odds)
        ranked = tuple(zip(readings, odds.values(), strict=True))
        tracks.append(Track(index, Card(as_corners(outline(index)), ranked, doubt), 0))
    deck = Designs()
    return deck, deck.sort(Frame(picture(*(card[0] for card in cards)), 0), tracks)


def judged(cards, beside=PROOFS, told=None):
    """The value of each card, or `None` if it is left unsure. `told` is about the first."""
    deck, designs = sort([*cards, *beside])
    if told is not None:
        next(iter(designs.values())).told = Reading.number(told)
    verdicts = Verdicts(deck.known)
    results = [verdicts.on(track.card, design)[0] for track, design in designs.items()]
    return [card.reading.value if card.sure else None for card in results[: len(cards)]]


def test_a_copy_is_known_upside_down_in_shade_and_cut_askew():
    image = picture("7", "7", "1", "-1")
    image[:, 80:160] = image[:, 80:160] * (0.3, 0.4, 0.5)
    askew = outline(1) + np.array([(2, 1), (3, -1), (1, 2), (2, 2)])
    seven, copy, one, minus_one = (
        Impression.of(image, corners) for corners in (outline(0), askew, outline(2), outline(3))
    )
    assert seven.unlikeness(copy) < SAME
    assert min(seven.unlikeness(one), one.unlikeness(minus_one)) > DISTINCT


def test_blank_cards_are_copies_of_nothing():
    assert judged([read("", {3: 0.99}), unsure("", {3: 0.8, 8: 0.2})]) == [3, None]


def test_a_sure_card_vouches_for_its_copies():
    assert judged([read("3"), unsure("3", {8: 0.55, 3: 0.45})]) == [3, 3]


def test_what_covers_every_copy_alike_is_ornament():
    covered = unsure("3", {3: 0.99}, Doubt.COVERED)
    assert (judged([covered]), judged([covered] * 2)) == ([None], [3, 3])


def test_a_design_is_not_the_value_that_another_plainly_is():
    sevens = [unsure("7", {1: 0.55, 7: 0.44})] * 2
    assert judged(sevens) == [None, None]
    assert judged([*sevens, read("1")]) == [7, 7, 1]


def test_a_long_shot_does_not_win_by_elimination():
    assert judged([*[unsure("7", {1: 0.8, 7: 0.2})] * 2, read("1")]) == [None, None, 1]


def test_two_designs_read_as_one_value_are_both_in_doubt_until_people_say():
    cards = [read("1", {7: 0.99})] * 2 + [read("7")] * 2
    assert judged(cards) == [None] * 4
    assert judged(cards, told=1) == [1, 1, 7, 7]


def test_one_odd_looking_card_casts_no_doubt():
    assert judged([read("7:", {7: 0.99}), read("7"), read("7")]) == [7, 7, 7]


def test_a_deck_with_several_designs_a_value_is_left_to_the_nets():
    cards = [read(f"{value}{suit}", {value: 0.99}) for value in (2, 4, 7) for suit in "aabb"]
    assert None not in judged(cards, beside=[])


@pytest.mark.parametrize(
    ("cards", "values"),
    [
        ([read("6"), read("6", {9: 0.99})], [6, 9]),
        ([read("6"), unsure("6", {6: 0.55, 9: 0.45}, Doubt.SIX_OR_NINE)], [6, None]),
    ],
)
def test_a_six_and_a_nine_that_look_alike_are_not_taken_for_copies(cards, values):
    assert judged(cards) == values


@pytest.mark.parametrize("odds", [{UNKNOWN: 0.6, BACK: 0.4}, {2: 0.7, UNKNOWN: 0.3}])
def test_the_deal_shows_which_design_is_the_back(odds):
    class Blind:
        def read_at(self, image, quads):
            return [None] * len(quads)

    deck, designs = sort([unsure("Zz", odds)] * 8)
    cards = [Verdicts(deck.known).on(track.card, design)[0] for track, design in designs.items()]
    assert {(card.reading, card.doubt) for card in cards} == {(BACK, None)}
    back, face = KnowingBacks(Blind(), deck).read_at(picture("Zz", "5"), [outline(0), outline(1)])
    assert (back.reading, face) == (BACK, None)


def test_many_sure_cards_of_one_value_are_no_backs():
    assert judged([read("5")] * 9, beside=[]) == [5] * 9
