"""Patterns for card faces, backs and tablecloths, as masks."""

import math
from collections.abc import Callable
from random import Random

import cv2
import numpy as np

from tallycam.datasets.canvas import (
    Mask,
    Size,
    as_bytes,
    blank,
    circle,
    clouds,
    draw_line,
    ellipse,
    fill_polygon,
    placed,
    rectangle,
)
from tallycam.vision.cards import Point
from tallycam.vision.geometry import UNIT_SQUARE, Points, as_points

_TILE = 32


def star(centre: Point, width: float, points: int, depth: float, angle: float = 0) -> Points:
    spikes = ellipse((0, 0), width, width, -90, 2 * points)
    spikes[1::2] *= 1 - depth
    return placed(spikes, centre, angle)


def flower(centre: Point, width: float, petals: int, depth: float, angle: float = 0) -> Points:
    turn = np.linspace(0, math.tau, 96, endpoint=False)
    reach = 1 - depth * np.abs(np.sin(turn * petals / 2))
    return placed(ellipse((0, 0), width, width, 0, 96) * reach[:, None], centre, angle)


def motif(rng: Random, centre: Point, width: float) -> Points:
    """A disc, polygon, star or flower."""
    shapes: list[Callable[[], Points]] = [
        lambda: circle(centre, width),
        lambda: ellipse(centre, width, width, rng.choice([0, 90]), rng.choice([4, 6, 8])),
        lambda: star(centre, width, rng.randint(4, 14), rng.uniform(0.15, 0.5)),
        lambda: flower(centre, width, rng.randint(4, 14), rng.uniform(0.1, 0.4)),
    ]
    return rng.choice(shapes)()


def repeating(rng: Random, size: Size, period: float) -> Mask:
    """Stripes, checks, lattices or small motifs that repeat about every `period` pixels."""
    tile = rng.choice([_stripes, _checks, _gingham, _lattice, _motifs, _motifs, _honeycomb])(rng)
    side = max(round(period), 3)
    tile = as_bytes(cv2.resize(tile, (side, side), interpolation=cv2.INTER_AREA))
    angle = rng.choice([0, 45, 90, rng.uniform(0, 180)])
    turn = cv2.getRotationMatrix2D((rng.uniform(0, side), rng.uniform(0, side)), angle, 1)
    return as_bytes(cv2.warpAffine(tile, turn, size, borderMode=cv2.BORDER_WRAP))


def any_ornament(rng: Random, size: Size) -> Mask:
    styles: list[Callable[[Random, Size], Mask]] = [rosette, rosette, _rays, _curls, _mosaic]
    if rng.random() < 0.4:
        return repeating(rng, size, size[0] * rng.uniform(0.06, 0.3))
    return rng.choice([*styles, contours])(rng, size)


def rosette(rng: Random, size: Size) -> Mask:
    """Rings of petals round the middle."""
    mask, centre = blank(size), (size[0] / 2, size[1] / 2)
    petals, width = rng.randint(5, 16), size[0] * rng.uniform(0.85, 1.7)
    for ring in range(rng.randint(3, 7)):
        outline = rng.choice([flower, star])(centre, width, petals, rng.uniform(0, 0.4), ring * 15)
        if rng.random() < 0.5:
            fill_polygon(mask, outline, 0 if ring % 2 else rng.randint(140, 255))
        else:
            draw_line(mask, outline, size[0] * rng.uniform(0.005, 0.025), closed=True)
        if rng.random() < 0.4:
            for x, y in ellipse(centre, width, width, 0, petals).tolist():
                cv2.circle(mask, (round(x), round(y)), round(width / 25), 255, -1, cv2.LINE_AA)
        width *= rng.uniform(0.7, 0.9)
    return mask


def contours(rng: Random, size: Size) -> Mask:
    """Wandering bands, as on a map or in marbled paper."""
    waves = np.sin(np.arange(256) * rng.uniform(0.08, 0.4)) * rng.uniform(128, 500) + 128
    return as_bytes(cv2.LUT(clouds(rng, size, rng.uniform(2, 6)), as_bytes(waves.clip(0, 255))))


def _rays(rng: Random, size: Size) -> Mask:
    mask, centre = blank(size), (size[0] / 2, size[1] / 2)
    rim = ellipse(centre, 2 * max(size), 2 * max(size), rng.uniform(0, 90), 2 * rng.randint(6, 24))
    for first, second in zip(rim[::2], rim[1::2], strict=True):
        fill_polygon(mask, [centre, first, second])
    return mask


def _curls(rng: Random, size: Size) -> Mask:
    mask, turn = blank(size), np.linspace(0, rng.uniform(6, 14), 30)
    spiral = as_points(np.stack([np.cos(turn), np.sin(turn)], axis=1) * turn[:, None] / turn[-1])
    stroke = size[0] * rng.uniform(0.005, 0.025)
    for _ in range(rng.randint(2, 6)):
        centre = rng.uniform(0, size[0] / 2), rng.uniform(0, size[1] / 2)
        curl = spiral * size[0] * rng.uniform(0.08, 0.3)
        draw_line(mask, placed(curl, centre, rng.uniform(0, 360)), stroke)
    mask = np.maximum(mask, mask[:, ::-1])
    return np.maximum(mask, mask[::-1])


def _mosaic(rng: Random, size: Size) -> Mask:
    mask, cells = blank(size), cv2.Subdiv2D((0, 0, size[0] + 1, size[1] + 1))
    cells.insert([(rng.uniform(0, size[0]), rng.uniform(0, size[1])) for _ in range(30)])
    for cell in cells.getVoronoiFacetList([])[0]:
        outline = as_points(cell).clip(-4 * max(size), 4 * max(size))
        fill_polygon(mask, outline, rng.randint(0, 140))
        draw_line(mask, outline, size[0] * 0.01, closed=True)
    return mask


def _stripes(rng: Random) -> Mask:
    tile = blank((_TILE, _TILE))
    tile[: rng.randint(3, 18)] = 255
    return tile


def _checks(rng: Random) -> Mask:
    tile = _stripes(rng)
    return as_bytes(tile ^ tile.T)


def _gingham(rng: Random) -> Mask:
    tile = _stripes(rng) // 2
    return as_bytes(tile + tile.T)


def _lattice(rng: Random) -> Mask:
    tile = blank((_TILE, _TILE))
    square = rectangle((_TILE / 2,) * 2, _TILE, _TILE * rng.choice([1, 1, 0.5]))
    draw_line(tile, square, rng.uniform(1, 6), closed=True)
    return tile


def _motifs(rng: Random) -> Mask:
    tile = blank((_TILE, _TILE))
    outline = motif(rng, (_TILE / 2,) * 2, _TILE * rng.uniform(0.3, 1.1))
    if rng.random() < 0.6:
        fill_polygon(tile, outline)
    else:
        draw_line(tile, outline, rng.uniform(1, 3), closed=True)
    return tile


def _honeycomb(rng: Random) -> Mask:
    tile, stroke = blank((_TILE, _TILE)), rng.uniform(1, 3)
    for x, y in [*(UNIT_SQUARE * _TILE).tolist(), [_TILE / 2] * 2]:
        cell = ellipse((x, y), _TILE * 2 / 3, _TILE * 1.155, 0, 6)
        draw_line(tile, cell, stroke, closed=True)
    return tile
