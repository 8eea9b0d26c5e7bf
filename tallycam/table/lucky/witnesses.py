"""Who pulled a target: told by where it went, and by the arms that took it and brought it back."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from tallycam.table.lucky.spokes import Chances, Compass, Spokes, bundles, middle_of
from tallycam.table.lucky.survey import Sight
from tallycam.table.seats import angle_between, bearing_of

SURE = 0.9
# The chances that a witness gives a seat.
NAMED = 0.25
CONVINCED = 0.6
# The chance that each kind of witness is wrong.
GOOD_SIGHT = 0.01
GLIMPSE = 0.3
ARM = 0.15
GLIMPSE_WEIGHT = 0.3

LAST_MOMENTS = 0.3  # seconds
PASSING_MOMENTS = 0.8  # seconds
FRAME_SLACK = 0.1  # seconds
SAME_ARM = 12  # degrees
FRAMES_KEPT = 60


@dataclass(frozen=True, slots=True)
class _Moment:
    time: float
    ending: Sequence[float]
    passing: Sequence[float]


class ArmLog:
    """The bearings of the arms over a target, frame by frame."""

    def __init__(self) -> None:
        self._moments: deque[_Moment] = deque(maxlen=FRAMES_KEPT)

    def note(self, time: float, spokes: Spokes) -> None:
        ending: list[float] = []
        passing: list[float] = []
        for arm in bundles(spokes.solid):
            (ending if spokes.ending[arm].mean() > 0.5 else passing).append(middle_of(arm))
        if ending or passing:
            self._moments.append(_Moment(time, ending, passing))

    def hands(self, since: float | None = None) -> list[float]:
        """The last arms to end on it. One on its way to another target does so too, in passing."""
        ended = [each for each in self._moments if each.ending]
        passed = [(each.time, bearing) for each in self._moments for bearing in each.passing]
        held = [
            (each.time, bearing)
            for each in ended
            for bearing in each.ending
            if not any(
                abs(time - each.time) < PASSING_MOMENTS and angle_between(bearing, other) < SAME_ARM
                for time, other in passed
            )
        ]
        if since is None:
            since = held[-1][0] - LAST_MOMENTS if held else 0
        return [bearing for time, bearing in held if time >= since]

    def has_stayed(self, bearing: float, seconds: float) -> bool:
        """Whether an arm has ended on it in every frame for that long."""
        since = self._moments[-1].time - seconds
        recent = [each for each in self._moments if each.time >= since - FRAME_SLACK]
        there = [any(angle_between(bearing, b) < SAME_ARM for b in each.ending) for each in recent]
        return recent[0].time <= since and len(recent) > 2 and all(there)

    def clear(self) -> None:
        self._moments.clear()


class Finding(NamedTuple):
    players: tuple[str, ...]
    """Everybody, likeliest first."""
    suspects: tuple[str, ...]
    """Those whom some witness names."""
    sure: bool
    well_seen: bool


def who_pulled(
    home: Sight, sights: Sequence[Sight], arms: Sequence[Sequence[float]], compass: Compass
) -> Finding:
    """It takes one good sight of the target, or two witnesses. `arms` has a list for each."""
    witnesses = [
        (np.mean([compass.chances(home.centre, bearing) for bearing in bearings], axis=0), ARM)
        for bearings in arms
        if bearings
    ]
    well_seen = any(map(_is_good, sights))
    if sights:
        witnesses.append((_way(home, sights, compass), GOOD_SIGHT if well_seen else GLIMPSE))
    names = compass.seats.names
    joint = np.ones(len(names))
    for chances, error in witnesses:
        joint *= chances + error / len(names)
    shares = [chances[joint.argmax()] for chances, _ in witnesses]
    agree = sum(share >= CONVINCED for share in shares) > 1 and min(shares) >= NAMED
    is_proved = agree or (well_seen and shares[-1] >= CONVINCED)
    suspects = (n for seat, n in enumerate(names) if any(c[seat] >= NAMED for c, _ in witnesses))
    sure = is_proved and joint.max() >= SURE * joint.sum()
    return Finding(compass.ranked(joint), tuple(suspects), bool(sure), well_seen)


def _is_good(sight: Sight) -> bool:
    return sight.card.sure or sight.clear


def _way(home: Sight, sights: Sequence[Sight], compass: Compass) -> Chances:
    """Far sights count most. A glimpse under a hand may be of another target, misnamed."""
    ways = (np.subtract(sight.centre, home.centre) for sight in sights)
    chances = [compass.chances(home.centre, bearing_of((x, y))) for x, y in ways]
    weights = [s.lengths_from(home) ** 2 * (1 if _is_good(s) else GLIMPSE_WEIGHT) for s in sights]
    return np.asarray(np.average(chances, axis=0, weights=weights))
