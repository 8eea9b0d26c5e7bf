"""The three targets. A slap card looks just like one, so they are known by where they lie."""

import math
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, permutations

from tallycam.engine.lucky import TARGETS
from tallycam.vision.cards import Card, Point
from tallycam.vision.tracking.observation import Observation, TrackedCard, far_end
from tallycam.vision.tracking.prints import length_of

# Card lengths.
NEIGHBOURS = 3.5
PULLED = 0.3
PUT_BACK = 0.8

BIG_SYMBOL = 0.2
"""The least chance that a card shows one, for it to pass as a target."""
MISNAMED = 0.02
MOST_CARDS = 6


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


@dataclass
class Target:
    lying: TrackedCard
    home: Point
    seen_at: float
    """When it was last in plain view."""
    earlier_home: Point
    away: bool = False
    """It has been pulled, and not put back."""
    missing: bool = False
    """Its place is empty, and it is nowhere else in view."""
    left_at: float | None = None

    @property
    def length(self) -> float:
        return length_of(self.lying.card)

    def lengths_from_home(self, point: Point) -> float:
        return math.dist(point, self.home) / self.length


class Targets(dict[str, Target]):
    tracks: frozenset[int] = frozenset()
    """Theirs, and any that were: one can be remembered under a hand after its card has gone."""

    def see(self, observation: Observation, spots: Collection[Point]) -> list[Pull]:
        """`spots` are where cards are turned up, so that what lies there is no target."""
        if observation.cut:
            self.clear()
        if len(self) < len(TARGETS):
            for kind, seen in _row_among(observation.cards).items():
                if kind not in self or self[kind].lying.track != seen.track:
                    self[kind] = Target(seen, seen.card.centre, observation.time, seen.card.centre)
        pulls = [*self._follow(observation, spots)]
        former = self.tracks.intersection(seen.track for seen in observation.cards)
        self.tracks = former.union(target.lying.track for target in self.values())
        return pulls

    def settle_in(self, time: float) -> None:
        """Wherever they lay when a card was turned up is their home."""
        for target in self.values():
            if not target.missing and target.lying.since <= time:
                target.earlier_home, target.home = target.home, target.lying.card.centre
                target.away = False

    def _follow(self, observation: Observation, spots: Collection[Point]) -> Iterator[Pull]:
        for kind, target in self.items():
            target.home, target.earlier_home = map(
                observation.carry, (target.home, target.earlier_home)
            )
            seen = self._find(kind, observation, spots)
            target.missing = seen is None
            if (seen is None or seen.shifted) and not target.away and target.left_at is None:
                target.left_at = observation.time
                yield Pull(kind, target.seen_at, target.left_at)
            if seen is None:
                continue
            was, target.lying, at = target.lying.card.centre, seen, seen.card.centre
            lengths = target.lengths_from_home(at)
            if target.away and lengths < min(PUT_BACK, target.lengths_from_home(was) - PULLED / 2):
                target.home, target.away = at, False
            elif not target.away and lengths > PULLED:
                if math.dist(at, target.earlier_home) < math.dist(at, target.home) / 2:
                    target.home = at  # It was put back late.
                else:
                    target.away = True
                    way = at[0] - target.home[0], at[1] - target.home[1]
                    towards = far_end(target.home, way, observation.size)
                    left_at = target.left_at or observation.time
                    yield Pull(kind, target.seen_at, left_at, towards, lengths)
            if not seen.occluded:
                target.seen_at, target.left_at = observation.time, None

    def _find(
        self, kind: str, observation: Observation, spots: Collection[Point]
    ) -> TrackedCard | None:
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
            is_revealed = any(math.dist(at, spot) < PULLED * target.length for spot in spots)
            is_new = seen.since > target.seen_at and is_like and not is_revealed
            return PULLED + lengths if is_new else math.inf

        cards = (seen for seen in observation.cards if seen.track not in others)
        best = min(cards, key=rank, default=None)
        return best if best and rank(best) < math.inf else None


def _row_among(cards: Sequence[TrackedCard]) -> dict[str, TrackedCard]:
    """The likeliest three, or else two. There is one of each kind, so one may be misread."""
    big = sorted(cards, key=lambda each: _chance(each.card))[-MOST_CARDS:]
    big = [each for each in big if _chance(each.card) > BIG_SYMBOL]
    for size in (len(TARGETS), len(TARGETS) - 1):
        rows = [
            dict(zip(kinds, row, strict=True))
            for row in combinations(big, size)
            for kinds in permutations(TARGETS, size)
            if sum(c.card.reading.symbol == kind for kind, c in zip(kinds, row, strict=True)) >= 2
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
