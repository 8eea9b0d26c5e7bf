"""Who pulled a target: told by where it went, and by the arms that took it and brought it back."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tallycam.games.lucky.sights import Sight
from tallycam.games.lucky.spokes import Chances, Compass, Spokes, bundles, middle_of
from tallycam.games.lucky.traces import Trace
from tallycam.table.seats import angle_between, bearing_of

# The chance that each kind of witness is wrong.
PLAIN_TRAIL = 0.004
FAINT_TRAIL = 0.5
ARM = 0.15
ALL_ARMS = 0.04  # One that passes over a target on its way there does so on its way back too.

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


def who_pulled(
    home: Sight, trail: Sequence[Trace], arms: Sequence[Sequence[float]], compass: Compass
) -> dict[str, float]:
    """Each player's chance, likeliest first. `arms` has a list of bearings for each witness."""
    names = compass.seats.names
    joint = np.ones(len(names))
    for bearings in filter(None, arms):
        chances = [compass.chances(home.centre, bearing) for bearing in bearings]
        joint *= np.mean(chances, axis=0) + ARM / len(names)
    joint += ALL_ARMS * joint.max()
    if trail:
        seen = min(1, sum(trace.share for trace in trail))
        error = FAINT_TRAIL * (PLAIN_TRAIL / FAINT_TRAIL) ** seen
        joint *= _way(home, trail, compass) + error / len(names)
    return {name: float(joint[names.index(name)] / joint.sum()) for name in compass.ranked(joint)}


def _way(home: Sight, trail: Sequence[Trace], compass: Compass) -> Chances:
    """Far traces count most."""
    ways = [np.subtract(trace.at, home.centre) for trace in trail]
    chances = [compass.chances(home.centre, bearing_of((x, y))) for x, y in ways]
    weights = [trace.share * way @ way for trace, way in zip(trail, ways, strict=True)]
    return np.asarray(np.average(chances, axis=0, weights=weights))
