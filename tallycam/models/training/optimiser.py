"""Muon for the hidden weights and AdamW for the rest: it learns most from a short run."""

from typing import Any

import torch
from torch import Tensor, nn

_PEAK_RATE = 4e-3
_WARM_UP_STEPS = 60
_STEADY_SHARE = 0.3
_SMALLEST_HIDDEN = 4000
_MOMENTUM, _DECAY = 0.95, 0.06


def _as_matrix(weights: Tensor) -> Tensor:
    """A view, since the nets are kept channels-last."""
    rows = weights.permute(0, 2, 3, 1) if weights.ndim == 4 else weights
    return rows.reshape(len(weights), -1)


class _Muon(torch.optim.Optimizer):
    """PyTorch's own always works in bfloat16, which is slow on a processor that lacks it."""

    def __init__(self, matrices: list[Tensor]) -> None:
        super().__init__(matrices, {"lr": 0})

    @torch.no_grad()
    def step(self) -> None:  # type: ignore[override]
        [group] = self.param_groups
        for matrix in group["params"]:
            momentum = self.state[matrix].setdefault("momentum_buffer", torch.zeros_like(matrix))
            momentum.lerp_(matrix.grad, 1 - _MOMENTUM)
            direction = _orthogonalised(matrix.grad.lerp(momentum, _MOMENTUM))
            matrix *= 1 - group["lr"] * _DECAY
            # Scaled to the size of AdamW's steps, so that the two can share a rate.
            matrix -= direction * (group["lr"] * 0.2 * max(matrix.shape) ** 0.5)


def _orthogonalised(matrix: Tensor) -> Tensor:
    """Five Newton–Schulz steps, which bring every singular value near to one."""
    if len(matrix) > matrix.shape[1]:
        return _orthogonalised(matrix.T).T
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (2.0315 * gram @ gram - 4.775 * gram) @ matrix
    return matrix


class Optimiser:
    def __init__(self, net: nn.Module, pace: float = 1) -> None:
        trained = {name: each for name, each in net.named_parameters() if each.requires_grad}
        hidden = {
            name
            for name, each in trained.items()
            if each.ndim > 1 and each.numel() >= _SMALLEST_HIDDEN and "head" not in name
        }
        self._net, self._peak_rate = net, _PEAK_RATE * pace
        self._hidden = [
            (trained[name], _as_matrix(trained[name].detach())) for name in sorted(hidden)
        ]
        rest = [each for name, each in trained.items() if name not in hidden]
        matrices = [matrix for _, matrix in self._hidden]
        self._parts = [
            _Muon(matrices),
            torch.optim.AdamW(rest, betas=(0.9, 0.99), weight_decay=0.005, fused=True),
        ]

    def step(self, number: int, total: int) -> None:
        """The rate warms up, holds, then falls to nothing at step `total`."""
        share = min((number + 1) / _WARM_UP_STEPS, 1, (1 - number / total) / (1 - _STEADY_SHARE))
        nn.utils.clip_grad_norm_(self._net.parameters(), 10)
        for weights, matrix in self._hidden:
            assert weights.grad is not None
            matrix.grad = _as_matrix(weights.grad)
        for part in self._parts:
            part.param_groups[0]["lr"] = self._peak_rate * share
            part.step()
        self._net.zero_grad()

    def state_dict(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)
