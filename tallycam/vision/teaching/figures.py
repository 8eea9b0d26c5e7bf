"""Symbols as the figure net sees them: embeddings that hold from one photo to another."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import cv2
import numpy as np

from tallycam.models import runtime
from tallycam.models.runtime import Floats
from tallycam.models.shapes import FIGURE_MARGIN, FIGURE_SIZE
from tallycam.vision.cards import OTHER, Mark
from tallycam.vision.geometry import UNIT_SQUARE, as_points, sides, upright
from tallycam.vision.reading.doubt import SURE_ENOUGH
from tallycam.vision.reading.pyramid import Pyramid
from tallycam.vision.reading.symbols import count_symbols
from tallycam.vision.teaching.lessons import MAX_LESSONS, Lesson

_WHOLE = 0.6
"""Of the largest symbol's radius. Anything smaller is a speck, or a part of that one."""
_PLAINLY_UNLIKE = 0.4
_MOST_SPECIMENS = 3
_BLURS = (0, 1.2, 2.2)
"""A lesson's symbol is seen from far closer than those on the table will be."""


def embeddings(picture: Pyramid, marks: Sequence[Mark], blur: float = 0) -> Floats:
    """A unit vector for each of one or more symbols, seen each of four ways up."""
    squares = (as_points((2 * UNIT_SQUARE - 1) * mark.radius + mark.at) for mark in marks)
    crops = [picture.cut(square, FIGURE_SIZE, FIGURE_MARGIN) for square in squares]
    crops = [np.asarray(cv2.GaussianBlur(crop, (0, 0), blur)) for crop in crops] if blur else crops
    [seen] = runtime.run("figures", [np.rot90(crop, turns) for crop in crops for turns in range(4)])
    return normalised(seen.reshape(len(marks), 4, -1).sum(axis=1))


def normalised(vectors: Floats) -> Floats:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32)


@lru_cache(maxsize=MAX_LESSONS)
def specimens(lesson: Lesson) -> Floats:
    """Of its plainest symbols; and of them all as one, since the counter may split a large one."""
    picture, marks = _symbols_on(lesson)
    corners = lesson.picture()[1]
    if not marks:
        x, y = corners.mean(axis=0).tolist()
        return embeddings(picture, [Mark(OTHER, (x, y), min(sides(corners)) / 3, 1)])
    rims = [np.add(m.at, (2 * UNIT_SQUARE - 1) * m.radius / math.sqrt(2)) for m in marks]
    (x, y), radius = cv2.minEnclosingCircle(as_points(rims).reshape(-1, 2))
    whole = [Mark(OTHER, (x, y), radius, 1)] if len(marks) > 1 else []
    chosen = [*_whole_ones(marks)[:_MOST_SPECIMENS], *whole]
    return np.concatenate([embeddings(picture, chosen, blur) for blur in _BLURS])


def is_mixed(lesson: Lesson) -> bool:
    """Whether the card shows separate symbols, of much the same size, that are plainly unlike."""
    picture, marks = _symbols_on(lesson)
    plain = [mark for mark in _whole_ones(marks) if mark.confidence > SURE_ENOUGH]
    seen = zip(plain, embeddings(picture, plain) if plain else (), strict=True)
    return any(
        first @ second < _PLAINLY_UNLIKE and math.dist(one.at, other.at) > one.radius + other.radius
        for (one, first), (other, second) in combinations(seen, 2)
    )


def _symbols_on(lesson: Lesson) -> tuple[Pyramid, tuple[Mark, ...]]:
    image, corners = lesson.picture()
    picture = Pyramid(image)
    return picture, count_symbols(picture, [upright(corners)])[0].marks


def _whole_ones(marks: Sequence[Mark]) -> list[Mark]:
    least = _WHOLE * max((mark.radius for mark in marks), default=0)
    return sorted((m for m in marks if m.radius > least), key=lambda mark: -mark.confidence)
