"""From a reach to a clue: how likely it is to be a touch, of what, whose, and when."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import mul
from statistics import fmean

from tallycam.engine.lucky import Grab
from tallycam.games.lucky.arms import Arms
from tallycam.games.lucky.reaches import WITHIN_REACH, Reach, Stop
from tallycam.games.lucky.targets import Pull
from tallycam.table.seats import bearing_from
from tallycam.vision.cards import Point

# fmt: off
WEIGHTS = {
    # What each feature adds to the log odds of a touch, from `benchmarks/fit.py`.
    #            race   slap
    "bias":     (  2.9,   0.4),
    "outside":  ( -3.5,  -3.5),
    "aside":    ( -3.0,  -4.1),
    "shy":      ( -0.5,  -2.1),
    "waiting":  ( -3.0,  -3.8),
    "rival":    ( -2.5,  -3.0),
    "passing":  ( -3.8,  -3.5),
    "leaving":  ( -2.9,  -1.3),
    "rest":     ( -1.0,  -0.1),
    "brief":    ( -2.1,  -2.2),
    "held":     (  1.4,   3.2),
    "crept":    ( -1.8,   0.2),
    "centred":  (  4.1,   2.5),
    "unsure":   ( -6.0,  -5.1),
    "early":    ( -7.3,  -5.9),
    "late":     ( -4.4,  -5.0),
    "pulled":   (  3.8,   3.6),
    "gone":     ( -9.2,  -8.7),
}
# fmt: on
TIMING = 4  # the last weights
NO_TOUCH = -10.0
"""Log odds that no timing can make up for."""

# Seconds.
REACTION = 0.3
"""Nobody who has looked at the card is on a target sooner."""
COUNTING, SLOW_COUNTING = 0.8, 3.5
"""Few are much sooner than this, or later than that."""
RACE = 1.5
"""From the first touch to the last, as a rule. Then hands are putting the targets back."""
REST, SWOOP = 0.15, 0.2
NOTICED = 0.4
"""From a pull until the target is seen to have gone."""
BRIEFEST_TOUCH = 0.25

FINGERS, FINGERTIP, OFF_CENTRE = 0.6, 0.15, 0.3  # card lengths
ARRIVAL = 0.29  # frames by which a touch's time may be off
AS_GOOD = 8.0
"""A hand landed at its first stop whose odds are within this factor of its best."""
A_PILE = 4  # hands
PLAIN_TOUCH = 20.0  # odds
OVERLOOKED = 0.002
"""The odds of a touch that no hand is seen for, however many frames there are."""
BURIED = 0.01
"""More in a slap, for each hand that is seen: it may have covered another as that landed."""


@dataclass(frozen=True)
class Clue:
    """At most one touch."""

    odds: Mapping[Grab, float]
    """Of each that it may be against none, supposing that its player has a right to it."""
    time: float
    blur: float
    """By how many seconds its time may be off."""
    bearing: float | None = None
    """Of the arm, if one was seen."""

    @property
    def total(self) -> float:
        return sum(self.odds.values())

    @property
    def likeliest(self) -> Grab:
        return max(self.odds, key=self.odds.__getitem__)


@dataclass(frozen=True)
class Race:
    """What one card set off."""

    since: float
    """When the card was turned up."""
    pulls: Mapping[str, Pull]
    settled_at: float
    """Targets that were taken before then are back in play."""
    began: float = math.inf
    """When the first target was touched."""

    def is_taken(self, target: str, stop: Stop) -> bool:
        return stop.taken.get(target, -math.inf) > self.settled_at

    def timing(self, reach: Reach, stop: Stop, target: str) -> list[float]:
        """The features that follow those of `manner`."""
        outside, pull = stop.places[target].outside, self.pulls.get(target)
        return [
            min(max(self.since + COUNTING - stop.first, 0), 1),
            min(max(stop.first - max(self.began + RACE, self.since + SLOW_COUNTING), 0), 2),
            _made(pull, reach, stop) * math.exp(-outside / FINGERTIP) if pull else 0,
            self.is_taken(target, stop) or (pull is not None and stop.first > pull.time),
        ]

    def clue(
        self, reach: Reach, targets: Sequence[str], arms: Arms, middle: Point, *, slap: bool
    ) -> Clue | None:
        weights = _weights(slap)[-TIMING:]
        odds = {
            (stop, target): math.exp(
                log_odds + sum(map(mul, weights, self.timing(reach, stop, target)))
            )
            for target in targets
            for stop, log_odds in _possible_touches(reach, reach.stops[-1].last, target, slap)
            if stop.last > self.since + REACTION
        }
        if not odds:
            return None
        best = {target: each for (_, target), each in sorted(odds.items(), key=lambda at: at[1])}
        likeliest = max(best, key=best.__getitem__)
        enough = best[likeliest] / AS_GOOD
        stops = [stop for stop in reach.stops if odds.get((stop, likeliest), 0) > enough]
        bearing = bearing_from([hand.origin for stop in stops for hand in stop.hands], middle)
        owners = arms.owners(bearing, reach.side_at(stops[0])).items()
        grabs = {Grab(name, t): p * each for t, each in best.items() for name, p in owners}
        interval = stops[0].interval
        return Clue(grabs, stops[0].first - interval / 2, ARRIVAL * interval, bearing)


def manner(reach: Reach, stop: Stop, target: str) -> list[float]:
    """The features of a stop that are the same whichever card it was made for."""
    place, at = stop.places[target], reach.stops.index(stop)
    depths = [each.places.get(target, place).past - place.past for each in reach.stops]
    shy, rest = max(-place.past, 0) ** 2, _saturated(stop.rest)
    return [
        1,
        place.outside,
        math.hypot(max(place.past - FINGERS, 0), place.aside) ** 2,
        shy,  # short of its middle
        shy * rest,  # waiting there
        min(place.distance - min(each.distance for each in stop.places.values()), 1),
        min(max(depths[at : at + 3]), 1) * (1 - rest),  # it flies on
        min(max(depths[: at + 1]), 1),  # it has been further
        rest,
        1 - _saturated(stop.rest + stop.interval),  # even counting the time between frames
        _saturated(sum(each.rest for each in reach.stops[at:]) / 2),  # there, or drawn in
        _dawdling(reach.stops[: at + 1], target),
        rest * math.exp(-((place.distance / OFF_CENTRE) ** 2)),
        1 - fmean(hand.confidence for hand in stop.hands),
    ]


@lru_cache(maxsize=256)
def _possible_touches(
    reach: Reach, _last_seen: float, target: str, slap: bool
) -> list[tuple[Stop, float]]:
    """With their log odds by `manner` alone, which change only while the reach goes on."""
    weights = _weights(slap)
    stops = (stop for stop in reach.stops if target in stop.places)
    each = ((stop, sum(map(mul, weights, manner(reach, stop, target)))) for stop in stops)
    return [(stop, log_odds) for stop, log_odds in each if log_odds > NO_TOUCH]


@cache
def _weights(slap: bool) -> list[float]:
    return [pair[slap] for pair in WEIGHTS.values()]


def unseen(target: str, names: Sequence[str], span: tuple[float, float], odds: float) -> Clue:
    """A touch by anybody, at any time in the span, of which no hand was seen."""
    return Clue({Grab(name, target): odds for name in names}, fmean(span), (span[1] - span[0]) / 3)


def blindness(interval: float) -> float:
    """The odds of a touch that falls between two frames so many seconds apart."""
    return OVERLOOKED + max(1 - BRIEFEST_TOUCH / interval, 0) if interval else OVERLOOKED


def touches_in(clues: Iterable[Clue]) -> list[Clue]:
    """Those that were seen, and are likelier than not."""
    return [clue for clue in clues if clue.bearing is not None and clue.total > 1]


def plain_touches(clues: Iterable[Clue]) -> list[Clue]:
    return [clue for clue in touches_in(clues) if clue.total > PLAIN_TOUCH]


def is_a_pile(hands: Sequence[Clue]) -> bool:
    """Whether enough hands came onto one target together, from several seats, to be a slap."""
    times = sorted(hand.time for hand in hands)
    is_quick = any(b - a < 1 for a, b in zip(times, times[A_PILE - 1 :], strict=False))
    return is_quick and len({hand.likeliest.player for hand in hands}) > 1


def _made(pull: Pull, reach: Reach, stop: Stop) -> float:
    """Near 1 for a hand that was there until the target left, if that went along its arm."""
    tip, origin = complex(*stop.hands[0].tip), complex(*stop.hands[0].origin)
    turn = (complex(*pull.towards) - tip) * (origin - tip).conjugate() if pull.towards else 1
    if stop.first > pull.time or turn.real <= abs(turn.imag):
        return 0
    return math.exp(-max(pull.time - reach.stops[-1].last, 0) / NOTICED)


def _dawdling(stops: Sequence[Stop], target: str) -> float:
    """From 0 for a hand that swooped onto its last stop, to 1 for one that was there all along."""
    here = stops[-1].places[target]
    before = [
        stop for stop in stops if stop.first <= stops[-1].first - SWOOP and target in stop.places
    ]
    way = math.dist(before[-1].places[target][:2], here[:2]) if before else WITHIN_REACH
    return max(1 - way / WITHIN_REACH, 0)


def _saturated(seconds: float) -> float:
    return 1 - math.exp(-max(seconds, 0) / REST)
