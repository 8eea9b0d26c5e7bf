"""Sorts the cards of a game by their looks. It shows one deck again and again, as no photo does.

Cards that look exactly alike are copies of one design, whatever the nets make of each.
"""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import count
from weakref import WeakKeyDictionary

from tallycam.vision.cards import BACK, MAYBE_BACK, UNKNOWN, Card, Frame, Image, Reading
from tallycam.vision.geometry import sides
from tallycam.vision.reading.evidence import pooled
from tallycam.vision.tracking.likeness import Impression
from tallycam.vision.tracking.tracks import Track

# Of `Impression.unlikeness`. Between the first two, nothing is concluded.
SAME = 0.06
DISTINCT = 0.13
SAME_BACK = 0.25
"""No face is anything like the back, so more can be put down to the light."""

SHORTLIST = 2
IMPRESSIONS = 3
COPIES = 12
OFF_THE_TABLE = 30
"""So many are kept: impressions and copies of a design, and designs that are not on show."""
ELSEWHERE = 0.6  # card heights

DEALT = 8
"""With so many copies on the table at once, a design may be the back."""
MOST_CARDS = 0.6
OBLONG = 1.05
"""The squares of a tablecloth are many and alike too."""


class Design:
    def __init__(self, number: int, seen: Impression, card: Card) -> None:
        self.number = number
        self.card = card
        """What the nets make of all its copies together."""
        self.copies: dict[Track, Card] = {}
        self.told: Reading | None = None
        """What people say that it shows."""
        self.is_back = False
        self.repeated = False
        """Seen in two places, so its look is not that of glare, a shadow or a finger."""
        self._first_at = card.centre
        self._impressions = [seen]
        self._distances: WeakKeyDictionary[Design, tuple[int, float]] = WeakKeyDictionary()

    def count(self, copy: Track, card: Card) -> None:
        if self.copies.get(copy) is not card:
            self.copies[copy] = card
            if len(self.copies) > COPIES:
                del self.copies[next(iter(self.copies))]
            cards = list(self.copies.values())
            # A copy of which the nets make nothing says nothing against the others.
            self.card = pooled([each for each in cards if each.reading != UNKNOWN] or cards)

    def admit(self, seen: Impression, card: Card) -> None:
        self._impressions = [*self._impressions[: IMPRESSIONS - 1], seen]
        self.repeated |= math.dist(self._first_at, card.centre) > ELSEWHERE * max(
            sides(card.corners)
        )

    def resemblance(self, seen: Impression) -> float:
        return max(map(seen.resemblance, self._impressions))

    def unlikeness(self, seen: Impression) -> float:
        return max(self._impressions, key=seen.resemblance).unlikeness(seen)

    def distance(self, other: "Design") -> float:
        """Their unlikeness, which is worked out again only when one has a new impression."""
        known = len(self._impressions) + len(other._impressions)
        if other not in self._distances or self._distances[other][0] != known:
            distance = self.unlikeness(max(other._impressions, key=self.resemblance))
            self._distances[other] = other._distances[self] = known, distance
        return self._distances[other][1]

    def differs_from(self, other: "Design") -> bool:
        return self.distance(other) > DISTINCT


class Designs:
    def __init__(self) -> None:
        self.known: list[Design] = []
        self._on_table: dict[Track, Design | None] = {}
        self._sorted_at, self._numbers = -math.inf, count()

    def sort(self, frame: Frame, tracks: Sequence[Track]) -> dict[Track, Design | None]:
        """Takes all the cards on the table, after any has been read. A blank one has no design."""
        self._on_table = {t: self._design_of(t, frame.image) for t in tracks}
        self._sorted_at = frame.time
        on_show = Counter(self._on_table.values())
        if back := next((d for d in self.known if _is_back(d, on_show[d], len(tracks))), None):
            for design in self.known:
                design.is_back |= design is back or design.distance(back) < SAME_BACK
        gone = [each for each in self.known[::-1] if not (on_show[each] or each.told)]
        for design in sorted(gone, key=lambda each: -len(each.copies))[OFF_THE_TABLE:]:
            self.known.remove(design)
        return self._on_table

    def _design_of(self, track: Track, image: Image) -> Design | None:
        card = track.card
        if card.sure and card.reading == BACK and any(each.is_back for each in self.known):
            return None
        design = self._on_table.get(track)
        # A card that is like no other may have been badly seen, so it is tried again.
        alone = design is None or (len(design.copies) == 1 and not design.told)
        retry = alone and (not card.sure or design is None)
        news_at = track.looked_at if retry else track.altered_at
        if track not in self._on_table or news_at > self._sorted_at:
            seen = Impression.of(image, card.corners)
            design = self._match(seen, card, design, alone=alone) if seen else None
        if design is not None:
            design.count(track, card)
        return design

    def _match(self, seen: Impression, card: Card, own: Design | None, *, alone: bool) -> Design:
        if own and not alone and own.unlikeness(seen) < (SAME_BACK if own.is_back else DISTINCT):
            return own
        others = [design for design in self.known if design is not own]
        ranked = sorted(others, key=lambda design: -design.resemblance(seen))
        read_alike = [design for design in ranked if design.card.reading == card.reading]
        for design in dict.fromkeys([*ranked[:SHORTLIST], *read_alike[:SHORTLIST]]):
            if design.unlikeness(seen) < (SAME_BACK if design.is_back else SAME):
                self.known = others if alone else self.known
                design.admit(seen, card)
                return design
        if own and alone and own.unlikeness(seen) < DISTINCT:
            return own
        self.known.append(Design(next(self._numbers), seen, card))
        return self.known[-1]


def _is_back(design: Design, copies: int, cards: int) -> bool:
    """No value fills most of the table, whatever the nets read into a logo."""
    if copies < DEALT or design.is_back:
        return False
    short, long = sorted(sides(design.card.corners))
    everywhere = not design.card.sure and copies >= MOST_CARDS * cards
    likely = everywhere or dict(design.card.odds).get(BACK, 0) >= MAYBE_BACK
    return likely and long > OBLONG * short
