"""A grid game's table at the end of a round, and the ways in which families photograph it.

Lengths on the table are in card heights, and bearings in degrees clockwise from the near edge.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from random import Random
from typing import Literal

import numpy as np

from tallycam.datasets import camera, clutter
from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.canvas import Size, placed, rectangle, size_of
from tallycam.datasets.material import Material
from tallycam.datasets.stage import Stage
from tallycam.datasets.surfaces import any_surface
from tallycam.engine.layout import TRIPLE, Layout, Place
from tallycam.engine.setup import Setup
from tallycam.table.seats import direction_of
from tallycam.vision.cards import Image, Point
from tallycam.vision.geometry import Homography, Points, as_points, project, shared_area, sides

Furniture = Literal["round", "long"]
Seat = tuple[Point, float]
"""The middle of a grid, and the bearing of its owner from there."""

_PILES = (2.4, 1.5)
_TRIPLES_A_PLAYER = 0.6
_CLEARED_AWAY = 0.7
_COLUMN_APART = 0.12


@dataclass(frozen=True, eq=False)
class FinalTable:
    layout: Layout
    places: Mapping[Place, Points]
    """Where each card lies, or lay before it went as a triple."""
    bearings: Mapping[str, float]
    piles: Sequence[tuple[int | None, Points]]
    """From the bottom up. A card without a value lies face down."""

    def cards(self) -> Iterator[tuple[int | None, Points]]:
        for place, corners in self.places.items():
            if isinstance(value := self.layout[place], int):
                yield value, corners
        yield from self.piles

    def of(self, *names: str) -> Points:
        """The corners of these players' places."""
        return as_points([quad for place, quad in self.places.items() if place.owner in names])


@dataclass(frozen=True, eq=False)
class Shot:
    view: Homography
    """From the table to the picture."""
    size: Size


def final_table(rng: Random, setup: Setup, aspect: float, furniture: Furniture) -> FinalTable:
    """For cards of this width to height. Some tables are neat, and some keep numerals upright."""
    gap, tidy = rng.uniform(0.03, 0.3), rng.random() < 0.4
    grids = [_grid(rng, setup, aspect, gap * rng.uniform(0.7, 1.3), tidy) for _ in setup.names]
    seats = (_round_table if furniture == "round" else _long_table)(rng, grids)
    places = [placed(quad, *seat) for grid, seat in zip(grids, seats, strict=True) for quad in grid]
    layout = _dealt(rng, setup)
    return FinalTable(
        layout,
        dict(zip(layout.places(), places, strict=True)),
        {name: bearing for name, (_, bearing) in zip(setup.names, seats, strict=True)},
        _piles(rng, setup, aspect),
    )


def aim(
    rng: Random, subject: Points, bearing: float, pixels: float, margin: float, roll: float = 0
) -> Shot:
    """From someone who stands at `bearing` and fits the subject in, with a share of it to spare.

    `roll` turns the finished picture, as a phone does that is held too flat to tell up from down.
    """
    points = subject.reshape(-1, 2)
    distance = float(np.ptp(points, axis=0).max()) * rng.uniform(1.1, 1.9)
    tilt = math.radians(rng.uniform(0, 10 if roll else 40))
    lean = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, -math.sin(tilt) / distance, 1]])
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    view = _turn(roll) @ lean @ _turn(rng.gauss(-bearing, 5)) @ _shift(-middle)
    seen = project(points, view)
    extent = np.ptp(seen, axis=0)
    long, short = (round(math.sqrt(pixels * ratio)) for ratio in (4 / 3, 3 / 4))
    size = (long, short) if extent[0] > extent[1] else (short, long)
    scale = float((size / extent).min()) / (1 + margin)
    slack = (size - extent * scale) * [rng.triangular(0.2, 0.8) for _ in size]
    fit = _shift(slack) @ np.diag([scale, scale, 1]) @ _shift(-seen.min(axis=0))
    return Shot(fit @ view, size)


def render(
    rng: Random, material: Material, deck: NumberDeck, table: FinalTable, shot: Shot
) -> Image:
    """In any light, on any surface, with things beside the cards and at times a lamp's glare."""
    ahead = [card for card in table.cards() if _is_ahead(card[1], shot.view)]
    quads = [project(corners, shot.view) for _, corners in ahead]
    faces = [deck.back() if value is None else deck.face(value) for value, _ in ahead]
    places = [project(q, shot.view) for q in table.places.values() if _is_ahead(q, shot.view)]
    height = float(np.median([max(sides(quad)) for quad in quads]))
    stage = Stage(rng, any_surface(rng, material, shot.size))

    def anywhere() -> Point:
        return rng.uniform(0, shot.size[0]), rng.uniform(0, shot.size[1])

    things = [clutter.any_clutter(rng, material) for _ in range(rng.randint(0, 6))]
    for sprite, card_heights in [*things, *((clutter.wooden_disc(rng), 0.3) for _ in range(3))]:
        across, down = np.array(size_of(sprite)) / len(sprite) * card_heights * height
        corners = rectangle(anywhere(), across, down, rng.uniform(0, 360))
        if not any(shared_area(corners, place) for place in places):
            stage.lay_thing(sprite, corners)
    stage.lay_cards(list(zip(faces, quads, strict=True)), thickness=0, sleeved=False)
    if rng.random() < 0.1:
        stage.add_glare(anywhere(), height * rng.uniform(0.5, 2.2))
    return camera.photograph(rng, camera.light(rng, stage.picture), height)


def _dealt(rng: Random, setup: Setup) -> Layout:
    layout, values = Layout.dealt(setup), setup.box.values
    layout = layout.put({place: rng.choice(values) for place in layout.places()})
    for name in setup.names:
        while rng.random() < _TRIPLES_A_PLAYER / (1 + _TRIPLES_A_PLAYER):
            rows = layout.view(name)
            line = rng.choice([*zip(*rows, strict=True), *rows * setup.box.row_triples])
            start = rng.randint(0, len(line) - TRIPLE)
            run = line[start : start + TRIPLE]
            if all(layout[place] is not None for place in run):
                value = None if rng.random() < _CLEARED_AWAY else rng.choice(values)
                layout = layout.put(dict.fromkeys(run, value))
    return layout


def _grid(rng: Random, setup: Setup, aspect: float, gap: float, tidy: bool) -> Points:
    """The last column may have been pushed towards the neighbour who shares it."""
    rows, columns = setup.box.shape
    sloppiness = rng.uniform(0.1, 1) * min(gap + 0.035, 0.2)
    apart = rng.uniform(0.2, 0.9) * (rng.random() < _COLUMN_APART)
    return as_points(
        [
            rectangle(
                (
                    rng.gauss((column - (columns - 1) / 2) * (aspect + gap), sloppiness / 4)
                    + apart * (column == columns - 1),
                    rng.gauss((row - (rows - 1) / 2) * (1 + gap), sloppiness / 4),
                ),
                aspect,
                1,
                rng.gauss(0, 28 * sloppiness) + 180 * (rng.random() < (0.03 if tidy else 0.5)),
            )
            for row in range(rows)
            for column in range(columns)
        ]
    )


def _round_table(rng: Random, grids: list[Points]) -> list[Seat]:
    """A chair may be empty."""
    chairs = len(grids) + (rng.random() < 0.25)
    taken = [0, *sorted(rng.sample(range(1, chairs), len(grids) - 1))]
    bearings = [(chair + rng.uniform(-0.06, 0.06)) * 360 / chairs for chair in taken]
    twists = [rng.gauss(0, 5) for _ in grids]
    room, radius = rng.uniform(0.2, 1.2), 2.0
    while True:
        seats = [
            ((x * radius, y * radius), bearing + twist)
            for bearing, twist in zip(bearings, twists, strict=True)
            for x, y in [direction_of(bearing)]
        ]
        outlines = [placed(_outline(g, room), *seat) for g, seat in zip(grids, seats, strict=True)]
        if not any(shared_area(*two) for two in combinations([*outlines, _pile_room()], 2)):
            return seats
        radius += 0.1


def _long_table(rng: Random, grids: list[Points]) -> list[Seat]:
    """Two rows that face each other, and maybe somebody at either end."""
    left_end, right_end = (len(grids) > 2 + end and rng.random() < 0.3 for end in (0, 1))
    along = len(grids) - left_end - right_end
    near, far = (along + 1) // 2, along // 2
    half_width, half_depth = np.abs(np.concatenate(grids)).max(axis=(0, 1)).tolist()
    step, depth = 2 * half_width + rng.uniform(0.3, 2), half_depth + rng.uniform(0.9, 2)
    end = max(near * step / 2, _PILES[0]) + half_depth + rng.uniform(0.2, 0.8)
    spots = [((near - 1) / 2 - seat, 0) for seat in range(near)]
    spots += [(0, 90)] * left_end + [(seat - (far - 1) / 2, 180) for seat in range(far)]
    spots += [(0, 270)] * right_end
    return [
        (
            (x * end + steps * step + rng.gauss(0, 0.06), y * depth + rng.gauss(0, 0.15)),
            rng.gauss(bearing, 2.5),
        )
        for steps, bearing in spots
        for x, y in [direction_of(bearing)]
    ]


def _outline(grid: Points, room: float) -> Points:
    low, high = grid.min(axis=(0, 1)), grid.max(axis=(0, 1))
    (x, y), (width, height) = ((low + high) / 2).tolist(), (high - low + room).tolist()
    return rectangle((x, y), width, height)


def _pile_room() -> Points:
    return rectangle((0, 0), *_PILES)


def _piles(rng: Random, setup: Setup, aspect: float) -> list[tuple[int | None, Points]]:
    if rng.random() < 0.1:
        return []
    angle, mess = rng.choice([0, 90, rng.uniform(0, 360)]), rng.random()
    discards = [
        (
            rng.choice(setup.box.values),
            rectangle(
                (rng.gauss(0.6, 0.1 * mess), rng.gauss(0, 0.1 * mess)),
                aspect,
                1,
                rng.gauss(angle, 25 * mess),
            ),
        )
        for _ in range(rng.randint(1, 4))
    ]
    return [(None, rectangle((-0.6, 0), aspect, 1, rng.gauss(angle, 5))), *discards]


def _is_ahead(corners: Points, view: Homography) -> bool:
    """Whether it lies well before the camera."""
    return bool((corners @ view[2, :2] + view[2, 2]).min() > 0.4)


def _turn(degrees: float) -> Homography:
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin, 0], [sin, cos, 0], [0, 0, 1]])


def _shift(by: Points) -> Homography:
    return np.array([[1, 0, by[0]], [0, 1, by[1]], [0, 0, 1]])
