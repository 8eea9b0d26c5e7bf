"""Recognises a whole card as another print of a taught one, whatever it depicts.

The likeliest taught cards are laid exactly over the one in question, and then judged where they
differ from one another: ornament that the whole deck shares says nothing.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from tallycam.models.runtime import Floats, softmax
from tallycam.vision.cards import Image, Reading
from tallycam.vision.geometry import Points, sides, turned
from tallycam.vision.teaching.edges import (
    HALF_SIZE,
    PADDING,
    SIZE,
    Aligner,
    edge_map,
    face_crop,
    halved,
)
from tallycam.vision.teaching.maps import as_floats, blurred, fading_frame, summed

_SHORTLIST = 5
_BLOCK = 16
_SLACK = 2
_OFFSETS = np.array(list(itertools.product(range(-_SLACK, _SLACK + 1), repeat=2)))
_COHORT = 24
_BLURS = (0.0, 0.8, 1.4)
_LEAST_GAIN = 0.6
_LEAD_SHARPNESS = 3.5
# A border's contrast depends on the light and on the corners' errors, so it counts for little.
_FACE = fading_frame(SIZE, 5, 0.15)
_STRAY_MARKS = 0.7 * fading_frame(SIZE, 9, 0)
"""Marks count even where no taught cards differ: two more pips make an untaught value."""
_HALF_FACE = fading_frame(HALF_SIZE, 3, 0.3)[..., None]


@dataclass(frozen=True, slots=True, eq=False)
class Match:
    odds: dict[Reading, float]
    """Supposing that the card is one of those taught; best first."""
    index: int
    """Of the taught card that fits best."""
    misfit: float
    """How unlike the best it is: 0 for a copy, and about 0.3 where doubt begins."""
    colour_misfit: float
    """The same for its colours, at the worst place. Only symbols need to agree in colour."""
    corners: Points
    """The card's, starting from the one at the taught picture's top left."""


class PrintMatcher:
    def __init__(self, taught: Sequence[tuple[Reading, Image, Points]]) -> None:
        """Each taught card is its reading, a picture, and its corners in that picture."""
        self._readings = [reading for reading, _, _ in taught for _turn in range(4)]
        self._crops = [
            face_crop(image, turned(corners, turn), PADDING)
            for _, image, corners in taught
            for turn in range(4)
        ]
        self._halves = [halved(edge_map(crop)) for crop in self._crops]
        inside = slice(PADDING // 2, -PADDING // 2)
        faces = [half[inside, inside] for half in self._halves]
        self._blocks = np.stack([_blocks(face) for face in faces], axis=-1)
        # A taught card that resembles the whole deck must not crowd the others off the shortlist.
        cohort = [self._resemblance(face).max(axis=1) for face in faces[: 2 * _COHORT : 2]]
        self._handicap = 0.7 * np.quantile(cohort, 0.7, axis=0).sum(axis=0) * (len(taught) > 3)

    def match(self, image: Image, corners: Points) -> Match:
        width, height = sides(corners)
        corners = turned(corners, int(width > height))
        crop = face_crop(image, corners)
        seen = edge_map(crop)
        listed, laid = self._shortlist(halved(seen))
        readings = [self._readings[index] for index in listed]
        blur = min(_BLURS, key=lambda blur: _apart(edge_map(laid[0], blur), seen).sum())
        contest = _Contest(seen, [edge_map(each, blur) for each in laid], readings)
        leads = contest.leads()
        ranked = np.argsort(-leads, kind="stable").tolist()
        best = {readings[rank]: leads[rank] for rank in reversed(ranked)}
        chances = softmax(_LEAD_SHARPNESS * as_floats([*best.values()])).tolist()
        odds = sorted(zip(best, chances, strict=True), key=lambda entry: -entry[1])
        first = ranked[0]
        colours = _colour_misfit(crop, laid[first])
        index, turn = divmod(listed[first], 4)
        return Match(dict(odds), index, contest.misfit(first), colours, turned(corners, -turn))

    def _shortlist(self, half: Floats) -> tuple[list[int], list[Image]]:
        """The likeliest taught cards and turns, and each laid over the card."""
        resemblance = self._resemblance(half)
        scores = resemblance.max(axis=1).sum(axis=0) - self._handicap
        listed: list[int] = np.argsort(-scores)[:_SHORTLIST].tolist()
        offsets, aligner = _OFFSETS[resemblance.sum(axis=0).argmax(axis=0)], Aligner(half)
        return listed, [
            aligner.lay(self._crops[index], self._halves[index], offsets[index]) for index in listed
        ]

    def _resemblance(self, half: Floats) -> Floats:
        """For each block of the card, each offset, and each taught card and turn."""
        padded = np.pad(half, ((_SLACK, _SLACK), (_SLACK, _SLACK), (0, 0)), mode="edge")
        width, height = HALF_SIZE
        views = [padded[_SLACK - y :, _SLACK - x :][:height, :width] for x, y in _OFFSETS]
        return as_floats(np.stack([_blocks(view) for view in views], axis=1) @ self._blocks)


class _Contest:
    """Between the edge maps of taught cards that have been laid over the one that is seen."""

    def __init__(self, seen: Floats, laid: Sequence[Floats], readings: Sequence[Reading]) -> None:
        self._energy = _local_product(seen, seen)
        self._errors = [self._unexplained(seen, each) for each in laid]
        self._differences = {
            (a, b): blurred(_apart(laid[a], laid[b]), 2.5)
            for a, b in itertools.combinations(range(len(laid)), 2)
            if readings[a] != readings[b]
        }
        zone = _FACE * blurred(sum(self._differences.values(), 1e-6 * _FACE), 3)
        self._zone = zone / zone.max()

    def leads(self) -> Floats:
        """Each one's over its strongest rival, from -1 to 1. The better fit settles a tie."""
        leads = np.ones((len(self._errors),) * 2)
        for (a, b), difference in self._differences.items():
            weight = difference * self._zone**2
            first, second = np.vdot(weight, self._errors[a]), np.vdot(weight, self._errors[b])
            leads[a, b] = (second - first) / (second + first + 1e-6)
            leads[b, a] = -leads[a, b]
        return as_floats(leads.min(axis=1) - [0.1 * self._mean_misfit(e) for e in self._errors])

    def misfit(self, index: int) -> float:
        """Over the whole zone where the cards differ, or at its worst spot, such as a minus."""
        errors = self._errors[index]
        local = blurred(errors, 3) / (blurred(self._energy, 3) + 0.7 * self._energy.mean() + 1e-6)
        heed = np.maximum(np.sqrt(self._zone) * _FACE, _STRAY_MARKS)
        # One bad spot, such as a shadow's edge in the lesson, makes a doubt but not a stranger.
        worst = min(float((local * heed).max()), 1)
        return max(self._mean_misfit(errors), worst / 2)

    def _mean_misfit(self, errors: Floats) -> float:
        return float(np.vdot(self._zone, errors) / (np.vdot(self._zone, self._energy) + 1e-6))

    def _unexplained(self, seen: Floats, taught: Floats) -> Floats:
        """The squared error at each place, after allowing for a change of contrast there."""
        own, shared = _local_product(taught, taught), _local_product(taught, seen)
        gain = np.clip(shared / (own + 1e-3), _LEAST_GAIN, 1 / _LEAST_GAIN)
        return as_floats(self._energy - 2 * gain * shared + gain * gain * own)


def _apart(first: Floats, second: Floats) -> Floats:
    return summed(as_floats((first - second) ** 2))


def _local_product(first: Floats, second: Floats) -> Floats:
    return blurred(summed(as_floats(first * second)), 2)


def _blocks(half: Floats) -> Floats:
    """A row for each block, scaled so that faint and strong blocks have nearly equal say."""
    face = (half - as_floats(cv2.mean(half))) * _HALF_FACE
    tiled = face.reshape(-1, _BLOCK, HALF_SIZE[0] // _BLOCK, _BLOCK * half.shape[2])
    rows = tiled.swapaxes(1, 2).reshape(-1, _BLOCK * _BLOCK * half.shape[2])
    energies = np.einsum("ij,ij->i", rows, rows)[:, None]
    return as_floats(rows / np.sqrt(energies + 0.5 * energies.mean() + 1e-6))


def _colour_misfit(first: Image, second: Image) -> float:
    """Hues are taken against each card's mean, which cancels the lamp's colour."""
    hues = []
    for crop in (first, second):
        logs = np.log(blurred(as_floats(crop), 2) + 20)
        hue = logs - logs.mean(axis=2, keepdims=True)
        hues.append(as_floats(hue - hue.mean(axis=(0, 1))))
    strongest = max(float(summed(as_floats(hue * hue)).max()) for hue in hues)
    return float((_apart(*hues) * _FACE).max()) / (strongest + 0.05)
