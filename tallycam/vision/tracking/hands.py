"""The hands in one picture.

Every part of an arm votes for where its hand is. So a hand that is buried in a pile is still
found, from its forearm, and hands in one place are told apart by where their arms come from.
"""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import ArrayLike

from tallycam.models import runtime
from tallycam.models.runtime import Floats
from tallycam.models.shapes import HANDS_SIDE, HANDS_STRIDE, VOTE, VOTE_STRIDE, VOTE_UNIT
from tallycam.vision.cards import Image, Point
from tallycam.vision.geometry import on_card, resized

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
_PROBES = np.stack(np.meshgrid(*[np.linspace(0.1, 0.9, 5)] * 2), axis=-1).reshape(-1, 2)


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


@dataclass(frozen=True, slots=True, eq=False)
class Hands:
    found: tuple[Hand, ...]
    """The most confident first."""
    mask: Floats
    """A coarse map of the whole picture: how likely each part is an arm, a head or a body."""
    picture_size: tuple[int, int]

    def cover(self, corners: ArrayLike) -> float:
        """The share of a quadrilateral that people hide."""
        cells = np.array(self.mask.shape[::-1])
        probes = on_card(_PROBES, corners) * cells / self.picture_size
        x, y = probes.astype(int).clip(0, cells - 1).T
        return float(self.mask[y, x].mean())


def find_hands(image: Image) -> Hands:
    size = np.array(image.shape[1::-1])
    small = np.maximum((size * HANDS_SIDE / size.max() / HANDS_STRIDE).round(), 1) * HANDS_STRIDE
    [mask], [votes] = runtime.run("hands", [resized(image, *small)])
    found = count_votes(votes, size / small)
    return Hands(found, runtime.sigmoid(mask[0]), (image.shape[1], image.shape[0]))


def count_votes(votes: Floats, scale: np.ndarray) -> tuple[Hand, ...]:
    """`scale` is the picture's width and height over those of what the net saw."""
    trust = runtime.sigmoid(votes[VOTE["trust"]][0])
    rows, columns = np.nonzero(trust > _LEAST_VOTE)
    order = np.argsort(-trust[rows, columns])
    rows, columns = rows[order], columns[order]
    trust, cast = trust[rows, columns], votes[:, rows, columns].T.copy()
    cast[:, VOTE["palm"]] *= VOTE_UNIT
    cast[:, VOTE["palm"]] += (np.column_stack([columns, rows]) + 0.5) * VOTE_STRIDE
    places = cast[:, VOTE["palm"]] @ (1, 1j)
    headings = np.exp(1j * np.angle(cast[:, VOTE["forearm"]] @ (1, 1j)))
    sizes = VOTE_UNIT * np.exp(cast[:, VOTE["size"]][:, 0])

    hands = []
    uncounted = np.ones(len(trust), bool)
    while uncounted.any():
        best = uncounted.argmax()
        off = (places - places[best]) / (headings[best] * sizes[best] * _SAME_PLACE)
        turn = abs(headings - headings[best]) / _SAME_HEADING
        apart = np.sqrt((off.real / _ALONG_THE_ARM) ** 2 + off.imag**2 + turn**2)
        agreeing = uncounted & (apart < 1 + _LEEWAY * (1 - trust))
        uncounted &= ~agreeing
        confidence = float(trust[agreeing][:_WITNESSES].sum()) / _WITNESSES
        if confidence >= _LEAST_CONFIDENCE:
            weights = trust[agreeing] ** 3
            hands.append(_hand(weights @ cast[agreeing] / weights.sum(), confidence, scale))
    return tuple(sorted(hands, key=lambda hand: -hand.confidence))


def _hand(vote: Floats, confidence: float, scale: np.ndarray) -> Hand:
    def point(pair: np.ndarray) -> Point:
        return float(pair[0]), float(pair[1])

    palm = vote[VOTE["palm"]]
    x, y = forearm = cv2.normalize(vote[VOTE["forearm"]] * scale, np.empty(2)).ravel()
    return Hand(
        tip=point((palm + vote[VOTE["tip"]] * VOTE_UNIT) * scale),
        palm=point(palm * scale),
        size=float(VOTE_UNIT * np.exp(vote[VOTE["size"]][0]) * scale.mean()),
        forearm=point(forearm),
        side=float(np.clip(vote[VOTE["thumb"]] @ (-y, x), -1, 1)),
        confidence=confidence,
        covered=runtime.sigmoid(vote[VOTE["covered"]]).item(),
    )
