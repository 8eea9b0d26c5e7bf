"""Each reach of a hand to the targets, and the places where it stopped on the way."""

import math
from dataclasses import dataclass, field

from tallycam.games.lucky.targets import Targets
from tallycam.vision.tracking.observation import Observation, TrackedHand

WITHIN_REACH = 1.3  # card lengths from a target to the fingertips or the palm
REMEMBERED = 30.0  # seconds


@dataclass(eq=False)
class Stop:
    """The frames in which a hand was in one place. A hand in flight has a stop for each."""

    hands: list[TrackedHand]
    first: float
    last: float
    interval: float
    """Since the frame before the first."""
    targets: dict[str, complex]
    """In card lengths from the fingertips: back along the hand, and to its side."""

    @property
    def rest(self) -> float:
        return self.last - self.first


@dataclass(eq=False)
class Reach:
    stops: list[Stop] = field(default_factory=list)

    @property
    def first(self) -> float:
        return self.stops[0].first


class Reaches(list[Reach]):
    def __init__(self) -> None:
        self._by_hand: dict[int, Reach] = {}

    def see(self, observation: Observation, targets: Targets) -> None:
        now = observation.time
        self[:] = [reach for reach in self if now - reach.first < REMEMBERED]
        self._by_hand = {hand: reach for hand, reach in self._by_hand.items() if reach in self}
        for hand in observation.hands:
            ends = (hand.tip, hand.palm)
            apart = (target.lengths_from_home(end) for target in targets.values() for end in ends)
            if min(apart, default=math.inf) > WITHIN_REACH:
                self._by_hand.pop(hand.track, None)
                continue
            if hand.track not in self._by_hand:
                self.append(self._by_hand.setdefault(hand.track, Reach()))
            stops, places = self._by_hand[hand.track].stops, _as_seen_from(hand, targets)
            if not (stops and hand.resting_since <= stops[-1].last):
                stops.append(Stop([], now, now, observation.interval, places))
            stop = stops[-1]
            stop.hands.append(hand)
            stop.last = now
            for kind in stop.targets.keys() & places.keys():
                stop.targets[kind] += (places[kind] - stop.targets[kind]) / len(stop.hands)


def _as_seen_from(hand: TrackedHand, targets: Targets) -> dict[str, complex]:
    tip, back = complex(*hand.tip), complex(*hand.origin) - complex(*hand.tip)
    heading = back / abs(back) if back else 1
    at_home = ((kind, target) for kind, target in targets.items() if not target.away)
    return {kind: (complex(*t.home) - tip) / heading / t.length for kind, t in at_home}
