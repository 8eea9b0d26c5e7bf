"""Find cards of any design, from tiny to filling the frame, as rough oriented boxes."""

from dataclasses import dataclass

import cv2
import numpy as np

from tallycam.models import runtime
from tallycam.models.shapes import FINDER_STRIDE
from tallycam.vision.cards import Image
from tallycam.vision.geometry import OUTSIDE_GREY, UNIT_SQUARE, Points, as_points, sides
from tallycam.vision.reading.pyramid import Pyramid

_LEAST_SCORE, _CLEAR_SCORE = 0.2, 0.4
_USUAL_SIDE, _LEAST_SIDE = 640, 416
_OVERVIEW_SIDE = 224
_CLOSEST_SIDE = 1600
_MOST_ENLARGEMENT = 1.5
# A card's length in the net's own pixels: it knows about 20 to 250.
_TOO_LONG, _TOO_SHORT, _COMFORTABLE, _BEST_KNOWN = 200, 30, 44, 64
_SECOND_VIEW, _SECOND_SIDE = 84, 800
_LONG_IN_OVERVIEW = 48
_DIM, _MOST_GAIN = 180, 4
_SAME_CARD = 0.4
_MOST_BOXES = 2000


@dataclass(frozen=True, slots=True, eq=False)
class Find:
    corners: Points
    """Clockwise, starting along a short side."""
    score: float

    @property
    def length(self) -> float:
        return sides(self.corners)[1]


def find_cards(picture: Pyramid) -> list[Find]:
    """Best first. An overview finds the largest cards, and says how close to look for the rest."""
    longest = max(picture.image.shape[:2])
    far = min(_OVERVIEW_SIDE / longest, 0.5)
    overview = _boxes(picture.scaled(far), far)
    scale = min(_usual_scale(overview, longest), 1)
    boxes = _boxes(picture.scaled(scale), scale)
    boxes = boxes[boxes[:, 3] * scale < _TOO_LONG]
    if (closer := _closer_scale(boxes, scale, longest)) > 1.3 * scale:
        boxes = np.concatenate(
            [boxes[boxes[:, 3] * scale > _TOO_SHORT], _boxes(picture.scaled(closer), closer)]
        )
    large = overview[overview[:, 3] * far > _LONG_IN_OVERVIEW]
    return _best_of_each(np.concatenate([boxes, large]))


def find_again(picture: Pyramid, length: float) -> list[Find]:
    """A fresh view of cards of about this length: at another size, and from the side."""
    scale = min(_SECOND_VIEW / length, _SECOND_SIDE / max(picture.image.shape[:2]))
    boxes = _boxes(np.ascontiguousarray(picture.scaled(scale).swapaxes(0, 1)), scale)
    boxes[:, :2], boxes[:, 5] = boxes[:, 1::-1].copy(), np.pi / 2 - boxes[:, 5]
    return _best_of_each(boxes)


def find_at_scale(image: Image, scale: float, least_score: float) -> list[Find]:
    """One search, for a caller who knows how large the cards are."""
    return _best_of_each(_boxes(Pyramid(image).scaled(scale), scale, least_score))


def _usual_scale(overview: Points, longest: int) -> float:
    """Large cards are found as well in a smaller picture, and sooner."""
    lengths = overview[overview[:, 4] > _CLEAR_SCORE, 3]
    side = longest * _BEST_KNOWN / float(lengths.min()) if len(lengths) else _USUAL_SIDE
    return min(max(side, _LEAST_SIDE), _USUAL_SIDE) / longest


def _closer_scale(boxes: Points, scale: float, longest: int) -> float:
    """The scale at which the cards seen so far are of a comfortable size."""
    lengths = boxes[boxes[:, 4] > _CLEAR_SCORE, 3]
    if not len(lengths):
        return min(2 * scale, 1)
    small = float(np.percentile(lengths, 25))
    if small * scale > _TOO_SHORT:
        return scale
    return min(_COMFORTABLE / small, _CLOSEST_SIDE / longest, _MOST_ENLARGEMENT)


def _brightened(image: Image) -> Image:
    levels = np.sort(image[::16, ::16].max(axis=2), axis=None, kind="stable")
    highlights = int(levels[len(levels) * 99 // 100])
    if highlights > _DIM:
        return image
    return np.asarray(
        cv2.convertScaleAbs(image, alpha=min(_DIM / (highlights + 1), _MOST_GAIN)), np.uint8
    )


def _boxes(image: Image, scale: float, least_score: float = _LEAST_SCORE) -> Points:
    """Rows of x, y, short side, long side, score and angle, in the full picture's pixels."""
    below, right = (-side % FINDER_STRIDE for side in image.shape[:2])
    padded = cv2.copyMakeBorder(
        _brightened(image), 0, below, 0, right, cv2.BORDER_CONSTANT, value=OUTSIDE_GREY
    )
    [[columns]] = runtime.run("finder", [np.asarray(padded, np.uint8)])
    boxes = columns[:, columns[4] > least_score].T
    boxes[:, :4] /= scale
    lying = boxes[:, 2] > boxes[:, 3]
    boxes[lying, 2:4] = boxes[lying, 3:1:-1]
    boxes[lying, 5] += np.pi / 2
    return as_points(boxes)


def _best_of_each(boxes: Points) -> list[Find]:
    """Each card is boxed several times over; the mean of its boxes is steadier than the best."""
    boxes = boxes[np.argsort(-boxes[:, 4], kind="stable")[:_MOST_BOXES]]
    centres, widths, lengths, scores = boxes[:, :2] @ (1, 1j), boxes[:, 2], boxes[:, 3], boxes[:, 4]
    headings = np.exp(1j * boxes[:, 5])
    free = np.ones(len(boxes), bool)
    finds = []
    while free.any():
        best = int(free.argmax())
        offsets = (centres - centres[best]) / headings[best]
        apart = np.hypot(offsets.real / widths[best], offsets.imag / lengths[best])
        size_ratio = widths * lengths / (widths[best] * lengths[best])
        same = free & (apart < _SAME_CARD) & (size_ratio > 0.45) & (size_ratio < 2.2)
        same[best] = True
        free &= ~same
        weights = scores[same] ** 2 / (scores[same] ** 2).sum()
        local = ((UNIT_SQUARE - 0.5) * (weights @ widths[same], weights @ lengths[same])) @ (1, 1j)
        corners = local * headings[best] + weights @ centres[same]
        finds.append(
            Find(as_points(np.stack([corners.real, corners.imag], 1)), float(scores[best]))
        )
    return finds
