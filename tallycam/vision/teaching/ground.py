"""What a card would look like without its symbols: its paper, frame, light and shadows."""

from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.models.runtime import Floats
from tallycam.vision.cards import Image
from tallycam.vision.geometry import resized
from tallycam.vision.teaching.maps import as_floats

_LIGHTER_INK = 4
_CHORDS = 12
_FRAME_LENGTH = 0.7
"""In card widths."""


def dark_on_light(card: Image) -> Image:
    """The card, or its negative if its figures are lighter than their ground."""
    grey = cv2.cvtColor(resized(card[12:-12, 12:-12], 40, 60), cv2.COLOR_BGR2GRAY)
    relief = as_floats(grey) - cv2.medianBlur(grey, 31)  # A median follows a shadow's edge.
    lighter, darker = (relief.clip(min=0) ** 2).sum(), (relief.clip(max=0) ** 2).sum()
    return ~card if lighter > _LIGHTER_INK * darker else card


def paper_and_frame(card: Image, radius: float) -> tuple[Floats, Floats]:
    """The card with each dark patch up to that radius filled in, and how much darker its frame is.

    The frame is whatever holds a long line, across or down.
    """
    smooth = cv2.GaussianBlur(card, (7, 7), 1.5)
    side, length = 2 * round(1.1 * radius) + 1, max(_FRAME_LENGTH * card.shape[1], 3.6 * radius)
    paper, *lines = (
        as_floats(
            cv2.morphologyEx(
                smooth, cv2.MORPH_CLOSE, np.ones(shape, np.uint8), borderValue=(255,) * 3
            )
        )
        for shape in ((side, side), (1, round(length) | 1), (round(length) | 1, 1))
    )
    return paper, np.maximum(paper - np.minimum(*lines), 0)


def bridged(paper: Floats) -> Floats:
    """A square of paper round one symbol, redrawn from the circle that fits in it.

    Filling in a symbol that lies across a shadow's edge spreads the shadow. So each pixel is taken
    from the chord through it whose ends agree best, which runs along that edge.
    """
    side = len(paper)
    first, second = paper.reshape(-1, 3)[_chord_ends(side)]
    # Across a narrow shadow the ends agree too, so the darker chord is preferred.
    costs = np.abs(first[..., 1] - second[..., 1]) + 0.15 * (first[..., 1] + second[..., 1])
    best = costs.argmin(axis=0), np.arange(side * side)
    return as_floats((first[best] + second[best]) / 2).reshape(paper.shape)


@cache
def _chord_ends(side: int) -> NDArray[np.intp]:
    """Flat indexes by end, direction and pixel. Outside the circle a pixel is its own ends."""
    radius = (side - 1) / 2
    axis = np.arange(side) - radius
    pixels = (axis + 1j * axis[:, None]).ravel()
    directions = np.exp(1j * np.linspace(0, np.pi, _CHORDS, endpoint=False))[:, None]
    aside = (pixels / directions).imag
    reach = np.sqrt(np.maximum(radius**2 - aside**2, 0))
    ends = np.stack([(1j * aside + sign * reach) * directions for sign in (1, -1)])
    ends = np.where(np.abs(pixels) < radius, ends, pixels) + radius * (1 + 1j)
    return (ends.imag.round() * side + ends.real.round()).astype(np.intp)
