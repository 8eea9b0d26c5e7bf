"""What the cards lie on: wood, cloth, stone, and tables as white as the cards."""

from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from tallycam.datasets import colours
from tallycam.datasets.artwork import ornament
from tallycam.datasets.artwork.figures import icon
from tallycam.datasets.canvas import (
    Mask,
    Size,
    as_bytes,
    blank,
    clouds,
    draw_line,
    duotone,
    ellipse,
    paint,
    plain,
    stamp,
)
from tallycam.datasets.colours import BLACK, WHITE
from tallycam.datasets.material import Material
from tallycam.vision.cards import Image
from tallycam.vision.geometry import resized


def any_surface(rng: Random, material: Material, size: Size) -> Image:
    shares = {_even: 14, _white: 13, wood: 12, _weave: 11, _marble: 8, _patterned: 13, _printed: 4}
    shares[_photographed] = 25 if material.textures else 0
    return rng.choices([*shares], [*shares.values()])[0](rng, material, size)


def _turned(rng: Random, picture: Mask, size: Size, zoom: float = 1) -> Mask:
    centre = rng.uniform(0, picture.shape[1]), rng.uniform(0, picture.shape[0])
    turn = cv2.getRotationMatrix2D(centre, rng.choice([0, 90, rng.uniform(0, 360)]), zoom)
    return as_bytes(cv2.warpAffine(picture, turn, size, borderMode=cv2.BORDER_REFLECT))


def _blend(first: Mask, second: Mask, share: float, contrast: float = 1) -> Mask:
    weights = (1 - share) * contrast, share * contrast
    return as_bytes(cv2.addWeighted(first, weights[0], second, weights[1], 128 * (1 - contrast)))


def _even(rng: Random, _material: Material, size: Size) -> Image:
    colour = rng.choice([colours.any_colour, colours.dark])(rng)
    grain = _blend(clouds(rng, size, 4), clouds(rng, size, rng.uniform(30, 200)), rng.random())
    return duotone(grain, colours.mix(colour, BLACK, 0.3), colours.mix(colour, WHITE, 0.12))


def _white(rng: Random, _material: Material, size: Size) -> Image:
    colour = colours.mix(colours.paper(rng), BLACK, rng.uniform(0, 0.3))
    return duotone(clouds(rng, size, rng.uniform(2, 40)), colours.mix(colour, BLACK, 0.08), colour)


def wood(rng: Random, _material: Material, size: Size) -> Image:
    figure = clouds(rng, size, rng.uniform(2, 4), rng.uniform(6, 25))
    fibres = clouds(rng, size, rng.uniform(4, 16), rng.uniform(60, 250))
    grain = _blend(figure, fibres, rng.uniform(0.3, 0.7), rng.uniform(1, 2.2))
    for _ in range(rng.choice([0, 0, 1, 3])):
        knot, across = (rng.uniform(0, size[0]), rng.uniform(0, size[1])), rng.uniform(0.02, 0.12)
        for ring in range(rng.randint(1, 4)):
            width = max(size) * across * (1 + ring * 0.6)
            outline = ellipse(knot, width * rng.uniform(1, 1.3 + ring * 0.4), width)
            draw_line(grain, outline, width * 0.5 / (1 + 4 * ring), rng.randint(0, 90), closed=True)
    if rng.random() < 0.35:
        grain[:: max(round(size[1] * rng.uniform(0.12, 0.5)), 8)] = 0
    colour = colours.hsv(rng.uniform(12, 40), rng.uniform(0.2, 0.75), rng.uniform(0.35, 1))
    return duotone(
        _turned(rng, grain, size), colours.mix(colour, BLACK, rng.uniform(0.3, 0.8)), colour
    )


def _weave(rng: Random, _material: Material, size: Size) -> Image:
    threads = rng.uniform(25, 140)
    warp = clouds(rng, size, threads, threads / rng.uniform(1, 12))
    weft = clouds(rng, size, threads / rng.uniform(1, 4), threads)
    cloth = _blend(warp, weft, rng.uniform(0.2, 0.5), rng.uniform(1, 3.2))
    colour = rng.choice([colours.any_colour, colours.paper, colours.pale])(rng)
    return duotone(
        _turned(rng, cloth, size), colours.mix(colour, BLACK, rng.uniform(0.4, 0.95)), colour
    )


def _marble(rng: Random, material: Material, size: Size) -> Image:
    stone = rng.choice([_white, _white, _even])(rng, material, size)
    veins, chance = blank(size), np.random.default_rng(rng.getrandbits(32))
    for _ in range(rng.randint(2, 9)):
        steps = chance.normal(chance.normal(0, 0.015, 2), 0.018, (rng.randint(8, 50), 2))
        path = (steps.cumsum(axis=0) + chance.random(2)) * max(size)
        draw_line(veins, path, max(size) * 0.015 * rng.random() ** 2, rng.randint(80, 255))
    soft = cv2.multiply(cv2.blur(veins, (3, 3)), clouds(rng, size, 25), scale=1 / 160)
    paint(stone, as_bytes(soft), colours.dark(rng), rng.uniform(0.3, 0.9))
    return stone


def _patterned(rng: Random, _material: Material, size: Size) -> Image:
    cloth = plain(size, rng.choice([colours.paper, colours.any_colour])(rng))
    for _ in range(rng.randint(1, 2)):
        pattern = ornament.repeating(rng, size, max(size) * rng.uniform(0.02, 0.22))
        if rng.random() < 0.15:
            pattern = ornament.any_ornament(rng, size)
        paint(cloth, pattern, colours.any_colour(rng), rng.uniform(0.3, 1))
    return cloth


def _printed(rng: Random, material: Material, size: Size) -> Image:
    cloth = plain(size, rng.choice([colours.paper, colours.pale, colours.any_colour])(rng))
    prints = [icon(rng.choice(material.icons)) for _ in range(3)]
    extent = max(size) * rng.uniform(0.05, 0.16)
    for _ in range(rng.randint(10, 30)):
        centre = rng.uniform(0, size[0]), rng.uniform(0, size[1])
        stamp(cloth, rng.choice(prints), centre, extent, rng.uniform(0, 360))
    return cloth


def _photographed(rng: Random, material: Material, size: Size) -> Image:
    side = max(size) * rng.uniform(0.6, 3)
    texture = _texture(rng.choice(material.textures))
    texture = resized(texture, side, side) if side < len(texture) / 2 else texture
    surface = _turned(rng, texture, size, side / len(texture))
    if rng.random() < 0.3:
        grey = as_bytes(cv2.cvtColor(surface, cv2.COLOR_BGR2GRAY))
        return duotone(grey, colours.dark(rng), colours.any_colour(rng))
    return surface


@cache
def _texture(path: Path) -> Image:
    return as_bytes(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_COLOR))
