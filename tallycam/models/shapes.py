"""What each net takes and gives: the one agreement between training and reading.

Every net takes a batch of BGR bytes, height × width × 3. Sizes here are width, then height.
"""

from typing import Literal

NetName = Literal["finder", "reader", "counter"]

FINDER_STRIDE = 32
"""The finder takes any size that is a multiple of this."""

READER_SIZE = (80, 112)
READER_MARGIN = 0.1
READER_VALUES = range(-2, 13)
SYMBOL_KINDS = ("mushroom", "pig", "sweep", "other")
NOT_A_CARD = "not a card"
READER_CLASSES = (
    *map(str, READER_VALUES),
    *(f"slap {kind}" for kind in SYMBOL_KINDS),
    "symbols",
    "back",
    "unknown",
    NOT_A_CARD,
)

COUNTER_SIZE = (128, 176)
COUNTER_MARGIN = 0.06
HEAT_STRIDE = 4
TRAIT_STRIDE = 8
"""A symbol's kind, radius and likeness come on a coarser map than its centre."""
LIKENESS_LENGTH = 24
