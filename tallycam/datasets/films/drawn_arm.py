"""The films' flat arms."""

from random import Random

import cv2

from tallycam.datasets import colours
from tallycam.datasets.artwork import ornament
from tallycam.datasets.canvas import (
    Sprite,
    as_bytes,
    blank,
    clouds,
    cover,
    cut_out,
    draw_line,
    duotone,
    ellipse,
    fill_polygon,
    mask_of,
    paint,
)
from tallycam.datasets.colours import BLACK, WHITE, Colour

_SHEET = (128, 512)
_PALM = 64
"""The palm's width on the sheet."""


def skin_tone(rng: Random) -> Colour:
    depth = rng.random()
    return colours.hsv(rng.uniform(12, 30), 0.22 + 0.4 * depth, 0.97 - 0.68 * depth)


def draw_arm(rng: Random) -> Sprite:
    """An arm that points up, its fingertips at the middle of the top edge."""
    skin, shape, creases = skin_tone(rng), blank(_SHEET), blank(_SHEET)
    fill_polygon(shape, [(42, 110), (86, 110), (102, 512), (26, 512)])
    fill_polygon(shape, ellipse((64, 92), _PALM + 2, 80))
    spread, pointing = rng.uniform(0.9, 1.8), rng.random() < 0.25
    for finger, length in enumerate((56, 62, 57, 44)):
        root = 41 + finger * 15.5
        reach = length * (0.35 if pointing and finger else rng.uniform(0.85, 1))
        tip = 64 + (root - 64) * spread, 72 - reach
        draw_line(shape, [(root, 74), tip], 13)
        fill_polygon(creases, ellipse((tip[0], tip[1] + 2), 8, 10), 110)
    draw_line(shape, [(44, 112), (rng.uniform(10, 26), rng.uniform(58, 78))], 16)
    rounded = as_bytes(cv2.blur(shape, (11, 11)))
    flesh = duotone(rounded, colours.mix(skin, BLACK, 0.65), skin)
    paint(flesh, creases, colours.mix(skin, WHITE, 0.6))
    arm = cut_out(shape, flesh)
    if rng.random() < 0.65:
        cover(arm, _sleeve(rng))
    return arm


def _sleeve(rng: Random) -> Sprite:
    colour, cuff = colours.any_colour(rng), rng.uniform(135, 280)
    cloth = duotone(clouds(rng, _SHEET, 4, 24), colours.mix(colour, BLACK, 0.5), colour)
    if rng.random() < 0.35:
        paint(cloth, ornament.repeating(rng, _SHEET, rng.uniform(10, 30)), colours.any_colour(rng))
    return cut_out(mask_of(_SHEET, [(30, cuff), (98, cuff), (114, 512), (14, 512)]), cloth)
