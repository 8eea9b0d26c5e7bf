"""Things on a table that are not cards, some of them much like one."""

from random import Random

from tallycam.datasets import colours
from tallycam.datasets.artwork import ornament
from tallycam.datasets.artwork.figures import icon
from tallycam.datasets.artwork.lettering import any_font, any_word, written
from tallycam.datasets.canvas import (
    Size,
    Sprite,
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
from tallycam.datasets.colours import BLACK, WHITE
from tallycam.datasets.material import Material
from tallycam.vision.cards import Image


def any_clutter(rng: Random, material: Material) -> tuple[Sprite, float]:
    """A thing, and its height in card heights."""
    things = {
        _phone: (1.3, 1.9),
        _paper: (0.9, 3),
        _box: (1.3, 2.8),
        _coaster: (0.9, 1.3),
        _crockery: (0.8, 2.2),
        _stick: (1.5, 5),
        _object: (0.3, 1.6),
    }
    draw = rng.choice([*things])
    return draw(rng, material), rng.uniform(*things[draw])


def wooden_disc(rng: Random) -> Sprite:
    red = colours.hsv(rng.uniform(-8, 10), rng.uniform(0.7, 0.95), rng.uniform(0.55, 0.9))
    top = duotone(clouds(rng, (64, 64), 3, 12), colours.mix(red, BLACK, 0.25), red)
    rim = ellipse((32, 32), 60, 60)
    draw_line(top, rim[: rng.randint(12, 32)], rng.uniform(2, 7), colours.mix(red, BLACK, 0.45))
    return cut_out(mask_of((64, 64), rim), top)


def mat(rng: Random) -> Sprite:
    size, colour = (160, 80), rng.choice([colours.dark, colours.any_colour])(rng)
    picture = duotone(
        clouds(rng, size, rng.uniform(3, 120)), colours.mix(colour, BLACK, 0.4), colour
    )
    if rng.random() < 0.5:
        picture[rng.randrange(size[1])] //= 2
    return _whole(picture, rng.uniform(0, 4))


def _whole(picture: Image, radius: float = 0) -> Sprite:
    size = size_of(picture)
    return cut_out(mask_of(size, rounded_rectangle(size, radius)), picture)


def _phone(rng: Random, material: Material) -> Sprite:
    size = rng.randint(72, 84), 160
    picture = plain(size, rng.choice([colours.dark, colours.dark, colours.any_colour])(rng))
    if rng.random() < 0.3:
        for lens in range(rng.randint(1, 3)):
            fill_polygon(picture, ellipse((16, 16 + 15 * lens), 12, 12), (20, 20, 20))
        return _whole(picture, 11)
    glass = duotone(
        clouds(rng, size, 2), BLACK, rng.choice([colours.dark, colours.any_colour])(rng)
    )
    paint(picture, mask_of(size, rounded_rectangle(size, 8, 3)), glass)
    for app in range(rng.choice([0, 0, 12, 20])):
        at = size[0] * (0.18 + 0.21 * (app % 4)), 24.0 + 24 * (app // 4)
        fill_polygon(picture, rectangle(at, 12, 12), colours.vivid(rng))
    if rng.random() < 0.25:
        clock = written(any_font(rng, material), f"{rng.randint(1, 23)}:{rng.randint(10, 59)}")
        stamp(picture, cut_out(clock, WHITE), (size[0] / 2, 34), 46)
    return _whole(picture, 11)


def _write_lines(rng: Random, material: Material, picture: Image, lines: int, pitch: float) -> None:
    font, ink = any_font(rng, material), colours.legible_on(_middle(picture), colours.dark(rng))
    width = picture.shape[1]
    for line in range(lines):
        words = cut_out(written(font, any_word(rng, 6, 16)), ink)
        length = min(width * 0.8, pitch * 0.7 * words.shape[1] / words.shape[0])
        stamp(picture, words, (width * 0.1 + length / 2, pitch * (line + 1.2)), length)


def _middle(picture: Image) -> colours.Colour:
    blue, green, red = picture[len(picture) // 2, picture.shape[1] // 2].tolist()
    return blue, green, red


def _paper(rng: Random, material: Material) -> Sprite:
    size: Size = rng.randint(80, 160), 160
    picture = plain(size, rng.choice([colours.paper, colours.paper, colours.pale])(rng))
    pitch = rng.uniform(10, 20)
    if rng.random() < 0.4:
        for rule in range(2, int(160 / pitch)):
            draw_line(picture, [(0, rule * pitch), (size[0], rule * pitch)], 1, (215, 190, 170))
    _write_lines(rng, material, picture, rng.choice([0, 3, int(140 / pitch)]), pitch)
    return _whole(picture)


def _box(rng: Random, material: Material) -> Sprite:
    size: Size = rng.randint(90, 160), 160
    colour = colours.any_colour(rng)
    picture = duotone(clouds(rng, size, rng.uniform(2, 9)), colour, colours.any_colour(rng))
    for _ in range(rng.randint(0, 3)):
        at = size[0] * rng.uniform(0.2, 0.8), rng.uniform(80, 135)
        stamp(
            picture, icon(rng.choice(material.icons)), at, rng.uniform(20, 60), rng.uniform(-30, 30)
        )
    _write_lines(rng, material, picture, rng.randint(2, 4), rng.uniform(14, 24))
    side = rng.choice([colours.mix(colour, BLACK, 0.5), colours.paper(rng)])
    picture[:, -rng.randint(6, 22) :] = side
    picture[-rng.randint(4, 20) :] = colours.mix(side, BLACK, 0.3)
    return _whole(picture)


def _coaster(rng: Random, material: Material) -> Sprite:
    size = 112, 112
    cork = colours.hsv(rng.uniform(22, 38), rng.uniform(0.3, 0.6), rng.uniform(0.6, 0.9))
    colour = rng.choice([cork, colours.any_colour(rng)])
    picture = duotone(clouds(rng, size, 50), colours.mix(colour, BLACK, 0.4), colour)
    radius = rng.choice([55, 55, rng.uniform(8, 24)])
    if rng.random() < 0.6:
        draw_line(picture, rounded_rectangle(size, radius * 0.8, 10), 3, colours.dark(rng), True)
    if radius > 50 and rng.random() < 0.5:
        paint(picture, ornament.rosette(rng, size), colours.any_colour(rng))
    elif rng.random() < 0.3:
        _write_lines(rng, material, picture, 2, 28)
    return _whole(picture, radius)


def _crockery(rng: Random, _material: Material) -> Sprite:
    size, centre = (128, 128), (64, 64)
    glaze = rng.choice([colours.paper, colours.any_colour])(rng)
    picture, shape = plain(size, glaze), blank(size)
    fill_polygon(shape, ellipse(centre, 100, 100))
    if rng.random() < 0.5:
        fill_polygon(shape, rectangle((112, 64), 28, 16))
    inside = rng.choice([(20, 40, 70), colours.mix(glaze, BLACK, 0.12)])
    fill_polygon(picture, circle(centre, rng.uniform(60, 88)), inside)
    return cut_out(shape, picture)


def _stick(rng: Random, _material: Material) -> Sprite:
    """A pen, a ruler or a rack."""
    picture = plain((rng.randint(8, 44), 160), rng.choice([colours.dark, colours.any_colour])(rng))
    picture[: rng.randint(0, 40)] = colours.any_colour(rng)
    picture[:, : rng.randint(1, 6)] //= 2
    return _whole(picture, 3)


def _object(rng: Random, material: Material) -> Sprite:
    return icon(rng.choice(material.icons))
