"""Numerals and words in a typeface, styled as printers style them."""

import math
import string
from functools import lru_cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from tallycam.datasets.canvas import (
    Mask,
    Sprite,
    as_bytes,
    blank,
    cover,
    cut_out,
    padded,
    size_of,
    thickened,
)
from tallycam.datasets.colours import Colour
from tallycam.datasets.material import Material
from tallycam.vision.geometry import resized

_EM = 88
_LINE_HEIGHT, _BASELINE = 128, 96
_SIGN_SIZE = 84
_UNBROKEN = 0.95
"""The share of a digit's ink that must outlast thinning, or a stroke has been lost."""


def any_font(rng: Random, material: Material) -> Path:
    return rng.choice(rng.choice(material.typefaces))


def any_word(rng: Random, shortest: int = 3, longest: int = 8) -> str:
    word = "".join(rng.choices(string.ascii_lowercase, k=rng.randint(shortest, longest)))
    return word.upper() if rng.random() < 0.6 else word.title()


def written(font: Path, text: str, spacing: int = 5) -> Mask:
    """The text, cropped to its ink."""
    gap = blank((spacing, _LINE_HEIGHT))
    pieces = [piece for character in text for piece in (_glyph(font, character), gap)]
    return _cropped(np.hstack(pieces))


def _cropped(mask: Mask) -> Mask:
    left, top, width, height = cv2.boundingRect(mask)
    return mask[top : top + height, left : left + width]


@lru_cache(maxsize=1024)
def _font(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, _EM, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=50_000)
def _glyph(font: Path, character: str) -> Mask:
    sheet = Image.new("L", (2 * _EM, _LINE_HEIGHT))
    ImageDraw.Draw(sheet).text((_EM // 4, _BASELINE), character, 255, _font(font), anchor="ls")
    mask = as_bytes(sheet)
    left, _, width, _ = cv2.boundingRect(mask)
    return mask[:, left : left + width].copy()


class NumeralStyle:
    """One deck's way of printing numerals."""

    PADDING = 12
    """Room round the digits for their outline and shadow."""

    def __init__(self, rng: Random, material: Material) -> None:
        self.font = any_font(rng, material)
        self.mark = rng.choices(["none", "bar", "dot", "dot below"], [35, 38, 20, 7])[0]
        """What tells 6 from 9."""
        self.outlined = rng.random() < 0.35
        self.hollow = self.outlined and rng.random() < 0.2
        self._marks_every_value = self.mark == "bar" and rng.random() < 0.15
        self._spacing = rng.randint(2, 11)
        self._slant = rng.uniform(0.08, 0.25) if rng.random() < 0.1 else 0
        self._stretch = rng.triangular(0.72, 1.2, 1)
        self._bolder = rng.choices([0, 1, 2], [6, 3, 1])[0]
        self._outline = rng.uniform(1.5, 4.5)
        self._shadow = rng.randint(2, 6) if rng.random() < (0.5 if self.outlined else 0.06) else 0
        self._rule = rng.uniform(0.07, 0.15)
        self._rule_gap = rng.uniform(0.05, 0.15)
        self._minus_length = rng.uniform(0.22, 0.55) if rng.random() < 0.6 else None
        self._waist, self._stems, self._hairlines = 1.0, 0, 0

    def exaggerate(self, rng: Random) -> None:
        """Make a rare typeface of a common one: narrow, wide, leaning, hollow or with hairlines."""
        self._stretch *= rng.choices([rng.uniform(0.45, 0.9), 1, rng.uniform(1.1, 1.5)], [4, 4, 2])[
            0
        ]
        self._waist = math.exp(rng.gauss(0, 0.17))
        if rng.random() < 0.25:
            self._slant = rng.uniform(0.1, 0.33)
        if rng.random() < 0.12:
            self.outlined = self.hollow = True
        if rng.random() < 0.4:
            self._bolder, self._stems, self._hairlines = 0, rng.randint(0, 7), rng.randint(0, 6)

    def print(self, text: str, ink: Colour, edge: Colour) -> tuple[Sprite, float]:
        """The sprite, and the share of its height that the digits take."""
        digits = self._redrawn(
            written(self.font, text.removeprefix("-"), self._spacing + self._stems)
        )
        shape = self._marked(self._signed(digits) if text.startswith("-") else digits, text)
        shape = self._slanted(shape)
        shape = padded(resized(shape, shape.shape[1] * self._stretch, len(shape)), self.PADDING)
        if self._bolder:
            shape = thickened(shape, self._bolder)
        return self._inked(shape, ink, edge), len(digits) / len(shape)

    def print_shape(self, shape: Mask, ink: Colour, edge: Colour) -> tuple[Sprite, float]:
        """As `print`, of a sign that is not in the typeface."""
        sign = _cropped(shape) if shape.any() else ~shape
        sign = resized(sign, *np.multiply(size_of(sign), _SIGN_SIZE / max(sign.shape)))
        whole = padded(sign, self.PADDING)
        return self._inked(whole, ink, edge), len(sign) / len(whole)

    def _redrawn(self, digits: Mask) -> Mask:
        """With a higher or lower waist, thicker upright strokes and thinner level ones."""
        rows = np.linspace(0, 1, len(digits)) ** self._waist * (len(digits) - 1)
        digits = padded(digits[rows.round().astype(int)], _EM // 8)
        thinned = cv2.erode(digits, np.ones((self._hairlines + 1, 1), np.uint8))
        restored = cv2.dilate(thinned, np.ones((self._hairlines + 1, 1), np.uint8))
        if restored.sum() > _UNBROKEN * digits.sum():
            digits = as_bytes(thinned)
        return _cropped(as_bytes(cv2.dilate(digits, np.ones((1, self._stems + 1), np.uint8))))

    def _signed(self, digits: Mask) -> Mask:
        height = len(digits)
        if self._minus_length is None:
            dash = written(self.font, "-")[: height // 3]
        else:
            dash = ~blank((round(height * self._minus_length), round(height * self._rule * 1.3)))
        sign = blank((dash.shape[1] + self._spacing + 3, height))
        top = round(height * 0.54 - len(dash) / 2)
        sign[top : top + len(dash), : dash.shape[1]] = dash
        return np.hstack([sign, digits])

    def _marked(self, digits: Mask, text: str) -> Mask:
        if self.mark == "none" or not (text in ("6", "9") or self._marks_every_value):
            return digits
        width, height = size_of(digits)
        rule, gap = round(height * self._rule), round(height * self._rule_gap) + self._bolder
        room = gap + 2 * rule + 2
        marked = padded(digits, room)  # on every side, so that the digit stays in the middle
        right, bottom = room + width, room + height
        if self.mark == "bar":
            marked[bottom + gap : bottom + gap + rule, room:right] = 255
        elif self.mark == "dot":
            cv2.circle(marked, (right + gap // 2 + rule, bottom - rule), rule, 255, cv2.FILLED)
        else:
            cv2.circle(marked, (room + width // 2, bottom + gap + rule), rule, 255, cv2.FILLED)
        return marked if self.mark == "dot" else marked[:, room:right]

    def _slanted(self, shape: Mask) -> Mask:
        if not self._slant:
            return shape
        width, height = size_of(shape)
        lean = round(height * self._slant)
        shear = np.array([[1, -self._slant, lean], [0, 1, 0]])
        return as_bytes(cv2.warpAffine(shape, shear, (width + lean, height)))

    def _inked(self, shape: Mask, ink: Colour, edge: Colour) -> Sprite:
        outer = thickened(shape, self._outline) if self.outlined else shape
        if self.hollow:
            return cut_out(as_bytes(cv2.subtract(thickened(outer, 1), shape)), ink)
        if self._shadow:
            outer = np.maximum(outer, np.roll(outer, (self._shadow,) * 2, (0, 1)))
        elif not self.outlined:
            return cut_out(shape, ink)
        sprite = cut_out(outer, edge)
        cover(sprite, cut_out(shape, ink))
        return sprite
