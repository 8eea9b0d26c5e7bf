"""The three targets. A slap card looks just like one, so they are known by where they lie."""

import math
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace

from tallycam.engine.lucky import TARGETS
from tallycam.games.lucky.row import BIG_SYMBOL, big_symbol, row_among, shows_no_symbols, third_in
from tallycam.vision.cards import SAME_DESIGN, Card, Doubt, Embedding, Point, Reading, likeness
from tallycam.vision.tracking.observation import Observation, TrackedCard, far_end
from tallycam.vision.tracking.prints import length_of

# Card lengths.
NUDGED, PULLED = 0.05, 0.25
PUT_BACK = 0.8

SLIDE, PULL_LASTS = 0.3, 1.5
"""Seconds until a target turns up: from leaving its place; at most, from last being seen there."""
ITS_LIKE = 0.9
"""The chance that a card which looks just like a target shows that target's symbol."""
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
    """One that only evens out the row is not known until it has been pulled."""
    embedding: Embedding
    away: bool = False
    """It has been pulled, and not put back."""
    missing_since: float = math.inf
    """Its place is empty, and it is nowhere else in view."""
    leaving: Pull | None = None
    """It seems to have left its place, and has not been in plain view since."""

    @property
    def length(self) -> float:
        return length_of(self.lying.card)

    @property
    def missing(self) -> bool:
        return self.missing_since < math.inf

    @property
    def is_known(self) -> bool:
        return self.known_since < math.inf

    def may_be(self, card: Card) -> bool:
        """A back with a medallion can pass for one big symbol, but not for this one."""
        if not self.embedding or (card.sure and card.reading.symbol):
            return True
        return likeness(self.embedding, card.embedding) > SAME_DESIGN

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
        self._overlooked: dict[str, Target] = {}

    @property
    def taken(self) -> dict[str, float]:
        """When each was, that is not at home. One that is nowhere in view is taken for good."""
        away = {kind for kind, each in self.items() if each.away}
        pulled = {pull.target: pull.time for pull in self.pulls if pull.target in away}
        return pulled | {kind: math.inf for kind, each in self.items() if each.missing}

    def named(self, observation: Observation) -> Observation:
        """What looks just like a target shows its symbol, though the nets take it for a back."""
        return replace(observation, cards=tuple(map(self._named, observation.cards)))

    def see(self, observation: Observation, is_revealed: Callable[[Card], bool]) -> None:
        """What lies where cards are revealed is a slap card, even if its target is wanting."""
        if observation.cut:
            self.clear()
            self._overlooked.clear()
        known = {kind: each.lying for kind, each in self.items() if each.is_known}
        if len(known) < len(TARGETS):
            cards = [seen for seen in observation.cards if not is_revealed(seen.card)]
            if sought := [each for kind, each in self._overlooked.items() if kind not in known]:
                cards = [seen for seen in cards if any(each.may_be(seen.card) for each in sought)]
            row = row_among(cards, known if self.settled_at > -math.inf else {})
            now = observation.time
            for kind, seen in {**row, **third_in(row, cards)}.items():
                if kind not in self or self[kind].lying.track != seen.track:
                    home, since = seen.card.centre, now if kind in row else math.inf
                    self[kind] = Target(seen, home, now, home, since, seen.card.embedding)
        for kind in self:
            self._follow(kind, observation)
        former = self.tracks.intersection(seen.track for seen in observation.cards)
        self.tracks = former.union(target.lying.track for target in self.values())

    def pulls_between(self, start: float, end: float) -> dict[str, Pull]:
        """The first of each target, preferring one after which it lay elsewhere."""
        timely = (pull for pull in self.pulls if start < pull.time < end)
        return {p.target: p for p in sorted(timely, key=lambda p: (p.lengths > 0, -p.time))}

    def settle_in(self, time: float) -> None:
        """Wherever they lay when a card was turned up is their home. Nobody plays on without
        one, so any that was missing has been overlooked, and must be found again."""
        self.settled_at = time + SLIDE
        for kind, target in [*self.items()]:
            if target.missing_since < time:
                self._overlooked[kind] = self.pop(kind)
            elif not target.missing and target.lying.since <= time:
                target.earlier_home, target.home = target.home, target.lying.card.centre
                target.away = False

    def _named(self, seen: TrackedCard) -> TrackedCard:
        card = seen.card
        if not shows_no_symbols(card):
            return seen
        for kind, target in self.items():
            if target.is_known and likeness(target.embedding, card.embedding) > SAME_DESIGN:
                odds, doubt = ((Reading.slap(kind), ITS_LIKE),), card.doubt or Doubt.UNCLEAR
                return replace(seen, card=replace(card, odds=odds, doubt=doubt))
        return seen

    def _follow(self, kind: str, observation: Observation) -> None:
        target, now = self[kind], observation.time
        target.home, target.earlier_home = map(
            observation.carry, (target.home, target.earlier_home)
        )
        seen = self._find(kind, observation)
        target.missing_since = math.inf if seen else min(target.missing_since, now)
        if (seen is None or seen.shifted) and not (target.away or target.leaving):
            target.leaving = Pull(kind, target.seen_at, now)
            self.pulls.append(target.leaving)
        if seen is None:
            target.known_since = min(target.known_since, target.seen_at)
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
            at, is_like = seen.card.centre, big_symbol(seen.card, kind) > BIG_SYMBOL
            lengths = target.lengths_from_home(at)
            if lengths < PULLED and (
                is_like or (not target.away and big_symbol(seen.card) > BIG_SYMBOL)
            ):
                return lengths
            if seen.track == target.lying.track:
                return PULLED
            is_itself = is_like and target.may_be(seen.card)
            is_new = seen.since > target.seen_at and is_itself
            return PULLED + lengths if is_new else math.inf

        cards = (seen for seen in observation.cards if seen.track not in others)
        best = min(cards, key=rank, default=None)
        return best if best and rank(best) < math.inf else None
