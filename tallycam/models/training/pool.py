"""Generated examples, kept on disk as JPEG so that each is drawn once and seen several times."""

import pickle
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Generic, TypeVar

import cv2
import numpy as np

from tallycam.datasets.canvas import as_bytes
from tallycam.vision.cards import Image

Truth = TypeVar("Truth")

_SHARD_EXAMPLES = 400
_JPEG = [
    *(cv2.IMWRITE_JPEG_QUALITY, 93),
    *(cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444),
]


@dataclass(frozen=True, slots=True)
class Example(Generic[Truth]):
    jpeg: bytes
    truth: Truth

    @classmethod
    def of(cls, image: Image, truth: Truth) -> "Example[Truth]":
        return cls(cv2.imencode(".jpg", image, _JPEG)[1].tobytes(), truth)

    @property
    def image(self) -> Image:
        return as_bytes(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR))


class Pool(Generic[Truth]):
    """Grows by seeded shards, so a resumed run finds the same examples."""

    def __init__(
        self, folder: Path, generate: Callable[[Random], Iterable[Example[Truth]]], seed: int
    ) -> None:
        self._folder, self._generate, self._seed = folder, generate, seed
        self._examples: list[Example[Truth]] = []
        self._shards = 0
        folder.mkdir(parents=True, exist_ok=True)

    def grow_to(self, size: float) -> None:
        while len(self._examples) < size:
            self._examples += self._shard(self._shards)
            self._shards += 1

    def draw(self, rng: Random, count: int, together: int = 1) -> list[Example[Truth]]:
        """Runs of `together` neighbours. Newer examples are likelier, having been seen less."""
        last = len(self._examples) - together
        starts = [round(last * rng.random() ** 0.4) for _ in range(count // together)]
        return [example for start in starts for example in self._examples[start : start + together]]

    def _shard(self, number: int) -> list[Example[Truth]]:
        path = self._folder / f"{number:05}.pickle"
        if path.exists():
            return list(pickle.loads(path.read_bytes()))
        shard: list[Example[Truth]] = []
        rng = Random(f"training {self._folder.parent.name} {self._seed} {number}")
        while len(shard) < _SHARD_EXAMPLES:
            shard += self._generate(rng)
        partial = path.with_suffix(".partial")
        partial.write_bytes(pickle.dumps(shard))
        partial.replace(path)
        return shard
