"""Looking at the table: finding its cards, and reading those that may have changed."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from statistics import median

import numpy as np

from tallycam.games.lucky.outlines import whole_cards
from tallycam.games.lucky.portraits import Portrait
from tallycam.games.lucky.sights import STILL_AFTER, Look, Sight
from tallycam.games.lucky.topmost import alone, topmost
from tallycam.vision.cards import BACK, Card, Frame, Image
from tallycam.vision.geometry import (
    Points,
    area,
    as_points,
    grown,
    overlap,
    resized,
    shared_area,
    sides,
)
from tallycam.vision.tracking.fusion import Reader
from tallycam.vision.tracking.motion import Motion

CALM, CALMER_THAN_A_TOUCH = 0.3, 1.0  # seconds
STEADY_WITHIN = 0.05  # card lengths from one look to the next, for a card in somebody's hand
COVERED_ABOVE = 0.06  # share of a card
OUT_OF_SIGHT = 0.3  # share of a card
INSIDE_ANOTHER = 0.8  # share of a card
FRESH_READS = 3  # of a card at rest, before its reading is reused
FRESH_UNSURE_READS = 7
FOUND_AT = 46  # pixels: a card this long is found as well as a larger one
SEARCHED_AT = 640  # pixels, to which the finder would shrink a picture by itself
MOST_SETTLED = 20  # cards
SAME_BOX = 0.7  # overlap
RESEMBLES, RESEMBLES_CLOSELY = 0.7, 0.85
RESEMBLES_MORE = 0.08  # than it resembles any other
BIG = 2.2  # times as wide as the other symbols
FEW_SYMBOLS = 2  # that the reader may see in one big one


class Survey:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.sights: list[Sight] = []
        self._settled: list[Sight] = []
        self._top: Sight | None = None
        self._top_outline: Points | None = None  # by its edges, as the reader's creeps outwards

    def follow(self, motion: Motion) -> None:
        if motion.cut or motion.relit:
            self.sights = [replace(sight, reads=0) for sight in self.sights]
            self._settled = []
        if motion.bump is not None:
            self._settled = []
            self.sights = [sight.carried(motion) for sight in self.sights]

    def look(
        self, frame: Frame, motion: Motion, targets: Mapping[str, Sight], pile: Points | None = None
    ) -> Look:
        """The targets, once they are known, tell how large a card is and how a slap card looks.

        `pile` is the outline of a card onto which the next may be dealt.
        """
        # A table at rest is searched with full care, as that takes only a few looks.
        quads = self._find(
            frame.image, None if motion.still else next(iter(targets.values()), None)
        )
        if targets:
            quads = whole_cards(quads, median(area(each.corners) for each in targets.values()))
        sights, unread = [], []
        if top := None if pile is None else self._top_of(pile, frame, motion):
            sights.append(top)
            quads = as_points([quad for quad in quads if not top.is_boxed_by(quad)])
        for quad in quads:
            if known := self._read_enough(quad, frame, motion):
                sights.append(known)
            else:
                unread.append(quad)
        cards = self._reader.read_at(frame.image, as_points(unread)) if unread else []
        on_top = (self._on_top(card, frame.image) for card in cards if card)
        sights += [self._sight(card, frame, motion) for card in on_top]
        self.sights = _distinct([_recognised(sight, targets) for sight in sights])
        for sight in self.sights:
            if sight.plain and sight.reads >= FRESH_READS:
                others = [s for s in self._settled if overlap(s.corners, sight.corners) < SAME_BOX]
                self._settled = [*others[-MOST_SETTLED:], sight]
        return Look(frame, motion, self.sights)

    def _find(self, image: Image, like: Sight | None) -> Points:
        shrink = min(1, FOUND_AT / like.length) if like else 1
        height, width = image.shape[:2]
        if shrink == 1 or shrink * max(height, width) > SEARCHED_AT:
            return self._reader.find(image)
        small = resized(image, width * shrink, height * shrink)
        return as_points(self._reader.find(small) * (width / small.shape[1]))

    def _top_of(self, pile: Points, frame: Frame, motion: Motion) -> Sight | None:
        # A card that has just landed passes for a part of the dealer's arm, but it lies still.
        if motion.covered(pile) > OUT_OF_SIGHT and not motion.still_for(grown(pile, -0.3)):
            return None
        place = self._top.corners if self._top else pile
        if (known := self._read_enough(place, frame, motion)) and (self._top or known.card.sure):
            return known
        last, self._top = self._top, None
        if not (last and last.still and last.is_unchanged_in(frame.image)):
            self._top_outline = topmost(frame.image, pile)
        if (outline := self._top_outline) is not None:
            (card,) = self._reader.read_at(alone(frame.image, outline), as_points([outline]))
            if card and overlap(card.corners, outline) > SAME_BOX:
                self._top = self._sight(card, frame, motion)
        return self._top

    def _on_top(self, card: Card, image: Image) -> Card:
        """One big symbol among small ones is a slap card, boxed with the pile that it lies on."""
        marks = sorted(card.marks, key=lambda mark: mark.radius)
        if not card.reading.counts or len(marks) < 2 or marks[-1].radius < BIG * marks[-2].radius:
            return card
        centred = as_points(card.corners) + np.subtract(marks[-1].at, card.centre)
        (again,) = self._reader.read_at(image, as_points([grown(centred, -0.08)]))
        return again if again and again.reading.symbol else card

    def _read_enough(self, quad: Points, frame: Frame, motion: Motion) -> Sight | None:
        """A card that has not moved since, or that looks just as it did before an arm went by."""
        known = self._unmoved(quad, motion)
        if not known or known.reads < (FRESH_READS if known.card.sure else FRESH_UNSURE_READS):
            # The finder may box only a part of it this time.
            least = SAME_BOX * area(quad)
            there = (each for each in self._settled if shared_area(each.corners, quad) > least)
            known = next((each for each in there if each.is_unchanged_in(frame.image)), None)
        if known is None:
            return None
        still = motion.still_for(known.corners) >= STILL_AFTER
        return replace(known, time=frame.time, still=still, clear=_is_clear(known.card, motion))

    def _unmoved(self, quad: Points, motion: Motion) -> Sight | None:
        known = next((each for each in self.sights if overlap(each.corners, quad) > SAME_BOX), None)
        unmoved = known and motion.still_for(known.corners) >= motion.time - known.time - 1e-3
        return known if unmoved else None

    def _sight(self, card: Card, frame: Frame, motion: Motion) -> Sight:
        corners = as_points(card.corners)
        still = motion.still_for(corners) >= STILL_AFTER
        near = STEADY_WITHIN * max(sides(corners))
        steady = still or any(math.dist(each.centre, card.centre) < near for each in self.sights)
        known = self._unmoved(corners, motion)
        reads = 1 + known.reads if known else 1
        portrait = Portrait.of(frame.image, corners)
        return Sight(card, frame.time, portrait, still, steady, _is_clear(card, motion), reads)


def _recognised(sight: Sight, targets: Mapping[str, Sight]) -> Sight:
    """A card that looks just like one of the targets has its symbol, whatever the reader says."""
    has_many = sum(count for _, count in sight.reading.counts) > FEW_SYMBOLS
    if len(targets) < 2 or (has_many and sight.card.sure):
        return sight
    resemblances = ((t.portrait.resemblance(sight.portrait), kind) for kind, t in targets.items())
    *_, (second, _), (best, kind) = sorted(resemblances)
    # A back may share the targets' border and colour.
    enough = RESEMBLES_CLOSELY if sight.card.sure and sight.reading == BACK else RESEMBLES
    return sight.named(kind) if best > max(enough, second + RESEMBLES_MORE) else sight


def _distinct(sights: Sequence[Sight]) -> list[Sight]:
    """One sight a card: the finder may offer it twice, or offer a panel on it as well."""
    kept: list[Sight] = []
    sights = [each for each in sights if not _is_a_stretch_of_table(each, sights)]
    for sight in sorted(sights, key=lambda s: area(s.corners) * (1 + s.card.sure), reverse=True):
        shared = (shared_area(sight.corners, other.corners) for other in kept)
        if max(shared, default=0) < INSIDE_ANOTHER * area(sight.corners):
            kept.append(sight)
    return kept


def _is_a_stretch_of_table(sight: Sight, sights: Sequence[Sight]) -> bool:
    """Arms can outline something that passes for a large card, with real ones inside it."""
    return not sight.card.sure and any(
        other.card.sure
        and other.length < sight.length / 2
        and other.share_under(sight.corners) > INSIDE_ANOTHER
        for other in sights
    )


def _is_clear(card: Card, motion: Motion) -> bool:
    """A card that adjoins a pile at the picture's edge passes for an arm, but for its calm."""
    calm = CALM if card.reading.counts else CALMER_THAN_A_TOUCH
    if card.sure and motion.still_for(grown(card.corners, 0.3)) > calm:
        return True
    return motion.covered(card.corners) < COVERED_ABOVE
