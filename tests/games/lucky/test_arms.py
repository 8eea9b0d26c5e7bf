"""Plain capsules for arms, which leave fewer signs than the filmed ones do."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tallycam.games.lucky.pulls import Target
from tallycam.games.lucky.slaps import Stack
from tallycam.games.lucky.spokes import Compass
from tallycam.games.lucky.survey import Survey
from tallycam.table.seats import Seats, direction_of
from tallycam.vision.cards import Card, Frame, Reading
from tallycam.vision.tracking.motion import MotionDetector

MIDDLE = (320, 240)
CORNERS = ((285, 190), (355, 190), (355, 290), (285, 290))
COMPASS = Compass(Seats.evenly(["Ana", "Ben", "Cy"]), (640, 480))
SKINS = {"Ana": (140, 170, 225), "Ben": (80, 115, 165), "Cy": (200, 210, 250)}


class OneTarget:
    def find(self, image):
        return np.array([CORNERS], np.float32)

    def read_at(self, image, quads):
        return [Card(CORNERS, ((Reading.slap("pig"), 1.0),), None)]


def picture(arms=()):
    image = np.full((480, 640, 3), (60, 105, 50), np.uint8)
    cv2.rectangle(image, CORNERS[0], CORNERS[2], (20, 200, 240), -1)
    for name, aside in arms:
        way = direction_of(COMPASS.seats.bearing(name) + aside)
        shoulder = np.add(MIDDLE, np.multiply(way, 500)).astype(int).tolist()
        cv2.line(image, shoulder, MIDDLE, SKINS[name], 28)
        cv2.circle(image, MIDDLE, 24, SKINS[name], -1)
    return image


def opening():
    detector, frame = MotionDetector(), Frame(picture(), 0)
    motion = detector.look(frame)
    return detector, motion, Survey(OneTarget()).look(frame, motion, {}).sights[0]


def slap(arms):
    detector, motion, target = opening()
    stack = Stack(target, motion)
    for step in range(1, 4 * len(arms) + 8):
        frame = Frame(picture(arms[: step // 4]), step / 10)
        stack.follow(frame, detector.look(frame))
    return stack.outcome(COMPASS)


def test_arms_that_are_all_thin_make_a_sandwich():
    outcome = slap([("Ana", -12), ("Ben", -12), ("Ana", 12), ("Ben", 12)])
    assert (outcome.hands, outcome.sure) == (("Ana", "Ben", "Ana", "Ben"), True)


@pytest.mark.parametrize(
    ("hands", "winners"),
    [
        ("Ana Ben Cy", ("Ana",)),
        ("Ana Ben Ana Ben", ("Ana",)),
        ("Ana Ben Cy Ben Ana", ("Ana", "Ben", "Cy")),
    ],
)
def test_a_second_hand_along_the_first_arm_is_a_doubt_where_it_matters(hands, winners):
    outcome = slap([(name, 0) for name in hands.split()])
    assert (outcome.winners, outcome.sure) == (winners, len(winners) == 1)


@pytest.mark.parametrize("is_covered", [True, False])
def test_a_target_that_shows_whole_is_not_touched_whatever_passes_for_an_arm(is_covered):
    detector, _, home = opening()
    target, reaching = Target("pig", home), picture([("Ana", 0)])
    for step in range(1, 9):
        frame = Frame(reaching, step / 10)
        motion = detector.look(frame)
        target.follow(frame if is_covered else replace(frame, image=picture()), motion, COMPASS)
    assert [touch.likeliest for touch in target.finish(COMPASS)] == ["Ana"] * is_covered
