"""One card on the table over time, and what its readings add up to."""

import math
from collections import deque
from dataclasses import replace

from tallycam.vision.cards import Card, Doubt, Face
from tallycam.vision.geometry import Points, as_corners, as_points
from tallycam.vision.reading.evidence import pooled
from tallycam.vision.tracking.prints import is_same_print

MEMORY = 6
"""Looks that count. Older ones are forgotten, so that no misreading lasts."""
OBSTRUCTIONS = (Doubt.GLARE, Doubt.COVERED, Doubt.BLURRED, Doubt.CUT_OFF)

# Seconds from one look to the next, while nothing disturbs the card.
WHEN_SURE = (0.3, 2.0, 10.0)
WHEN_UNSURE = (0.1, 0.1, 0.2, 0.3, 0.5, 1.0, 2.0, 4.0)
MISSES = 3
"""So many looks in a row that find nothing end a card that nothing was seen to move."""


class Track:
    def __init__(self, number: int, look: Card, time: float) -> None:
        self.number = number
        self.card = look
        """All the evidence, as one reading."""
        self.since = time
        self.looked_at = self.altered_at = time
        """When it was last read; and last read to be, or seen to look, not quite as before."""
        self.due = time
        """When to look again."""
        self.touched = self.stirred = False
        """Something has moved over it: since it was last seen, and since the last try."""
        self.hidden = False
        """A hand is moving over it, or it is moving."""
        self.covered = False
        """The last look could not see past a resting arm."""
        self.shifted = False
        """Since it was last read, something else has shown in its place."""
        self._looks: deque[Card] = deque(maxlen=MEMORY)
        self._count = self._misses = 0
        self.add(look, time)

    @property
    def corners(self) -> Points:
        return as_points(self.card.corners)

    def move(self, corners: Points) -> None:
        """The camera has moved, and the symbols go along with the corners."""
        shift = corners.mean(axis=0) - self.card.centre
        marks = tuple(replace(m, at=tuple((shift + m.at).tolist())) for m in self.card.marks)
        self.card = replace(self.card, corners=as_corners(corners), marks=marks)

    @property
    def is_occluded(self) -> bool:
        """Whether it is only remembered."""
        return self.hidden or self.covered or self._misses > 0

    @property
    def is_easily_confused(self) -> bool:
        """One numeral can pass for another in a thumbnail. Symbols and backs cannot."""
        return self.card.reading.face not in (Face.SYMBOLS, Face.SLAP, Face.BACK)

    @property
    def may_be_cut_wrong(self) -> bool:
        """Looking again within the same outline would not mend that."""
        return not self.card.sure and self._count in (1, 4)

    def is_due(self, time: float, *, changed: bool) -> bool:
        if self.covered and not self.stirred:
            return self.due <= time
        may_show_more = not (self.card.sure or self.card.reading.face is Face.BACK)
        is_worth_it = self.stirred and (self.is_easily_confused or may_show_more)
        return changed or self.due <= time or is_worth_it

    def is_like(self, look: Card) -> bool:
        return is_same_print(look, self.card) and look.doubt is not Doubt.SIX_OR_NINE

    def goes_on(self, look: Card | None, time: float, *, changed: bool) -> bool:
        """Takes a look at its place. `changed` says that the picture there is not what it was."""
        if look is None:
            self._misses += 1
            self.due = time + WHEN_UNSURE[0]
            return not (self.touched and changed) and self._misses < MISSES
        if self.touched and (changed or look.sure) and not self.is_like(look):
            return False
        self.add(look, time, changed=changed)
        return True

    def wait(self, time: float) -> None:
        """Nothing could be seen this time, so it is still in doubt after what touched it."""
        self.due, self.stirred = time + WHEN_SURE[1], False

    def add(self, look: Card, time: float, *, changed: bool = False) -> None:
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
        self.touched = self.stirred = self.shifted = False
        self._misses = 0


def _fused(looks: list[Card], latest: Card) -> Card:
    """Two plain looks in a row overrule anything earlier."""
    if len(looks) > 2 and all(look.sure and look.reading == latest.reading for look in looks[-2:]):
        looks = [look for look in looks if look.reading == latest.reading]
    return replace(pooled(looks), corners=latest.corners)
