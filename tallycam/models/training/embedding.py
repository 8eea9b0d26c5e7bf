"""The loss that makes the reader's embedding."""

import torch
from torch import Tensor
from torch.nn import functional

from tallycam.vision.cards import SAME_DESIGN

_SHARPNESS = 16


def embedding_loss(embedding: Tensor, same: Tensor, different: Tensor) -> Tensor:
    """One fixed likeness parts the pairs that are the `same` from those that are `different`.

    So one threshold serves every deck. A pair that is neither may lie on either side.
    """
    same = same & ~torch.eye(len(same), dtype=torch.bool, device=same.device)
    above = (embedding @ embedding.T - SAME_DESIGN) * _SHARPNESS
    apart = functional.softplus(-above[same]).sum() / same.sum().clamp(min=1)
    nearest = above.masked_fill(~different, -100).logsumexp(1)
    return apart + functional.softplus(nearest).sum() / different.any(1).sum().clamp(min=1)
