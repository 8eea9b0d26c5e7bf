"""Two cards cannot both be on show in one place."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from tallycam.vision.geometry import area, shared_area

SAME_PLACE = 0.6
"""The share of the smaller outline that lies on the other."""


def with_room(
    outlines: Sequence[ArrayLike], taken: Sequence[ArrayLike] = (), share: float = SAME_PLACE
) -> list[int]:
    """The indexes of the outlines that lie on nothing `taken`, nor on an earlier one of these."""
    quads = np.array([*taken, *outlines], np.float32).reshape(-1, 4, 2)
    low, high = quads.min(axis=1), quads.max(axis=1)
    kept = np.arange(len(quads)) < len(taken)
    for index in range(len(taken), len(quads)):
        quad = quads[index]
        near = quads[kept & ((low < high[index]) & (high > low[index])).all(axis=1)]
        kept[index] = all(
            shared_area(quad, other) <= share * min(area(quad), area(other)) for other in near
        )
    return [int(index) for index in np.flatnonzero(kept[len(taken) :])]
