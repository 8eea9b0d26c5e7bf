"""Cuts symbols out of a card as ink against its own ground, which cancels light and shadow."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from tallycam.models.runtime import Floats
from tallycam.vision.cards import OTHER, Image, Mark
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    homography,
    project,
    rectify,
    resized,
    sides,
    turned,
)
from tallycam.vision.teaching.maps import as_floats, blurred, summed

CUTOUT_SIDE = 24

_HEIGHT = 256
_SIDEWAYS = 1.15
_LIGHTER_INK = 4
_DIRECTIONS = 8
_WINDOW_SIDE = 40
_WINDOW_REACH, _INK_REACH = 1.6, 1.4
"""In radii. A square symbol's corners are √2 out."""
_SPREADS = 2.1
"""A cutout reaches this many times as far as its ink does on average."""
_LIFT_REACH, _UNLIKE_GROUND = 1.1, 0.12
_FAINT = 0.1
_BLOT_LEVEL = 0.3
_SMALLEST_BLOT = 4


class Sheet:
    """One card, seen square on and in its true proportions, with the symbols found on it."""

    def __init__(self, image: Image, corners: Points, aspect: float, marks: Sequence[Mark]) -> None:
        width, height = sides(corners)
        corners = turned(corners, int(width > _SIDEWAYS * height))
        size = round(_HEIGHT * aspect), _HEIGHT
        self._to_sheet = homography(corners, UNIT_SQUARE * size)
        self._zoom = size[0] / sides(corners)[0]
        largest = max((mark.radius * self._zoom for mark in marks), default=0.4 * size[0])
        self._ink = _ink(rectify(image, corners, size), largest)

    def blots(self) -> list[Mark]:
        """Each separate patch of ink clear of the rim, largest first: symbols, found by no net."""
        amount = np.sqrt(summed(blurred(self._ink, 1.5) ** 2))
        inked = (amount > _BLOT_LEVEL * np.quantile(amount, 0.998)).astype(np.uint8)
        outlines, _ = cv2.findContours(inked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
        to_picture, blots = np.linalg.inv(self._to_sheet), []
        for outline in sorted(outlines, key=cv2.contourArea, reverse=True):
            centre, radius = cv2.minEnclosingCircle(outline)
            is_inside = outline.min() > 1 and (outline < np.array(inked.shape[::-1]) - 2).all()
            if is_inside and radius > _SMALLEST_BLOT:
                x, y = project([centre], to_picture)[0].tolist()
                blots.append(Mark(OTHER, (x, y), radius / self._zoom, 1.0))
        return blots

    def cutouts(self, marks: Sequence[Mark]) -> list[Floats]:
        """Each mark's ink without its neighbours', centred and scaled alike."""
        centres = project([mark.at for mark in marks], self._to_sheet).reshape(-1, 2) @ (1, 1j)
        radii = np.array([max(mark.radius * self._zoom, 1) for mark in marks])
        cutouts = []
        for index, (centre, radius) in enumerate(zip(centres, radii, strict=True)):
            step = 2 * _WINDOW_REACH * radius / _WINDOW_SIDE
            axis = (np.arange(_WINDOW_SIDE) - (_WINDOW_SIDE - 1) / 2) * step
            near = np.flatnonzero(np.abs(centres - centre) < 2 * _INK_REACH * radii.max())
            offsets = axis + 1j * axis[:, None] + (centre - centres[near, None, None])
            distances = np.abs(offsets) / radii[near, None, None]
            nearest_other = distances[near != index].min(axis=0, initial=_INK_REACH)
            own = np.clip((nearest_other - distances[near == index][0]) * 8 + 0.5, 0, 1)
            window = _window(self._ink, centre - (0.5 + 0.5j), step, _WINDOW_SIDE)
            cutouts.append(_centred(as_floats(window * own[..., None])))
        return cutouts


def lifted(image: Image, mark: Mark) -> Image:
    """The picture with only this figure left, on white: how it would look without its ground."""
    rows, columns = np.indices(image.shape[:2])
    out = np.hypot(columns - mark.at[0], rows - mark.at[1]) / mark.radius
    ground = np.median(image[(out > 0.9) & (out < _LIFT_REACH)], axis=0)
    unlike = np.linalg.norm(image - ground, axis=2) / (np.linalg.norm(ground) + 1)
    figure = np.clip(unlike / _UNLIKE_GROUND - 0.5, 0, 1) * (out < _LIFT_REACH)
    brightest = np.quantile(image[out < 2], 0.99, axis=0)
    white = np.maximum(brightest, 0.8 * brightest.max())
    return np.asarray(white + figure[..., None] * (image - white), np.uint8)


def _ink(card: Image, radius: float) -> Floats:
    """How much of the ground's light each channel loses, where no symbol is over `radius`."""
    if _is_light_on_dark(card):
        card = ~card
    ground = as_floats(cv2.resize(_ground(card, radius), card.shape[1::-1]))
    ink = (ground - card) / (ground + 10)
    return as_floats(ink - np.quantile(ink[::4, ::4].reshape(-1, 3), 0.3, axis=0))


def _is_light_on_dark(card: Image) -> bool:
    """Judged against a running median, which follows the edge of a shadow."""
    grey = cv2.cvtColor(resized(card[12:-12, 12:-12], 40, 60), cv2.COLOR_BGR2GRAY)
    relief = as_floats(grey) - cv2.medianBlur(grey, 31)
    return bool((relief.clip(min=0) ** 2).sum() > _LIGHTER_INK * (relief.clip(max=0) ** 2).sum())


def _ground(card: Image, radius: float) -> Image:
    """At half size, the card without whatever is too small to be a frame or a shadow."""
    small = cv2.GaussianBlur(resized(card, card.shape[1] / 2, card.shape[0] / 2), (3, 3), 0)
    side = 2 * round(0.55 * radius) + 1
    ground = cv2.morphologyEx(small, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
    reach = round(max(0.9 * radius, 0.35 * small.shape[1]))
    for turn in range(_DIRECTIONS):
        x, y = (round(reach * part(math.pi * turn / _DIRECTIONS)) for part in (math.cos, math.sin))
        line = np.zeros((2 * abs(y) + 1, 2 * abs(x) + 1), np.uint8)
        cv2.line(line, (abs(x) - x, abs(y) - y), (abs(x) + x, abs(y) + y), 1)
        line |= line[::-1, ::-1]
        # Beyond the card is white, or a symbol in a corner would pass for a whole line.
        closed = cv2.morphologyEx(small, cv2.MORPH_CLOSE, line, borderValue=(255, 255, 255))
        ground = np.minimum(ground, closed)
    return np.asarray(ground, np.uint8)


def _centred(window: Floats) -> Floats:
    amount = np.sqrt(summed(blurred(window, 1) ** 2))
    moments = cv2.moments(np.maximum(amount - _FAINT * amount.max(), 0) + 1e-6)
    centre = complex(moments["m10"], moments["m01"]) / moments["m00"]
    spread = math.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"])
    return _window(window, centre, 2 * _SPREADS * spread / CUTOUT_SIDE, CUTOUT_SIDE)


def _window(picture: Floats, centre: complex, step: float, side: int) -> Floats:
    """A square of samples, `step` pixels apart."""
    source = blurred(picture, 0.4 * step) if step > 1.3 else picture
    start = centre - step * (side - 1) / 2 * (1 + 1j)
    mapping = np.array([[step, 0, start.real], [0, step, start.imag]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return as_floats(cv2.warpAffine(source, mapping, (side, side), flags=flags))
