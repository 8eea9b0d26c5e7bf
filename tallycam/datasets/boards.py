"""Things made of cells, each of which could pass for a card: game boards, keyboards, tiling."""

import string
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product
from random import Random

import cv2
import numpy as np

from tallycam.datasets import colours
from tallycam.datasets.artwork import ornament
from tallycam.datasets.artwork.figures import icon
from tallycam.datasets.artwork.lettering import any_font, any_word, written
from tallycam.datasets.canvas import (
    Size,
    Sprite,
    as_bytes,
    blank,
    circle,
    clouds,
    cut_out,
    draw_line,
    duotone,
    ellipse,
    fill_polygon,
    mask_of,
    paint,
    plain,
    rectangle,
    rounded_rectangle,
    size_of,
    stamp,
)
from tallycam.datasets.colours import BLACK, WHITE, Colour
from tallycam.datasets.material import Material
from tallycam.vision.cards import Image
from tallycam.vision.geometry import Points

CELL = 56
"""The pitch of the cells in a board's picture, in pixels."""


@dataclass(frozen=True, slots=True, eq=False)
class Board:
    sprite: Sprite
    cells: tuple[Points, ...]
    """Each one's corners, in fractions of the board."""


def any_board(rng: Random, material: Material) -> Board:
    draw = rng.choice([_chessboard] * 3 + [_keyboard, _keyboard, _tiling, _patchwork])
    picture, cells = draw(rng, material)
    size = size_of(picture)
    return Board(cut_out(~blank(size), picture), tuple(cell / size for cell in cells))


def _lattice(columns: int, rows: int, border: int) -> tuple[Size, dict[tuple[int, int], Points]]:
    cells = {
        (x, y): rectangle((border + (x + 0.5) * CELL, border + (y + 0.5) * CELL), CELL, CELL)
        for x, y in product(range(columns), range(rows))
    }
    return (columns * CELL + 2 * border, rows * CELL + 2 * border), cells


def _middle(cell: Points) -> tuple[float, float]:
    x, y = cell.mean(axis=0).tolist()
    return x, y


def _wood(rng: Random, brightness: float) -> Colour:
    return colours.hsv(rng.uniform(12, 42), rng.uniform(0.9, 1.1) - brightness * 0.8, brightness)


def _chessboard(rng: Random, material: Material) -> tuple[Image, list[Points]]:
    side, border = rng.choice([5, 8, 8]), rng.randint(4, 44)
    size, cells = _lattice(side, side, border)
    light = rng.choice([colours.paper(rng), _wood(rng, rng.uniform(0.7, 0.95))])
    dark = rng.choice([colours.dark(rng), _wood(rng, rng.uniform(0.2, 0.6)), colours.vivid(rng)])
    picture, font = plain(size, rng.choice([light, light, dark])), any_font(rng, material)
    for (x, y), cell in cells.items():
        fill_polygon(picture, cell, dark if (x + y) % 2 else light)
    paint(picture, clouds(rng, size, 9, 90), BLACK, rng.uniform(0, 0.3))
    if rng.random() < 0.6:
        draw_line(picture, rounded_rectangle(size, 0, border - 2), rng.uniform(1, 4), dark, True)
    for index in range(side if border > 20 else 0):
        along = border + (index + 0.5) * CELL
        for text, at in ((str(index + 1), (border / 2, along)), ("ABCDEFGH"[index], (along, 12))):
            mark = cut_out(written(font, text), dark)
            stamp(picture, mark, at, 13)
            stamp(picture, mark, (size[0] - at[0], size[1] - at[1]), 13, 180)
    armies = _wood(rng, rng.uniform(0.7, 1)), rng.choice([colours.dark(rng), _wood(rng, 0.25)])
    crowding, is_flat = rng.choice([0, 0.3, 0.6, 1]), rng.random() < 0.2
    eye = rng.uniform(-1, 2) * size[0], rng.uniform(-1, 2) * size[1]
    for cell in cells.values():
        if rng.random() < crowding:
            foot = np.add(_middle(cell), (rng.gauss(0, 3), rng.gauss(0, 3)))
            lean = (foot - eye) / size[0] * rng.uniform(12, 30) * (not is_flat)
            _stand_piece(rng, picture, foot, lean.astype(np.float32), rng.choice(armies))
    return picture, [*cells.values()]


def _stand_piece(rng: Random, picture: Image, foot: Points, lean: Points, colour: Colour) -> None:
    """A turned piece, as a stack of discs that leans away from the camera."""
    base = CELL * rng.uniform(0.48, 0.75)
    shadow = colours.mix(colour, BLACK, 0.6)
    fill_polygon(picture, circle((foot[0] + 2, foot[1] + 2), base * 1.05), shadow)
    widths = 1, 0.85, 0.5, 0.4, 0.4, rng.uniform(0.4, 0.7), 0.35, rng.uniform(0.35, 0.6)
    for level, width in enumerate(widths):
        x, y = (foot + lean * level / len(widths)).tolist()
        shade = colours.mix(colour, BLACK, rng.uniform(0, 0.35))
        fill_polygon(picture, circle((x, y), base * width), shade)
    fill_polygon(picture, circle((x - 2, y - 2), base * 0.15), colours.mix(colour, WHITE, 0.5))


def _keyboard(rng: Random, material: Material) -> tuple[Image, list[Points]]:
    """Also a calculator's or a remote control's keys."""
    is_pad = rng.random() < 0.25
    size, cells = _lattice(4 if is_pad else 10, 5, rng.randint(6, 24))
    cap = rng.choice([colours.dark, colours.dark, colours.paper])(rng)
    case = rng.choice([colours.mix(cap, BLACK, 0.5), colours.mix(cap, (150, 150, 150), 0.7)])
    picture, font = plain(size, case), any_font(rng, material)
    ink, gap = colours.legible_on(cap, case, 0.5), rng.uniform(2, 6)
    key = rounded_rectangle((CELL, CELL), rng.uniform(2, 9), gap)
    top = rounded_rectangle((CELL, CELL), 5, gap + rng.choice([1, 6])) - (0, 2)
    offset, tall = np.array(rng.choice([(0, 0), (0, 0), (-9, -9)])), rng.uniform(10, 19)
    keys = []
    for (_, row), square in cells.items():
        cell = np.add(square, (0 if is_pad else (0, 0.5, 0.75, 0.25, 0.5)[row] * CELL - 20, 0))
        fill_polygon(picture, key + cell[0], colours.mix(cap, BLACK, 0.3))
        fill_polygon(picture, top + cell[0], colours.mix(cap, WHITE, 0.06))
        text = rng.choice(string.digits if is_pad or not row else string.ascii_uppercase)
        text = rng.choice([text] * 6 + [any_word(rng, 3, 4), f"F{rng.randint(1, 12)}"])
        x, y = (offset + _middle(cell)).tolist()
        if not row and not is_pad:
            stamp(picture, cut_out(written(font, rng.choice("!#%&?()")), ink), (x, y - 7), tall)
            y += 13
        stamp(picture, cut_out(written(font, text), ink), (x, y), tall * min(len(text), 1.6))
        keys.append(cell)
    return picture, keys


def _tiling(rng: Random, _material: Material) -> tuple[Image, list[Points]]:
    """A tiled top, a slatted mat or a bar of chocolate."""
    size, cells = _lattice(7, 7, 0)
    glaze = rng.choice([colours.paper, colours.pale, colours.any_colour])(rng)
    grout = rng.choice([colours.mix(glaze, BLACK, rng.uniform(0.2, 0.8)), colours.paper(rng)])
    picture, variety, seam = plain(size, grout), rng.uniform(0, 0.4), rng.uniform(0.5, 3.5)
    tile = rounded_rectangle((CELL, CELL), rng.uniform(0, 4), seam)
    for cell in cells.values():
        shade = colours.mix(glaze, colours.any_colour(rng), variety * rng.random())
        fill_polygon(picture, tile + cell[0], shade)
    if rng.random() < 0.4:
        motif = np.tile(ornament.rosette(rng, (CELL, CELL)), (7, 7))
        paint(picture, motif, colours.vivid(rng), rng.uniform(0.4, 1))
    paint(picture, clouds(rng, size, rng.uniform(5, 60)), BLACK, rng.uniform(0, 0.3))
    return picture, [*cells.values()]


def _patchwork(rng: Random, material: Material) -> tuple[Image, list[Points]]:
    """A chequered cloth, with a print in some of its squares."""
    size, cells = _lattice(7, 7, 0)
    ground, thread = rng.choice([colours.paper, colours.pale])(rng), colours.any_colour(rng)
    picture, band = plain(size, ground), rng.choice([CELL, CELL, rng.randint(4, 22)])
    period = 2 * CELL if band == CELL else CELL
    stripes = as_bytes(
        np.tile((np.arange(size[0]) + band // 2) % period < band, (size[1], 1)) * 255
    )
    if band == CELL:
        stripes = np.roll(stripes, band // 2, axis=1)
    strength = rng.uniform(0.4, 0.9)
    for threads in (stripes, stripes.T.copy()):
        paint(picture, threads, thread, strength)
    prints: list[Callable[[], Sprite]] = [
        lambda: icon(rng.choice(material.icons)),
        lambda: cut_out(mask_of((48, 48), ornament.motif(rng, (24, 24), 44)), colours.vivid(rng)),
        lambda: cut_out(mask_of((48, 48), ellipse((24, 24), 28, 44)), colours.dark(rng)),
    ]
    motif, extent, share = rng.choice(prints)(), CELL * rng.uniform(0.3, 0.7), rng.randint(0, 2)
    for (x, y), cell in cells.items():
        if share and (x + y) % share == 0:
            stamp(picture, motif, _middle(cell), extent)
    weave = duotone(clouds(rng, size, 190), (170, 170, 170), WHITE)
    return as_bytes(cv2.multiply(picture, weave, scale=1 / 225)), [*cells.values()]
