"""Stored card crops, seen again as the finder's errors and another lamp would show them."""

from dataclasses import dataclass
from random import Random

import cv2
import numpy as np

from tallycam.datasets.camera import sharpened
from tallycam.datasets.canvas import Size, as_bytes, mask_of, paint, plain, size_of
from tallycam.datasets.colours import Colour
from tallycam.vision.cards import Image
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    as_points,
    homography,
    project,
    rectify,
    resized,
)


@dataclass(frozen=True, slots=True)
class Cropping:
    """How crops are stored: with more room and detail than the net will see."""

    size: Size
    margin: float

    def cut(self, image: Image, corners: Points) -> Image:
        return rectify(image, corners, self.size, self.margin)

    def view(self, crop: Image, quad: Points, size: Size, margin: float) -> Image:
        """`quad` is in fractions of the card, whose true corners are the unit square."""
        return rectify(crop, self._pixels(quad), size, margin)

    def alone(self, crop: Image, corners: Points, table: Colour) -> Image:
        """The card at these corners on a flat colour, as in a scan or a drawing."""
        picture = plain(self.size, table)
        paint(picture, mask_of(self.size, self._pixels(corners)), crop)
        return picture

    def _pixels(self, quad: Points) -> Points:
        return as_points((quad + self.margin) / (1 + 2 * self.margin) * self.size)


def within(points: Points, quad: Points) -> Points:
    """The points as fractions of `quad`."""
    return project(points, homography(quad, UNIT_SQUARE))


def oriented_box(corners: Points) -> Points:
    """The box that the finder aims at, its corners in the order of the card's own."""
    return in_order_of(corners, as_points(cv2.boxPoints(cv2.minAreaRect(corners))))


def in_order_of(corners: Points, box: Points) -> Points:
    orders = [np.roll(way, shift, axis=0) for way in (box, box[::-1]) for shift in range(4)]
    return min(orders, key=lambda order: float(np.abs(order - corners).sum()))


def shaken(rng: Random, quad: Points, each: float, whole: float) -> Points:
    """With an error in each corner, and another in the place, size and angle of the whole."""
    angle = rng.gauss(0, whole)
    shape = np.array([[1 + rng.gauss(0, 1.4 * whole), angle * 0.7], [-angle * 1.4, 1]])
    shape[1, 1] += rng.gauss(0, 1.2 * whole)
    shift = rng.gauss(0, whole), rng.gauss(0, whole * 0.8)
    errors = [(rng.gauss(0, each), rng.gauss(0, each * 0.8)) for _ in range(4)]
    return as_points((quad - 0.5) @ shape + 0.5 + shift + errors)


def relit(rng: Random, image: Image, keep_colours: bool) -> Image:
    mixing = np.diag([rng.uniform(0.9, 1.05) for _ in range(3)])
    if not keep_colours and rng.random() < 0.5:
        mixing = mixing[rng.sample(range(3), 3)]
    image = as_bytes(cv2.transform(image, mixing))
    if rng.random() < 0.12:
        width, height = size_of(image)
        shrink = rng.uniform(0.55, 0.9)
        return resized(resized(image, width * shrink, height * shrink), width, height)
    if rng.random() < 0.4:  # A stored crop is resampled twice, so a live one can be crisper.
        return sharpened(image, rng.uniform(0.3, 2))
    return image
