import cv2
import numpy as np
import pytest

from tallycam.vision.cards import Frame
from tallycam.vision.tracking.motion import MotionDetector

CARD = ((300, 140), (360, 140), (360, 220), (300, 220))
ELSEWHERE = ((60, 40), (120, 40), (120, 120), (60, 120))


def table(seed=0):
    blotches = np.random.default_rng(seed).integers(40, 170, (24, 42, 3), np.uint8)
    return cv2.resize(blotches, (640, 360), interpolation=cv2.INTER_CUBIC)


def with_card(image):
    return cv2.fillConvexPoly(image.copy(), np.int32(CARD), (250, 250, 250))


def with_arm(image):
    return cv2.line(image.copy(), (330, 400), (330, 170), (200, 215, 245), 70)


def motions(*images):
    detector = MotionDetector()
    return [detector.look(Frame(image, i / 10)) for i, image in enumerate(images)]


def test_sensor_noise_is_not_motion():
    noise = np.random.default_rng(1).normal(0, 5, (3, 360, 640, 3))
    first, *rest = motions(*np.clip(table() + noise, 0, 255).astype(np.uint8))
    assert first.cut and all(motion.still for motion in rest)


def test_a_card_that_appears_moves_only_its_own_place_and_is_no_arm():
    _, appeared, *_, later = motions(table(), *[with_card(table())] * 6)
    assert appeared.moving(CARD) > 0.9 and appeared.moving(ELSEWHERE) == 0
    assert not appeared.arms.any()
    assert later.still and later.still_for(CARD) == pytest.approx(0.5)


def test_an_arm_covers_a_card_while_it_rests_there_and_not_after():
    cards = with_card(table())
    *_, resting, gone = motions(cards, *[with_arm(cards)] * 15, cards)
    assert resting.still and resting.covered(CARD) > 0.8 and resting.covered(ELSEWHERE) == 0
    assert not gone.arms.any()


def test_an_arm_in_the_first_frame_leaves_no_ghost():
    assert not motions(with_arm(table()), *[table()] * 5)[-1].arms.any()


def test_a_bump_is_measured_and_is_not_motion():
    before = with_card(table())
    shift = cv2.getRotationMatrix2D((320, 180), 1, 1) + np.array([[0, 0, 12], [0, 0, -7]])
    after = cv2.warpAffine(before, shift, (640, 360), borderMode=cv2.BORDER_REFLECT)
    bumped = motions(before, after)[-1]
    assert bumped.carry(CARD) == pytest.approx(cv2.transform(np.float32([CARD]), shift)[0], abs=1)
    assert not bumped.cut and bumped.moved.mean() < 0.01 and not bumped.arms.any()


def test_a_lamp_is_not_an_arm_and_hides_none():
    lamp = np.linspace(1.1, 1.5, 640)[None, :, None] * (0.9, 1, 1.05)
    lit = motions(table(), np.clip(with_arm(table()) * lamp, 0, 255).astype(np.uint8))[-1]
    assert lit.relit and not lit.cut
    assert lit.covered(CARD) > 0.8 and lit.arms.mean() < 0.1


def test_another_table_or_another_size_is_a_new_view():
    assert all(
        motion.cut for motion in motions(table(0), table(1), table(1)[:200], table()[:1, :1])
    )


def test_a_browsers_clock_is_not_too_large_to_time_a_move():
    detector, start = MotionDetector(), 1_800_000_000
    moved = cv2.rectangle(table(), CARD[0], CARD[2], (20, 20, 200), cv2.FILLED)
    for tenths, image in enumerate([table(), table(), moved, moved, moved]):
        motion = detector.look(Frame(image, start + tenths / 10))
    assert motion.still_for(np.float32(CARD)) == pytest.approx(0.2, abs=0.01)
