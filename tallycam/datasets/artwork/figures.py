"""Icons and shapes as printed symbols: flat, shaded, outlined, striped, or on a tinted disc."""

from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np

from tallycam.datasets import colours
from tallycam.datasets.artwork.drawings import SHEET
from tallycam.datasets.canvas import (
    Mask,
    Sprite,
    as_bytes,
    blank,
    cover,
    cut_out,
    draw_line,
    duotone,
    ellipse,
    mask_of,
    padded,
    size_of,
    stamp,
    thickened,
    trimmed,
)
from tallycam.datasets.colours import BLACK, WHITE, Colour
from tallycam.vision.geometry import Points

FINISHES = {"shaded": 40, "flat": 18, "inked": 14, "outlined": 14, "striped": 14}
"""The ways to tint a figure, with how often each is chosen."""


@lru_cache(maxsize=8192)
def icon(path: Path) -> Sprite:
    picture = as_bytes(cv2.imdecode(np.fromfile(path, np.uint8), cv2.IMREAD_UNCHANGED))
    return trimmed(cut_out(picture[..., 3].copy(), picture[..., :3].copy()))


def tinted(rng: Random, figure: Sprite, tint: Colour, finish: str) -> Sprite:
    figure = padded(figure, 6)
    ink = figure[..., 3].copy()
    grey = as_bytes(cv2.cvtColor(figure, cv2.COLOR_BGRA2GRAY))
    body = _filled_in(ink)
    details = as_bytes(cv2.bitwise_or(cv2.Canny(grey, 60, 140), cv2.Canny(ink, 60, 140)))
    if finish == "flat":
        return trimmed(cut_out(rng.choice([ink, body]), tint))
    if finish == "shaded":
        return trimmed(cut_out(ink, _shaded(rng, grey, ink, tint)))
    lines = thickened(details, rng.uniform(1, 2.6))
    if finish == "inked":
        sprite = cut_out(body, tint)
        cover(sprite, cut_out(thickened(details, 1), colours.mix(tint, BLACK, rng.uniform(0.6, 1))))
        return trimmed(sprite)
    if finish == "striped":
        lines |= body & _hatching(rng, ink)
    return trimmed(cut_out(thickened(lines, 1) if lines.mean() < 25 else lines, tint))


def on_disc(rng: Random, figure: Sprite, tint: Colour) -> Sprite:
    centre = SHEET[0] / 2, SHEET[1] / 2
    disc = cut_out(mask_of(SHEET, ellipse(centre, 124, 124)), tint)
    stamp(disc, figure, centre, rng.uniform(68, 100))
    return disc


def printed_shape(rng: Random, outline: Points, tint: Colour, finish: str) -> Sprite:
    body, edge = mask_of(SHEET, outline), blank(SHEET)
    draw_line(edge, outline, rng.uniform(1.5, 5), closed=True)
    if finish == "striped":
        edge |= body & _hatching(rng, body)
    elif finish != "outlined":
        edge |= body
    return trimmed(cut_out(edge, tint))


def _filled_in(ink: Mask) -> Mask:
    outlines, _ = cv2.findContours(as_bytes(ink > 100), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    return as_bytes(cv2.drawContours(ink.copy(), outlines, -1, 255, cv2.FILLED))


def _shaded(rng: Random, grey: Mask, ink: Mask, tint: Colour) -> Sprite:
    """The figure's usual shade becomes the tint; its darker and lighter parts stay so."""
    usual = float(np.median(grey[ink > 128]))
    shadow = colours.mix(tint, BLACK, rng.uniform(0.3, 0.95))
    light = colours.mix(tint, WHITE, rng.uniform(0.3, 0.95))
    lower = duotone(as_bytes(cv2.convertScaleAbs(grey, alpha=255 / (usual + 1))), shadow, tint)
    above = np.clip((grey.astype(np.float32) - usual) * 255 / (256 - usual), 0, 255)
    return np.where((grey < usual)[..., None], lower, duotone(as_bytes(above), tint, light))


def _hatching(rng: Random, like: Mask) -> Mask:
    width, height = size_of(like)
    period = rng.randint(4, 14)
    across = np.arange(width) + np.arange(height)[:, None] * rng.choice([0, 0, 1])
    return as_bytes((across % period < period * rng.uniform(0.2, 0.5)) * 255)
