"""Fit how far `reader` and `numerals` are each believed, on renders in the training material.

    python benchmarks/numerals.py [--scenes 2000]

Needs `tallycam material`. Copy the result into `reading/numerals.py`.
"""

import argparse
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

import numpy as np

from tallycam.cli.terminal import progress
from tallycam.datasets.material import Material
from tallycam.datasets.scenes import Setting, render_scene
from tallycam.models.runtime import Floats
from tallycam.models.shapes import READER_CLASSES
from tallycam.vision.reading.faces import look_at_whole
from tallycam.vision.reading.numerals import (
    Numeral,
    Trust,
    numerals_on,
    read_numerals,
    with_numerals,
)
from tallycam.vision.reading.pyramid import Pyramid

MISLABELLED, SHRINKAGE = 1e-4, 1.0
STRIDES = np.geomspace(0.5, 0.03, 10)


class Case(NamedTuple):
    classes: Floats
    numerals: list[Numeral]
    seen: Floats
    truth: int


def cases_in(rng: Random, material: Material) -> Iterator[Case]:
    """The cards of one scene that the reader doubts, and that a person could read."""
    height = rng.uniform(56, 150)
    [deck] = rng.choices(["numbers", "tiles", "lucky"], [82, 10, 8])
    size = round(height * 3), round(height * 2.6)
    setting = Setting(size, height, deck, "grid", True, rare_type=rng.random() < 0.3, pictures=0.1)
    scene = render_scene(rng, material, setting)
    picture, cards = Pyramid(scene.image), [card for card in scene.cards if not card.undecidable]
    looks = look_at_whole(picture, [card.corners for card in cards])
    for card, look in zip(cards, looks, strict=True):
        if look.wants_a_close_look:
            numerals, reading = numerals_on(look.votes, look.corners), card.artwork.reading
            [seen] = read_numerals(picture, [numerals])
            name = reading.face.value if reading.value is None else str(reading.value)
            yield Case(look.classes, numerals, seen, READER_CLASSES.index(name))


def chances(cases: Sequence[Case], trust: Trust) -> Floats:
    """Of each card's true face."""
    return np.array([with_numerals(*case[:3], trust)[case.truth] for case in cases])


def fitted(cases: Sequence[Case]) -> Trust:
    """By likelihood, one weight at a time, with a slight pull towards the weights in use."""

    def moved(steps: Floats) -> Trust:
        return Trust(*(np.exp(steps) * Trust()).tolist())

    def cost(steps: Floats) -> float:
        return SHRINKAGE * steps @ steps - np.log(chances(cases, moved(steps)) + MISLABELLED).sum()

    best = np.zeros(len(Trust()))
    for stride in STRIDES:
        for axis in np.eye(len(best)) * stride:
            best = min(best, best + axis, best - axis, key=cost)
    return moved(best)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scenes", type=int, default=2000)
    seeds, material = range(parser.parse_args().scenes), Material.fetched("training")
    cases = [
        case
        for seed in progress(seeds, "Scenes")
        for case in cases_in(Random(f"numerals {seed}"), material)
    ]
    trust = fitted(cases)
    results = {
        "The reader alone": np.array([case.classes[case.truth] for case in cases]),
        "In use": chances(cases, Trust()),
        "Fitted": chances(cases, trust),
    }
    for name, each in results.items():
        loss = -np.log(each + MISLABELLED).mean()
        print(f"{name}: loss {loss:.3f}; the truth leads on {(each > 0.5).sum()} of {len(each)}")
    print(*(f"{name} = {value:.2g}" for name, value in trust._asdict().items()), sep="\n")


if __name__ == "__main__":
    main()
