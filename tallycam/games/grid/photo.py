"""A round's final grids from photos: one player's from their seat, or the whole table's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

import numpy as np

from tallycam.engine.layout import TRIPLE
from tallycam.engine.setup import Setup
from tallycam.games.grid.facing import cameras_side, heading
from tallycam.games.grid.fits import NO_CARD, Fit
from tallycam.games.grid.scene import NoGridError, Scene, contenders
from tallycam.games.grid.slots import Placement
from tallycam.table.seats import angle_between, bearing_of
from tallycam.vision.cards import Corners, Image
from tallycam.vision.geometry import as_corners
from tallycam.vision.reading.colours import settle_by_colour
from tallycam.vision.reading.mosaic import Mosaic
from tallycam.vision.reading.plane import as_pairs
from tallycam.vision.reading.reader import CardReader
from tallycam.vision.reading.still import Still

FOCUS, AIM = 0.5 + 0.58j, (0.13, 0.2)
"""Where in the photo people put what they mean to show, and the standard deviations of that."""
CARD_IN_VIEW = 0.3
"""In nats: what each card adds to a grid's claim to be the one that was meant."""
CHAIR = 3.0
"""How far from the middle of their grid a player sits, on the plane."""
AS_NEAR = 0.4
"""Two grids are as near as each other to a point, within this much on the plane."""
AS_WELL = 0.3
"""Two seatings fit as well as each other, within this share of the angle from seat to seat."""


class TooFewGridsError(NoGridError):
    """A further photo may show the rest."""


@dataclass(frozen=True, slots=True)
class TableReading:
    placements: Mapping[str, tuple[Placement, ...]]
    outlines: Mapping[str, Corners]
    """Of each player's grid in the first photo, clockwise from their far left."""
    bearings: Mapping[str, float]
    """Where each sits, as in `Seats`."""
    seats_open: bool
    """Whether the players could as well sit otherwise."""


def look_at(image: Image, reader: CardReader, setup: Setup, earlier: Scene | None = None) -> Scene:
    """The grids in a photo, or in an earlier one that this fills in.

    `reader` should have this game's `expectation`.
    """
    still = Still.of(image, reader)
    scene = Scene.of(Mosaic.of(still), setup)
    cards = still.with_overlooked(reader, as_pairs(scene.empty_places())).cards
    closer = replace(still, cards=tuple(settle_by_colour(still.image, cards, setup.box.colours)))
    if earlier:
        return Scene.of(earlier.mosaic.joined(closer), setup)
    return scene if closer.cards == still.cards else Scene.of(Mosaic.of(closer), setup)


def own_grid(scene: Scene) -> tuple[Placement, ...]:
    """The ways in which the photographer's own cards may lie, likeliest first."""
    width, height = scene.mosaic.stills[0].size

    def is_meant(fit: Fit) -> float:
        at = scene.in_picture(fit.centres[fit.cards != NO_CARD]).mean()
        off = complex(at.real / width, at.imag / height) - FOCUS
        aim = -((off.real / AIM[0]) ** 2 + (off.imag / AIM[1]) ** 2) / 2
        return aim + CARD_IN_VIEW * scene.face_up(fit) + cameras_side(fit, scene.flat)

    if not scene.grids:
        raise NoGridError("there is no grid in the photo: its cards do not lie in rows and columns")
    return scene.placements(contenders([w for g in scene.grids for w in scene.ways(g, is_meant)]))


def whole_table(scene: Scene, bearings: Mapping[str, float] | None = None) -> TableReading:
    """Everybody's grid. Without `bearings`, the players go clockwise from the grid that is nearest
    the middle of the bottom edge."""
    grids = [
        contenders(scene.ways(grid, lambda fit: heading(fit, scene.flat).imag / 2))
        for grid in _one_each(scene)
    ]
    middle = np.mean([ways[0].centre for ways in grids])

    def bearing(fit: Fit) -> float:
        start, chair = scene.in_picture(np.array([middle, fit.centre + CHAIR * fit.towards_owner]))
        return bearing_of(((chair - start).real, (chair - start).imag))

    grids.sort(key=lambda ways: bearing(ways[0]))
    seats = [bearing(ways[0]) for ways in grids]
    if bearings is None:
        names = scene.setup.names
        first, is_clear = _nearest_the_bottom(scene, grids)
    else:
        names = tuple(sorted(scene.setup.names, key=bearings.__getitem__))
        first, is_clear = _as_expected(seats, [bearings[name] for name in names])
    # Three or more in a row go clockwise one way or the other, by the side that they sit at.
    orders = (
        np.argsort([*seats[:at], bearing(way), *seats[at + 1 :]])
        for at, ways in enumerate(grids)
        for way in ways
    )
    is_clear &= all((np.diff(order) % len(grids) == 1).all() for order in orders)
    seated = {name: grids[(first + names.index(name)) % len(grids)] for name in scene.setup.names}
    return TableReading(
        {name: scene.placements(ways) for name, ways in seated.items()},
        {n: as_corners(as_pairs(scene.in_picture(ways[0].corners))) for n, ways in seated.items()},
        {name: bearing(ways[0]) for name, ways in seated.items()},
        seats_open=not is_clear,
    )


def _one_each(scene: Scene) -> list[list[Fit]]:
    """A triple that was put aside may pass for one grid more."""
    players, sizes = len(scene.setup.names), [scene.face_up(fits[0]) for fits in scene.grids]
    if len(sizes) < players:
        raise TooFewGridsError(
            "the photo shows {found} {found:grid|grids} for {players} players: step back, or add "
            "a photo of the rest",
            found=len(sizes),
            players=players,
        )
    if extra := [size for size in sizes[players:] if size > TRIPLE or size == sizes[players - 1]]:
        raise NoGridError(
            "the photo shows {found} grids for {players} players",
            found=players + len(extra),
            players=players,
        )
    return scene.grids[:players]


def _nearest_the_bottom(scene: Scene, grids: Sequence[Sequence[Fit]]) -> tuple[int, bool]:
    """Which grid, and whether it is clearly the nearest however its gaps lie."""
    width, height = scene.mosaic.stills[0].size
    distances = [
        np.abs(scene.in_picture(np.array([way.centre for way in ways])) - (width / 2 + height * 1j))
        for ways in grids
    ]
    first, *others = np.argsort([each.mean() for each in distances])
    enough = distances[first].max() + AS_NEAR * scene.flat.plane.scale
    return int(first), all(distances[other].min() > enough for other in others)


def _as_expected(seats: Sequence[float], expected: Sequence[float]) -> tuple[int, bool]:
    """Which seat is the first of those expected, and whether no other fits nearly as well."""
    turns = ([*seats[first:], *seats[:first]] for first in range(len(seats)))
    misfits = [fmean(map(angle_between, turn, expected)) for turn in turns]
    best, second, *_ = np.argsort(misfits)
    return int(best), misfits[second] - misfits[best] > AS_WELL * 360 / len(seats)
