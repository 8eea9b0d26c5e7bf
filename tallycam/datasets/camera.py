"""What light and a cheap camera do to a picture."""

from random import Random

import cv2
import numpy as np

from tallycam.datasets.canvas import (
    Mask,
    as_bytes,
    blank,
    clouds,
    draw_line,
    ellipse,
    fill_polygon,
    mask_of,
    noise,
    paint,
    size_of,
)
from tallycam.vision.cards import Image, Point


def add_glare(rng: Random, picture: Image, centre: Point, extent: float) -> Mask:
    """A lamp's reflection. Returns how white it made each pixel."""
    size = size_of(picture)
    shrink = max(extent / 16, 1)
    small = max(round(size[0] / shrink), 1), max(round(size[1] / shrink), 1)
    across = extent / shrink
    spot = ellipse(
        (centre[0] / shrink, centre[1] / shrink),
        across,
        across * rng.uniform(0.25, 1),
        rng.uniform(0, 180),
    )
    soft = cv2.GaussianBlur(mask_of(small, spot), (0, 0), across * rng.uniform(0.06, 0.3))
    strength = rng.uniform(0.25, 0.75) if rng.random() < 0.85 else 1
    glare = as_bytes(cv2.resize(cv2.convertScaleAbs(soft, alpha=strength), size))
    paint(picture, glare, (250, 253, 255))
    return glare


def light(rng: Random, picture: Image) -> Image:
    """Uneven light of any warmth, from dusk to overexposed, with shadows soft and hard."""
    size = size_of(picture)
    small = max(size[0] // 3, 8), max(size[1] // 3, 8)
    unevenness = rng.uniform(0.1, 0.9)
    level = cv2.convertScaleAbs(
        clouds(rng, small, 2.5), alpha=unevenness, beta=128 * (1 - unevenness)
    )
    if rng.random() < 0.3:
        level = cv2.multiply(level, ~_shadow(rng, small), scale=1 / 255)
    exposure = rng.choices([rng.uniform(0.85, 1.12), rng.uniform(0.4, 0.85), 1.25], [62, 32, 6])[0]
    warmth = rng.choices([rng.gauss(0, 0.05), rng.uniform(0.1, 0.36), -0.14], [66, 26, 8])[0]
    gains = np.array([1 - warmth * 1.2, 1 - warmth * 0.25 + rng.gauss(0, 0.03), 1 + warmth * 0.3])
    gains /= gains.max()
    lamp = cv2.merge([cv2.convertScaleAbs(level, alpha=gain) for gain in gains])
    return as_bytes(
        cv2.multiply(picture, cv2.resize(lamp, size), scale=exposure / int(level.max()))
    )


def _shadow(rng: Random, size: tuple[int, int]) -> Mask:
    shadow, depth = blank(size), rng.randint(50, 150)
    points = [
        (rng.uniform(-0.4, 1.4) * size[0], rng.uniform(-0.4, 1.4) * size[1]) for _ in range(4)
    ]
    if rng.random() < 0.5:
        fill_polygon(shadow, points, depth)
    else:
        draw_line(shadow, points[:3], max(size) * rng.uniform(0.05, 0.3), depth)
    softness = rng.choice([1, 2, 5, 13])
    return as_bytes(cv2.blur(shadow, (softness, softness)))


def photograph(rng: Random, picture: Image, card_height: float) -> Image:
    """Blur, tone, noise, sharpening and JPEG. Blur stays within what leaves such cards legible."""
    most_blur = min(card_height / 85, 3.5)
    if rng.random() < 0.12 and most_blur > 0.7:
        streak = blank((9, 9))
        draw_line(streak, ellipse((4, 4), min(most_blur * 3, 8), 0, rng.uniform(0, 180), 2), 1)
        picture = as_bytes(cv2.filter2D(picture, -1, streak / streak.sum()))
    elif (blur := most_blur * rng.random() ** 1.5) > 0.35:
        picture = as_bytes(cv2.GaussianBlur(picture, (0, 0), blur))
    picture = _toned(rng, picture)
    grain = cv2.merge([noise(rng, size_of(picture)) for _ in range(3)])
    amount = 0.28 * rng.random() ** 2
    picture = as_bytes(cv2.addWeighted(picture, 1, grain, amount, -128 * amount))
    if rng.random() < 0.25:
        picture = sharpened(picture, rng.uniform(0.3, 1.2))
    if rng.random() < 0.5:
        _, jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(35, 90)])
        picture = as_bytes(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture


def sharpened(picture: Image, amount: float) -> Image:
    return as_bytes(cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (3, 3)), -amount, 0))


def _toned(rng: Random, picture: Image) -> Image:
    haze = 60 * rng.random() ** 4
    curve = (np.arange(256) / 255) ** rng.uniform(0.75, 1.3) * (255 - haze) + haze
    saturation = rng.triangular(0.55, 1.3, 1)
    towards_grey = saturation * np.eye(3) + (1 - saturation) * np.array([0.114, 0.587, 0.299])
    return as_bytes(cv2.transform(cv2.LUT(picture, as_bytes(curve)), towards_grey))
