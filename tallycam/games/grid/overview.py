"""Who is who on a photo of the whole table, while its round is a draft."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from tallycam.engine import Setup
from tallycam.games.grid.slots import Placement, Slot
from tallycam.vision.cards import Point


class Photo(NamedTuple):
    picture: str
    """Its name at the table."""
    scale: float
    """From the pixels that it was read in to those that were kept."""


class Spot(NamedTuple):
    outline: tuple[Point, ...]
    """Of a grid in the first photo's pixels, clockwise from its owner's far left."""
    bearing: float

    def turned(self) -> "Spot":
        return Spot((*self.outline[2:], *self.outline[:2]), self.bearing)


@dataclass(frozen=True)
class Overview:
    photos: tuple[Photo, ...]
    """That of the table, and then those that fill it in."""
    size: tuple[int, int]
    found: int
    """How many grids they show."""
    spots: Mapping[str, Spot] = field(default_factory=dict)
    """By player; none while grids are missing."""
    seats_open: bool = False

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Overview":
        spots = {n: Spot(tuple(map(tuple, at)), to) for n, (at, to) in data["spots"].items()}
        photos = tuple(Photo(*photo) for photo in data["photos"])
        return cls(photos, tuple(data["size"]), data["found"], spots, data["seats_open"])

    @property
    def bearings(self) -> dict[str, float]:
        return {name: spot.bearing for name, spot in self.spots.items()}

    def new_owners(self, shown: str, owner: str, *, alone: bool) -> dict[str, str]:
        """By the name that each grid has now, once that shown as one player's is another's.

        The two swap `alone`, or else everybody moves round the table alike.
        """
        names = sorted(self.spots, key=self.bearings.__getitem__)
        if alone:
            return {name: name for name in names} | {shown: owner, owner: shown}
        steps = names.index(owner) - names.index(shown)
        return {name: names[(seat + steps) % len(names)] for seat, name in enumerate(names)}

    def fits(self, setup: Setup) -> bool:
        """Players may have joined or left since."""
        return not self.spots or set(self.spots) == set(setup.names)


def with_corrections(
    earlier: tuple[Placement, ...], ways: tuple[Placement, ...]
) -> tuple[Placement, ...]:
    """A new reading of a grid, with what people said about the earlier one."""
    old = dict(earlier[0].items())

    def agreement(way: Placement) -> int:
        return sum(slot.value == old[cell].value for cell, slot in way.items())

    same = max((*ways, *(way.turned() for way in ways)), key=agreement)
    if 2 * agreement(same) <= len(old):
        return ways
    told = {
        cell: replace(slot, value=old[cell].value, doubt=None)
        for cell, slot in same.items()
        if _was_told(old[cell])
    }
    was_settled = len(earlier) == 1 and not earlier[0].unseen
    return (
        (same.put(told),) if was_settled else tuple(w.put(told) if w is same else w for w in ways)
    )


def _was_told(slot: Slot) -> bool:
    if slot.card is None:
        return isinstance(slot.value, int)
    return slot.doubt is None and not (slot.card.sure and slot.card.reading.value == slot.value)
