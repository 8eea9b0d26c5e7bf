"""A net as it was before export, kept beside its ONNX file so that it can be trained further."""

from pathlib import Path

import torch
from torch import Tensor, nn

from tallycam.errors import TallycamError

FORMAT = 1


def save_checkpoint(net: nn.Module, weights: Path) -> None:
    state = net.state_dict()
    halved = {name: each.half() for name, each in state.items() if each.is_floating_point()}
    torch.save({"format": FORMAT, "net": state | halved}, weights.with_suffix(".pt"))


def load_checkpoint(net: nn.Module, weights: Path) -> None:
    """A net whose layers have been widened since then begins with the same answers."""
    path = weights.with_suffix(".pt")
    try:
        saved = torch.load(path, map_location="cpu")["net"]
        for name, weight in net.state_dict().items():
            _fill(weight, saved[name])
    except (OSError, KeyError, RuntimeError) as error:
        raise TallycamError(
            f"training further needs {path}, as `tallycam train` of this version writes it"
        ) from error


def _fill(weight: Tensor, saved: Tensor) -> None:
    """New channels keep their random start, and the old ones pay them no heed yet."""
    old = tuple(map(slice, saved.shape))
    weight[old[:1]] = 0
    weight[old] = saved
