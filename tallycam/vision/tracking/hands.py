"""The hands in one picture.

Every part of an arm votes for where its hand is. So a hand that is buried in a pile is still
found, from its forearm, and hands in one place are told apart by where their arms come from.
Each is then cut out upright, for a second net to place its fingertips and tell left from right.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tallycam.models import runtime
from tallycam.models.runtime import Floats
from tallycam.models.shapes import (
    FINGERS_PALM,
    FINGERS_PALM_AT,
    FINGERS_SIZE,
    HANDS_SIDE,
    HANDS_STRIDE,
    VOTE,
    VOTE_STRIDE,
    VOTE_UNIT,
)
from tallycam.vision.cards import Image, Point
from tallycam.vision.geometry import OUTSIDE_GREY, point_of, resized

_LEAST_VOTE = 0.15
_LEAST_CONFIDENCE = 0.3
_WITNESSES = 5
"""A hand is as certain as this many of its best votes are, on average."""
_SAME_PLACE, _SAME_HEADING = 0.8, 0.25
"""Palm widths and radians within which two sure votes are for one hand."""
_LEEWAY = 2.0
"""A vote that the net does not trust may be so many times further off again."""
_ALONG_THE_ARM = 2.0
"""Where an arm ends is so much harder to see than where it runs."""


@dataclass(frozen=True, slots=True)
class Hand:
    """In the picture's pixels. A hand at the edge may have points outside the picture."""

    tip: Point
    """The middle of its leading fingertips."""
    palm: Point
    size: float
    """The palm's width."""
    forearm: Point
    """The unit direction from the palm to the elbow."""
    side: float
    """From -1 for plainly a left hand, to 1 for plainly a right."""
    confidence: float
    covered: float
    """From 0 to 1: it lies under another hand or arm."""

    def through(self, mapping: np.ndarray) -> "Hand":
        """As it is in the picture to which this 2 × 3 matrix leads."""
        (a, b, _), (c, d, _) = mapping.tolist()
        points = np.array([(*self.tip, 1), (*self.palm, 1), (*self.forearm, 0)]) @ mapping.T
        tip, palm, forearm = (complex(*each) for each in points.tolist())
        area = a * d - b * c
        return replace(
            self,
            tip=point_of(tip),
            palm=point_of(palm),
            size=self.size * abs(area) ** 0.5,
            forearm=point_of(forearm / abs(forearm)),
            side=self.side if area > 0 else -self.side,
        )


@dataclass(frozen=True, slots=True, eq=False)
class Hands:
    found: tuple[Hand, ...]
    """The most confident first."""
    mask: Floats
    """A coarse map of the whole picture: how likely each part is an arm, a head or a body."""


def find_hands(image: Image) -> Hands:
    size = np.array(image.shape[1::-1])
    small = np.maximum((size * HANDS_SIDE / size.max() / HANDS_STRIDE).round(), 1) * HANDS_STRIDE
    picture, enlarging = resized(image, *small), np.eye(2, 3) * (size / small)[:, None]
    rough, mask = rough_hands(picture)
    found = tuple(hand.through(enlarging) for hand in _looked_at(picture, rough))
    return Hands(found, mask)


def rough_hands(picture: Image) -> tuple[list[Hand], Floats]:
    """What the first net makes of a picture of the size that it takes, and its mask of people."""
    [mask], [votes] = runtime.run("hands", [picture])
    trust = runtime.sigmoid(votes[VOTE["trust"]][0])
    rows, columns = np.nonzero(trust > _LEAST_VOTE)
    order = np.argsort(-trust[rows, columns])
    rows, columns = rows[order], columns[order]
    trust, cast = trust[rows, columns], votes[:, rows, columns].T.copy()
    cast[:, VOTE["palm"]] += (np.column_stack([columns, rows]) + 0.5) * VOTE_STRIDE / VOTE_UNIT
    places = cast[:, VOTE["palm"]] @ (VOTE_UNIT, VOTE_UNIT * 1j)
    headings = np.exp(1j * np.angle(cast[:, VOTE["forearm"]] @ (1, 1j)))
    sizes = VOTE_UNIT * np.exp(cast[:, VOTE["size"]][:, 0])

    hands = []
    uncounted = np.ones(len(trust), bool)
    while uncounted.any():
        best = uncounted.argmax()
        apart = _apart(places - places[best], headings, headings[best], sizes[best])
        agreeing = uncounted & (apart < 1 + _LEEWAY * (1 - trust))
        uncounted &= ~agreeing
        confidence = float(trust[agreeing][:_WITNESSES].sum()) / _WITNESSES
        if confidence >= _LEAST_CONFIDENCE:
            weights = trust[agreeing] ** 3
            hands.append(_hand(weights @ cast[agreeing] / weights.sum(), confidence))
    return hands, runtime.sigmoid(mask[0])


def uprighting(hand: Hand) -> np.ndarray:
    """The 2 × 3 matrix that leads to the second net's picture of a hand, with its fingers up."""
    turn = 1j / complex(*hand.forearm) * FINGERS_PALM / hand.size
    shift = complex(*FINGERS_PALM_AT) - complex(*hand.palm) * turn
    return np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])


def cut_hand(picture: Image, mapping: np.ndarray) -> Image:
    return np.asarray(cv2.warpAffine(picture, mapping, FINGERS_SIZE, borderValue=OUTSIDE_GREY))


def _looked_at(picture: Image, rough: Sequence[Hand]) -> list[Hand]:
    """Two finds on one arm lead to the same hand, and the less confident is left out."""
    if not rough:
        return []
    mappings = [uprighting(hand) for hand in rough]
    [votes] = runtime.run("fingers", [cut_hand(picture, mapping) for mapping in mappings])
    placed = map(_refined, rough, mappings, votes)
    kept: list[Hand] = []
    for hand in sorted(placed, key=lambda hand: -hand.confidence):
        places = np.array([complex(*other.palm) for other in kept]) - complex(*hand.palm)
        headings = np.array([complex(*other.forearm) for other in kept])
        is_twin = (_apart(places, headings, complex(*hand.forearm), hand.size) < 1).any()
        if hand.confidence >= _LEAST_CONFIDENCE and not is_twin:
            kept.append(hand)
    return kept


def _refined(rough: Hand, mapping: np.ndarray, vote: Floats) -> Hand:
    """The first net has its say on the side, as it alone sees the elbow and the other arm."""
    confidence = (rough.confidence * runtime.sigmoid(vote[VOTE["trust"]]).item()) ** 0.5
    hand = _hand(vote, confidence).through(cv2.invertAffineTransform(mapping))
    return replace(hand, side=min(max(hand.side + rough.side * (1 - hand.side**2), -1), 1))


def _apart(offsets: np.ndarray, headings: np.ndarray, heading: complex, size: float) -> np.ndarray:
    """Under 1 for palms so far off, and forearms so turned, that they are still the same hand."""
    off = offsets / (heading * size * _SAME_PLACE)
    turn = abs(headings - heading) / _SAME_HEADING
    return np.asarray(np.sqrt((off.real / _ALONG_THE_ARM) ** 2 + off.imag**2 + turn**2))


def _hand(vote: Floats, confidence: float) -> Hand:
    palm, tip, forearm, thumb = (
        complex(*vote[VOTE[name]].tolist()) for name in ("palm", "tip", "forearm", "thumb")
    )
    forearm /= abs(forearm)
    return Hand(
        tip=point_of((palm + tip) * VOTE_UNIT),
        palm=point_of(palm * VOTE_UNIT),
        size=float(VOTE_UNIT * np.exp(vote[VOTE["size"]][0])),
        forearm=point_of(forearm),
        side=min(max((thumb / forearm).imag, -1), 1),
        confidence=confidence,
        covered=runtime.sigmoid(vote[VOTE["covered"]]).item(),
    )
