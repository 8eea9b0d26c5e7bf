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
    """If parts have been added to the net since then, only they are left to be trained."""
    path = weights.with_suffix(".pt")
    try:
        saved = torch.load(path, map_location="cpu")["net"]
        added = {key.split(".")[0] for key in net.load_state_dict(saved, strict=False).missing_keys}
        for name, part in net.named_children() if added else ():
            part.requires_grad_(name in added)
    except (OSError, RuntimeError) as error:
        raise TallycamError(
            f"training further needs {path}, as `tallycam train` of this version writes it"
        ) from error
