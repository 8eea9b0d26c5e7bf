"""Fits the weights by which the `lucky` referee tells a touch, on traces of generated films.

    python benchmarks/films.py lucky --length 8 --first-seed 1 --save FOLDER
    python benchmarks/fit.py FOLDER

The tracker's observations of each film are kept beside it, so that a second fit is quick.
"""

import argparse
import json
import pickle
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path

import numpy as np

from tallycam.engine.lucky import TARGETS
from tallycam.games.lucky.clues import (
    FEATURES,
    REACTION,
    SLAP,
    TOUCH,
    UNDISTURBED,
    WRONG,
    Compass,
    features,
)
from tallycam.games.lucky.reaches import Reach, Reaches
from tallycam.games.lucky.targets import Targets
from tallycam.table.seats import Seats
from tallycam.vision.cards import Expectation
from tallycam.vision.readers import open_reader
from tallycam.vision.sources.playlist import open_source
from tallycam.vision.tracking.hands import find_hands
from tallycam.vision.tracking.observation import Focus, Observation
from tallycam.vision.tracking.tracker import Tracker

CARD_LASTS = 4.0  # seconds
SHRINKAGE = 0.02


@dataclass
class Race:
    """One card. Each array goes by reach and target, and then by stop or by player."""

    is_slap: bool
    features: np.ndarray
    """Padded with NaN."""
    priors: np.ndarray
    """Whose arm it is, and whether the target is theirs."""
    hands: np.ndarray
    """The truth, by target and player."""


def trace_of(video: Path) -> list[Observation]:
    kept = video.with_suffix(".pickle")
    if not kept.exists():
        expected = Expectation(numbers=False)
        tracker = Tracker(open_reader(expected), find_hands, expected)
        kept.write_bytes(pickle.dumps([tracker.see(f, Focus()) for f in open_source(str(video))]))
    return pickle.loads(kept.read_bytes())


def reaches_for(trace: list[Observation], cards: list[dict]) -> Iterator[tuple[dict, list[Reach]]]:
    targets, reaches, seen = Targets(), Reaches(), iter(trace)
    for card in cards:
        for observation in seen:
            if observation.time <= card["t"]:
                targets.settle_in(observation.time)
            targets.see(observation, ())
            reaches.see(observation, targets)
            if observation.time > card["t"] + CARD_LASTS:
                break
        yield card, list(reaches)


def races_in(video: Path) -> Iterator[Race]:
    truth, trace = json.loads(video.with_suffix(".json").read_text()), trace_of(video)
    names = truth["players"].split(",")
    compass = Compass(Seats.evenly(names), trace[0].middle)
    for card, seen in reaches_for(trace, truth["cards"]):
        since, began = card["t"], min((time for time, *_ in card["hands"]), default=np.inf)
        kinds = [card["slap"]] if "slap" in card else TARGETS
        timely = ({stop for stop in r.stops if stop.last > since + REACTION} for r in seen)
        reaches = {reach: stops for reach, stops in zip(seen, timely, strict=True) if stops}
        most = max(map(len, reaches.values()), default=1)
        rows = np.full((len(reaches), len(kinds), most, len(FEATURES)), np.nan)
        priors = np.zeros((len(reaches), len(kinds), len(names)))
        for (r, (reach, stops)), (k, kind) in product(enumerate(reaches.items()), enumerate(kinds)):
            for s, stop in enumerate(stop for stop in stops if kind in stop.targets):
                rows[r, k, s] = features(reach, stop, kind, since, began)
            priors[r, k] = list(compass.of_arm(stops).values())
            if "counts" in card:
                is_theirs = np.arange(len(names)) == (card["counts"][kind] - 1) % len(names)
                priors[r, k] *= np.where(is_theirs, 1, WRONG)
        made = [tuple(hand[1:]) for hand in card["hands"]]
        hands = np.array([[made.count((kind, name)) for name in names] for kind in kinds])
        yield Race("slap" in card, rows, priors, hands)


def surprise(race: Race, weights: np.ndarray) -> float:
    """At how many hands each player truly laid on each target."""
    odds = (
        np.exp(np.nan_to_num(race.features @ weights, nan=-50).max(axis=2))[..., None] * race.priors
    )
    counts = np.zeros((3, *race.hands.shape))  # the chances of none, one, and more
    counts[0] = 1
    for chance in odds / (1 + odds.sum(axis=(1, 2), keepdims=True)):
        gained = counts[:2] * chance
        counts[:2] -= gained
        counts[1:] += gained
    if not race.is_slap:
        counts[1:] = counts[1:].sum(axis=0)
    return -np.log(np.take_along_axis(counts, race.hands[None], 0) + UNDISTURBED).sum()


def fitted(races: list[Race], start: tuple[float, ...]) -> tuple[float, ...]:
    """By coordinate descent, as the best of a reach's stops is not a smooth thing."""

    def loss(weights: np.ndarray) -> float:
        return sum(surprise(race, weights) for race in races) + SHRINKAGE * weights @ weights

    best, ways = np.array(start), np.eye(len(start))
    ways = np.concatenate([ways, ways[1:] - ways[0] / 2])
    least = loss(best)
    for step in (2, 1, 1, 1, 0.5, 0.5, 0.5, 0.2, 0.2):
        for way in (*ways, *-ways):
            while (tried := loss(best + step * way)) < least:
                best, least = best + step * way, tried
    print(f"# {len(races)} cards: a loss of {least:.1f}, from {loss(np.array(start)):.1f}")
    return tuple(best.round(1).tolist())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    films = sorted(parser.parse_args().folder.glob("*.mp4"))
    races = [race for film in films for race in races_in(film)]
    print("TOUCH =", fitted([race for race in races if not race.is_slap], TOUCH))
    print("SLAP =", fitted([race for race in races if race.is_slap], SLAP))


if __name__ == "__main__":
    main()
