"""Colours in OpenCV's BGR order, and ways to pick them."""

import colorsys
from random import Random

Colour = tuple[int, int, int]

WHITE: Colour = (255, 255, 255)
BLACK: Colour = (0, 0, 0)


def hsv(hue: float, saturation: float, value: float) -> Colour:
    """`hue` in degrees, the others from 0 to 1."""
    red, green, blue = colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)
    return int(blue * 255), int(green * 255), int(red * 255)


def mix(first: Colour, second: Colour, share: float) -> Colour:
    blue, green, red = (int(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return blue, green, red


def lightness(colour: Colour) -> float:
    return (0.114 * colour[0] + 0.587 * colour[1] + 0.299 * colour[2]) / 255


def vivid(rng: Random) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0.55, 1), rng.uniform(0.5, 1))


def dark(rng: Random) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 0.7), rng.uniform(0.03, 0.25))


def pale(rng: Random) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0.05, 0.3), rng.uniform(0.85, 1))


def paper(rng: Random) -> Colour:
    """White, off-white or ivory."""
    return hsv(rng.uniform(35, 60), 0.2 * rng.random() ** 4, rng.uniform(0.92, 1))


def any_colour(rng: Random) -> Colour:
    return hsv(rng.uniform(0, 360), rng.random(), rng.uniform(0.1, 1))


def coloured_card(rng: Random) -> Colour:
    return rng.choice([pale, vivid, any_colour])(rng)


def legible_on(ground: Colour, wanted: Colour, contrast: float = 0.25) -> Colour:
    """`wanted`, lightened or darkened until it stands out from `ground`."""
    away = BLACK if lightness(ground) > 0.5 else WHITE
    while abs(lightness(wanted) - lightness(ground)) < contrast:
        wanted = mix(wanted, away, 0.25)
    return wanted
