import cv2
import numpy as np
import pytest

from tallycam.vision.cards import Frame
from tallycam.vision.tracking.drift import turn_between
from tallycam.vision.tracking.motion import MotionDetector, redrawn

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


def moved(motion, outline, seconds=0.05):
    return motion.share(motion.moved_within(seconds), outline)


def test_a_card_that_appears_moves_only_its_own_place():
    _, appeared, *_, later = motions(table(), *[with_card(table())] * 6)
    assert moved(appeared, CARD) > 0.9 and moved(appeared, ELSEWHERE) == 0
    assert later.still and moved(later, CARD, 0.45) == 0 < moved(later, CARD, 0.55)


def test_a_card_redraws_the_table_and_a_shadow_does_not():
    shadow = cv2.GaussianBlur(with_arm(np.zeros_like(table())), (0, 0), 12)[..., 2:] / 500
    assert not np.any(redrawn(table(), (table() * (1 - shadow)).astype(np.uint8)))
    assert all(mask.any() for mask in redrawn(table(), with_card(table())))


@pytest.mark.parametrize("quarters", [0, 1, 2, 3])
def test_a_view_that_has_turned_and_shrunk_is_recognised(quarters):
    after = cv2.resize(np.rot90(table(), -quarters), None, fx=0.75, fy=0.75)
    assert (turn_between(table(), after) + 1) % 360 == pytest.approx(90 * quarters + 1, abs=1)
    assert turn_between(table(1), after) is None


def test_a_bump_is_measured_and_is_not_motion():
    before = with_card(table())
    shift = cv2.getRotationMatrix2D((320, 180), 1, 1) + np.array([[0, 0, 12], [0, 0, -7]])
    after = cv2.warpAffine(before, shift, (640, 360), borderMode=cv2.BORDER_REFLECT)
    bumped = motions(before, after)[-1]
    assert bumped.carry(CARD) == pytest.approx(cv2.transform(np.float32([CARD]), shift)[0], abs=1)
    assert not bumped.cut and bumped.moved_within(1).mean() < 0.01


def test_a_new_exposure_is_no_motion_and_hides_none():
    lamp = np.array((1.2, 1.3, 1.4))
    lit = motions(table(), np.clip(with_arm(table()) * lamp, 0, 255).astype(np.uint8))[-1]
    assert not lit.cut
    assert moved(lit, CARD) > 0.8 and lit.moved_within(1).mean() < 0.1


def test_another_table_or_another_size_is_a_new_view():
    assert all(
        motion.cut for motion in motions(table(0), table(1), table(1)[:200], table()[:1, :1])
    )


def test_a_browsers_clock_is_not_too_large_to_time_a_move():
    detector, start = MotionDetector(), 1_800_000_000
    laid = cv2.rectangle(table(), CARD[0], CARD[2], (20, 20, 200), cv2.FILLED)
    for tenths, image in enumerate([table(), table(), laid, laid, laid]):
        motion = detector.look(Frame(image, start + tenths / 10))
    assert moved(motion, CARD, 0.19) == 0 < moved(motion, CARD, 0.21)
