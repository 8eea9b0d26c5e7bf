"""From a trained net to the ONNX file that ships, with its hidden layers in 8 bits."""

import logging
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from tallycam.models.training.recipe import Recipe

_PASSING_ON = {"Relu", "Add", "Concat", "Resize"}


def export_float(net: nn.Module, recipe: Recipe[Any], path: Path) -> None:
    width, height = recipe.input_size
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            recipe.for_export(net.eval()),
            (torch.zeros(1, height, width, 3, dtype=torch.uint8),),
            path,
            input_names=["images"],
            output_names=[*recipe.outputs],
            dynamic_axes={"images": dict(recipe.free_axes)},
            opset_version=17,
            dynamo=False,
        )


def export(net: nn.Module, recipe: Recipe[Any], samples: Sequence[Tensor], path: Path) -> None:
    """`samples` are batches of images, from which each layer's range is measured."""
    with tempfile.TemporaryDirectory() as folder:
        exact = Path(folder, "float.onnx")
        export_float(net, recipe, exact)
        logging.disable(logging.WARNING)  # it advises a step that these nets don't need
        try:
            quantization.quantize_static(
                exact,
                path,
                _Samples(samples),
                nodes_to_quantize=_hidden_nodes(onnx.load(exact).graph),
                per_channel=True,
                # Seven-bit weights cannot overflow on processors without VNNI.
                reduce_range=True,
                activation_type=quantization.QuantType.QUInt8,
                extra_options={"CalibMovingAverage": True},
            )
        finally:
            logging.disable(logging.NOTSET)


class _Samples(quantization.CalibrationDataReader):  # type: ignore[misc]
    def __init__(self, batches: Sequence[Tensor]) -> None:
        self._feeds = ({"images": batch.numpy()} for batch in batches)

    def get_next(self) -> dict[str, Any] | None:
        return next(self._feeds, None)


def _hidden_nodes(graph: onnx.GraphProto) -> list[str]:
    """Hidden convolutions and what joins them. Heads and geometry keep their precision."""
    hidden_inputs = {
        name for node in graph.node if node.op_type in ("Relu", "Add") for name in node.input
    }
    produced: set[str] = set()
    names = []
    for node in graph.node:
        data = node.input[:1] if node.op_type == "Resize" else node.input
        convolves = node.op_type == "Conv" and node.output[0] in hidden_inputs
        if convolves or (node.op_type in _PASSING_ON and produced.issuperset(data)):
            produced.update(node.output)
            names.append(node.name)
    return names
