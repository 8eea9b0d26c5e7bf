"""Which pixels of a motion thumbnail belong to which card, so that all are measured at once."""

from collections.abc import Collection, Sequence
from statistics import median

import cv2
import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Card
from tallycam.vision.geometry import Points, area, as_points, grown
from tallycam.vision.tracking.motion import Mask, Motion, Outline
from tallycam.vision.tracking.tracks import Track

Pixels = NDArray[np.bool_]

NOTICEABLE = 0.04
"""The share of a card that a mask must cover to count."""
INSET = 0.08
"""A card's rim is left out, since whatever happens beside the card bleeds into it."""
FRINGE = 0.2
SMALL_CARD = 8.0
PEERS = 3  # cards that show how large one is


class Patches:
    """Holds for as long as no card comes, goes or moves."""

    def __init__(self, tracks: Sequence[Track], motion: Motion) -> None:
        self._tracks = list(tracks)
        self._owners = np.zeros(motion.moved_at.shape, np.int32)
        outlines = [track.corners / motion.scale for track in tracks]
        for number, outline in enumerate(outlines, 1):
            corners = np.rint(grown(outline, -INSET) - 0.5).astype(np.int32)
            cv2.fillConvexPoly(self._owners, corners, number)
        self._sizes = self._count(self._owners.ravel())
        usual = usual_area([track.card for track in tracks])
        self.knows_size = usual is not None
        self.card = usual**0.5 / motion.scale if usual else SMALL_CARD
        """The side of a square as large as a card, in the thumbnail's pixels."""
        fringe = np.ones((2 * round(FRINGE * self.card) + 1,) * 2, np.uint8)
        self.elsewhere: Pixels = cv2.dilate((self._owners > 0).view(np.uint8), fringe) == 0
        """What is neither a card nor just beside one."""

    def under(self, mask: Mask, share: float = NOTICEABLE) -> set[Track]:
        """The tracks of which a mask covers more than this share."""
        covered = self._count(self._owners[mask > 0]) > share * self._sizes
        return {self._tracks[index] for index in np.flatnonzero(covered)}

    def of(self, tracks: Collection[Track]) -> Pixels:
        if not tracks:
            return np.zeros(self._owners.shape, bool)
        return np.array([False, *(track in tracks for track in self._tracks)])[self._owners]

    def _count(self, owners: NDArray[np.int32]) -> NDArray[np.intp]:
        return np.bincount(owners, minlength=len(self._tracks) + 1)[1:]


def usual_area(cards: Sequence[Card]) -> float | None:
    """Once a few are sure. On an empty table, a person or the cloth may pass for a huge card."""
    areas = [area(card.corners) for card in cards if card.sure]
    return median(areas) if len(areas) >= PEERS else None


def touches(mask: Mask, quad: Outline, motion: Motion) -> bool:
    """Whether a mask noticeably covers an outline that is not yet any track's."""
    return motion.share(mask, grown(quad, -INSET)) > NOTICEABLE


def windows_on(mask: Mask, margin: float) -> Points:
    """Boxes that are apart, and hold all of a mask with a margin: left, top, right and bottom."""
    outlines, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    bounds = map(cv2.boundingRect, outlines)
    waiting = [(x - margin, y - margin, x + w + margin, y + h + margin) for x, y, w, h in bounds]
    boxes: list[tuple[float, float, float, float]] = []
    while waiting:
        left, top, right, bottom = box = waiting.pop()
        if met := [
            b for b in boxes if b[0] < right and b[1] < bottom and b[2] > left and b[3] > top
        ]:
            boxes = [each for each in boxes if each not in met]
            lefts, tops, rights, bottoms = zip(box, *met, strict=True)
            waiting.append((min(lefts), min(tops), max(rights), max(bottoms)))
        else:
            boxes.append(box)
    return as_points(np.maximum(boxes, 0))
