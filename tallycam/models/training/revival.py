"""From shipped weights back to a net that can be trained further.

Exporting folds each batch norm into its convolution and rounds the result to 8 bits, so this
gives a net that computes the same, though not the checkpoint that it came from.
"""

from itertools import pairwise
from pathlib import Path

import onnx
import torch
from onnx.numpy_helper import to_array
from torch import Tensor, nn

_TRAINED_SIZE = 0.15
"""The root mean square of a trained filter. It decides how much one step changes the filter."""


def revive(net: nn.Module, path: Path, images: Tensor) -> None:
    """Load the ONNX file into the net. `images` are typical ones, for the batch norms."""
    graph = onnx.load(path).graph
    stored = _stored_tensors(graph)
    net.load_state_dict(stored, strict=False)  # What was not folded has kept its name.
    layers = (node for node in graph.node if node.op_type in ("Conv", "MatMul"))
    inputs = {_layer_name(node.name): node.input[1:] for node in layers}
    hooks = []
    with torch.no_grad():
        for (name, layer), (_, following) in pairwise([*net.named_modules(), ("", None)]):
            names = inputs.get(name) or inputs.get(name.partition(".")[2])
            if names and isinstance(layer, nn.Linear):
                layer.weight.copy_(stored[names[0]].T)
            elif names and isinstance(layer, nn.Conv2d):
                layer.weight.copy_(stored[names[0]])
                if isinstance(following, nn.BatchNorm2d):
                    hooks.append(_unfold(layer.weight, stored[names[1]], following))
        net.eval()(images)
    for hook in hooks:
        hook.remove()


def blend(net: nn.Module, other: nn.Module, share: float, images: Tensor) -> None:
    """Move a revived net's weights that share of the way to another's."""
    with torch.no_grad():
        for own, theirs in zip(net.state_dict().values(), other.state_dict().values(), strict=True):
            if own.is_floating_point():
                own.lerp_(theirs, share)
        for layer in net.eval().modules():
            if isinstance(layer, nn.BatchNorm2d):
                layer.train().momentum = 1
        net(images)


def _stored_tensors(graph: onnx.GraphProto) -> dict[str, Tensor]:
    stored = {each.name: torch.tensor(to_array(each)) for each in graph.initializer}
    for node in graph.node:
        if node.op_type == "DequantizeLinear" and node.input[0] in stored:
            steps, scales = stored[node.input[0]], stored[node.input[1]]
            stored[node.output[0]] = steps * scales.reshape(-1, *[1] * (steps.ndim - 1))
    return stored


def _layer_name(node_name: str) -> str:
    """`/body/body.4/conv/Conv` is `body.4.conv`."""
    scopes = [*node_name.split("/")[1:-1], ""]
    return ".".join(outer for outer, inner in pairwise(scopes) if not inner.startswith(f"{outer}."))


def _unfold(
    filters: Tensor, bias: Tensor, norm: nn.BatchNorm2d
) -> torch.utils.hooks.RemovableHandle:
    """Resize the filters, and have the norm undo that, and add the bias, when it is next run."""
    sizes = filters.square().mean((1, 2, 3)).sqrt().clamp(min=1e-8) / _TRAINED_SIZE
    filters /= sizes[:, None, None, None]

    def fit(_norm: nn.Module, given: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(given[0], (0, 2, 3))
        state = {"running_mean": mean, "running_var": variance}
        state |= {"weight": (variance + norm.eps).sqrt() * sizes, "bias": mean * sizes + bias}
        norm.load_state_dict(norm.state_dict() | state)

    return norm.register_forward_pre_hook(fit)
