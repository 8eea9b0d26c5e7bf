"""Card backs: a pattern, often a medallion, often lettering."""

from random import Random

from tallycam.datasets import colours
from tallycam.datasets.artwork import ornament
from tallycam.datasets.artwork.card import Artwork, Blank
from tallycam.datasets.artwork.figures import icon
from tallycam.datasets.artwork.lettering import any_font, any_word, written
from tallycam.datasets.canvas import (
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


def draw_back(rng: Random, material: Material, blank: Blank) -> Artwork:
    width, height = size = blank.size
    centre = width / 2, height / 2
    ground = rng.choice([colours.vivid, colours.vivid, colours.dark, colours.any_colour])(rng)
    accent = colours.legible_on(ground, rng.choice([colours.paper, colours.vivid])(rng))
    picture = plain(size, ground)
    if rng.random() < 0.25:
        picture = duotone(clouds(rng, size, 3), ground, colours.vivid(rng))
    lettered = rng.random() < 0.5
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


def _add_lettering(rng: Random, material: Material, picture: Image, ground: Colour) -> None:
    width, height = size_of(picture)
    ink = colours.legible_on(ground, rng.choice([colours.paper, colours.vivid])(rng))
    word = padded(written(any_font(rng, material), any_word(rng)), 6)
    sprite = cut_out(word, ink)
    if rng.random() < 0.4:
        sprite = cut_out(thickened(word, 4), colours.legible_on(ink, colours.dark(rng)))
        cover(sprite, cut_out(word, ink))
    angle = rng.choice([0, 0, 90, -90, rng.uniform(-65, -15)])
    length = (height if abs(angle) > 45 else width) * rng.uniform(0.5, 0.85)
    if rng.random() < 0.7:
        stamp(picture, sprite, (width / 2, height / 2), length, angle)
        return
    offset = rng.uniform(0.12, 0.3)
    for side, turn in ((-1, 0), (1, 180)):
        across, down = (side * offset * 0.7, 0) if abs(angle) > 45 else (0, side * offset)
        stamp(
            picture, sprite, (width * (0.5 + across), height * (0.5 + down)), length, angle + turn
        )
