"""A close look at the corners and the middle of a card whose face left doubt."""

from collections.abc import Sequence

import numpy as np

from tallycam.models import runtime
from tallycam.models.runtime import Floats, softmax
from tallycam.models.shapes import (
    CORNER_CLASSES,
    CORNER_SIZE,
    CORNER_WINDOWS,
    MIRRORED,
    NO_NUMERAL,
    READER_CLASSES,
)
from tallycam.vision.geometry import Points, on_card
from tallycam.vision.reading.pyramid import Pyramid

_NOTHING = CORNER_CLASSES.index(NO_NUMERAL)
_AGREES = np.array(
    [[seen == face for face in READER_CLASSES] for seen in CORNER_CLASSES], np.float32
)
_AGREES[_NOTHING] = 1  # Any face may have an empty corner.
_AGREES[:, READER_CLASSES.index(MIRRORED)] = 1  # This net knows nothing of mirrors.
_ALWAYS_POSSIBLE = 0.002
_SAY = np.array([[0.4], [0.4], [0.4], [0.4], [1]], np.float32)
"""The corners of a card show the same small print, so they are not separate witnesses."""


def corner_evidence(picture: Pyramid, quads: Sequence[Points]) -> list[Floats]:
    """For each card, how well each of `READER_CLASSES` explains what its corners show."""
    if not quads:
        return []
    windows = [window for quad in quads for window in on_card(CORNER_WINDOWS, quad)]
    [seen] = runtime.run("corners", [picture.cut(window, CORNER_SIZE) for window in windows])
    each = softmax(seen).reshape(len(quads), len(CORNER_WINDOWS), -1) @ _AGREES + _ALWAYS_POSSIBLE
    return list((each**_SAY).prod(axis=1))
