"""Whose arm it is: at first by the seats, and more and more by where their grabs came from."""

import math
from collections import defaultdict, deque
from collections.abc import Sequence
from functools import partial

from tallycam.table.seats import STRAY_ARM, Seats, angle_between, bearing_from, reaches_from
from tallycam.vision.cards import Point

HABIT = 6.0  # degrees by which one arm varies from grab to grab
SEAT_COUNTS_AS, REMEMBERED = 3, 12  # grabs
STRAY_PULL = 0.1
CENTRAL = 5.0  # degrees from a seat, within which an arm may as well be either
THUMBS = 0.95
"""How far a hand that is plainly left or right is believed."""


class Arms:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self._known: dict[str, deque[float]] = defaultdict(partial(deque, maxlen=REMEMBERED))

    def owners(self, bearing: float, side: float) -> dict[str, float]:
        """The chance that a left or right arm from this bearing is each player's."""
        densities = {
            name: _mixed(reaches_from(angle), self._known[name], bearing)
            * _suits(side, bearing - self._seats.bearing(name))
            for name, angle in self._seats.nearest(bearing)
        }
        total = sum(densities.values())
        return {name: densities[name] / total for name in self._seats.names}

    def pullers(self, towards: Point | None, middle: Point) -> dict[str, float]:
        """How much likelier each player is than the average to have pulled a target that way."""
        names = self._seats.names
        if towards is None:
            return dict.fromkeys(names, 1.0)
        chances = self._seats.owners(bearing_from([towards], middle))
        return {name: STRAY_PULL + (1 - STRAY_PULL) * len(names) * chances[name] for name in names}

    def learn(self, name: str, bearing: float) -> None:
        self._known[name].append(bearing)


def _suits(side: float, clockwise: float) -> float:
    """A right arm comes from its owner's right, which is anticlockwise from their seat."""
    return 1 - THUMBS * side * math.tanh(math.sin(math.radians(clockwise)) / math.radians(CENTRAL))


def _mixed(by_seat: float, known: Sequence[float], bearing: float) -> float:
    angles = (angle_between(bearing, each) / HABIT for each in known)
    by_habit = sum(math.exp(-(angle**2) / 2) for angle in angles) / (HABIT * math.sqrt(math.tau))
    return STRAY_ARM + (SEAT_COUNTS_AS * by_seat + by_habit) / (SEAT_COUNTS_AS + len(known))
