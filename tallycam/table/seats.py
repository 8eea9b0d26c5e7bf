"""Who sits where round the picture."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tallycam.errors import TallycamError
from tallycam.vision.cards import Point

PLACES = {
    "bottom": 0.0,
    "bottom-left": 45.0,
    "left": 90.0,
    "top-left": 135.0,
    "top": 180.0,
    "top-right": 225.0,
    "right": 270.0,
    "bottom-right": 315.0,
}
HOURS = {str(hour): (hour - 6) % 12 * 30.0 for hour in range(1, 13)}

ELBOWS = 43.0
"""Degrees by which a forearm's line may well miss its owner's seat, to either side."""
STRAY_ARM = 2e-5
"""The density, per degree, of arms that point anywhere at all."""


class SeatError(TallycamError):
    """The seats that were given cannot be used."""


def bearing_of(direction: Point) -> float:
    """The bearing of a direction in the picture: 0 is down, 90 left, 180 up and 270 right."""
    return math.degrees(math.atan2(-direction[0], direction[1])) % 360


def bearing_from(points: Sequence[Point], middle: Point) -> float:
    """The mean bearing of these points."""
    way = sum(complex(*point) - complex(*middle) for point in points)
    return bearing_of((way.real, way.imag))


def reaches_from(angle: float) -> float:
    """The density, per degree, of a player's arms at this angle from their seat."""
    return math.exp(-((angle / ELBOWS) ** 8)) / (2 * ELBOWS * math.gamma(1 + 1 / 8))


def direction_of(bearing: float) -> Point:
    """The unit vector along a bearing, in the picture's axes."""
    return -math.sin(math.radians(bearing)), math.cos(math.radians(bearing))


def angle_between(first: float, second: float) -> float:
    """The smaller angle between two bearings, from 0 to 180."""
    return abs((first - second + 180) % 360 - 180)


@dataclass(frozen=True, slots=True)
class Seats:
    """The players in clockwise order, each with a bearing from the middle of the picture."""

    names: tuple[str, ...]
    bearings: tuple[float, ...]
    """Degrees clockwise from the picture's bottom edge."""

    @classmethod
    def evenly(cls, names: Sequence[str], first: float = 0.0) -> "Seats":
        step = 360 / len(names)
        return cls(tuple(names), tuple((first + step * i) % 360 for i in range(len(names))))

    @classmethod
    def placed(cls, names: Sequence[str], known: Mapping[str, float]) -> "Seats":
        """Seat the `known` players at their bearings, and spread the others between them."""
        if strangers := [name for name in known if name not in names]:
            raise SeatError(
                "{name} is not playing; the players are {names}",
                name=strangers[0],
                names=", ".join(names),
            )
        if not all(math.isfinite(bearing) for bearing in known.values()):
            raise SeatError("a seat's bearing must be a number of degrees")
        fixed = [i for i, name in enumerate(names) if name in known]
        if not fixed:
            return cls.evenly(names)
        bearings = [0.0] * len(names)
        turned = 0.0
        for start, end in zip(fixed, [*fixed[1:], fixed[0] + len(names)], strict=True):
            origin = known[names[start]]
            arc = (known[names[end % len(names)]] - origin) % 360 or 360
            turned += arc
            for i in range(start, end):
                bearings[i % len(names)] = (origin + arc * (i - start) / (end - start)) % 360
        if round(turned) != 360:
            raise SeatError(
                "the seats must differ and go clockwise: {names}", names=", ".join(names)
            )
        return cls(tuple(names), tuple(bearings))

    @classmethod
    def parse(cls, names: Sequence[str], text: str) -> "Seats":
        """Read `Ana=left,Ben=2`: edges and corners of the picture, or hours on a clock face."""
        spelled = {name.casefold(): name for name in names}
        known = {}
        for entry in filter(str.strip, text.split(",")):
            name, _, place = (part.strip() for part in entry.rpartition("="))
            bearing = (PLACES | HOURS).get("-".join(place.lower().split()))
            if not name or bearing is None:
                raise SeatError(
                    f"cannot read the seat {entry.strip()!r}: write NAME=PLACE, where PLACE is "
                    f"{', '.join(PLACES)} or an hour from 1 to 12"
                )
            known[spelled.get(name.casefold(), name)] = bearing
        return cls.placed(names, known)

    def bearing(self, name: str) -> float:
        return self.bearings[self.names.index(name)]

    def owners(self, bearing: float) -> dict[str, float]:
        """The chance that an arm from this bearing is each player's."""
        densities = {name: STRAY_ARM + reaches_from(angle) for name, angle in self.nearest(bearing)}
        return {name: densities[name] / sum(densities.values()) for name in self.names}

    def turned(self, degrees: float) -> "Seats":
        return Seats(self.names, tuple((bearing + degrees) % 360 for bearing in self.bearings))

    def nearest(self, bearing: float) -> list[tuple[str, float]]:
        """Every player with their angle from `bearing`, nearest first."""
        angles = (angle_between(bearing, seat) for seat in self.bearings)
        return sorted(zip(self.names, angles, strict=True), key=lambda pair: pair[1])
