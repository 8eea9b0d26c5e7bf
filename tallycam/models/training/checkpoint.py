"""A net as it was before export, kept beside its ONNX file so that it can be trained further."""

from pathlib import Path

import torch
from torch import Tensor, nn

from tallycam.errors import TallycamError

FORMAT = 2
"""Format 1 has all its weights in 16 bits, and no `scales`."""


def save_checkpoint(net: nn.Module, weights: Path) -> None:
    """In 8 bits, with a scale for each channel: still finer than the net that ships."""
    state = net.state_dict()
    scales = {
        name: each.abs().amax([*range(1, each.ndim)], keepdim=True).clamp(min=1e-12) / 127
        for name, each in state.items()
        if each.ndim > 1
    }
    state |= {name: (state[name] / scale).round().to(torch.int8) for name, scale in scales.items()}
    torch.save({"format": FORMAT, "net": state, "scales": scales}, weights.with_suffix(".pt"))


def load_checkpoint(net: nn.Module, weights: Path) -> None:
    """A net whose layers have been widened since then begins with the same answers."""
    path = weights.with_suffix(".pt")
    try:
        saved = torch.load(path, map_location="cpu")
        for name, weight in net.state_dict().items():
            _fill(weight, saved["net"][name] * saved.get("scales", {}).get(name, 1))
    except (OSError, KeyError, RuntimeError) as error:
        raise TallycamError(
            f"training further needs {path}, as `tallycam train` of this version writes it"
        ) from error


def _fill(weight: Tensor, saved: Tensor) -> None:
    """New channels keep their random start, and the old ones pay them no heed yet."""
    old = tuple(map(slice, saved.shape))
    weight[old[:1]] = 0
    weight[old] = saved
