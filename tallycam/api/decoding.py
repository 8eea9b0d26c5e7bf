"""Decoding the pictures that are sent, within a bound on memory. Small files can be huge."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import PIL.Image
from PIL.JpegImagePlugin import JpegImageFile

from tallycam.api import heap
from tallycam.vision.cards import Image
from tallycam.vision.sources.photos import PhotoError, load_photo

PHOTO_BYTES, FRAME_BYTES = 420_000_000, 200_000_000
"""The most that one may take, as it came and as it is decoded."""

_LARGE = 50_000_000

# A picture is held twice at the peak, and transparency, depth and WebP each need further copies.
_PLAIN, _COSTLY = 8, 18  # bytes a pixel
_PLAIN_FORMATS, _PLAIN_MODES = ("JPEG", "MPO", "HEIF", "PNG", "TIFF", "BMP"), ("RGB", "L", "P", "1")

# One thread, so one peak at a time.
_decoder = ThreadPoolExecutor(1, "decoder")


@dataclass(frozen=True, eq=False)
class Decoded:
    image: Image
    scale: float
    """From its pixels to those of the picture that was sent."""


def decoded(content: bytes, side: int | None = None, budget: int = PHOTO_BYTES) -> Decoded:
    """A JPEG comes out smaller where the budget demands it, or a longer `side` allows it."""
    sent, budget = 0, budget - len(content)

    def plan(picture: PIL.Image.Image) -> None:
        nonlocal sent
        sent, pixels = max(picture.size), picture.width * picture.height
        cost = _bytes_a_pixel(picture)
        if isinstance(picture, JpegImageFile):
            is_too_large = pixels * max(cost, _coefficients(picture) + 4) > budget
            shrink = max(1 + is_too_large, sent // (side or sent))
            picture.draft(None, (picture.width // shrink or 1, picture.height // shrink or 1))
            share = picture.width * picture.height / pixels
            cost = max(cost * share, _coefficients(picture) + 4 * share)
        if pixels * cost > budget:
            raise PhotoError(
                "the picture is too large: the limit for one of its kind is {area} megapixels",
                area=math.floor(budget / cost / 10**6),
            )
        if pixels * cost > _LARGE:
            heap.give_back()

    image = _decoder.submit(load_photo, content, before_decoding=plan).result()
    return Decoded(image, sent / max(image.shape[:2]))


def _bytes_a_pixel(picture: PIL.Image.Image) -> float:
    is_plain = picture.format in _PLAIN_FORMATS and picture.mode in _PLAIN_MODES
    return _PLAIN if is_plain and not picture.has_transparency_data else _COSTLY


def _coefficients(picture: JpegImageFile) -> float:
    """Bytes a pixel. A JPEG in several scans is kept whole meanwhile, at any size."""
    samples = [across * down for _, across, down, _ in picture.layer]
    return 2 * sum(samples) / max(samples)
