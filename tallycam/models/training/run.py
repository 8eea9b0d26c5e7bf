"""One training run: it resumes from its folder, saves as it goes, and exports to ONNX."""

import copy
import math
from collections.abc import Iterator, Sequence
from functools import partial
from importlib import import_module
from pathlib import Path
from random import Random
from typing import Any

import cv2
import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from tallycam.datasets.material import Material
from tallycam.errors import TallycamError
from tallycam.models.runtime import weights_path
from tallycam.models.shapes import NetName
from tallycam.models.training import manifest
from tallycam.models.training.checkpoint import load_checkpoint, save_checkpoint
from tallycam.models.training.export import export
from tallycam.models.training.optimiser import Optimiser
from tallycam.models.training.pool import Example, Pool
from tallycam.models.training.recipe import Batch, Recipe

_FORMAT = 2
_SAVE_EVERY = 100
_AVERAGE_EVERY = 4
_SAMPLE_BATCHES = 8
_HEAD_START = 8
"""Batches' worth of examples to generate before the first step."""
_FURTHER_PACE = 0.4
"""At the full rate, a trained net would forget more than a short run can teach it again."""
_OWN_SHARE = 0.125
_EASY_SHARE, _HARD_FROM = 0.5, 0.3


class Run:
    def __init__(
        self,
        name: NetName,
        folder: Path,
        material: Material,
        threads: int,
        further: bool = False,
        seed: int | None = None,
        own: Sequence[Example[Any]] = (),
    ) -> None:
        """With `further` it starts from the weights in use, and dwells on their mistakes.

        Some of a person's `own` examples join every batch.
        """
        module = import_module(f"tallycam.models.training.{name}")
        self.recipe: Recipe[Any] = getattr(module, f"{name.title()}Recipe")()
        self.step, self._name, self._own = 0, name, own
        self._earlier = manifest.runs_behind(name) if further else []
        # By default a net that is trained further sees other scenes than it has seen.
        self._seed = len(self._earlier) if seed is None else seed
        self._record: manifest.Record = {
            "commit": manifest.commit(),
            "start": "the run before" if further else "nothing",
            "material": material.digest(),
            "own_examples": len(own),
        }
        # After the import, because Ultralytics sets these for itself.
        torch.set_num_threads(threads)
        cv2.setNumThreads(0)
        torch.manual_seed(self._seed)
        self._device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
        self._net = self.recipe.new_net()
        if further:
            load_checkpoint(self._net, weights_path(name))
        self._net.to(self._device, memory_format=torch.channels_last)
        self._average = AveragedModel(
            self._net, multi_avg_fn=get_ema_multi_avg_fn(0.95), use_buffers=True
        )
        self._optimiser = Optimiser(self._net, _FURTHER_PACE if further else 1)
        folder /= f"{name}-further" if further else name
        generate = self._mostly_hard if further else self.recipe.generate
        self._checkpoint = folder / "checkpoint.pt"
        if self._checkpoint.exists():
            self._resume()
        self._pool = Pool(folder / "examples", partial(generate, material), self._seed)

    def train(self, steps: int, compiled: bool = False) -> Iterator[dict[str, float]]:
        """Go on until step `steps`, giving the losses of each."""
        forward = torch.compile(self._net, dynamic=False) if compiled else self._net
        if self._device.type == "cuda":
            half_precision = torch.cuda.is_bf16_supported(including_emulation=False)
        else:
            half_precision = torch.cpu._is_avx512_bf16_supported()
        precision = partial(torch.autocast, self._device.type, torch.bfloat16, half_precision)
        self._net.train()
        while self.step < steps:
            self._grow_pool()
            batch = {
                name: part.to(self._device) for name, part in self._batch(Random(self.step)).items()
            }
            with precision():
                outputs = forward(batch["images"])
            losses = self.recipe.losses(self._net, outputs, batch)
            torch.stack([*losses.values()]).sum().backward()
            with precision():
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
        net = copy.deepcopy(self._average.module).cpu()
        save_checkpoint(net, path)
        export(net, self.recipe, samples, path)
        length = {"seed": self._seed, "steps": self.step, "batch": self.recipe.batch_size}
        manifest.record(self._name, path, [*self._earlier, self._record | length])

    def _mostly_hard(self, material: Material, rng: Random) -> list[Example[Any]]:
        """A trained net learns next to nothing from the examples that it already gets right."""
        examples = list(self.recipe.generate(material, rng))
        wrongness = self.recipe.difficulty(examples, rng) if examples else ()
        bar = rng.random()  # One for all, so that examples which are equally hard stay together.
        return [
            example
            for example, wrong in zip(examples, wrongness, strict=True)
            if bar < _EASY_SHARE + wrong / _HARD_FROM
        ]

    def _grow_pool(self) -> None:
        self._pool.grow_to(self.recipe.batch_size * (_HEAD_START + self.step / self.recipe.reuse))

    def _batch(self, rng: Random) -> Batch:
        examples = self._pool.draw(rng, self.recipe.batch_size, self.recipe.together)
        own = rng.choices(self._own, k=math.ceil(len(examples) * _OWN_SHARE)) if self._own else []
        return self.recipe.batch([*own, *examples[len(own) :]], rng)

    def _parts(self) -> dict[str, Any]:
        return {"net": self._net, "average": self._average, "optimiser": self._optimiser}

    def _save(self) -> None:
        states = {name: part.state_dict() for name, part in self._parts().items()}
        unfinished = self._checkpoint.with_suffix(".partial")
        history = {"seed": self._seed, "earlier": self._earlier, "record": self._record}
        torch.save({"format": _FORMAT, "step": self.step, **history, **states}, unfinished)
        unfinished.replace(self._checkpoint)

    def _resume(self) -> None:
        saved = torch.load(self._checkpoint, map_location=self._device)
        if saved["format"] != _FORMAT:
            raise TallycamError(f"{self._checkpoint} is another version's: choose another --out")
        self.step, self._seed = saved["step"], saved["seed"]
        self._earlier, self._record = saved["earlier"], saved["record"]
        for name, part in self._parts().items():
            part.load_state_dict(saved[name])
