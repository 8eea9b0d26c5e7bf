"""The three targets. A slap card looks just like one, so they are known by where they lie."""

import math
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from tallycam.engine.lucky import TARGETS
from tallycam.vision.cards import SAME_DESIGN, Card, Embedding, Point, likeness
from tallycam.vision.tracking.observation import Observation, TrackedCard, far_end
from tallycam.vision.tracking.prints import length_of

# Card lengths.
NEIGHBOURS = 3.5
NUDGED, PULLED = 0.05, 0.25
PUT_BACK = 0.8

SLIDE, PULL_LASTS = 0.3, 1.5
"""Seconds until a target turns up: from leaving its place; at most, from last being seen there."""
BIG_SYMBOL = 0.2
"""The least chance that a card shows one, for it to pass as a target."""
MISNAMED = 0.02
MOST_CARDS = 6
REMEMBERED = 30  # pulls


@dataclass(frozen=True)
class Pull:
    target: str
    after: float
    """When the target was last seen at home."""
    time: float
    """When it was first seen to have gone."""
    towards: Point | None = None
    """Where the line of the pull leads, like a hand's `origin`, once it has turned up again."""
    lengths: float = 0.0
    """How far from home it turned up."""
    emptied: bool = False
    """Its place was seen without it."""


@dataclass
class Target:
    lying: TrackedCard
    home: Point
    seen_at: float
    """When it was last in plain view."""
    earlier_home: Point
    known_since: float
    embedding: Embedding
    away: bool = False
    """It has been pulled, and not put back."""
    missing: bool = False
    """Its place is empty, and it is nowhere else in view."""
    leaving: Pull | None = None
    """It seems to have left its place, and has not been in plain view since."""

    @property
    def length(self) -> float:
        return length_of(self.lying.card)

    def resembles(self, card: Card) -> bool:
        """A back with a medallion can pass for one big symbol, but not for this one."""
        return not self.embedding or likeness(self.embedding, card.embedding) > SAME_DESIGN

    def lengths_from(self, point: Point) -> float:
        return math.dist(point, self.lying.card.centre) / self.length

    def lengths_from_home(self, point: Point) -> float:
        return math.dist(point, self.home) / self.length


class Targets(dict[str, Target]):
    tracks: frozenset[int] = frozenset()
    """Theirs, and any that were: one can be remembered under a hand after its card has gone."""

    def __init__(self) -> None:
        self.pulls: deque[Pull] = deque(maxlen=REMEMBERED)
        self.settled_at = -math.inf
        """One that was taken before then, and is in view, is in play wherever it lies."""

    @property
    def taken(self) -> dict[str, float]:
        """When each was, that is not at home. One that is nowhere in view is taken for good."""
        away = {kind for kind, each in self.items() if each.away}
        pulled = {pull.target: pull.time for pull in self.pulls if pull.target in away}
        return pulled | {kind: math.inf for kind, each in self.items() if each.missing}

    def see(self, observation: Observation, is_revealed: Callable[[Card], bool]) -> None:
        """What lies where cards are revealed is a slap card, even if its target is wanting."""
        if observation.cut:
            self.clear()
        if len(self) < len(TARGETS):
            cards = [seen for seen in observation.cards if not is_revealed(seen.card)]
            # Once play has begun, what turns up with another's symbol is a slap card.
            misread = 0 if self and self.settled_at > -math.inf else 1
            for kind, seen in _row_among(cards, misread).items():
                if kind not in self or self[kind].lying.track != seen.track:
                    home, now = seen.card.centre, observation.time
                    self[kind] = Target(seen, home, now, home, now, seen.card.embedding)
        for kind in self:
            self._follow(kind, observation)
        former = self.tracks.intersection(seen.track for seen in observation.cards)
        self.tracks = former.union(target.lying.track for target in self.values())

    def pulls_between(self, start: float, end: float) -> dict[str, Pull]:
        """The first of each target, preferring one after which it lay elsewhere."""
        timely = (pull for pull in self.pulls if start < pull.time < end)
        return {p.target: p for p in sorted(timely, key=lambda p: (p.lengths > 0, -p.time))}

    def settle_in(self, time: float) -> None:
        """Wherever they lay when a card was turned up is their home."""
        self.settled_at = time + SLIDE
        for target in self.values():
            if not target.missing and target.lying.since <= time:
                target.earlier_home, target.home = target.home, target.lying.card.centre
                target.away = False

    def _follow(self, kind: str, observation: Observation) -> None:
        target, now = self[kind], observation.time
        target.home, target.earlier_home = map(
            observation.carry, (target.home, target.earlier_home)
        )
        seen = self._find(kind, observation)
        target.missing = seen is None
        if (seen is None or seen.shifted) and not (target.away or target.leaving):
            target.leaving = Pull(kind, target.seen_at, now)
            self.pulls.append(target.leaving)
        if seen is None:
            if target.leaving and not target.leaving.emptied and target.leaving in self.pulls:
                self.pulls.remove(target.leaving)
                target.leaving = replace(target.leaving, emptied=True)
                self.pulls.append(target.leaving)
            return
        was, target.lying, at = observation.carry(target.lying.card.centre), seen, seen.card.centre
        lengths = target.lengths_from_home(at)
        if target.away and lengths < min(PUT_BACK, target.lengths_from_home(was) - PULLED / 2):
            target.home, target.away = at, False
        elif not target.away and lengths > PULLED:
            if math.dist(at, target.earlier_home) < math.dist(at, target.home) / 2:
                target.home = at  # It was put back late.
            else:
                target.away, pull = True, target.leaving or Pull(kind, target.seen_at, now)
                way = at[0] - target.home[0], at[1] - target.home[1]
                # One that turns up later may have been put back, in another place.
                is_prompt = seen.since - pull.after < PULL_LASTS
                towards = far_end(target.home, way, observation.size) if is_prompt else None
                time = max(pull.time, seen.since - SLIDE) if is_prompt else pull.time
                self.pulls.append(Pull(kind, pull.after, time, towards, lengths))
        if not seen.occluded:
            is_unmoved = math.dist(at, was) < NUDGED * target.length
            if is_unmoved and target.leaving and target.leaving in self.pulls:
                self.pulls.remove(target.leaving)  # It was only hidden.
            target.seen_at, target.leaving = now, None

    def _find(self, kind: str, observation: Observation) -> TrackedCard | None:
        """At its home, or else where it lay, or else wherever its like has turned up since."""
        target = self[kind]
        others = {each.lying.track for each in self.values() if each is not target}

        def rank(seen: TrackedCard) -> float:
            at, is_like = seen.card.centre, _chance(seen.card, kind) > BIG_SYMBOL
            lengths = target.lengths_from_home(at)
            if lengths < PULLED and (
                is_like or (not target.away and _chance(seen.card) > BIG_SYMBOL)
            ):
                return lengths
            if seen.track == target.lying.track:
                return PULLED
            is_itself = is_like and (seen.card.sure or target.resembles(seen.card))
            is_new = seen.since > target.seen_at and is_itself
            return PULLED + lengths if is_new else math.inf

        cards = (seen for seen in observation.cards if seen.track not in others)
        best = min(cards, key=rank, default=None)
        return best if best and rank(best) < math.inf else None


def _row_among(cards: Sequence[TrackedCard], misread: int) -> dict[str, TrackedCard]:
    """The likeliest three, or else two. There is one of each kind, so some may be `misread`."""
    big = sorted(cards, key=lambda each: _chance(each.card))[-MOST_CARDS:]
    big = [each for each in big if _chance(each.card) > BIG_SYMBOL]
    for size in (len(TARGETS), len(TARGETS) - 1):
        rows = [
            dict(zip(kinds, row, strict=True))
            for row in combinations(big, size)
            for kinds in permutations(TARGETS, size)
            if sum(c.card.reading.symbol == kind for kind, c in zip(kinds, row, strict=True))
            >= max(size - misread, 2)
            and _apart([each.card for each in row])[size - 2] < NEIGHBOURS
        ]
        if rows:
            return min(rows, key=_oddness)
    return {}


def _oddness(row: dict[str, TrackedCard]) -> float:
    """Small for cards that suit their names, and lie close together, in line and evenly spaced."""
    misfit = -sum(math.log(max(_chance(c.card, kind), MISNAMED)) for kind, c in row.items())
    *steps, span = _apart([each.card for each in row.values()])
    crookedness = 4 * (sum(steps) - span) + 2 * (steps[1] - steps[0]) if steps else 0
    return misfit + span + crookedness


def _apart(cards: Sequence[Card]) -> list[float]:
    pairs = combinations(cards, 2)
    return sorted(math.dist(a.centre, b.centre) / min(map(length_of, (a, b))) for a, b in pairs)


def _chance(card: Card, kind: str | None = None) -> float:
    """That it shows one big symbol: of this kind, or of any."""
    return sum(odds for each, odds in card.odds if each.symbol and kind in (None, each.symbol))
