"""Runs the shipped nets on ONNX Runtime. Each is loaded once and may be called from any thread."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
import onnxruntime
from numpy.typing import NDArray

from tallycam.errors import TallycamError
from tallycam.models.shapes import NetName

Floats = NDArray[np.float32]

_MOST_THREADS = 4
_LARGEST_BATCH = 32
"""Larger batches are no faster, and the runtime keeps the memory that they need."""


def weights_path(name: NetName) -> Path:
    """In `$TALLYCAM_WEIGHTS` if that folder has this net, else in the package."""
    folder = os.environ.get("TALLYCAM_WEIGHTS")
    if folder and (own := Path(folder, f"{name}.onnx")).is_file():
        return own
    return Path(__file__).with_name("weights") / f"{name}.onnx"


def run(name: NetName, pictures: Sequence[NDArray[np.uint8]]) -> list[Floats]:
    """Each of the net's outputs for all the pictures, of which there must be at least one."""
    batches = [
        _session(name).run(None, {"images": np.stack(pictures[start : start + _LARGEST_BATCH])})
        for start in range(0, len(pictures), _LARGEST_BATCH)
    ]
    return [np.concatenate(output) for output in zip(*batches, strict=True)]


def softmax(logits: Floats) -> Floats:
    powers = np.exp(logits - logits.max(axis=-1, keepdims=True))
    return np.asarray(powers / powers.sum(axis=-1, keepdims=True), np.float32)


def sigmoid(logits: Floats) -> Floats:
    return np.asarray(0.5 + 0.5 * np.tanh(logits / 2), np.float32)


def _threads() -> int:
    chosen = os.environ.get("TALLYCAM_THREADS")
    if not chosen:
        return min(os.cpu_count() or 1, _MOST_THREADS)
    if not chosen.isdecimal() or int(chosen) < 1:
        raise TallycamError(f"TALLYCAM_THREADS must be a whole number from 1 up, not {chosen!r}")
    return int(chosen)


@cache
def _session(name: NetName) -> onnxruntime.InferenceSession:
    onnxruntime.disable_telemetry_events()  # Windows' tracing ignores ORT_DISABLE_TELEMETRY
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = _threads()
    options.log_severity_level = 3
    # The nets take turns: one's idle threads must not spin on the cores that the next needs.
    options.add_session_config_entry("session.force_spinning_stop", "1")
    # A plan for each input size would grow without end, as regions of every size are searched.
    options.enable_mem_pattern = False
    path = weights_path(name)
    try:
        session = onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])
    except Exception as error:  # the runtime's errors share no narrower base
        raise TallycamError(f"the weights in {path} cannot be loaded: {error}") from error
    if name == "reader" and session.get_outputs()[-1].name != "votes":
        raise TallycamError(
            "the reader in {path} was trained by an older tallycam: train it again", path=path
        )
    return session
