"""What the training loop needs to know about a net."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Protocol, TypeVar

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from tallycam.datasets.material import Material
from tallycam.models.training.pool import Example

Truth = TypeVar("Truth")
Batch = Mapping[str, Tensor]


class Recipe(Protocol[Truth]):
    steps: int
    """Enough for a usable net, from nothing."""
    batch_size: int
    together: int
    """How many neighbouring examples, which share a deck, go into a batch side by side."""
    reuse: float
    """How often an example is seen, on average."""
    input_size: tuple[int, int]
    free_axes: Mapping[int, str]
    outputs: tuple[str, ...]

    def generate(self, material: Material, rng: Random) -> Iterable[Example[Truth]]: ...

    def batch(self, examples: Sequence[Example[Truth]], rng: Random) -> Batch:
        """Freshly varied views of the examples under `images`, with their targets."""

    def difficulty(self, examples: Sequence[Example[Truth]], rng: Random) -> NDArray[np.floating]:
        """How wrong the net in use is about each example, from 0 to 1."""

    def new_net(self) -> nn.Module: ...

    def losses(self, net: nn.Module, outputs: object, batch: Batch) -> dict[str, Tensor]: ...

    def for_export(self, net: nn.Module) -> nn.Module: ...


def stacked(rows: Sequence[Mapping[str, object]]) -> dict[str, Tensor]:
    """One tensor a key, from one mapping an example."""
    arrays = {key: np.array([row[key] for row in rows]) for key in rows[0]}
    return {
        key: torch.from_numpy(array.astype(np.float32) if array.dtype == np.float64 else array)
        for key, array in arrays.items()
    }
