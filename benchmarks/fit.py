"""Fits the weights by which the `lucky` referee tells a touch, on traces of generated films.

    python benchmarks/fit.py FOLDER [--games 60]

Needs `tallycam material` and the `train` extra. Hands are seen by the hand net, and cards are read
from the truth. The traces are kept in the folder, so that a second fit takes seconds.
"""

import argparse
import pickle
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from films import Job, make_film

from tallycam.datasets.films.oracle import Oracle
from tallycam.engine.lucky import TARGETS
from tallycam.games.lucky.arms import Arms
from tallycam.games.lucky.clues import REACTION, WEIGHTS, Race, manner
from tallycam.games.lucky.outcomes import WRONG
from tallycam.games.lucky.reaches import Reach, Reaches, Stop
from tallycam.games.lucky.targets import Targets
from tallycam.table.seats import Seats, bearing_from
from tallycam.vision.cards import Expectation
from tallycam.vision.tracking.hands import find_hands
from tallycam.vision.tracking.observation import Focus
from tallycam.vision.tracking.tracker import Tracker

CARDS, SLAPS, HEIGHT, RATES = 8, 0.3, 216, (15, 10, 15, 5, 10, 15, 30)
STEPS, SHRINKAGE, KINSHIP, MISLABELLED = 600, 0.005, 0.1, 0.005
EARLY, OWN_ARM = 0.06, 0.003  # seconds; the least chance


class Example(NamedTuple):
    is_slap: bool
    features: list[list[list[float]]]
    """By target, and by stop."""
    priors: list[float]
    true: list[bool]
    """For no touch, and for each target: whether that would be a true account of the card."""


def trace_of(seed: int, folder: Path) -> tuple:
    """The players, the truth about each card, and the observations."""
    kept = folder / f"{seed}.pickle"
    if not kept.exists():
        film = make_film(Job("lucky", seed, HEIGHT, RATES[seed % len(RATES)], CARDS, slaps=SLAPS))
        studio = film.studio()
        tracker = Tracker(Oracle(studio), find_hands, Expectation(numbers=False))
        trace = [tracker.see(frame, Focus()) for frame in film.frames(studio)]
        kept.write_bytes(pickle.dumps((film.setup.names, film.cards, trace)))
    return pickle.loads(kept.read_bytes())


def races_in(cards: tuple, trace: list) -> Iterator[tuple[dict, Race, list[Reach]]]:
    targets, reaches, seen = Targets(), Reaches(), iter(trace)
    for card, until in zip(cards, [*(card["t"] for card in cards[1:]), 1e9], strict=True):
        targets.settle_in(card["t"])
        for observation in seen:
            targets.see(observation, lambda card: False)
            reaches.see(observation, targets)
            if observation.time > until - REACTION:
                break
        began = min((time for time, *_ in card["hands"]), default=1e9)
        pulls = targets.pulls_between(card["t"] + REACTION, until)
        race = Race(card["t"], pulls, targets.settled_at, began)
        if len(targets) == len(TARGETS):
            yield card, race, reaches.between(card["t"] + REACTION, 1e9)


def examples_in(names: tuple, cards: tuple, trace: list) -> Iterator[Example]:
    """One a reach."""
    arms, middle = Arms(Seats.evenly(names)), trace[0].middle
    for card, race, reaches in races_in(cards, trace):
        owners = {reach: _owners(reach, arms, middle) for reach in reaches}
        touched = (_slapped if "slap" in card else _grabbed)(card, owners)
        kinds = [card["slap"]] if "slap" in card else [*TARGETS]
        for reach, chances in owners.items():
            stops = [stop for stop in reach.stops if stop.last > card["t"] + REACTION]
            if reach in touched:
                true = [False, *(kind == touched[reach] for kind in kinds)]
            else:  # In a race, a second sight of a true touch does no harm.
                taken = [k for k in kinds if "slap" in card or race.is_taken(k, reach.stops[0])]
                made = [[kind, name] for _, kind, name in card["hands"] if kind not in taken]
                true = [True, *([kind, max(chances, key=chances.get)] in made for kind in kinds)]
            yield Example(
                "slap" in card,
                [
                    [manner(reach, s, k) + race.timing(reach, s, k) for s in stops if k in s.places]
                    for k in kinds
                ],
                [np.dot([*chances.values()], _keenness(card, kind, len(names))) for kind in kinds],
                true,
            )


def _owners(reach: Reach, arms: Arms, middle: tuple) -> dict[str, float]:
    stop = max(reach.stops, key=lambda each: each.rest)
    bearing = bearing_from([hand.origin for hand in stop.hands], middle)
    return arms.owners(bearing, reach.side_at(stop))


def _grabbed(card: dict, owners: dict[Reach, dict[str, float]]) -> dict[Reach, str]:
    """Each true landing belongs to the reach that was nearest just after it."""
    return _paired(
        card,
        (
            (stop.places[kind].distance + _lag(reach, time) - chances[name], reach, landing)
            for landing, (time, kind, name) in enumerate(card["hands"])
            for reach, chances in owners.items()
            for stop in reach.stops
            if stop.last > time - EARLY and stop.first < time + stop.interval + EARLY
            if chances[name] > OWN_ARM and _is_on(stop, kind)
        ),
    )


def _slapped(card: dict, owners: dict[Reach, dict[str, float]]) -> dict[Reach, str]:
    """In a pile hands are glimpsed and lost, so a player's are those that were seen longest."""
    end = card["hands"][-1][0] + REACTION
    return _paired(
        card,
        (
            (-frames * chances[name], reach, landing)
            for landing, (_, kind, name) in enumerate(card["hands"])
            for reach, chances in owners.items()
            if (
                frames := sum(
                    len(s.hands) for s in reach.stops if s.first < end and _is_on(s, kind)
                )
            )
            if chances[name] > OWN_ARM
        ),
    )


def _paired(card: dict, misfits: Iterator[tuple[float, Reach, int]]) -> dict[Reach, str]:
    landings: dict[Reach, int] = {}
    for _, reach, landing in sorted(misfits, key=lambda each: each[0]):
        if landing not in landings.values():
            landings.setdefault(reach, landing)
    return {reach: card["hands"][landing][1] for reach, landing in landings.items()}


def _is_on(stop: Stop, kind: str) -> bool:
    return kind in stop.places and stop.places[kind].distance < 1


def _lag(reach: Reach, landed: float) -> float:
    return min(4 * abs(landed - reach.stops[0].first), 1)


def _keenness(card: dict, kind: str, players: int) -> list[float]:
    if "slap" in card:
        return [1.0] * players
    right = (card["counts"][kind] - 1) % players
    return [1.0 if seat == right else WRONG / (players - 1) for seat in range(players)]


def fitted(examples: list[Example]) -> list[list[float]]:
    """The weights for races and for slaps, which are held alike unless the examples insist."""
    import torch

    losses = [_loss_on([e for e in examples if e.is_slap == is_slap]) for is_slap in (False, True)]
    weights = torch.zeros(2, len(WEIGHTS), requires_grad=True)
    optimiser = torch.optim.Adam([weights], 0.1)
    for _ in range(STEPS):
        loss = sum(loss(own) for loss, own in zip(losses, weights, strict=True))
        unlike = weights.diff(dim=0).square().sum()
        optimiser.zero_grad()
        (loss + SHRINKAGE * weights.square().sum() + KINSHIP * unlike).backward()
        optimiser.step()
    print(f"# {len(examples)} reaches: a loss of {loss:.0f}")
    return weights.tolist()


def _loss_on(examples: list[Example]) -> Callable:
    """Of a logistic regression among the targets and none, each with its best stop's odds."""
    import torch

    by_target = [stops for each in examples for stops in each.features]
    rows = torch.tensor([row for stops in by_target for row in stops], dtype=torch.float)
    cells = torch.tensor([cell for cell, stops in enumerate(by_target) for _ in stops])
    priors = torch.tensor([each.priors for each in examples]).log()
    true = torch.tensor([each.true for each in examples])

    def loss(weights: torch.Tensor) -> torch.Tensor:
        best = torch.full([len(by_target)], -30.0).scatter_reduce(0, cells, rows @ weights, "amax")
        chances = torch.nn.functional.pad(best.view_as(priors) + priors, (1, 0)).softmax(1)
        return -((chances * true).sum(1) * (1 - MISLABELLED) + MISLABELLED).log().sum()

    return loss


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--games", type=int, default=60)
    given = parser.parse_args()
    given.folder.mkdir(parents=True, exist_ok=True)
    traces = (trace_of(seed, given.folder) for seed in range(given.games))
    examples = [example for trace in traces for example in examples_in(*trace)]
    for name, race, slap in zip(WEIGHTS, *fitted(examples), strict=True):
        print(f'    "{name}":'.ljust(15), f"({race:5.1f}, {slap:5.1f}),")


if __name__ == "__main__":
    main()
