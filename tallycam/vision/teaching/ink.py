"""Cuts symbols out of a card as ink against its own ground, which cancels light and shadow."""

import math
from collections.abc import Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.models.runtime import Floats
from tallycam.vision.cards import OTHER, Image, Mark
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    homography,
    on_card,
    project,
    rectify,
    sides,
)
from tallycam.vision.teaching.ground import bridged, dark_on_light, paper_and_frame
from tallycam.vision.teaching.maps import as_floats, blurred, summed

Centres = NDArray[np.complex128]
Radii = NDArray[np.float64]

CUTOUT_SIDE = 24

_HEIGHT = 256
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
        """The corners start along one of the card's short sides."""
        corners = _holding(corners, marks)
        size = round(_HEIGHT * aspect), _HEIGHT
        self._to_sheet = homography(corners, UNIT_SQUARE * size)
        self._zoom = size[0] / sides(corners)[0]
        largest = max((mark.radius * self._zoom for mark in marks), default=0.4 * size[0])
        card = dark_on_light(rectify(image, corners, size))
        self._paper, frame = paper_and_frame(card, largest)
        # Filling in takes the brightest grain for paper, so bare paper seems a little inked.
        grain = np.quantile((self._paper - frame - card)[::4, ::4].reshape(-1, 3), 0.3, axis=0)
        self._card = as_floats(card + frame + grain)

    def blots(self) -> list[Mark]:
        """Each separate patch of ink clear of the rim, largest first: symbols, found by no net."""
        amount = np.sqrt(summed(blurred(_ink(self._card, self._paper), 1.5) ** 2))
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
        places = project([mark.at for mark in marks], self._to_sheet).reshape(-1, 2)
        centres = (places - 0.5) @ (1, 1j)
        radii = np.array([max(mark.radius * self._zoom, 1) for mark in marks])
        bare, cutouts = self._bare(centres, radii), []
        for index, (centre, radius) in enumerate(zip(centres, radii, strict=True)):
            step = 2 * _WINDOW_REACH * radius / _WINDOW_SIDE
            card = _window(self._card, centre, step, _WINDOW_SIDE)
            paper = bridged(_window(bare, centre, 2 * step, _WINDOW_SIDE // 2))
            ink = _ink(card, np.maximum(cv2.resize(paper, card.shape[:2]), blurred(card, 1.5)))
            own = _territory(centres, radii, index, self._card.shape[1::-1])
            cutouts.append(_centred(as_floats(ink * own[..., None])))
        return cutouts

    def _bare(self, centres: Centres, radii: Radii) -> Floats:
        """The paper, with even the narrow shadows that fall on it between the symbols."""
        covered = np.zeros(self._card.shape[:2], np.uint8)
        for centre, radius in zip(centres, radii, strict=True):
            at = round(centre.real), round(centre.imag)
            cv2.circle(covered, at, round(_INK_REACH * radius), 1, cv2.FILLED)
        shade = np.maximum.reduce(cv2.split(blurred(self._card, 1.5) / (self._paper + 1)))
        return as_floats(self._paper * np.maximum(shade, covered)[..., None])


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


def _holding(corners: Points, marks: Sequence[Mark]) -> Points:
    """No symbol hangs over a card's edge, so a side that cuts through one is moved out."""
    places = project([mark.at for mark in marks], homography(corners, UNIT_SQUARE)).reshape(-1, 2)
    reaches = np.array([mark.radius for mark in marks])[:, None] / sides(corners)
    low, high = (places - reaches).min(axis=0, initial=0), (places + reaches).max(axis=0, initial=1)
    return on_card(low + UNIT_SQUARE * (high - low), corners)


def _territory(centres: Centres, radii: Radii, index: int, size: tuple[int, ...]) -> Floats:
    """Over one symbol's window: 1 on the card, within its reach and nearest to it; else 0."""
    axis = np.linspace(-_WINDOW_REACH, _WINDOW_REACH, _WINDOW_SIDE) * radii[index]
    pixels = centres[index] + axis + 1j * axis[:, None]
    near = np.flatnonzero(np.abs(centres - centres[index]) < 2 * _INK_REACH * radii.max())
    distances = np.abs(pixels - centres[near, None, None]) / radii[near, None, None]
    nearest_other = distances[near != index].min(axis=0, initial=_INK_REACH)
    inside = (
        (pixels.real > 0) & (pixels.real < size[0]) & (pixels.imag > 0) & (pixels.imag < size[1])
    )
    return as_floats(
        inside * np.clip((nearest_other - distances[near == index][0]) * 8 + 0.5, 0, 1)
    )


def _ink(card: Floats, paper: Floats) -> Floats:
    """How much of the paper's light each channel loses."""
    return as_floats((paper - card) / (paper + 10))


def _centred(window: Floats) -> Floats:
    amount = np.sqrt(summed(blurred(window, 1) ** 2))
    moments = cv2.moments(np.maximum(amount - _FAINT * amount.max(), 0) + 1e-6)
    centre = complex(moments["m10"], moments["m01"]) / moments["m00"]
    spread = math.sqrt((moments["mu20"] + moments["mu02"]) / moments["m00"])
    return _window(window, centre, 2 * _SPREADS * spread / CUTOUT_SIDE, CUTOUT_SIDE)


def _window(picture: Floats, centre: complex, step: float, side: int) -> Floats:
    """A square of samples, `step` pixels apart."""
    fine = max(round(step), 1)  # Sampled this much finer and then averaged, to keep thin lines.
    start = centre - step / fine * (side * fine - 1) / 2 * (1 + 1j)
    mapping = np.array([[step / fine, 0, start.real], [0, step / fine, start.imag]])
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (side * fine,) * 2
    samples = cv2.warpAffine(picture, mapping, size, flags=flags, borderMode=cv2.BORDER_REPLICATE)
    return as_floats(cv2.resize(samples, (side, side), interpolation=cv2.INTER_AREA))
