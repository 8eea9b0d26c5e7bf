"""Contact sheets: many small pictures, each with a caption."""

from collections.abc import Sequence

import cv2
import numpy as np

from tallycam.vision.annotate import INK, shrunk
from tallycam.vision.cards import Image

TILE_SIDE = 196

_SQUARE = (TILE_SIDE, TILE_SIDE)
_WIDEST = 2000
_GAP = 4
_LINE_HEIGHT = 15
_TEXT_SIZE, _SMALLEST_TEXT = 12, 8


def tile(picture: Image, caption: Sequence[str], size: tuple[int, int] = _SQUARE) -> Image:
    """The picture, fitted into that width and height, above the caption's lines."""
    fitted = shrunk(picture, min(size[0] / picture.shape[1], size[1] / picture.shape[0]))
    frame = _white(size[0] + _GAP, size[1])
    frame[: fitted.shape[0], : fitted.shape[1]] = fitted
    return np.vstack([frame, _text(caption, frame.shape[1])])


def contact_sheet(tiles: Sequence[Image], title: str) -> Image:
    """The tiles must be of one size, with the same number of lines in their captions."""
    columns = min(_WIDEST // tiles[0].shape[1], len(tiles) + 1)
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
