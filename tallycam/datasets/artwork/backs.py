"""Card backs: a pattern, often a medallion, often lettering."""

from random import Random

import cv2
import numpy as np

from tallycam.datasets import colours
from tallycam.datasets.artwork import ornament
from tallycam.datasets.artwork.card import Artwork, Blank
from tallycam.datasets.artwork.figures import icon
from tallycam.datasets.artwork.lettering import any_font, any_word, written
from tallycam.datasets.canvas import (
    Size,
    Sprite,
    as_bytes,
    clouds,
    cover,
    cut_out,
    draw_line,
    duotone,
    ellipse,
    fill_polygon,
    padded,
    paint,
    plain,
    rounded_rectangle,
    size_of,
    stamp,
    thickened,
)
from tallycam.datasets.colours import Colour
from tallycam.datasets.material import Material
from tallycam.vision.cards import BACK, Image
from tallycam.vision.geometry import resized


def draw_back(rng: Random, material: Material, blank: Blank) -> Artwork:
    width, height = size = blank.size
    centre = width / 2, height / 2
    ground = rng.choice([colours.vivid, colours.vivid, colours.dark, colours.any_colour])(rng)
    accent = colours.legible_on(ground, rng.choice([colours.paper, colours.vivid])(rng))
    picture = plain(size, ground)
    if rng.random() < 0.25:
        picture = duotone(clouds(rng, size, 3), ground, colours.vivid(rng))
    lettered = rng.random() < 0.6
    if lettered and rng.random() < 0.3:
        ground = rng.choice([colours.paper, colours.pale, colours.dark])(rng)
        picture = rng.choice([plain(size, ground), _many_colours(rng, size)])
    for _ in range(rng.randint(0 if lettered else 1, 2)):
        thread = accent if rng.random() < 0.7 else colours.vivid(rng)
        paint(picture, ornament.any_ornament(rng, size), thread, rng.uniform(0.25, 1))
    if rng.random() < 0.4:
        frame = rounded_rectangle(size, blank.radius, width * rng.uniform(0.08, 0.16))
        draw_line(picture, frame, width * rng.uniform(0.008, 0.03), accent, closed=True)
    if rng.random() < 0.5:
        medallion = ornament.motif(rng, centre, width * rng.uniform(0.25, 0.8))
        if lettered and rng.random() < 0.5:
            medallion = ellipse(centre, width * 0.7, height * 0.75, rng.uniform(-30, 30))
        ground = rng.choice([ground, accent, colours.vivid(rng)])
        fill_polygon(picture, medallion, ground)
        draw_line(picture, medallion, width * 0.02, accent, closed=True)
    if lettered:
        _add_lettering(rng, material, picture, ground)
    elif rng.random() < 0.2:
        stamp(picture, icon(rng.choice(material.icons)), centre, width * rng.uniform(0.15, 0.35))
    blank.add_border(picture)
    return Artwork(blank.cut(picture), BACK)


def _many_colours(rng: Random, size: Size) -> Image:
    """A smooth run through several hues."""
    hues = cv2.convertScaleAbs(clouds(rng, size, rng.uniform(2, 4)), alpha=rng.uniform(0.6, 2))
    strength = np.full_like(hues, rng.randint(110, 255)), np.full_like(hues, rng.randint(170, 255))
    turned = as_bytes(hues + np.uint8(rng.randrange(256)))
    return as_bytes(cv2.cvtColor(cv2.merge([turned, *strength]), cv2.COLOR_HSV2BGR_FULL))


def _name(rng: Random, material: Material, ground: Colour) -> Sprite:
    """A game's name: one or two lines, plain or in many colours, outlined or on a banner."""
    font, spacing = any_font(rng, material), rng.randint(2, 14)
    lines = [written(font, any_word(rng, 3, 7), spacing) for _ in range(rng.choice([1, 1, 1, 2]))]
    widest = max(line.shape[1] for line in lines)
    lines = [resized(line, widest, len(line) * min(widest / line.shape[1], 1.3)) for line in lines]
    word = padded(np.vstack([padded(line, 4) for line in lines]), 10)
    word = thickened(word, rng.uniform(1, 3)) if rng.random() < 0.4 else word
    ink = colours.legible_on(ground, rng.choice([colours.paper, colours.vivid, colours.dark])(rng))
    letters = cut_out(word, _many_colours(rng, size_of(word)) if rng.random() < 0.2 else ink)
    if rng.random() < 0.45:
        return letters
    behind = np.full_like(word, 255) if rng.random() < 0.25 else thickened(word, rng.uniform(3, 9))
    sprite = cut_out(
        behind, colours.legible_on(ink, rng.choice([colours.dark, colours.paper])(rng))
    )
    cover(sprite, letters)
    return sprite


def _add_lettering(rng: Random, material: Material, picture: Image, ground: Colour) -> None:
    width, height = size_of(picture)
    sprite = _name(rng, material, ground)
    angle = rng.choice([0, 0, 90, -90, rng.uniform(-65, -15)])
    length = (height if abs(angle) > 45 else width) * rng.uniform(0.55, 0.98)
    length = min(length, width * 0.8 * sprite.shape[1] / len(sprite))
    if rng.random() < 0.6:
        stamp(picture, sprite, (width / 2, height / 2), length, angle)
        return
    offset = rng.uniform(0.12, 0.3)
    for side, turn in ((-1, 0), (1, 180)):
        across, down = (side * offset * 0.7, 0) if abs(angle) > 45 else (0, side * offset)
        stamp(
            picture, sprite, (width * (0.5 + across), height * (0.5 + down)), length, angle + turn
        )
