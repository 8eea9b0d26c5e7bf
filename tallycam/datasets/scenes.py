"""Still pictures of tables, each with a new deck design and exact truth."""

import math
from dataclasses import dataclass
from random import Random
from typing import Literal

import numpy as np

from tallycam.datasets import boards, camera, clutter, dealing, hands, layouts
from tallycam.datasets.canvas import Size, rectangle, size_of
from tallycam.datasets.dealing import DeckKind
from tallycam.datasets.material import Material
from tallycam.datasets.stage import PlacedCard, Stage
from tallycam.datasets.surfaces import any_surface
from tallycam.vision.cards import Grid, Image
from tallycam.vision.geometry import (
    Homography,
    Points,
    as_points,
    on_card,
    project,
    share_inside,
    shared_area,
)

Layout = Literal["3×4", "grid", "runs", "strewn", "piles", "single", "empty"]

_MOST_CARDS = 70
_TALLEST_ARTWORK = 420


@dataclass(frozen=True, slots=True)
class Setting:
    """What to put in a scene; everything else is left to chance."""

    size: Size
    card_height: float
    """In pixels, in the middle of the picture."""
    deck: DeckKind
    layout: Layout
    all_in_view: bool = False
    """Leave out cards that would run off the picture."""
    fair: bool = False
    """As a careful player would take it: even light, little tilt, nothing in the way."""
    covered: float = 0
    """The share of cards that get a disc or a hand of their own, which chance seldom gives."""
    rare_type: bool = False
    """Exaggerate the numerals, as few of the typefaces at hand are extreme."""
    lucky_faces: tuple[int, int, int] = (76, 18, 6)
    """How often `lucky` deals a symbol card, a slap card and a back."""
    lone_symbols: float = 0
    """The share of other games' symbol cards that show one large symbol."""
    coloured: bool = False
    """Other games' symbols are printed on coloured cards, which chance seldom gives."""
    pictures: float = 0
    """The share of a number deck's cards that show no value, such as jokers and actions."""
    board: bool = False
    """A chessboard, a keyboard or the like lies on the table."""


@dataclass(frozen=True, slots=True, eq=False)
class Scene:
    image: Image
    cards: tuple[PlacedCard, ...]
    decoys: tuple[Points, ...]
    """The corners of things that are not cards."""
    grid: Grid | None


def render_scene(
    rng: Random, material: Material, setting: Setting, dealer: dealing.Dealer | None = None
) -> Scene:
    """With a `dealer`, several scenes can show one deck."""
    dealer = dealer or new_dealer(rng, material, setting)
    blank = dealer.blank
    squarely = rng.choice([0, 0, 0, 90, 180, 270]) + rng.gauss(0, 5)
    roll = rng.uniform(0, 360) if rng.random() < 0.4 else squarely
    if setting.layout == "3×4":
        roll = rng.gauss(0, 7)
    view = layouts.viewpoint(
        rng, setting.size, setting.card_height, roll, 25 if setting.fair else 45
    )
    cells = _cells(rng, setting, blank.aspect, view)
    quads = [project(quad, view) for quad in cells.values()]

    stage = Stage(rng, any_surface(rng, material, setting.size))
    if setting.board:
        decoys = _add_board(rng, material, stage, setting, view)
    else:
        decoys = _add_clutter(rng, material, stage, setting, quads)
    if quads and rng.random() < 0.12:
        stage.lay_thing(clutter.mat(rng), _under(rng, quads))
    piled = setting.layout in ("single", "strewn") and rng.random() < 0.15
    thickness = rng.uniform(0.015, 0.09) if blank.tile or piled else 0
    sleeved = not thickness and rng.random() < 0.12
    stage.lay_cards([(dealer.deal(), quad) for quad in quads], thickness, sleeved)
    _cover_some(rng, stage, setting, quads)
    if setting.fair:
        image = camera.photograph(rng, stage.picture, setting.card_height / 2)
    else:
        _add_obstacles(rng, stage, setting, quads)
        image = camera.photograph(rng, camera.light(rng, stage.picture), setting.card_height)
    grid = _grid_of(cells) if setting.layout == "3×4" else None
    return Scene(image, tuple(stage.cards()), tuple(decoys), grid)


def new_dealer(rng: Random, material: Material, setting: Setting) -> dealing.Dealer:
    height = round(min(max(setting.card_height * 1.25, 56), _TALLEST_ARTWORK))
    if setting.deck == "other symbols":
        return dealing.other_symbols_dealer(
            rng, material, height, setting.lone_symbols, setting.coloured
        )
    if setting.deck == "lucky":
        return dealing.lucky_dealer(rng, material, height, setting.lucky_faces)
    tile = setting.deck == "tiles"
    return dealing.number_dealer(rng, material, height, tile, setting.pictures, setting.rare_type)


def _cells(rng: Random, setting: Setting, aspect: float, view: Homography) -> layouts.Cells:
    across, down = (side / setting.card_height / 2 for side in setting.size)
    reach, room = (across, down), 4 * across * down
    if setting.layout == "3×4":
        cells = layouts.in_grid(rng, aspect, 3, 4)
        for gap in rng.sample([*cells], rng.choice([0, 0, 0, 1, 2])):
            del cells[gap]
        return cells
    if setting.layout == "grid":
        rows = rng.randint(min(math.ceil(down), 3), min(math.ceil(2 * down), 7))
        columns = rng.randint(min(math.ceil(across), 4), min(math.ceil(2.6 * across), 10))
        quads = [
            q for q in layouts.in_grid(rng, aspect, rows, columns).values() if rng.random() < 0.92
        ]
    elif setting.layout == "single":
        slack = [max(side - 0.6, 0.08) * rng.uniform(-1, 1) for side in reach]
        quads = [rectangle((slack[0], slack[1]), aspect, 1)]
    elif setting.layout == "empty":
        quads = []
    else:
        arrangements = {"runs": layouts.in_runs, "piles": layouts.in_piles}
        arrange = arrangements.get(setting.layout, layouts.strewn)
        quads = arrange(rng, aspect, reach, min(math.ceil(room * rng.uniform(0.25, 1)), 36))
    least = 1 if setting.all_in_view else 0.05
    kept = [quad for quad in quads if _in_view(quad, view, setting.size) >= least]
    return {(0, index): quad for index, quad in enumerate(kept[:_MOST_CARDS])}


def _in_view(quad: Points, view: Homography, size: Size) -> float:
    depth = (quad @ view[2, :2] + view[2, 2]) / view[2, 2]
    return share_inside(project(quad, view), size) if depth.min() > 0.4 else 0


def _grid_of(cells: layouts.Cells) -> Grid:
    index = {cell: number for number, cell in enumerate(cells)}
    return Grid(tuple(tuple(index.get((row, column)) for column in range(4)) for row in range(3)))


def _add_board(
    rng: Random, material: Material, stage: Stage, setting: Setting, view: Homography
) -> list[Points]:
    """Returns the corners of its cells."""
    board = boards.any_board(rng, material)
    width, height = np.array(size_of(board.sprite)) / boards.CELL * rng.uniform(0.4, 0.85)
    stretch = rng.choice([1, 1, rng.uniform(0.65, 1)])
    centre = rng.gauss(0, 0.6), rng.gauss(0, 0.6)
    flat = rectangle(centre, width * stretch, height, rng.choice([0, 90, rng.uniform(0, 360)]))
    if not _in_view(flat, view, setting.size):
        return []
    corners = project(flat, view)
    stage.lay_thing(board.sprite, corners)
    return [*on_card(board.cells, corners)]


def _add_clutter(
    rng: Random, material: Material, stage: Stage, setting: Setting, cards: list[Points]
) -> list[Points]:
    decoys = []
    for _ in range(rng.randint(0, 5) if setting.layout == "empty" else rng.choice([0, 0, 1, 2, 3])):
        sprite, card_heights = clutter.any_clutter(rng, material)
        width, height = np.array(size_of(sprite)) / len(sprite) * card_heights * setting.card_height
        for _attempt in range(4):
            centre = rng.uniform(0, setting.size[0]), rng.uniform(0, setting.size[1])
            corners = rectangle(centre, width, height, rng.uniform(0, 360))
            if sum(shared_area(corners, card) for card in cards) < 0.1 * width * height:
                stage.lay_thing(sprite, corners)
                decoys.append(corners)
                break
    return decoys


def _under(rng: Random, cards: list[Points]) -> Points:
    """A mat or a rack beneath some of the cards, whose bare parts can look like more of them."""
    left, right = rng.uniform(0.3, 4), rng.uniform(1.3, 5)
    above, below = (rng.choice([0.05, rng.uniform(0, 1.5)]) for _ in range(2))
    corners = [(-left, -above), (right, -above), (right, 1 + below), (-left, 1 + below)]
    origin, across, _, down = rng.choice(cards)
    return as_points(origin + np.array(corners) @ [across - origin, down - origin])


def _cover_some(rng: Random, stage: Stage, setting: Setting, cards: list[Points]) -> None:
    height = setting.card_height
    for card in rng.sample(cards, round(len(cards) * setting.covered)):
        x, y = on_card([(rng.gauss(0.5, 0.2), rng.gauss(0.5, 0.16))], card)[0].tolist()
        if rng.random() < 0.15:
            arm = hands.arm_corners((x, y), rng.uniform(0, 360), height * rng.uniform(0.6, 1))
            stage.lay_thing(hands.draw_arm(rng), arm)
        elif setting.deck in ("numbers", "tiles"):  # Among symbols, a disc is just like a plum.
            across = height * rng.uniform(0.18, 0.42)
            stage.lay_thing(clutter.wooden_disc(rng), rectangle((x, y), across, across))


def _add_obstacles(rng: Random, stage: Stage, setting: Setting, cards: list[Points]) -> None:
    """Discs, hands and glare, on or near the cards."""
    height = setting.card_height

    def near_a_card(spread: float) -> tuple[float, float]:
        if not cards:
            return rng.uniform(0, setting.size[0]), rng.uniform(0, setting.size[1])
        unit = [(0.5 + rng.uniform(-spread, spread), 0.5 + rng.uniform(-spread, spread))]
        x, y = on_card(unit, rng.choice(cards))[0].tolist()
        return x, y

    if setting.deck == "numbers" and rng.random() < 0.25:
        across = height * rng.uniform(0.18, 0.36)
        disc = rectangle(near_a_card(0.6), across, across, rng.uniform(0, 360))
        stage.lay_thing(clutter.wooden_disc(rng), disc)
    if rng.random() < (0.3 if setting.layout == "single" else 0.12):
        fingertips = near_a_card(0.5 if setting.layout == "single" else 0.9)
        middle = np.mean(cards, axis=(0, 1)).tolist() if cards else (0, 0)
        heading = hands.heading_towards(fingertips, (middle[0], middle[1])) + rng.gauss(0, 25)
        arm = hands.arm_corners(fingertips, heading, height * rng.uniform(0.7, 1.1))
        stage.lay_thing(hands.draw_arm(rng), arm)
    if rng.random() < 0.28:
        stage.add_glare(near_a_card(0.7), height * rng.uniform(0.25, 2.2))
