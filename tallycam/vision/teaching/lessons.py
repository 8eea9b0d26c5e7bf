"""A lesson is a picture of one card with its label. A deck is nothing but its lessons."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from tallycam.vision.cards import Image
from tallycam.vision.sources.photos import PhotoError, load_photo
from tallycam.vision.teaching.labels import DeckError, Label

MAX_LESSONS = 300
CARD_LENGTH = 384
"""The card's longer side in a lesson's picture."""
MARGIN = 0.125
"""How much of the table shows on each side, as a share of the card's width or height."""


@dataclass(frozen=True, slots=True)
class Lesson:
    label: Label
    jpeg: bytes = field(repr=False)
    """The card seen square on, inside a margin."""
    correction: bool = False
    """It was added because this very card had been misread."""

    def picture(self) -> tuple[Image, NDArray[np.float32]]:
        """The picture, and the card's corners in it."""
        try:
            image = load_photo(self.jpeg)
        except PhotoError as error:
            raise DeckError(
                "the taught deck is damaged: its picture of {label} cannot be opened; "
                "remove that label and teach it again",
                label=str(self.label),
            ) from error
        size = np.array(image.shape[1::-1])
        unit_square = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])
        corners = (unit_square + MARGIN) / (1 + 2 * MARGIN) * size
        return image, corners.astype(np.float32)
