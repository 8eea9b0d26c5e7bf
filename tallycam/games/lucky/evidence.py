"""Adding up the looks at a card that may be newly revealed, until it can be announced."""

from collections import defaultdict, deque
from dataclasses import dataclass

from tallycam.engine.lucky import COUNTS, TARGETS, Reveal
from tallycam.games.lucky.sights import Look, Sight
from tallycam.vision.cards import Card, Image, Reading

HELD_PATIENCE = 0.3  # seconds for the dealer's fingers to leave a card that reads well
RESTLESS_PATIENCE = 0.45  # the same while they move on it, or it trembles in the hand
UNSURE_PATIENCE = 0.35  # seconds for a free card to be read surely
HELD_UNSURE_PATIENCE = 2.0
GONE_AFTER = 0.15  # seconds of bare table
LOST_AFTER = 0.4  # seconds without a sight
WORTH_UNSURE = 0.3
WORTH_HELD = 0.4
WORTH_MOVING = 0.2
CHOICES = 4
SURE_LOOKS_KEPT = 30


@dataclass(frozen=True, slots=True, eq=False)
class Shown:
    """A revealed card, frozen in the picture that it was read from."""

    image: Image
    card: Card


@dataclass(frozen=True, slots=True, eq=False)
class Verdict:
    choices: tuple[Reveal, ...]
    """What the card may be, likeliest first."""
    sure: bool
    sight: Sight
    shown: Shown
    since: float
    was_there: bool
    """It lay there when the view began, rather than being seen to come."""


def as_reveal(reading: Reading) -> Reveal:
    if reading.symbol:
        return Reveal(slap=reading.symbol)
    counts = dict(reading.counts)
    return Reveal(counts={kind: min(counts.get(kind, 0), COUNTS[-1]) for kind in TARGETS})


def could_hide(card: Reveal, seen: Reveal) -> bool:
    """Whether `seen` may be `card` with some of its symbols covered."""
    counts = card.counts or {}
    return seen.counts is not None and all(n <= counts.get(k, 0) for k, n in seen.counts.items())


def is_playable(reading: Reading) -> bool:
    return reading.symbol in TARGETS or any(n for kind, n in reading.counts if kind in TARGETS)


def is_sure(sight: Sight) -> bool:
    """A strange figure or a ninth pig is a misreading, however sure the reader is of it."""
    fits = (n in COUNTS if kind in TARGETS else n == 0 for kind, n in sight.reading.counts)
    return sight.card.sure and all(fits)


class Candidate:
    def __init__(self, sight: Sight, image: Image) -> None:
        self.since = sight.time
        self.rested: float | None = None
        self.last = sight
        self._votes: dict[Reading, float] = defaultdict(float)
        self._sure: deque[Sight] = deque(maxlen=SURE_LOOKS_KEPT)
        self._best: dict[Reading, tuple[float, Sight, Image]] = {}
        self._free_looks = 0
        self.add(sight, image)

    def add(self, sight: Sight, image: Image) -> None:
        self.last = sight
        if not sight.steady:
            self.rested = None
        elif self.rested is None:
            self.rested = sight.time
        worth = 1 if is_sure(sight) else WORTH_UNSURE
        worth *= (1 if sight.clear and sight.still else WORTH_HELD) * (
            1 if sight.steady else WORTH_MOVING
        )
        for reading, chance in sight.card.odds:
            if is_playable(reading):
                self._votes[reading] += worth * chance
        if sight.reading not in self._best or worth >= self._best[sight.reading][0]:
            self._best[sight.reading] = worth, sight, image
        if len(self._best) > CHOICES:  # Each holds on to a whole frame.
            del self._best[min(self._best, key=self._votes.__getitem__)]
        if is_sure(sight):
            self._sure.append(sight)
        self._free_looks += sight.steady and sight.clear

    @property
    def rest(self) -> float:
        """Seconds for which it has been seen at rest."""
        return 0.0 if self.rested is None else self.last.time - self.rested

    @property
    def is_ready(self) -> bool:
        """Whether more looks are not worth waiting for."""
        last = self.last
        if self.rested is None:
            return False
        if is_sure(last) and sum(each.reading == last.reading for each in self._sure) > 1:
            return last.plain or self.rest >= (HELD_PATIENCE if last.still else RESTLESS_PATIENCE)
        if last.clear:
            return self.rest >= UNSURE_PATIENCE and self._free_looks > 1
        return self.rest >= HELD_UNSURE_PATIENCE

    @property
    def was_ever_sure(self) -> bool:
        return bool(self._sure)

    @property
    def was_well_seen(self) -> bool:
        """Whether it was a card beyond doubt, should it never be seen again."""
        return any(each.steady for each in self._sure) or self._free_looks > 1

    def has_gone(self, look: Look) -> bool:
        return look.time - self.last.time >= GONE_AFTER and look.is_bare(self.last)

    def is_lost(self, look: Look) -> bool:
        return look.time - self.last.time > LOST_AFTER or self.has_gone(look)

    def verdict(self, was_there: bool) -> Verdict:
        best = max(self._best, key=self._votes.__getitem__)
        others = sorted(self._votes, key=self._votes.__getitem__, reverse=True)
        reveals = [as_reveal(reading) for reading in (best, *others)]
        choices = [each for index, each in enumerate(reveals) if each not in reveals[:index]]
        witnesses = [each for each in self._sure if each.plain] or [*self._sure][-2:]
        sure = {each.reading for each in witnesses} == {best}
        _, sight, image = self._best[best]
        shown = Shown(image, sight.card)
        return Verdict(tuple(choices[:CHOICES]), sure, sight, shown, self.since, was_there)
