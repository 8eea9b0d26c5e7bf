"""Our own drawings of mushrooms, pigs, sweeps and plain shapes. No icon set has a sweep."""

import math
from collections.abc import Callable
from random import Random

import numpy as np
from numpy.typing import ArrayLike

from tallycam.datasets import colours
from tallycam.datasets.artwork import ornament
from tallycam.datasets.canvas import (
    Sprite,
    blank,
    cut_out,
    draw_line,
    ellipse,
    fill_polygon,
    placed,
    plain,
    rectangle,
    rounded_rectangle,
    trimmed,
)
from tallycam.datasets.colours import BLACK, WHITE, Colour
from tallycam.vision.geometry import Points, as_points

SHEET = (128, 128)


class _Pen:
    """Draws filled, outlined parts one over the other."""

    def __init__(self, rng: Random, tint: Colour) -> None:
        self._edge = rng.choice([BLACK, colours.mix(tint, BLACK, 0.5), tint])
        self._stroke = rng.uniform(1, 4)
        self._picture, self._shape = plain(SHEET, self._edge), blank(SHEET)

    def part(self, outline: ArrayLike, colour: Colour) -> None:
        fill_polygon(self._picture, outline, colour)
        fill_polygon(self._shape, outline)
        self.line([*as_points(outline), as_points(outline)[0]], self._stroke, self._edge)

    def line(self, points: ArrayLike, width: float, colour: Colour) -> None:
        draw_line(self._picture, points, width, colour)
        draw_line(self._shape, points, width)

    def dot(self, x: float, y: float, width: float, colour: Colour = BLACK) -> None:
        fill_polygon(self._picture, ellipse((x, y), width, width), colour)

    def sprite(self) -> Sprite:
        return trimmed(cut_out(self._shape, self._picture))


def _mushroom(rng: Random, tint: Colour) -> Sprite:
    pen, u = _Pen(rng, tint), rng.uniform
    stem = rng.choice([tint, WHITE, colours.mix(tint, WHITE, 0.6), (190, 225, 240)])
    width, dome, foot = u(80, 118), u(34, 60), u(20, 44)
    if rng.random() < 0.5:
        pen.part(ellipse((64, 86), foot, u(56, 72), u(-10, 10)), stem)
    else:
        pen.part([(64 - foot / 3, 60), (64 + foot / 3, 60), (64 + foot / 2, 118), (50, 118)], stem)
    cap = ellipse((0, 0), width, 2 * dome)
    cap[cap[:, 1] > 0, 1] *= u(0, 0.3)
    pen.part(placed(cap, (64, 66)), tint)
    for _ in range(rng.choice([0, 3, 4, 6])):
        pen.dot(64 + u(-0.3, 0.3) * width, 66 - u(0.15, 0.65) * dome, u(7, 16), WHITE)
    return pen.sprite()


def _pig(rng: Random, tint: Colour) -> Sprite:
    pen, u = _Pen(rng, tint), rng.uniform
    snout = colours.mix(tint, rng.choice([WHITE, BLACK, (150, 130, 255)]), u(0.1, 0.4))
    x, y, head = 64.0, 68.0, u(84, 104)
    if rng.random() < 0.6:
        x, y, head = 92, u(48, 62), u(40, 54)
        for leg in (28, 42, 66, 80):
            pen.part(rectangle((leg, 90), u(8, 13), u(24, 38), u(-20, 20)), tint)
        pen.line(ellipse((12, 50), 13, 13)[:26], 3, colours.mix(tint, BLACK, 0.3))
        pen.part(ellipse((56, 64), u(78, 90), u(48, 68)), tint)
    for side in (-1, 1):
        ear = (x + side * head * 0.33, y - head * 0.4)
        pen.part(
            ellipse(ear, head * 0.42, head * 0.4, side * 40 - 90, rng.choice([3, 3, 16])), tint
        )
    pen.part(ellipse((x, y), head, head * u(0.82, 1)), tint)
    nose = x + (head * 0.3 if x > 64 else 0), y + head * 0.14
    pen.part(ellipse(nose, head * 0.44, head * 0.3), snout)
    for side in (-1, 1):
        pen.dot(nose[0] + side * head * 0.08, nose[1], head * 0.08)
        pen.dot(x + side * head * 0.2, y - head * 0.15, head * 0.09)
    return pen.sprite()


def _sweep(rng: Random, tint: Colour) -> Sprite:
    pen, u = _Pen(rng, tint), rng.uniform
    soot = rng.choice([tint, tint, colours.mix(tint, BLACK, 0.4), (30, 30, 30)])
    skin = rng.choice([tint, WHITE, (170, 200, 245)])
    if rng.random() < 0.55:
        rail, lean = u(88, 98), u(-12, 8)
        for offset in (0, 16):
            pen.line([(rail + offset - lean, 120), (rail + offset + lean, 24)], u(2, 5), soot)
        for rung in range(34, 120, 17):
            shift = rail + lean * (72 - rung) / 48
            pen.line([(shift, rung), (shift + 16, rung)], 3, soot)
    if rng.random() < 0.6:
        tip = u(18, 30), u(20, 44)
        pen.line([(u(30, 44), 110), tip], u(2, 5), soot)
        pen.part(ornament.star(tip, u(22, 34), 10, 0.5), soot)
    head = u(24, 36)
    if rng.random() < 0.75:
        for side in (-1, 1):
            pen.line([(64 + side * 8, 92), (64 + side * u(8, 22), 118)], u(8, 13), soot)
            pen.line([(64 + side * 12, 64), (64 + side * u(26, 34), u(50, 88))], u(7, 11), tint)
        pen.part(ellipse((64, 78), u(32, 50), u(44, 54), 0, rng.choice([6, 32])), tint)
    else:
        head = u(42, 54)
        pen.part(ellipse((64, 102), u(60, 80), 42), tint)
    brim = 18 + head * 0.45
    pen.part(ellipse((64, brim + head * 0.42), head, head), skin)
    for side in (-1, 1):
        pen.dot(64 + side * head * 0.18, brim + head * 0.35, head * 0.12)
    hat = rng.choice([tint, soot])
    pen.part(rectangle((64, brim / 2 + 3), head * u(0.7, 0.95), brim - 6), hat)
    pen.part(rectangle((64, brim), head * u(1.2, 1.6), 5), hat)
    return pen.sprite()


DRAWINGS: dict[str, Callable[[Random, Colour], Sprite]] = {
    "mushroom": _mushroom,
    "pig": _pig,
    "sweep": _sweep,
}


def plain_shape(rng: Random, long: bool) -> Points:
    """The outline of a lozenge, pill, wave or the like, on a sheet of `SHEET`."""
    centre = SHEET[0] / 2, SHEET[1] / 2
    if not long:
        polygon = ellipse(centre, 112, 112, -90, rng.choice([3, 4, 5, 32]))
        return rng.choice([polygon, ornament.motif(rng, centre, 112)])
    height = rng.uniform(42, 60)
    along = np.linspace(0, math.tau, 48, endpoint=False)
    x = 56 * np.cos(along)
    bend = rng.uniform(5, 12) * np.sin(x / 56 * rng.uniform(2.5, 4.2))
    wave = np.stack([x, np.sign(np.sin(along)) * abs(np.sin(along)) ** 0.6 * height * 0.36], axis=1)
    wave[:, 1] += bend * rng.choice([-1, 1])
    pill = placed(rounded_rectangle((112, round(height)), height / 2 - 1), (8, 64 - height / 2))
    shapes = [ellipse(centre, 116, height, 0, 4), ellipse(centre, 112, height), pill, wave + centre]
    return as_points(rng.choices(shapes, [3, 1, 2, 3])[0])
