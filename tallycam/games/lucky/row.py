"""Picking out the three targets, and naming them together: there is one of each kind."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations

import numpy as np

from tallycam.engine.lucky import TARGETS
from tallycam.games.lucky.sights import Sight
from tallycam.vision.cards import BACK

NEIGHBOURS = 3.5  # card lengths between two targets
SAME_SIZE = 1.5  # times
MOST_CARDS = 10
FAINTEST = 0.01  # chance that a card shows one big symbol
LEAST_CHANCE = 0.02  # of any name, as the reader can be sure and wrong
COLOUR_WEIGHT = 2.0
RIGHT_COLOUR = 0.6  # cosine
FAINT_COLOUR = 0.02  # a tint no stronger than this says little
NEAT = 0.7  # crookedness
TWINS = 0.8  # resemblance

# How the blue, the yellow and the red card differ from the mean of the three, as `Portrait.tint`.
_TINTS = {"mushroom": (0.7, 0, -0.7), "pig": (-0.8, 0.5, 0.3), "sweep": (0, -0.7, 0.7)}

Row = Mapping[str, Sight]


def find_row(sights: Sequence[Sight]) -> Row:
    """The likeliest three, or else two that lie side by side, or nothing."""
    plain = (each for each in sights if each.reading == BACK or _chance(each) > FAINTEST)
    big = sorted(plain, key=_chance)[-MOST_CARDS:]
    rows = [row for cards in combinations(big, len(TARGETS)) if (row := _named(cards))]
    pairs = (
        {each.reading.symbol or "": each for each in pair}
        for pair in combinations([s for s in big if s.reading.symbol in TARGETS], 2)
        if pair[0].reading != pair[1].reading and _are_neighbours(*pair)
    )
    likeliest: Row = min(rows or pairs, key=oddness, default={})
    return likeliest


def oddness(row: Row) -> float:
    """Small for cards that suit their names, and lie close together, in line and evenly spaced."""
    span = max(a.lengths_from(b) for a, b in combinations(row.values(), 2))
    return span + (_crookedness([*row.values()]) + _misfit(row) if len(row) == len(TARGETS) else 0)


def _crookedness(cards: Sequence[Sight]) -> float:
    short, middling, long = sorted(a.lengths_from(b) for a, b in combinations(cards, 2))
    return 4 * (short + middling - long) + 2 * (middling - short)


def _are_neighbours(first: Sight, second: Sight) -> bool:
    lengths = sorted((first.length, second.length))
    return first.lengths_from(second) < NEIGHBOURS and lengths[1] < SAME_SIZE * lengths[0]


def _named(cards: Sequence[Sight]) -> Row | None:
    """To overrule the reader, it takes three unlike cards side by side, in the right colours."""
    is_usual = {each.reading.symbol for each in cards} == set(TARGETS)
    if not (is_usual or _may_be_misread(cards)):
        return None
    row = min((dict(zip(TARGETS, each, strict=True)) for each in permutations(cards)), key=_misfit)
    renamed = (fit for kind, fit in _colour_fits(row).items() if row[kind].reading.symbol != kind)
    return row if is_usual or min(renamed) > RIGHT_COLOUR else None


def _may_be_misread(cards: Sequence[Sight]) -> bool:
    """One that shows no sign of a symbol may well be the deck, unless the row is a neat one."""
    pairs, signs = list(combinations(cards, 2)), [_chance(each) > FAINTEST for each in cards]
    return (
        (all(signs) or (any(signs) and _crookedness(cards) < NEAT))
        and all(_are_neighbours(*pair) for pair in pairs)
        and not any(_are_twins(*pair) for pair in pairs)
    )


def _are_twins(first: Sight, second: Sight) -> bool:
    return first.reading == second.reading and first.portrait.resemblance(second.portrait) > TWINS


def _misfit(row: Row) -> float:
    chances = (max(_chance(sight, kind), LEAST_CHANCE) for kind, sight in row.items())
    colours = sum(1 - fit for fit in _colour_fits(row).values())
    return COLOUR_WEIGHT * colours - sum(map(math.log, chances))


def _colour_fits(row: Row) -> dict[str, float]:
    """Among themselves, so that neither the lamp nor a ground that they share matters."""
    tints = np.array([sight.portrait.tint for sight in row.values()])
    tints -= tints.mean(axis=0)
    tints /= np.linalg.norm(tints, axis=1, keepdims=True) + FAINT_COLOUR
    return {kind: float(tint @ _TINTS[kind]) for kind, tint in zip(row, tints, strict=True)}


def _chance(sight: Sight, kind: str | None = None) -> float:
    """That it shows one big symbol: of this kind, or of any."""
    return sum(
        chance
        for reading, chance in sight.card.odds
        if reading.symbol and kind in (None, reading.symbol)
    )
