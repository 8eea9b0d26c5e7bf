"""Look at each rough box more than once: is it a card, where are its corners, what is its face."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from tallycam.models import runtime
from tallycam.models.runtime import Floats, sigmoid, softmax
from tallycam.models.shapes import (
    NOT_A_CARD,
    READER_CLASSES,
    READER_MARGIN,
    READER_SIZE,
    READER_VALUES,
)
from tallycam.vision.geometry import UNIT_SQUARE, Points, on_card, sides, turned, upright
from tallycam.vision.reading.numerals import Votes, numerals_on, read_numerals, with_numerals
from tallycam.vision.reading.pyramid import Pyramid

_NOT_A_CARD = READER_CLASSES.index(NOT_A_CARD)
_UNKNOWN = READER_CLASSES.index("unknown")
_PLAINLY_A_CARD = 0.85
_MOST_LOOKS = 5
_PLAIN, _PLAINLY_NO_CARD = 0.98, 0.9
_PLAIN_AT_ONCE, _IN_FULL_VIEW = 0.99, 0.02
_LOOK_TWICE = ("slap", "unknown", "1", "6", "9")
_WORTH_A_CLOSE_LOOK, _WORTH_ANOTHER = 0.02, 0.1
_SETTLED = 0.06
_MOST_SHIFT = 0.4
_TOP_IS_CLEAR = 0.75
_NARROWEST_SIDEWAYS = 0.72
"""Width over height. No perspective makes a card that lies sideways look narrower."""


@dataclass(frozen=True, slots=True, eq=False)
class Look:
    corners: Points
    """Clockwise from the card's own top left."""
    classes: Floats
    """The probability of each of `READER_CLASSES`."""
    obscured: float
    embedding: Floats
    slip: float
    """How far the last look still moved a corner, as a share of the card."""
    votes: Votes

    @property
    def cardness(self) -> float:
        return 1 - float(self.classes[_NOT_A_CARD])

    @property
    def unknown(self) -> float:
        return float(self.classes[_UNKNOWN])

    @property
    def is_a_back(self) -> bool:
        return READER_CLASSES[self.classes.argmax()] == "back"

    @property
    def is_plainly_read(self) -> bool:
        return float(self.classes.max()) > _PLAINLY_A_CARD > self.unknown

    @property
    def is_plainly_a_card(self) -> bool:
        """Enough to be believed where the finder saw nothing."""
        return self.cardness - self.unknown / 2 > _PLAINLY_A_CARD and self.slip < 2 * _SETTLED

    @property
    def wants_a_close_look(self) -> bool:
        may_show_one = self.classes[: len(READER_VALUES)].sum() + self.unknown > _WORTH_A_CLOSE_LOOK
        return bool(may_show_one and self.classes.max() < _PLAIN_AT_ONCE)


def look_at(picture: Pyramid, quads: Sequence[Points]) -> list[Look]:
    """A card that is in doubt as a whole gets a close look at its numerals."""
    looks = look_at_whole(picture, quads)
    closer = {
        index: numerals_on(look.votes, look.corners)
        for index, look in enumerate(looks)
        if look.wants_a_close_look
    }
    for index, shown in zip(closer, read_numerals(picture, [*closer.values()]), strict=True):
        classes = with_numerals(looks[index].classes, closer[index], shown)
        looks[index] = replace(looks[index], classes=classes)
    return looks


def look_at_whole(picture: Pyramid, quads: Sequence[Points]) -> list[Look]:
    """Each look is cut by the corners that the last one gave, and turned the other way up.

    Looks that agree are real evidence, where one alone is overconfident on photos. They go on
    while the corners move.
    """
    seen: list[list[Look]] = [[] for _ in quads]
    cuts = dict(enumerate(map(upright, quads)))
    while cuts:
        for (index, cut), look in zip(
            cuts.items(), _look_once(picture, cuts.values()), strict=True
        ):
            seen[index].append(look)
            cuts[index] = _opposite(look, cut)
        cuts = {index: cut for index, cut in cuts.items() if _wants_another(seen[index])}
    return list(map(_merged, seen))


def _wants_another(looks: Sequence[Look]) -> bool:
    if len(looks) in (1, _MOST_LOOKS):
        return len(looks) == 1 and not _leaves_no_doubt(looks[0])
    if looks[-1].slip > _SETTLED and looks[-1].cardness > _WORTH_ANOTHER:
        return True
    so_far = _merged(looks)
    plain = _PLAIN if so_far.cardness > 0.5 else _PLAINLY_NO_CARD
    # Doubt is worth a look each way up that was cut well.
    well_cut = sum(look.slip < _SETTLED for look in looks[1:])
    return bool(so_far.classes.max() < plain and well_cut < 2 and (well_cut or len(looks) == 2))


def _leaves_no_doubt(look: Look) -> bool:
    best = look.classes.argmax()
    is_plain = look.classes[best] > _PLAIN_AT_ONCE and look.obscured < _IN_FULL_VIEW
    return bool(is_plain and look.slip < _SETTLED and READER_CLASSES[best] not in _LOOK_TWICE)


def _opposite(look: Look, cut: Points) -> Points:
    """The look's corners, starting at the far end from where its own crop started."""
    same_way = math.dist(look.corners[0], cut[0]) < math.dist(look.corners[2], cut[0])
    return turned(look.corners, 2) if same_way else look.corners


def _look_once(picture: Pyramid, quads: Collection[Points]) -> list[Look]:
    crops = [picture.cut(quad, READER_SIZE, READER_MARGIN) for quad in quads]
    classes, tops, shifts, obscured, embeddings, votes = runtime.run("reader", crops)
    slips = abs(shifts).max(axis=(1, 2)).tolist()
    corners = map(_from_top, map(_refined, quads, shifts), softmax(tops))
    faces, hidden = softmax(classes), sigmoid(obscured).tolist()
    return list(map(Look, corners, faces, hidden, embeddings, slips, map(Votes, votes, quads)))


def _refined(quad: Points, shifts: Floats) -> Points:
    corners = on_card(UNIT_SQUARE + shifts.clip(-_MOST_SHIFT, _MOST_SHIFT), quad)
    return corners if cv2.isContourConvex(corners) else quad


def _from_top(corners: Points, top: Floats) -> Points:
    """Where the card looks the same both ways up, its top is the end higher in the picture."""
    width, height = sides(corners)
    sideways = int(top[1] + top[3] > 0.5 and width > _NARROWEST_SIDEWAYS * height)
    corners, (as_cut, reversed_) = turned(corners, sideways), top[sideways::2]
    if max(as_cut, reversed_) > _TOP_IS_CLEAR:
        return corners if as_cut > reversed_ else turned(corners, 2)
    return corners if corners[:2, 1].sum() <= corners[2:, 1].sum() else turned(corners, 2)


def _merged(looks: Sequence[Look]) -> Look:
    """The further a look's crop was off the card, the poorer a witness it is."""
    weights = np.array([1 / (1 + (look.slip / _SETTLED) ** 2) for look in looks], np.float32)
    weights /= weights.sum()
    classes = weights @ np.array([look.classes for look in looks], np.float32)
    obscured = float(weights @ [look.obscured for look in looks])
    embedding = weights @ np.array([look.embedding for look in looks], np.float32)
    embedding /= np.linalg.norm(embedding)
    return replace(looks[-1], classes=classes, obscured=obscured, embedding=embedding)
