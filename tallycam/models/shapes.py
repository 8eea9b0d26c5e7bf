"""What each net takes and gives: the one agreement between training and reading.

Every net takes a batch of BGR bytes, height × width × 3. Sizes here are width, then height.
"""

from typing import Literal

NetName = Literal["finder", "reader", "corners", "counter"]

FINDER_STRIDE = 32
"""The finder takes any size that is a multiple of this."""

READER_SIZE = (80, 112)
READER_MARGIN = 0.1
READER_VALUES = range(-2, 13)
NOT_A_CARD = "not a card"
READER_CLASSES = (
    *map(str, READER_VALUES),
    "slap",
    "symbols",
    "back",
    "unknown",
    NOT_A_CARD,
)

CORNER_SIZE = (40, 40)
CORNER_WINDOWS = (
    ((0, 0), (0.48, 0), (0.48, 0.34), (0, 0.34)),
    ((0.52, 0), (1, 0), (1, 0.34), (0.52, 0.34)),
    ((1, 1), (0.52, 1), (0.52, 0.66), (1, 0.66)),
    ((0.48, 1), (0, 1), (0, 0.66), (0.48, 0.66)),
)
"""In fractions of the card. The lower two are turned, as the numerals printed there are."""
NO_NUMERAL = "no numeral"
CORNER_CLASSES = (*map(str, READER_VALUES), "unknown", NO_NUMERAL)

COUNTER_SIZE = (128, 176)
COUNTER_MARGIN = 0.06
SYMBOL_KINDS = ("mushroom", "pig", "sweep", "other")
HEAT_STRIDE = 4
TRAIT_STRIDE = 8
"""A symbol's kind, radius and likeness come on a coarser map than its centre."""
LIKENESS_LENGTH = 24
