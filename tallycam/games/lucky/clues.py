"""From reaches and pulls to clues: how likely each is to be a touch, whose, of what, and when."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from operator import mul
from statistics import fmean

from tallycam.engine.lucky import Grab
from tallycam.games.lucky.reaches import Reach, Stop
from tallycam.games.lucky.targets import Pull
from tallycam.table.seats import Seats
from tallycam.vision.cards import Point

FEATURES = ("bias", "off", "short", "rest", "held", "raised", "unsure", "early", "late")
TOUCH = (1.6, -7.0, -3.8, 1.5, 5.0, -1.5, -3.0, -3.3, -3.0)
SLAP = (-1.0, -3.5, -1.0, 2.0, 4.0, -0.3, -2.0, -2.0, 0.0)
"""The log odds of a touch for each of `features`, from `benchmarks/fit.py`."""
WRONG = 0.04
"""How much rarer a player's grab is if the target is not theirs."""

# Seconds.
REACTION = 0.3
"""Nobody who has looked at the card is on a target sooner."""
RACE = 1.5
"""From the first touch to the last. After that, hands are putting the targets back."""
REST = 0.15
BRIEFEST_TOUCH = 0.4

GRIP = (0.3, 0.35)
"""Card lengths from the fingertips to the middle of a target under them, give or take."""
ARRIVAL = 0.35  # frames by which its time may be off
PULL_SPREAD, STRAY_PULL = 9.0, 0.1
"""As `Seats.owners` has them for an arm."""
SAME_HAND, AS_GOOD = 0.1, 8.0
A_PILE = 4  # hands

# The odds of a grab, for a target that...
PULLED, GONE = 5000.0, 100.0
"""...lies elsewhere; seems to have left its place."""
UNDISTURBED, OUT_OF_VIEW = 0.003, 2.0
"""...shows no sign of it; was never in the picture."""


@dataclass(frozen=True)
class Clue:
    """At most one touch."""

    odds: Mapping[Grab, float]
    """Of each that it may be against none, supposing that its player has a right to it."""
    time: float
    blur: float
    """By how many seconds its time may be off."""
    seen: bool = True
    pulled: bool = False

    @property
    def total(self) -> float:
        return sum(self.odds.values())

    @property
    def likeliest(self) -> Grab:
        return max(self.odds, key=self.odds.__getitem__)


@dataclass(frozen=True)
class Compass:
    seats: Seats
    middle: Point

    def of_arm(self, stops: Iterable[Stop]) -> dict[str, float]:
        origins = [hand.origin for stop in stops for hand in stop.hands]
        return self.seats.owners(origins, self.middle)

    def of_pull(self, pull: Pull) -> dict[str, float]:
        if pull.towards is None:
            return dict.fromkeys(self.seats.names, 1 / len(self.seats.names))
        return self.seats.owners([pull.towards], self.middle, PULL_SPREAD, STRAY_PULL)


def features(reach: Reach, stop: Stop, target: str, since: float, began: float) -> list[float]:
    """Of a stop at a target, for a card that was turned up at `since` and a race that `began`."""
    place, hands = stop.targets[target], stop.hands
    along = [each.targets[target].real for each in reach.stops if target in each.targets]
    later = (each for each in reach.stops if each.first >= stop.first)
    return [
        1,
        math.hypot(max(abs(place.real - GRIP[0]) - GRIP[1], 0), place.imag),  # off its middle
        min(max(along) - place.real, 1),  # short of where the hand turns back
        _saturated(stop.last - max(stop.first, since + REACTION)),
        _saturated(sum(each.rest for each in later) / 2),  # held, there or drawn in
        fmean(hand.raised for hand in hands),
        1 - fmean(hand.confidence for hand in hands),
        stop.first < since + REACTION,
        min(max(stop.first - began - RACE, 0), 2),
    ]


def clues_from(
    reaches: Sequence[Reach], targets: Sequence[str], since: float, compass: Compass, slap: bool
) -> list[Clue]:
    weights = SLAP if slap else TOUCH

    def weighed(began: float) -> list[Clue]:
        found = (_clue(reach, targets, since, began, compass, weights) for reach in reaches)
        return [clue for clue in found if clue]

    return weighed(min((clue.time for clue in touches_in(weighed(math.inf))), default=math.inf))


def with_pull(clues: Sequence[Clue], pull: Pull, compass: Compass) -> list[Clue]:
    """A pull and the hand that made it are one clue."""
    towards = {Grab(name, pull.target): p for name, p in compass.of_pull(pull).items()}
    total = PULLED if pull.towards else GONE

    def agreement(clue: Clue) -> float:
        # A quick hand is seen only in passing, so even poor odds count for much.
        root = {grab: math.sqrt(odds) for grab, odds in clue.odds.items()}
        return sum(p * root.get(g, 0) for g, p in towards.items()) / (1 + sum(root.values()))

    before = [clue for clue in clues if clue.time <= pull.time and not clue.pulled]
    hand = max(before, key=agreement, default=None)
    if hand is None or agreement(hand) < SAME_HAND / len(towards):
        blur = (pull.time - pull.after) / 3
        return [*clues, Clue(_scaled(towards, total), pull.time, blur, pulled=True)]
    jointly = {grab: p * hand.odds.get(grab, 0) for grab, p in towards.items()}
    odds = _scaled(jointly, min(total * (1 + hand.total), PULLED))
    return [replace(clue, odds=odds, pulled=True) if clue is hand else clue for clue in clues]


def unseen(target: str, names: Sequence[str], span: tuple[float, float], odds: float) -> Clue:
    """A touch by anybody, at any time in the span, of which no hand was seen."""
    grabs = {Grab(name, target): odds for name in names}
    return Clue(grabs, fmean(span), (span[1] - span[0]) / 3, seen=False)


def blindness(interval: float) -> float:
    """The odds of a touch that falls between two frames so many seconds apart."""
    return min(interval / BRIEFEST_TOUCH, 1) ** 3 + UNDISTURBED


def touches_in(clues: Iterable[Clue]) -> list[Clue]:
    """Those that are likelier than not."""
    return [clue for clue in clues if clue.seen and clue.total > 1]


def is_a_pile(hands: Sequence[Clue]) -> bool:
    """Whether enough hands came onto one target together, from several seats, to be a slap."""
    times = sorted(hand.time for hand in hands)
    is_quick = any(b - a < 1 for a, b in zip(times, times[A_PILE - 1 :], strict=False))
    return is_quick and len({hand.likeliest.player for hand in hands}) > 1


def _clue(
    reach: Reach,
    targets: Sequence[str],
    since: float,
    began: float,
    compass: Compass,
    weights: Sequence[float],
) -> Clue | None:
    def odds_at(stop: Stop, target: str) -> float:
        return math.exp(sum(map(mul, weights, features(reach, stop, target, since, began))))

    stops = {
        stop: {target: odds_at(stop, target) for target in targets if target in stop.targets}
        for stop in reach.stops
        if stop.last > since + REACTION
    }
    best = {
        target: max((at.get(target, 0) for at in stops.values()), default=0) for target in targets
    }
    if not any(best.values()):
        return None
    likeliest = max(best, key=best.__getitem__)
    landing = next(
        stop for stop, at in stops.items() if at.get(likeliest, 0) > best[likeliest] / AS_GOOD
    )
    owners = compass.of_arm(stops)
    grabs = {Grab(name, t): p * odds for t, odds in best.items() for name, p in owners.items()}
    return Clue(grabs, landing.first - landing.interval / 2, ARRIVAL * landing.interval)


def _saturated(seconds: float) -> float:
    return 1 - math.exp(-max(seconds, 0) / REST)


def _scaled(weights: Mapping[Grab, float], total: float) -> dict[Grab, float]:
    return {grab: total * weight / sum(weights.values()) for grab, weight in weights.items()}
