"""Compares cut-out symbols with the taught figures, in shape and colour, at any angle."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tallycam.models.runtime import Floats
from tallycam.vision.teaching.ink import Cutout, Sheet
from tallycam.vision.teaching.maps import as_floats, blurred, lengths
from tallycam.vision.teaching.posing import MIDDLE, SIDE, Poser, guide, posed

PLAINLY_THE_SAME = 0.08
"""A misfit: see `misfits`."""

_LIGHTNESS = np.array([0.2, 0.5, 0.3])
_HUES = np.array([[1, 0, -1], [-1, 2, -1]]) / np.sqrt([[6], [18]])
_OTHER_PAPER = 0.25
"""A change of the paper's colour that the lamp may not explain."""
_OTHER_PAPER_MISFIT = 0.01
_COLOUR_WEIGHT, _HUE_WEIGHT, _STRETCH_WEIGHT = 0.7, 2.5, 1.0
_SURROUNDINGS = 0.7
"""How much ink counts where the figure has none."""

# Shapes are compared as cosine spectra, where a blur is only a weight on each frequency.
_WAVES = np.arange(20) * np.pi / SIDE
_COSINES = as_floats(np.cos(np.outer(_WAVES, np.arange(SIDE) + 0.5)))
_COSINES[0] /= np.sqrt(2)


def _softened(blur: float) -> Floats:
    return as_floats(np.exp(-0.5 * blur**2 * np.add.outer(_WAVES**2, _WAVES**2)))


_DETAIL = _softened(0.6) * as_floats([1 - _softened(2.5), *[_COLOUR_WEIGHT * _softened(1.2)] * 2])
"""Edges in lightness, and coarser colour."""
# Either picture may be the sharper one.
_BLURS = (-2, -1.4, -0.8, 0, 0.8, 1.3, 1.8, 2.4, 3.2)
_SEEN_BLURS, _TAUGHT_BLURS = (
    np.stack([(_DETAIL * _softened(max(sign * blur, 0))).ravel() for blur in _BLURS], axis=1)
    for sign in (-1, 1)
)


@dataclass(frozen=True, slots=True, eq=False)
class Figure:
    """A taught symbol, with the paper and the light that it was seen in."""

    cutout: Cutout
    paper: Floats
    white: Floats

    def inks_on(self, sheet: Sheet) -> Iterator[tuple[Floats, float]]:
        """How it would look on that card, and a misfit for supposing so.

        The card's colour is put down to its lamp; or else, to its being of another paper.
        """
        ink, own = self.cutout.ink, self.cutout.own
        yield as_floats(ink * own * _change_of_lamp(self.paper, sheet.paper)), 0
        if np.abs(self.paper / self.white - sheet.paper / sheet.white).max() > _OTHER_PAPER:
            cover = np.clip(lengths(ink)[..., None] * 5 - 0.5, 0, 1) * own
            colours = (self.paper + ink) / self.white * sheet.white
            yield as_floats(cover * (colours - sheet.paper)), _OTHER_PAPER_MISFIT


def misfits(sheet: Sheet, cutouts: Sequence[Cutout], figures: Sequence[Figure]) -> Floats:
    """A row for each cutout, a column for each figure: 0 for a copy, 0.3 or so for another."""
    seen = [_tones(cutout.ink, cutout.own, sheet.paper) for cutout in cutouts]
    guides = np.stack([guide(each) for each in seen])
    columns = []
    for figure in figures:
        column = np.full(len(cutouts), np.inf)
        for ink, handicap in figure.inks_on(sheet):
            if column.min() > PLAINLY_THE_SAME:
                taught = _tones(ink, figure.cutout.own, sheet.paper)
                column = np.minimum(column, _misfits(seen, guides, taught) + handicap)
        columns.append(column)
    return as_floats(columns).T


def _change_of_lamp(before: Floats, after: Floats) -> Floats:
    """From the paper's colour in each. A channel in which the paper is dark says little."""
    weaker = np.minimum(before, after) ** 2
    return as_floats(((after + 0.01) / (before + 0.01)) ** (weaker / (weaker + 0.06)))


def _tones(ink: Floats, own: Floats, paper: Floats) -> Floats:
    """Lightness, two hues that are nought for a mere shade of the paper, and `own`."""
    lightness = _LIGHTNESS / (_LIGHTNESS @ paper + 1e-3)
    hues = _HUES @ (np.eye(3) - np.outer(paper, lightness))
    return as_floats(cv2.merge([cv2.transform(ink, np.vstack([lightness, hues])), own]))


def _misfits(seen: Sequence[Floats], guides: Floats, taught: Floats) -> Floats:
    poses = Poser(taught).poses(guides)
    laid = np.ascontiguousarray(np.moveaxis(posed(seen, poses), -1, 1))
    figure = taught[*MIDDLE, :3].copy()
    amount = lengths(blurred(figure, 0.7))
    inked = blurred(
        as_floats(cv2.dilate(as_floats(amount > 0.2 * amount.max()), np.ones((3, 3)))), 1
    )
    inks, figure = laid[:, :3], np.moveaxis(figure, -1, 0)
    shape = _shape_misfits(inks * np.maximum(inked, _SURROUNDINGS * laid[:, 3:]), figure)
    colours = (each.reshape(-1, 3, SIDE * SIDE) @ amount.ravel() for each in (inks, figure))
    longest, shortest = np.linalg.svd(poses[:, :2, :2], compute_uv=False).T
    stretch = np.log(longest / shortest) ** 3
    return as_floats(shape + _HUE_WEIGHT * _hue_misfits(*colours) + _STRETCH_WEIGHT * stretch)


def _shape_misfits(seen: Floats, taught: Floats) -> Floats:
    """One less their correlation, at whichever blur suits best."""
    ours, theirs = (
        (_COSINES @ each @ _COSINES.T).reshape(-1, _DETAIL.size) for each in (seen, taught)
    )
    shared = (ours * theirs) @ (_SEEN_BLURS * _TAUGHT_BLURS)
    energies = (ours**2 @ _SEEN_BLURS**2) * (theirs**2 @ _TAUGHT_BLURS**2)
    return as_floats(np.maximum(1 - (shared / np.sqrt(energies + 1e-9)).max(axis=1), 0))


def _hue_misfits(seen: Floats, taught: Floats) -> Floats:
    """Exposure changes how vivid an ink looks, but hardly its place on the colour wheel."""
    ours, theirs = (
        each[:, 1:] @ (1, 1j) / (np.linalg.norm(each, axis=1) + 1e-9) for each in (seen, taught)
    )
    turn = ours * theirs.conj()
    return as_floats(np.abs(turn) - turn.real)
