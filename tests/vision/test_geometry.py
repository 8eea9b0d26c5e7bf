import numpy as np
import pytest

from tallycam.vision.geometry import (
    OUTSIDE_GREY,
    UNIT_SQUARE,
    grown,
    overlap,
    rectify,
    share_inside,
    sides,
    turned,
)


def test_rectifying_a_whole_picture_at_its_own_size_changes_nothing():
    picture = np.random.default_rng(0).integers(0, 256, (30, 20, 3), np.uint8)
    assert np.array_equal(rectify(picture, UNIT_SQUARE * (20, 30), (20, 30)), picture)


def test_starting_two_corners_on_turns_the_crop_upside_down():
    picture = np.random.default_rng(0).integers(0, 256, (30, 20, 3), np.uint8)
    crop = rectify(picture, turned(UNIT_SQUARE * (20, 30), 2), (20, 30))
    assert np.array_equal(crop, picture[::-1, ::-1])


@pytest.mark.parametrize("row", range(400, 410))
def test_a_thin_stroke_on_a_large_card_survives_wherever_it_lies(row):
    picture = np.full((1000, 1000, 3), 255, np.uint8)
    picture[row : row + 3] = 0
    assert rectify(picture, UNIT_SQUARE * 1000, (100, 100)).min() < 225


def test_what_lies_outside_the_picture_is_grey():
    crop = rectify(np.zeros((50, 50, 3), np.uint8), UNIT_SQUARE * 400 + 100, (20, 20))
    assert (crop == OUTSIDE_GREY).all()


def test_measures():
    card = UNIT_SQUARE * (20, 30)
    assert sides(card) == (20, 30)
    assert sides(grown(card, 0.25)) == pytest.approx((30, 45))
    assert overlap(card, card + np.array([10, 0])) == pytest.approx(1 / 3)
    assert share_inside(card - np.array([5, 0]), (100, 100)) == pytest.approx(0.75)
