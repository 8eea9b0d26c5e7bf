"""What a card would look like without its symbols: its paper, of any colour, in light and shade."""

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.models.runtime import Floats
from tallycam.vision.cards import Image
from tallycam.vision.teaching.maps import as_floats, blurred, lengths, slopes, summed

Mask = NDArray[np.bool_]
Places = NDArray[np.complex64]

# In a symbol's radii. A square symbol's corners are √2 out.
_CORE, _INK_REACH, _BRIDGE_REACH, _MEDIAN_REACH = 0.9, 1.45, 1.65, 1.7
# In the card's widths.
_RIM, _FRAME_LENGTH = 0.1, 0.6
# Shares of the paper's brightness.
_LEAST_GRAIN, _EDGE, _EVEN = 0.04, 0.025, 0.03
_SHRINK = 4
_DIRECTIONS = np.exp(1j * np.linspace(0, np.pi, 48, endpoint=False)).astype(np.complex64)[:, None]
# Points spread evenly over the unit disc, as the seeds of a sunflower are.
_PROBES = (np.sqrt(np.arange(300) / 300) * np.exp(2.4j * np.arange(300))).astype(np.complex64)[None]


class Ground:
    """Whatever is unlike the usual paper is painted over, unless it is that paper in a shadow."""

    def __init__(self, card: Image, nearness: Floats, radius: float) -> None:
        """`nearness` is each pixel's distance from the nearest symbol's centre, in its radii."""
        self.card = as_floats(card)
        rim, inset = np.ones(nearness.shape, bool), round(_RIM * card.shape[1])
        rim[inset:-inset, inset:-inset] = False
        smooth = blurred(self.card, 1)
        usual = _median(card, rim | (nearness < _CORE), _MEDIAN_REACH * radius)
        unlike = lengths(smooth - usual) / (lengths(usual) + 10)
        grain = max(_LEAST_GRAIN, 2.5 * float(np.quantile(unlike[::4, ::4], 0.25)))
        plain, outside = unlike < grain, nearness > _INK_REACH
        shaded = ~rim & (_off_colour(smooth, usual) < 2 * grain)
        shaded &= _open_to(outside, ~plain & _is_flat(smooth))
        self._bare = cv2.erode((plain | shaded).astype(np.uint8), np.ones((5, 5), np.uint8))
        # Faint ink passes for plain paper, and must not be taken into it.
        paper = cv2.copyTo(smooth, (shaded | outside).astype(np.uint8), usual)
        self.paper = _filled(as_floats(paper), as_floats(self._bare))
        self.frame = as_floats(rim * np.minimum(1.5 * _long_lines(unlike) / (unlike + 1e-3), 1))
        """How much of each pixel's ink belongs to a line along the rim."""
        self.relief = as_floats(unlike * (1 - self.frame))
        """How much stands out at each pixel, whether a symbol is known to be there or not."""

    def under(
        self, box: tuple[slice, slice], centre: complex, radius: float
    ) -> tuple[Floats, float]:
        """The paper in the box round one symbol, and how uneven the light on that symbol is."""
        paper = self.paper[box]
        light = _sampled(lengths(paper), centre + _INK_REACH * radius * _PROBES)
        unevenness = float(light.std() / (light.mean() + 9))
        if unevenness > _EVEN:
            bridged = _bridged(self.card[box], paper, centre, _BRIDGE_REACH * radius)
            paper = np.where(self._bare[box][..., None], paper, bridged)
        return paper, unevenness


def _bridged(card: Floats, paper: Floats, centre: complex, radius: float) -> Floats:
    """The paper within that circle, with any shadow's edge carried straight on.

    It is redrawn along parallel chords, in whichever direction best explains the picture.
    """

    def at(picture: Floats, points: Places) -> Floats:
        return _sampled(picture, centre + radius * points)

    def redrawn(picture: Floats, points: Places, directions: Places) -> Floats:
        turned = points / directions
        reach = np.sqrt(np.maximum(1 - turned.imag**2, 1e-6))
        start, end = (at(picture, (1j * turned.imag + way * reach) * directions) for way in (-1, 1))
        share = (1 + turned.real / reach) / 2
        return as_floats(start + (end - start) * (share if start.ndim == 2 else share[..., None]))

    grey = summed(paper)
    guesses = np.vstack([redrawn(grey, _PROBES, _DIRECTIONS), at(grey, _PROBES)])
    errors = np.abs(guesses - at(summed(card), _PROBES)) / grey.mean()
    best = np.minimum(errors, 0.2).sum(axis=1).argmin()
    if best == len(_DIRECTIONS):
        return paper
    rows, columns = np.indices(grey.shape)
    pixels: Places = np.asarray((columns + 1j * rows - centre) / radius, np.complex64)
    return np.where(
        np.abs(pixels[..., None]) < 1, redrawn(paper, pixels, _DIRECTIONS[best : best + 1]), paper
    )


def _sampled(picture: Floats, pixels: Places) -> Floats:
    x, y = as_floats(pixels.real), as_floats(pixels.imag)
    return as_floats(cv2.remap(picture, x, y, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE))


def _off_colour(card: Floats, paper: Floats) -> Floats:
    """How far each pixel is from any lighter or darker shade of the paper."""
    shade = summed(card * paper) / (summed(paper * paper) + 1)
    return lengths(card - paper * shade[..., None]) / (lengths(card) + 1)


def _is_flat(card: Floats) -> Mask:
    across, down = slopes(blurred(as_floats(np.log(summed(card) + 30)), 1))
    return across * across + down * down < _EDGE**2


def _open_to(outside: Mask, passable: Mask) -> Mask:
    """`outside`, and all that can be reached from there."""
    count, regions = cv2.connectedComponents(passable.astype(np.uint8), connectivity=4)
    labels = np.asarray(regions, np.intp)
    reached = np.bincount(labels[outside & passable], minlength=count) > 0
    return np.asarray(outside | reached[labels])


def _median(card: Image, ignored: Mask, reach: float) -> Floats:
    """Unlike a mean, it follows a shadow's edge."""
    sparse = (slice(_SHRINK // 2, None, _SHRINK),) * 2
    small, turn = cv2.blur(card, (3, 3))[sparse].copy(), np.indices(ignored[sparse].shape)
    # Black and white in equal parts leave a median where it is. One pixel in five stays, for
    # places where everything is ignored.
    fifth = (turn[0] + 2 * turn[1]) % 5
    replaced = ignored[sparse] & (fifth < 4)
    small[replaced] = 255 * (fifth[replaced, None] % 2)
    steps = max(round(reach / _SHRINK), 2)
    padded = cv2.copyMakeBorder(small, steps, steps, steps, steps, cv2.BORDER_REFLECT)
    median = cv2.medianBlur(padded, 2 * steps + 1)[steps:-steps, steps:-steps]
    return as_floats(cv2.resize(median, card.shape[1::-1]))


def _filled(picture: Floats, known: Floats) -> Floats:
    """What is not known is taken from ever coarser copies of what is."""
    known = known + 1e-9
    levels = [as_floats(cv2.merge([*(channel * known for channel in cv2.split(picture)), known]))]
    while min(levels[-1].shape[:2]) > 1:
        levels.append(as_floats(cv2.pyrDown(levels[-1])))
    filled = levels.pop()
    for level in reversed(levels):
        filled = level + 0.15 * as_floats(cv2.pyrUp(filled, dstsize=level.shape[1::-1]))
    *channels, weight = cv2.split(filled)
    return as_floats(cv2.merge([as_floats(channel / weight) for channel in channels]))


def _long_lines(picture: Floats) -> Floats:
    """Across or down, give or take a slight slant."""
    thick = cv2.dilate(cv2.convertScaleAbs(picture, alpha=200), np.ones((3, 3), np.uint8))
    line = np.ones((1, round(_FRAME_LENGTH * picture.shape[1]) | 1), np.uint8)
    across, down = (cv2.morphologyEx(thick, cv2.MORPH_OPEN, each) for each in (line, line.T))
    return as_floats(np.maximum(across, down) / np.float32(200))
