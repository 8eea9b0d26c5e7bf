"""A net as it was before export, kept beside its ONNX file so that it can be trained further."""

from pathlib import Path

import torch
from torch import nn

from tallycam.errors import TallycamError

FORMAT = 1


def save_checkpoint(net: nn.Module, weights: Path) -> None:
    state = net.state_dict()
    halved = {name: each.half() for name, each in state.items() if each.is_floating_point()}
    torch.save({"format": FORMAT, "net": state | halved}, weights.with_suffix(".pt"))


def load_checkpoint(net: nn.Module, weights: Path) -> None:
    path = weights.with_suffix(".pt")
    try:
        net.load_state_dict(torch.load(path, map_location="cpu")["net"])
    except (OSError, RuntimeError) as error:
        raise TallycamError(
            f"training further needs {path}, as `tallycam train` of this version writes it"
        ) from error
