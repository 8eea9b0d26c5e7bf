import cmath
import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest

from tallycam.datasets.hands.arms import Arm, Lamp, PaintedArm, true_hands
from tallycam.datasets.hands.people import Person
from tallycam.datasets.hands.tables import Tables
from tallycam.datasets.material import Material
from tallycam.datasets.surfaces import any_surface
from tallycam.vision.tracking.hand_tracks import HandTracks
from tallycam.vision.tracking.hands import Hand, find_hands

LAMP = Lamp(0.4 + 0.5j, depth=0.45, softness=0.15)


def table_with(seed, headings, size=(640, 360), left=False):
    """Flat hands on the middle of a table, the first at the bottom, and the truth about them."""
    rng, palm, middle = Random(seed), max(size) / 12, complex(*size) / 2
    picture, arms = any_surface(rng, Material.bundled(), size), []
    for heading in headings:
        person, way = Person(rng, 40), cmath.rect(palm, math.radians(heading))
        forearm = person.forearm("flat")
        looks = forearm.mirrored() if left else forearm, person.upper_arm
        arm = Arm(*looks, middle - 0.6 * way, middle + 10 * way, palm)
        arms.append(PaintedArm(arm, LAMP, np.eye(3), size))
        arms[-1].onto(picture)
    return picture, true_hands(arms)


def seen(picture):
    return [hand for hand in find_hands(picture).found if hand.confidence >= 0.5]


def same(true, hand):
    return math.dist(true.tip, hand.tip) < true.size and np.dot(true.forearm, hand.forearm) > 0.9


@pytest.mark.parametrize("size", [(640, 360), (1920, 1080), (480, 640), (333, 250)])
def test_a_hand_is_found_in_the_pixels_of_any_picture(size):
    tables = [table_with(seed, [seed * 75], size) for seed in range(5)]
    right = [[same(true, hand) for hand in seen(picture)] == [True] for picture, [true] in tables]
    assert sum(right) >= 4


@pytest.mark.parametrize("left", [False, True])
def test_a_close_look_places_the_fingertips_and_tells_left_from_right(left):
    tables = [table_with(seed, [seed * 41], left=left) for seed in range(10)]
    pairs = [(true, hand) for picture, [true] in tables for hand in seen(picture)[:1]]
    assert sum(math.dist(true.tip, hand.tip) < true.size / 4 for true, hand in pairs) >= 8
    assert sum((hand.side < 0) == left for _, hand in pairs) >= 9


def test_a_mirror_makes_a_right_hand_a_left_one():
    hand = Hand((10, 0), (10, 20), 15, (0, 1), side=1, confidence=1, covered=0)
    mirrored = hand.through(np.array([[-2, 0, 100], [0, 2, 0]]))
    assert mirrored == Hand((80, 0), (80, 40), 30, (0, 1), side=-1, confidence=1, covered=0)


def test_a_buried_hand_is_the_same_when_it_shows_again_but_its_owners_other_hand_is_not():
    first = Hand((320, 170), (320, 220), 40, (0.2, 0.98), side=1, confidence=1, covered=0)
    other, tracks = replace(first, forearm=(-0.2, 0.98), side=-1), HandTracks()
    frames = [[first], *[[]] * 10, [other], [first, other]]
    seen = [tracks.see(hands, n / 10, (640, 360)) for n, hands in enumerate(frames)]
    assert [hand.track for hands in seen for hand in hands] == [0, 1, 0, 1]


def test_a_track_that_was_lost_in_flight_does_not_take_the_hand_back():
    hand, tracks = Hand((0, 0), (0, 0), 20, (1, 0), side=1, confidence=1, covered=0), HandTracks()
    frames = [[replace(hand, palm=(x, 180))] for x in (600, 300, 300, 300, 360, 420)]
    seen = [tracks.see(hands, n / 15, (640, 360)) for n, hands in enumerate(frames)]
    assert [hand.track for [hand] in seen] == [0, 1, 1, 1, 1, 1]


def test_hands_in_a_pile_are_told_apart_and_the_top_one_is_known():
    found = on_top = 0
    for seed in range(10):
        picture, truth = table_with(seed, [seed * 36 + turn for turn in (0, 130, 230)])
        hands = seen(picture)
        found += sum(any(same(true, hand) for hand in hands) for true in truth)
        on_top += bool(hands) and same(truth[-1], min(hands, key=lambda hand: hand.covered))
    assert found >= 25 and on_top >= 7


def test_the_mask_shows_where_people_are():
    picture, [true] = table_with(0, [0])
    mask, (x, y) = cv2.resize(find_hands(picture).mask, (640, 360)), map(round, true.palm)
    assert mask[y - 15 : y + 15, x - 15 : x + 15].mean() > 0.8
    assert mask[:, :200].max() < 0.5


def test_tables_with_cards_and_clutter_alone_have_no_hands():
    tables = Tables(Random(0), Material.bundled(), (320, 192))
    assert sum(bool(seen(tables.draw(palm=25))) for _ in range(40)) <= 1


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 3000, 3), (360, 640, 3)])
def test_a_blank_picture_of_any_shape_has_none(shape):
    assert find_hands(np.zeros(shape, np.uint8)).found == ()
