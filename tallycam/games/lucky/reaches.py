"""Each reach of a hand to the targets, and the places where it stopped on the way."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from tallycam.games.lucky.targets import Target, Targets
from tallycam.vision.tracking.observation import Observation, TrackedHand

WITHIN_REACH = 1.3  # card lengths from a target to the fingertips or the palm
REMEMBERED, A_MOMENT = 30.0, 0.5  # seconds
USUAL_PALM = 0.8  # card lengths
PLAINEST = 0.98  # of a hand's side


class Place(NamedTuple):
    """Where the fingertips are, in card lengths from where a target was last seen."""

    past: float
    """Beyond its middle, along the arm."""
    aside: float
    outside: float
    """Beyond its edge."""

    @property
    def distance(self) -> float:
        return math.hypot(self.past, self.aside)


@dataclass(eq=False)
class Stop:
    """The frames in which a hand was in one place. A hand in flight has a stop for each."""

    hands: list[TrackedHand]
    first: float
    last: float
    interval: float
    """Since the frame before the first."""
    places: dict[str, Place]
    taken: Mapping[str, float]
    """The targets that had been taken when it began, and when they were."""

    @property
    def rest(self) -> float:
        return self.last - self.first

    def add(self, hand: TrackedHand, time: float, places: dict[str, Place]) -> None:
        self.hands.append(hand)
        self.last = time
        for kind in self.places.keys() & places.keys():
            pairs = zip(self.places[kind], places[kind], strict=True)
            self.places[kind] = Place(*(old + (new - old) / len(self.hands) for old, new in pairs))


@dataclass(eq=False)
class Reach:
    stops: list[Stop] = field(default_factory=list)

    def side_at(self, stop: Stop) -> float:
        """Left or right, by the frames about then. They are too alike for each to count in full."""
        near = (each for each in self.stops if abs(each.first - stop.first) < A_MOMENT)
        odds = [math.atanh(PLAINEST * hand.side) for each in near for hand in each.hands]
        return math.tanh(sum(odds) / math.sqrt(len(odds)))


class Reaches(list[Reach]):
    def __init__(self) -> None:
        self._by_hand: dict[int, Reach] = {}

    def between(self, start: float, end: float) -> list[Reach]:
        return [each for each in self if each.stops[-1].last > start and each.stops[0].first < end]

    def see(self, observation: Observation, targets: Targets) -> None:
        now = observation.time
        self[:] = [reach for reach in self if now - reach.stops[0].first < REMEMBERED]
        self._by_hand = {hand: reach for hand, reach in self._by_hand.items() if reach in self}
        for hand in observation.hands:
            ends = (hand.tip, hand.palm)
            apart = (target.lengths_from(end) for target in targets.values() for end in ends)
            if min(apart, default=math.inf) > WITHIN_REACH:
                self._by_hand.pop(hand.track, None)
                continue
            if hand.track not in self._by_hand:
                self.append(self._by_hand.setdefault(hand.track, Reach()))
            stops = self._by_hand[hand.track].stops
            places = {kind: _place(hand, target) for kind, target in targets.items()}
            if not (stops and hand.resting_since <= stops[-1].last):
                stops.append(Stop([], now, now, observation.interval, places, targets.taken))
            stops[-1].add(hand, now, places)


def _place(hand: TrackedHand, target: Target) -> Place:
    tip = complex(*hand.tip)
    offset = (tip - complex(*target.lying.card.centre)) / target.length
    arm = tip - complex(*hand.origin)
    along = offset * abs(arm) / arm if arm else offset
    a, b, c, _ = (complex(*corner) / target.length for corner in target.lying.card.corners)
    beyond = (abs((offset * abs(side) / side).real) - abs(side) / 2 for side in (b - a, c - b))
    outside = math.hypot(*(max(each, 0) for each in beyond))
    # Once it is past the middle, a larger hand still lies on the target from further off.
    large = max(hand.size / target.length / USUAL_PALM, 1)
    shrink = large if along.real > 0 else 1
    return Place(along.real / shrink, along.imag / large, outside / shrink)
