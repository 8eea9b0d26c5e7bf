"""The signs on action cards and jokers, as masks. Many look much like a 0, a 2, a 5 or an 8."""

import math
from collections.abc import Callable, Mapping
from random import Random

import numpy as np

from tallycam.datasets.artwork import ornament
from tallycam.datasets.canvas import (
    Mask,
    blank,
    circle,
    draw_line,
    ellipse,
    fill_polygon,
    placed,
    rectangle,
)
from tallycam.vision.geometry import Points, as_points

_SHEET, _CENTRE = (112, 112), (56, 56)


def _arc(radius: float, start: float, end: float) -> Points:
    turn = np.radians(np.linspace(start, end, 24))
    return as_points(np.stack([np.cos(turn), np.sin(turn)], axis=1) * radius)


def _arrow(sheet: Mask, path: Points, stroke: float, head: float, ink: int = 255) -> None:
    (x, y), (across, down) = path[-1].tolist(), (path[-1] - path[-2]).tolist()
    tip = [(0, -head), (head * 1.3, 0), (0, head)]
    draw_line(sheet, path, stroke, ink)
    fill_polygon(sheet, placed(tip, (x, y), math.degrees(math.atan2(down, across))), ink)


def _ring(rng: Random, stroke: float) -> Mask:
    sheet = blank(_SHEET)
    draw_line(sheet, ellipse(_CENTRE, rng.choice([72, rng.uniform(56, 72)]), 72), stroke, 255, True)
    return sheet


def _skip(rng: Random) -> Mask:
    stroke = rng.uniform(6, 16)
    sheet, angle = _ring(rng, stroke), rng.choice([-45, 45, rng.uniform(-60, -25), 0])
    fill_polygon(sheet, rectangle(_CENTRE, rng.choice([68, 68, 68, 96]), stroke, angle))
    return sheet


def _crossed_ring(rng: Random) -> Mask:
    stroke = rng.uniform(5, 12)
    sheet, angle, length = _ring(rng, stroke), rng.choice([0, 45, 45]), rng.choice([44, 68])
    for turn in (0, 90):
        fill_polygon(sheet, rectangle(_CENTRE, length, stroke, angle + turn))
    return sheet


def _target(rng: Random) -> Mask:
    sheet = _ring(rng, rng.uniform(5, 9))
    draw_line(sheet, circle(_CENTRE, rng.uniform(34, 42)), rng.uniform(4, 8), closed=True)
    fill_polygon(sheet, circle(_CENTRE, rng.uniform(4, 16)))
    return sheet


def _smiling_face(rng: Random) -> Mask:
    stroke = rng.uniform(3, 7)
    sheet, eye, apart = _ring(rng, stroke), rng.uniform(7, 16), rng.uniform(11, 16)
    for side in (-1, 1):
        fill_polygon(sheet, ellipse((56 + side * apart, 47), eye, eye * 0.7))
        if eye > 10:
            draw_line(sheet, placed(_arc(11, 220, 320), (56 + side * apart, 45)), stroke * 0.7)
    draw_line(sheet, placed(_arc(rng.uniform(18, 25), 25, 155), _CENTRE), stroke * 1.2)
    if rng.random() < 0.6:
        draw_line(sheet, [(56, 48), (52, 63), (60, 63)], stroke * 0.7)
    if rng.random() < 0.3:
        draw_line(sheet, ornament.star(_CENTRE, 100, rng.randint(8, 14), 0.26), 3, closed=True)
    return sheet


def _reverse(rng: Random) -> Mask:
    """Two arrows that pass each other, straight or with hooked tails."""
    sheet, stroke = blank(_SHEET), rng.uniform(7, 16)
    apart, tail = stroke * rng.uniform(0.55, 0.9) + 2, rng.choice([-2, -8, -26])
    hook = [(tail - 7, -apart + 7)] if tail > -20 else []
    path = as_points([*hook, (tail, -apart), (rng.uniform(20, 28), -apart)])
    angle, head = rng.choice([-45, -55, rng.uniform(-70, -30), 0, 90]), stroke * 0.6 + 8
    for turn in (0, 180):
        _arrow(sheet, placed(path, _CENTRE, angle + turn), stroke, head)
    return sheet


def _circling_arrows(rng: Random) -> Mask:
    sheet, stroke, count = blank(_SHEET), rng.uniform(6, 13), rng.choice([1, 2, 2, 3])
    arc, angle = _arc(32, 0, 360 / count - rng.uniform(50, 65)), rng.uniform(0, 360)
    for index in range(count):
        _arrow(sheet, placed(arc, _CENTRE, angle + index * 360 / count), stroke, stroke * 0.5 + 8)
    return sheet


def _bent_arrow(rng: Random) -> Mask:
    """Straight, turning back or winding, with a head at one end or at both."""
    sheet, stroke = blank(_SHEET), rng.uniform(7, 14)
    along = np.linspace(-1, 1, 20)
    winding = np.stack([np.sin(along * rng.uniform(3, 4.5)) * rng.uniform(8, 20), along * 30], 1)
    turning = np.vstack([[(-18, 34)], _arc(18, 180, 360) - (0, 14), [(18, 16)]])
    straight = np.array([(0, 28), (0, -28)])
    shape = [winding, turning, straight][rng.randrange(3)]
    path = placed(shape, _CENTRE, rng.choice([0, 0, 45, 90, 180]))
    for way in (path, path[::-1])[: 2 if shape is straight else rng.randint(1, 2)]:
        _arrow(sheet, way, stroke, stroke * 0.5 + 10)
    return sheet


def _cards(count: int) -> Callable[[Random], Mask]:
    def draw(rng: Random) -> Mask:
        sheet, lean, fan = blank(_SHEET), rng.choice([0, 0, 12]), rng.choice([0, 0, 14])
        step, size = rng.uniform(12, 20), rng.uniform(46, 58) - 3 * count
        for index in range(count):
            along = index - (count - 1) / 2
            zigzag = 7 * (-1) ** index * (count > 2)
            centre = 56 - along * step * 0.8, 56 + along * step * (not fan) / count * 2 + zigzag
            card = rectangle(centre, size * 0.64, size, lean - along * fan)
            fill_polygon(sheet, card)
            draw_line(sheet, card, 4, 0, closed=True)
        return sheet

    return draw


def _quartered(rng: Random) -> Mask:
    lean = rng.choice([0, rng.uniform(10, 35)])
    sheet = blank(_SHEET)
    fill_polygon(sheet, ellipse(_CENTRE, rng.uniform(46, 84), 88, lean))
    for angle in (0, 90 + lean):
        fill_polygon(sheet, rectangle(_CENTRE, 110, rng.uniform(3, 7), angle), 0)
    return sheet


def _bolt(rng: Random) -> Mask:
    sheet, wide, waist = blank(_SHEET), rng.uniform(16, 28), rng.uniform(4, 10)
    half = [(rng.uniform(4, 18), -44), (waist / 2, -waist), (wide, -waist)]
    fill_polygon(sheet, np.vstack([placed(half, _CENTRE, turn) for turn in (0, 180)]))
    return sheet


def _spiral(rng: Random) -> Mask:
    sheet, turn = blank(_SHEET), np.linspace(0, rng.uniform(12, 19), 70)
    path = np.stack([np.cos(turn), np.sin(turn)], axis=1) * turn[:, None] / turn[-1] * 42
    draw_line(sheet, placed(path, _CENTRE, rng.uniform(0, 360)), rng.uniform(4, 7))
    return sheet


def _star(rng: Random) -> Mask:
    sheet = blank(_SHEET)
    outline = ornament.star(_CENTRE, 92, rng.randint(4, 8), rng.uniform(0.4, 0.65))
    if rng.random() < 0.6:
        fill_polygon(sheet, outline)
    draw_line(sheet, outline, rng.uniform(3, 7), closed=True)
    return sheet


def _fast_forward(rng: Random) -> Mask:
    sheet, tall = blank(_SHEET), rng.uniform(22, 36)
    for left in (14, 50):
        fill_polygon(sheet, [(left, 56 - tall), (left + 38, 56), (left, 56 + tall)])
    if rng.random() < 0.5:
        fill_polygon(sheet, rectangle((93, 56), 9, 2 * tall))
    return sheet


SIGNS: Mapping[str, Callable[[Random], Mask]] = {
    "skip": _skip,
    "crossed ring": _crossed_ring,
    "target": _target,
    "smiling face": _smiling_face,
    "reverse": _reverse,
    "circling arrows": _circling_arrows,
    "bent arrow": _bent_arrow,
    "two cards": _cards(2),
    "four cards": _cards(4),
    "quartered": _quartered,
    "bolt": _bolt,
    "spiral": _spiral,
    "star": _star,
    "fast forward": _fast_forward,
}
