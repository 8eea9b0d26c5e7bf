"""One training run: it resumes from its folder, saves as it goes, and exports to ONNX."""

import copy
import tempfile
from collections.abc import Iterator
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

import cv2
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from tallycam.datasets.material import Material
from tallycam.models.runtime import weights_path
from tallycam.models.shapes import NetName
from tallycam.models.training.export import export
from tallycam.models.training.optimiser import Optimiser
from tallycam.models.training.pool import Example, Pool
from tallycam.models.training.recipe import Batch, Recipe
from tallycam.models.training.revival import blend, revive

_SAVE_EVERY = 100
_AVERAGE_EVERY = 4
_SAMPLE_BATCHES = 8
_HEAD_START = 8
"""Batches' worth of examples to generate before the first step."""
_FURTHER_PACE = 0.3
"""At the full rate, a trained net would forget more than a short run can teach it again."""
_SHARE_KEPT = 0.6
_EASY_SHARE, _HARD_FROM = 0.2, 0.3


class Run:
    def __init__(
        self, name: NetName, folder: Path, material: Material, threads: int, further: bool = False
    ) -> None:
        """With `further` it starts from the weights in use, and dwells on their mistakes."""
        module = import_module(f"tallycam.models.training.{name}")
        self.recipe: Recipe[Any] = getattr(module, f"{name.title()}Recipe")()
        self.step, self._name, self._further = 0, name, further
        # After the import, because Ultralytics sets these for itself.
        torch.set_num_threads(threads)
        cv2.setNumThreads(0)
        torch.manual_seed(0)
        self._net = self.recipe.new_net().to(memory_format=torch.channels_last)
        self._average = AveragedModel(
            self._net, multi_avg_fn=get_ema_multi_avg_fn(0.95), use_buffers=True
        )
        self._optimiser = Optimiser(self._net, _FURTHER_PACE if further else 1)
        folder /= f"{name}-further" if further else name
        generate = self._mostly_hard if further else self.recipe.generate
        self._pool = Pool(folder / "examples", partial(generate, material))
        self._checkpoint = folder / "checkpoint.pt"
        if self._checkpoint.exists():
            self._resume()
        elif further:
            self._grow_pool()
            revive(self._net, weights_path(name), self._batch(Random("revival"))["images"])

    def train(self, steps: int, compiled: bool = False) -> Iterator[dict[str, float]]:
        """Go on until step `steps`, giving the losses of each."""
        forward = torch.compile(self._net, dynamic=False) if compiled else self._net
        half_precision = torch.ops.mkldnn._is_mkldnn_bf16_supported()
        self._net.train()
        while self.step < steps:
            self._grow_pool()
            batch = self._batch(Random(self.step))
            with torch.autocast("cpu", torch.bfloat16, enabled=half_precision):
                outputs = forward(batch["images"])
            losses = self.recipe.losses(self._net, outputs, batch)
            torch.stack([*losses.values()]).sum().backward()
            self._optimiser.step(self.step, steps)
            self.step += 1
            if self.step % _AVERAGE_EVERY == 0 or self.step == steps:
                self._average.update_parameters(self._net)
            if self.step % _SAVE_EVERY == 0 or self.step == steps:
                self._save()
            yield {name: loss.item() for name, loss in losses.items()}

    def export(self, path: Path) -> None:
        self._grow_pool()
        samples = [self._batch(Random(f"sample {n}"))["images"] for n in range(_SAMPLE_BATCHES)]
        net = copy.deepcopy(self._average.module)
        export(self._drawn_back(net, samples) if self._further else net, self.recipe, samples, path)

    def _drawn_back(self, net: nn.Module, samples: list[Tensor]) -> nn.Module:
        """Part of the way to the weights in use: the blend reads better than either."""
        start, end = self.recipe.new_net(), self.recipe.new_net()
        with tempfile.TemporaryDirectory() as folder:
            export(net, self.recipe, samples, trained := Path(folder, "trained.onnx"))
            revive(end, trained, samples[0])
        revive(start, weights_path(self._name), samples[0])
        blend(start, end, _SHARE_KEPT, samples[0])
        return start

    def _mostly_hard(self, material: Material, rng: Random) -> list[Example[Any]]:
        """A trained net learns next to nothing from the examples that it already gets right."""
        examples = list(self.recipe.generate(material, rng))
        wrongness = self.recipe.difficulty(examples, rng) if examples else ()
        return [
            example
            for example, wrong in zip(examples, wrongness, strict=True)
            if rng.random() < _EASY_SHARE + wrong / _HARD_FROM
        ]

    def _grow_pool(self) -> None:
        self._pool.grow_to(self.recipe.batch_size * (_HEAD_START + self.step / self.recipe.reuse))

    def _batch(self, rng: Random) -> Batch:
        examples = self._pool.draw(rng, self.recipe.batch_size, self.recipe.together)
        return self.recipe.batch(examples, rng)

    def _parts(self) -> dict[str, Any]:
        return {"net": self._net, "average": self._average, "optimiser": self._optimiser}

    def _save(self) -> None:
        states = {name: part.state_dict() for name, part in self._parts().items()}
        unfinished = self._checkpoint.with_suffix(".partial")
        torch.save({"format": 1, "step": self.step, **states}, unfinished)
        unfinished.replace(self._checkpoint)

    def _resume(self) -> None:
        saved = torch.load(self._checkpoint)
        self.step = saved["step"]
        for name, part in self._parts().items():
            part.load_state_dict(saved[name])
