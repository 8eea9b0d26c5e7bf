"""Draws what was read onto the picture: each value shown and each symbol numbered."""

import math
import zlib
from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from tallycam.language import Language, Phrase
from tallycam.vision.cards import OTHER, Card, Doubt, Face, Image, Mark, Point, Sighting
from tallycam.vision.geometry import resized
from tallycam.vision.report import caption

Colour = tuple[int, int, int]
"""Blue, green, red."""

WHITE: Colour = (255, 255, 255)
INK: Colour = (38, 30, 26)
GREEN: Colour = (84, 128, 16)
AMBER: Colour = (30, 184, 255)
RED: Colour = (48, 40, 208)

_KIND_COLOURS: dict[str, Colour] = {
    "mushroom": (200, 98, 24),
    "pig": (40, 214, 255),
    "sweep": RED,
    OTHER: (104, 96, 92),
}
_TAUGHT_COLOURS: tuple[Colour, ...] = (
    (168, 60, 124),
    (128, 124, 0),
    (20, 96, 196),
    (120, 40, 196),
    (32, 124, 76),
    (150, 70, 40),
)
DOUBTS = {
    Doubt.GLARE: Phrase("glare"),
    Doubt.TOO_SMALL: Phrase("too small"),
    Doubt.COVERED: Phrase("covered"),
    Doubt.CUT_OFF: Phrase("cut off"),
    Doubt.BLURRED: Phrase("blurred"),
    Doubt.SIX_OR_NINE: Phrase("6 or 9"),
    Doubt.UNCLEAR: Phrase("unclear"),
    Doubt.UNFAMILIAR: Phrase("unfamiliar"),
    Doubt.DISPUTED: Phrase("disputed"),
}
_SMALLEST_TEXT = 11
_BOLD = 600
_DASHES_A_SIDE = 5


def annotate(
    image: Image,
    sighting: Sighting,
    *,
    max_side: int | None = None,
    language: Language = Language.ENGLISH,
) -> Image:
    """A marked copy of the picture, first shrunk to `max_side` if it is larger.

    A sure card has a solid outline. An unsure one has a dashed outline, a question mark and why.
    """
    scale = min(1.0, max_side / max(image.shape[:2])) if max_side else 1.0
    canvas = shrunk(image, scale)
    outlines = [[(x * scale, y * scale) for x, y in card.corners] for card in sighting.cards]
    for card, outline in zip(sighting.cards, outlines, strict=True):
        draw_outline(canvas, outline, GREEN if card.sure else AMBER, dashed=not card.sure)
        if card.reading.face is Face.SYMBOLS:
            _number_marks(canvas, card.marks, scale)
    # Labels go on last, so that no neighbour's outline crosses one.
    for card, outline in zip(sighting.cards, outlines, strict=True):
        _label(canvas, card, outline, language)
    return canvas


def shrunk(image: Image, scale: float) -> Image:
    """A copy, `scale` times the size."""
    return resized(image, image.shape[1] * scale, image.shape[0] * scale)


def draw_outline(canvas: Image, corners: Sequence[Point], colour: Colour, *, dashed: bool) -> None:
    """With a contrasting edge, so that it shows on any table."""
    points = np.array(corners)
    sides = np.stack([points, np.roll(points, -1, axis=0)], axis=1)
    if dashed:
        stops = np.linspace(sides[:, 0], sides[:, 1], 2 * _DASHES_A_SIDE, axis=1)
        sides = stops.reshape(-1, 2, 2)
    strokes = list(sides.round().astype(np.int32))
    width = max(2, round(min(_short_side(corners) / 45, max(canvas.shape) / 250)))
    cv2.polylines(canvas, strokes, False, _contrast(colour), width + 2, cv2.LINE_AA)
    cv2.polylines(canvas, strokes, False, colour, width, cv2.LINE_AA)


def draw_tag(canvas: Image, text: str, centre: Point, size: float, colour: Colour) -> None:
    """Text `size` pixels high on a rounded tag, moved if need be to lie inside the picture."""
    size = max(_SMALLEST_TEXT, round(size))
    font = cv2.FontFace("sans")
    text_width = cv2.getTextSize((0, 0), text, (0, 0), font, size, _BOLD)[2]
    radius = round(size * 0.66)
    reach = max(0, round(text_width / 2 - size * 0.34))
    height, width = canvas.shape[:2]
    x = round(max(min(centre[0], width - reach - radius), reach + radius))
    y = round(max(min(centre[1], height - radius), radius))
    for fill, edge in ((_contrast(colour), max(1, size // 14)), (colour, 0)):
        cv2.line(canvas, (x - reach, y), (x + reach, y), fill, 2 * (radius + edge), cv2.LINE_AA)
    baseline = x - text_width // 2, y + round(size * 0.37)
    cv2.putText(canvas, text, baseline, _contrast(colour), font, size, _BOLD)


def draw_mark(canvas: Image, kind: str, at: Point, radius: float, text: str) -> None:
    """A ring in the kind's colour, with the text on its shoulder."""
    (x, y), colour = at, _kind_colour(kind)
    width = max(1, round(radius / 16))
    cv2.circle(canvas, (round(x), round(y)), round(radius), colour, width, cv2.LINE_AA)
    size = min(radius * 0.6, max(canvas.shape) / 40)
    draw_tag(canvas, text, (x + radius * 0.65, y - radius * 0.65), size, colour)


def _label(canvas: Image, card: Card, outline: Sequence[Point], language: Language) -> None:
    """On the card's upper edge, where it hides the least; the doubt goes on the lower edge."""
    sides = zip(outline, [*outline[1:], outline[0]], strict=True)
    middles = sorted((((a[0] + b[0]) / 2, (a[1] + b[1]) / 2) for a, b in sides), key=lambda p: p[1])
    text = caption(card.reading).text(language).replace("-", "−") + ("" if card.sure else " ?")
    width = _short_side(outline)
    size = min(width * 0.24, width * 1.7 / len(text), max(canvas.shape) / 32)
    x, y = middles[0]
    clearance = 0.6 * size if card.marks else 0  # from the symbols' numbers
    draw_tag(canvas, text, (x, y - clearance), size, GREEN if card.sure else AMBER)
    if card.doubt is not None:
        doubt = DOUBTS[card.doubt].text(language)
        draw_tag(canvas, doubt, middles[-1], min(size, width * 0.14), AMBER)


def _number_marks(canvas: Image, marks: Sequence[Mark], scale: float) -> None:
    """Each kind is counted from 1, from the top of the picture down."""
    counted: Counter[str] = Counter()
    for mark in sorted(marks, key=lambda mark: mark.at[::-1]):
        counted[mark.kind] += 1
        at = mark.at[0] * scale, mark.at[1] * scale
        draw_mark(canvas, mark.kind, at, mark.radius * scale, str(counted[mark.kind]))


def _kind_colour(kind: str) -> Colour:
    taught = _TAUGHT_COLOURS[zlib.crc32(kind.encode()) % len(_TAUGHT_COLOURS)]
    return _KIND_COLOURS.get(kind, taught)


def _contrast(colour: Colour) -> Colour:
    blue, green, red = colour
    return INK if 0.11 * blue + 0.59 * green + 0.3 * red > 150 else WHITE


def _short_side(corners: Sequence[Point]) -> float:
    return min(math.dist(corners[0], corners[1]), math.dist(corners[1], corners[2]))
