"""Contact sheets: many small pictures, each with a caption."""

from collections.abc import Sequence

import cv2
import numpy as np

from tallycam.vision.annotate import INK, shrunk
from tallycam.vision.cards import Image

TILE_SIDE = 196

_COLUMNS = 10
_GAP = 4
_LINE_HEIGHT = 15
_TEXT_SIZE, _SMALLEST_TEXT = 12, 8


def tile(picture: Image, caption: Sequence[str]) -> Image:
    """The picture, fitted into a square, above the caption's lines."""
    fitted = shrunk(picture, TILE_SIDE / max(picture.shape))
    square = _white(TILE_SIDE + _GAP, TILE_SIDE)
    square[: fitted.shape[0], : fitted.shape[1]] = fitted
    return np.vstack([square, _text(caption, square.shape[1])])


def contact_sheet(tiles: Sequence[Image], title: str) -> Image:
    """The tiles' captions must all have the same number of lines."""
    columns = min(_COLUMNS, len(tiles) + 1)
    filled = [*tiles, *[np.full_like(tiles[0], 255)] * (-len(tiles) % columns)]
    rows = [np.hstack(filled[first : first + columns]) for first in range(0, len(filled), columns)]
    return np.vstack([_text([title], rows[0].shape[1]), *rows])


def _text(lines: Sequence[str], width: int) -> Image:
    strip, font = _white(width, _LINE_HEIGHT * len(lines) + _GAP), cv2.FontFace("sans")
    for row, line in enumerate(lines, start=1):
        length = cv2.getTextSize((0, 0), line, (0, 0), font, _TEXT_SIZE)[2]
        size = np.clip(_TEXT_SIZE * (width - _GAP) // max(length, 1), _SMALLEST_TEXT, _TEXT_SIZE)
        cv2.putText(strip, line, (1, _LINE_HEIGHT * row - 2), INK, font, int(size))
    return strip


def _white(width: int, height: int) -> Image:
    return np.full((height, width, 3), 255, np.uint8)
