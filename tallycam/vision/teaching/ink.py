"""Cuts symbols out of a card as ink against its own ground, which cancels light and shadow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tallycam.models.runtime import Floats
from tallycam.vision.cards import OTHER, Image, Mark
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    as_points,
    homography,
    on_card,
    project,
    rectify,
    sides,
)
from tallycam.vision.reading.pyramid import Pyramid
from tallycam.vision.reading.symbols import count_symbols
from tallycam.vision.teaching.ground import Ground
from tallycam.vision.teaching.maps import as_floats, blurred, lengths

CUTOUT_SIDE = 48

_SPREAD = 7.0
"""How far from the middle of a cutout its ink lies on average, in pixels."""
_HEIGHT = 256
_REACH, _FAR = 1.4, 2.0
"""In a symbol's radii."""
_FAINT, _FULL = 0.15, 0.55
"""Shares of a symbol's strongest ink."""
_BLOT_LEVEL = 0.25
_SMALLEST_BLOT = 4
_WHITE, _LIGHTEST_INK = 240, 170


@dataclass(frozen=True, slots=True, eq=False)
class Cutout:
    """One symbol and what lies round it, centred and scaled like any other."""

    ink: Floats
    """How each channel differs from the ground, as a share of the ground's brightness."""
    own: Floats
    """1 where nothing but this symbol is expected, and 0 over its neighbours."""
    unevenness: float
    """Of the light on it: the edge of a shadow, or of glare."""
    crowding: float
    """How much of its ink lies on the border of `own`, where a neighbour or a frame touches."""

    @property
    def strength(self) -> float:
        return float(np.linalg.norm(self.ink * self.own))


@dataclass(frozen=True, slots=True, eq=False)
class _Place:
    box: tuple[slice, slice]
    """The sheet's rows and columns round a symbol."""
    centre: complex
    """Within the box."""
    radius: float
    distance: Floats
    """Of each pixel in the box, in radii."""

    @classmethod
    def of(cls, at: Sequence[float], radius: float, size: tuple[int, int]) -> "_Place":
        columns, rows = (
            range(max(int(middle - _FAR * radius), 0), min(int(middle + _FAR * radius) + 1, side))
            for middle, side in zip(at, size, strict=True)
        )
        distance = np.hypot(as_floats(columns) - at[0], as_floats(rows)[:, None] - at[1]) / radius
        box = slice(rows.start, rows.stop), slice(columns.start, columns.stop)
        return cls(box, complex(at[0] - columns.start, at[1] - rows.start), radius, distance)


class Sheet:
    """One card, seen square on and in its true proportions, with the symbols found on it."""

    def __init__(self, image: Image, corners: Points, aspect: float, marks: Sequence[Mark]) -> None:
        """The corners start along one of the card's short sides."""
        corners = _holding(corners, marks)
        size = round(_HEIGHT * aspect), _HEIGHT
        self._to_sheet = homography(corners, UNIT_SQUARE * size)
        self._zoom = size[0] / sides(corners)[0]
        card = rectify(image, corners, size)
        centres = project([mark.at for mark in marks], self._to_sheet).reshape(-1, 2) - 0.5
        radii = [max(mark.radius * self._zoom, 2) for mark in marks]
        self._places = [
            _Place.of(*each, size) for each in zip(centres.tolist(), radii, strict=True)
        ]
        self._nearness = np.full(size[::-1], _FAR, np.float32)
        for place in self._places:
            self._nearness[place.box] = np.minimum(self._nearness[place.box], place.distance)
        self._ground = Ground(card, self._nearness, float(np.quantile(radii or size[0] / 2, 0.75)))
        sample, paper = (
            each[8::4, 8::4].copy() for each in (self._ground.card, self._ground.paper)
        )
        brightness = _brightness(paper)[..., None]
        self.paper = as_floats(np.median(paper / brightness, axis=(0, 1)))
        """Its colour in this light, at a brightness of about 1."""
        brightest = np.quantile(sample / brightness, 0.99, axis=(0, 1))
        self.white = as_floats(np.maximum(brightest, 0.8 * brightest.max()))
        """A guess at how white would look here."""

    def blots(self) -> list[Mark]:
        """Each separate patch of ink clear of the rim, largest first: symbols, found by no net."""
        inked = (self._cover() > 0.5).astype(np.uint8)
        outlines, _ = cv2.findContours(inked, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
        blots = []
        for outline in sorted(outlines, key=cv2.contourArea, reverse=True):
            (x, y), radius = cv2.minEnclosingCircle(outline)
            is_inside = outline.min() > 1 and (outline < np.array(inked.shape[::-1]) - 2).all()
            is_hole = cv2.contourArea(outline, oriented=True) > 0
            if is_inside and not is_hole and radius > _SMALLEST_BLOT:
                blots.append(self._in_picture(Mark(OTHER, (x, y), 0.9 * radius, 1.0)))
        return blots

    def recount(self) -> list[Mark]:
        """The counter's marks on this card redrawn in dark ink on white, as it knows cards best."""
        cover, card = self._cover()[..., None], self._ground.card
        ink = card * (_LIGHTEST_INK / (np.quantile(card[::4, ::4], 0.99) + 1))
        redrawn = np.asarray(cv2.convertScaleAbs(_WHITE + cover * (ink - _WHITE)), np.uint8)
        (count,) = count_symbols(Pyramid(redrawn), [as_points(UNIT_SQUARE * card.shape[1::-1])])
        return [self._in_picture(mark) for mark in count.marks]

    def _cover(self) -> Floats:
        """From 0 on bare paper to 1 on print."""
        relief = blurred(self._ground.relief, 1)
        level = _BLOT_LEVEL * np.quantile(relief[::2, ::2], 0.998) + 1e-6
        return as_floats(np.clip(relief / level - 0.5, 0, 1))

    def _in_picture(self, mark: Mark) -> Mark:
        x, y = project([mark.at], np.linalg.inv(self._to_sheet))[0].tolist()
        return replace(mark, at=(x, y), radius=mark.radius / self._zoom)

    def cutout(self, index: int) -> Cutout:
        """Of that one of its marks."""
        place = self._places[index]
        paper, unevenness = self._ground.under(place.box, place.centre, place.radius)
        share = (1 - self._ground.frame[place.box]) / _brightness(paper)
        ink = (self._ground.card[place.box] - paper) * share[..., None]
        own = as_floats((place.distance <= self._nearness[place.box]) & (place.distance < _REACH))
        amount = lengths(blurred(ink, 1)) * own
        border = own - cv2.erode(own, np.ones((3, 3)), borderValue=0)
        crowding = place.radius * np.vdot(border, amount**2) / (np.vdot(amount, amount) + 1e-9)
        centre, spread = _centre_and_spread(amount)
        window = _window(as_floats(cv2.merge([ink, own])), centre, spread / _SPREAD)
        return Cutout(window[..., :3].copy(), window[..., 3:].copy(), unevenness, float(crowding))


def _centre_and_spread(amount: Floats) -> tuple[complex, float]:
    moments = cv2.moments(np.clip(amount / (amount.max() + 1e-6), _FAINT, _FULL) - _FAINT + 1e-6)
    spread = math.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"])
    return complex(moments["m10"], moments["m01"]) / moments["m00"], max(spread, 1)


def _brightness(paper: Floats) -> Floats:
    return lengths(paper) / math.sqrt(3) + 5


def _holding(corners: Points, marks: Sequence[Mark]) -> Points:
    """No symbol hangs over a card's edge, so a side that cuts through one is moved out."""
    places = project([mark.at for mark in marks], homography(corners, UNIT_SQUARE)).reshape(-1, 2)
    reaches = np.array([mark.radius for mark in marks])[:, None] / sides(corners)
    low, high = (places - reaches).min(axis=0, initial=0), (places + reaches).max(axis=0, initial=1)
    return on_card(low + UNIT_SQUARE * (high - low), corners)


def _window(picture: Floats, centre: complex, step: float) -> Floats:
    """A cutout's square of samples, `step` pixels apart."""
    fine = max(round(step), 1)  # Sampled this much finer and then averaged, to keep thin lines.
    start = centre - step / fine * (CUTOUT_SIDE * fine - 1) / 2 * (1 + 1j)
    mapping = np.array([[step / fine, 0, start.real], [0, step / fine, start.imag]])
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (CUTOUT_SIDE * fine,) * 2
    samples = cv2.warpAffine(picture, mapping, size, flags=flags)
    return as_floats(cv2.resize(samples, (CUTOUT_SIDE,) * 2, interpolation=cv2.INTER_AREA))
