"""What each net takes and gives: the one agreement between training and reading.

Every net takes a batch of BGR bytes, height × width × 3. Sizes here are width, then height.
"""

from typing import Literal

NetName = Literal["finder", "reader", "numerals", "counter", "hands", "fingers"]

FINDER_STRIDE = 32
"""The finder takes any size that is a multiple of this."""

READER_SIZE = (80, 112)
READER_MARGIN = 0.1
READER_VALUES = range(-2, 14)
NOT_A_CARD = "not a card"
MIRRORED = "mirrored"
"""The class of a `HANDED` numeral that is seen in a mirror."""
HANDED = ("-2", "2", "4", "5", "6", "7", "9", "12")
"""Numerals that a mirror spoils. The others, mirrored and upside down, are much as they were."""
READER_CLASSES = (
    *map(str, READER_VALUES),
    "slap",
    "symbols",
    "back",
    "unknown",
    NOT_A_CARD,
    MIRRORED,
)
EMBEDDING_LENGTH = 64
NUMERAL_MAP = (READER_SIZE[0] // 16, READER_SIZE[1] // 16)
"""Each cell of the reader's crop votes for the nearest numeral: whether there is one, its centre in
cells from the cell's own, and the logs of its width and height in cells."""

NUMERAL_SIZE = (40, 40)
TURNED = {"6": "turned 6", "9": "turned 9"}
"""The classes of these when seen upside down. Any other numeral has one class for both ways up."""
NO_NUMERAL = "no numeral"
NUMERAL_CLASSES = (*map(str, READER_VALUES), *TURNED.values(), "unknown", NO_NUMERAL)

COUNTER_SIZE = (128, 176)
COUNTER_MARGIN = 0.06
SYMBOL_KINDS = ("mushroom", "pig", "sweep", "other")
HEAT_STRIDE = 4
TRAIT_STRIDE = 8
"""A symbol's kind, radius and likeness come on a coarser map than its centre."""
LIKENESS_LENGTH = 24

HANDS_SIDE = 320
HANDS_STRIDE = 32
"""The hand net sees a picture about that long, with each side a multiple of this."""
VOTE_STRIDE = 8
VOTE_UNIT = 32
"""Pixels. A vote's palm is measured from its own cell, its tip from the palm, its size as a log."""
VOTE = {
    "trust": slice(0, 1),
    "palm": slice(1, 3),
    "tip": slice(3, 5),
    "thumb": slice(5, 7),
    "forearm": slice(7, 9),
    "size": slice(9, 10),
    "covered": slice(10, 11),
}
"""The channels in which each cell of an arm describes its hand. `forearm` points to the elbow, and
`thumb` across the hand."""

FINGERS_SIZE = (48, 64)
FINGERS_PALM, FINGERS_PALM_AT = 14, (23.5, 30.0)
"""One hand, with its fingers up and its palm of this width in this place. It gets one vote, whose
palm is measured from the picture's corner."""
