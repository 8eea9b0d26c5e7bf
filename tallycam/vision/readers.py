"""The reader that a person asks for in words: a kind of card, and a taught deck's name."""

import os
from typing import Literal

import numpy as np

from tallycam.errors import TallycamError
from tallycam.vision.cards import Expectation, Image, Sighting
from tallycam.vision.reading.reader import ANY_CARD, CardReader
from tallycam.vision.sources.photos import PhotoError, load_photo


def read_photo(
    photo: str | os.PathLike[str] | bytes | Image,
    *,
    kind: Literal["numbers", "symbols"] | None = None,
    deck: str | None = None,
) -> Sighting:
    """The cards in a photo: a file, a file's bytes, or an array of BGR bytes as OpenCV has them.

    `kind` says what kind of card to expect, and `deck` names a deck that has been taught.
    Raises `TallycamError` if the photo or the deck cannot be used.
    """
    image = photo if isinstance(photo, np.ndarray) else load_photo(photo)
    if image.dtype != np.uint8 or image.shape[2:] != (3,) or not image.size:
        raise PhotoError("an array must be of bytes, and height × width × 3")
    return open_reader(expecting(kind), deck).read(image)


def expecting(kind: str | None) -> Expectation:
    """`kind` is `numbers`, `symbols`, or `None` for either."""
    if kind not in (None, "numbers", "symbols"):
        raise TallycamError("the kind of card is numbers or symbols, not {kind}", kind=repr(kind))
    return Expectation(numbers=kind != "symbols", symbols=kind != "numbers")


def open_reader(expect: Expectation = ANY_CARD, deck: str | None = None) -> CardReader:
    if deck is None:
        return CardReader(expect)
    from tallycam.vision.teaching import lessons_of, taught_reader

    return taught_reader(lessons_of(deck), expect)
