import cv2
import numpy as np
import pytest

from tallycam.vision.cards import Card, Doubt, Expectation, Frame, Reading
from tallycam.vision.geometry import UNIT_SQUARE
from tallycam.vision.tracking.observation import Focus
from tallycam.vision.tracking.tracker import Tracker
from tallycam.vision.tracking.tracks import Track
from tests.vision.swatches import SKIN, SwatchReader, cloth, find_skin, paint


def row(text):
    image = cloth()
    for index, face in enumerate(text.split()):
        if face != ".":
            paint(image, UNIT_SQUARE * (50, 70) + (60 + 110 * index, 200), face)
    return image


class Camera:
    def __init__(self, text):
        self.reader, self.frames = SwatchReader(), 0
        self.tracker = Tracker(self.reader, find_skin, Expectation(numbers=False))
        self.show(row(text), seconds=4)
        self.reader.finds = self.reader.reads = 0

    def show(self, image, seconds=0.3):
        for _ in range(round(seconds * 10)):
            frame = Frame(image, self.frames / 10)
            self.seen = self.tracker.see(frame, Focus())
            self.frames += 1
        cards = sorted((track.card for track in self.seen.cards), key=lambda card: card.centre)
        return " ".join(f"{card.reading.value}{'' if card.sure else '~'}" for card in cards)


def test_a_still_table_costs_nothing():
    camera = Camera("1 3 5")
    assert camera.show(row("1 3 5"), seconds=5) == "1 3 5"
    assert (camera.reader.finds, camera.reader.reads) == (0, 0)


def test_only_what_changed_is_read_again():
    camera = Camera("1 3 5 7 9")
    assert camera.show(row("1 3 11 7 9")) == "1 3 11 7 9"
    assert camera.reader.finds == 0 < camera.reader.reads <= 2


def test_cards_come_and_go():
    assert Camera("1 3 5").show(row("1 . 5 7")) == "1 5 7"


@pytest.mark.parametrize("face", ["?", "?~"])
def test_a_huge_false_back_on_an_empty_table_neither_hides_the_deal_nor_outlasts_it(face):
    camera, empty, dealt = Camera(""), row(""), row("1 3 5")
    for image in (empty, dealt):
        paint(image, UNIT_SQUARE * (240, 400) + (385, 40), face)
    assert camera.show(empty, seconds=4).startswith("None")
    assert camera.show(dealt, seconds=1) == "1 3 5"


def test_nothing_is_read_under_a_hand():
    camera, reaching = Camera("1 3 5"), row("1 8 5")
    reaching[255:, 170:220] = SKIN
    assert camera.show(reaching, seconds=0.5) == "1 3 5"
    assert camera.reader.reads == 0
    assert camera.show(row("1 8 5")) == "1 8 5"


def test_an_arm_that_passes_by_sets_off_no_search():
    camera, reaching = Camera("1 3 5"), row("1 3 5")
    reaching[100:, 420:500] = SKIN
    camera.show(reaching)
    camera.show(row("1 3 5"), seconds=1)
    assert camera.reader.finds == 0


def test_a_shadow_from_the_edge_is_soon_seen_through():
    camera, shaded = Camera("1 3 5"), row("1 8 5")
    shaded[275:, 150:240] //= 2
    assert camera.show(shaded, seconds=1) == "1 8 5"


def test_a_bump_keeps_each_cards_history():
    camera = Camera("1 3 5")
    tracks = [each.track for each in camera.seen.cards]
    shift = np.float32([[1, 0, 30], [0, 1, 14]])
    bumped = cv2.warpAffine(row("1 3 5"), shift, (640, 480), borderMode=cv2.BORDER_REFLECT)
    assert camera.show(bumped) == "1 3 5"
    assert [each.track for each in camera.seen.cards] == tracks


def test_glare_takes_nothing_from_what_was_plainly_seen():
    assert Camera("1 3 5").show(row("1 3* 5"), seconds=5) == "1 3 5"


def test_an_unsure_card_in_a_sure_ones_place_is_unsure():
    assert Camera("1 6 5").show(row("4~ 6^ 5")) == "4~ 6~ 5"


def test_what_is_steadily_seen_wins_though_nothing_moved():
    camera = Camera("1 3 5")
    camera.reader.misread = {3: 8}
    assert camera.show(row("1 3 5"), seconds=12) == "1 8 5"


def fused(*looks):
    """Each look is a value, its odds against 0, and its doubt."""
    corners = ((0, 0), (1, 0), (1, 1), (0, 1))
    first, *rest = (
        Card(corners, ((Reading.number(value), odds), (Reading.number(0), 1 - odds)), doubt)
        for value, odds, doubt in looks
    )
    track = Track(0, first, 0)
    for look in rest:
        track.add(look, 0)
    return track.card.reading.value, track.card.sure


def test_evidence_adds_up():
    sure, unsure, slip = (3, 0.99, None), (3, 0.7, Doubt.UNCLEAR), (8, 0.6, Doubt.UNCLEAR)
    assert fused(unsure, slip, unsure) == (3, False)
    assert fused(unsure, unsure, sure) == (3, True)
    assert fused(sure, sure, slip) == (3, True)
    assert fused(slip, slip, slip, sure)[1] is False
    assert fused(sure, (8, 0.99, None))[1] is False
