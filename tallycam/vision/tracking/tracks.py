"""One card on the table over time, and what its readings add up to."""

import math
from collections import deque
from dataclasses import replace

from tallycam.vision.cards import Card, Doubt
from tallycam.vision.geometry import Points, as_corners, as_points
from tallycam.vision.reading.evidence import pooled

MEMORY = 6
"""Looks that count. Older ones are forgotten, so that no misreading lasts."""
OBSTRUCTIONS = (Doubt.GLARE, Doubt.COVERED, Doubt.BLURRED, Doubt.CUT_OFF)

# Seconds from one look to the next, while nothing disturbs the card.
WHEN_SURE = (0.3, 2.0, 10.0)
WHEN_UNSURE = (0.1, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 4.0)
MISSES = 3
"""So many looks in a row that find nothing end a card that nothing was seen to move."""


class Track:
    def __init__(self, look: Card, time: float) -> None:
        self.card = look
        """All the evidence, as one reading."""
        self.since = time
        """When this card was first seen lying here."""
        self.looked_at = self.altered_at = time
        """When it was last read; and last read to be, or seen to look, not quite as before."""
        self.due = time
        """When to look again."""
        self.touched = False
        """Something has moved over it since the last look."""
        self.hidden = False
        """A hand is over it, or it is moving."""
        self._looks: deque[Card] = deque(maxlen=MEMORY)
        self._count = self._misses = 0
        self.add(look, time)

    @property
    def corners(self) -> Points:
        return as_points(self.card.corners)

    def move(self, corners: Points) -> None:
        self.card = replace(self.card, corners=as_corners(corners))

    def add(self, look: Card, time: float, *, changed: bool = False) -> None:
        """One more look. `changed` says that the picture of the card is not what it was."""
        if self.touched and self._replaced_by(look, changed):
            self._looks.clear()
            self.since, self._count = time, 0
        self.looked_at = time
        if changed or (look.sure and look.reading != self.card.reading):
            self.altered_at = time
        # Glare or a disc that comes over a card takes nothing from what was plainly seen before.
        hinders = look.doubt in OBSTRUCTIONS and self.card.sure and bool(self._looks)
        if not hinders:
            self._looks.append(look)
        was_sure, self.card = self.card.sure, _fused(list(self._looks), look)
        self._count = self._count + 1 if was_sure == self.card.sure else 1
        delays = WHEN_SURE if self.card.sure else WHEN_UNSURE
        delay = delays[min(self._count, len(delays)) - 1]
        # Looks that can wait are put off to a whole second, so that they are read together.
        self.due = time + delay if delay < 1 else math.ceil(time + delay)
        self.touched, self._misses = False, 0

    def miss(self, time: float, *, changed: bool) -> bool:
        """A look found no card here. Returns whether it is gone."""
        self._misses += 1
        self.due = time + WHEN_UNSURE[0]
        return (self.touched and changed) or self._misses >= MISSES

    def _replaced_by(self, look: Card, changed: bool) -> bool:
        if look.reading != self.card.reading:
            return changed or look.sure
        return changed and look.doubt is Doubt.SIX_OR_NINE


def _fused(looks: list[Card], latest: Card) -> Card:
    """Two plain looks in a row overrule anything earlier."""
    if len(looks) > 2 and all(look.sure and look.reading == latest.reading for look in looks[-2:]):
        looks = [look for look in looks if look.reading == latest.reading]
    return replace(pooled(looks), corners=latest.corners)
