"""Weighs all that the rules allow to have happened on one card, against the clues to it.

Each clue is anybody's touch or none, and came a little earlier or later than it seemed. Ways of
reading them all are drawn at random, with a fixed seed, and those that score alike are added up.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from tallycam.engine.lucky import (
    HANDS_EACH,
    Grab,
    Lucky,
    Reveal,
    Settle,
    Verdict,
    judge,
    slap_winner,
)
from tallycam.games.lucky.clues import WRONG, Clue

DRAWS = 600
CONVINCING = 0.93


@dataclass(frozen=True)
class Outcome:
    card: Reveal
    settle: Settle
    chance: float
    """Together with all that would score the same."""


@dataclass(frozen=True)
class Weighing:
    outcomes: tuple[Outcome, ...]
    """Likeliest first. What their chances leave over is that of something else."""
    clear: tuple[Grab, ...]
    """The grabs that are beyond doubt, whatever else is not."""
    fit: float
    """How much better the seats and the card explain the clues than chance does."""

    @property
    def is_convincing(self) -> bool:
        return self.outcomes[0].chance >= CONVINCING


def weigh(
    before: Lucky, cards: Sequence[tuple[Reveal, float]], clues: Sequence[Clue], astray: float
) -> Weighing:
    """`cards` are the readings with their chances, and `astray` that the seats are wrong."""
    rng, mass = Random(0), dict[tuple[int, Settle], float]()
    players = len(before.setup.names)
    anybody = 1.0 if cards[0][0].slap else (1 + WRONG * (players - 1)) / players
    by_chance = math.prod(1 + anybody * clue.total for clue in clues)
    fit = 0.0
    for index, (card, chance) in enumerate(cards):
        options = [_options(clue, before, card) for clue in clues]
        share = chance * math.prod(sum(each.values()) for each in options) / by_chance
        drawn = Counter(_draws(rng, card, clues, options))
        mass |= {(index, s): (1 - astray) * share * n / drawn.total() for s, n in drawn.items()}
        fit += share
    otherwise = 1 - (1 - astray) * sum(chance for _, chance in cards)
    total = sum(mass.values()) + otherwise
    # If nobody moved, neither the seats nor the card matter.
    mass[0, Settle()] = mass.get((0, Settle()), 0) + otherwise / by_chance
    alike, grabs = defaultdict[object, list[Outcome]](list), dict[Grab, float]()
    for (index, settle), weight in sorted(mass.items(), key=lambda entry: -entry[1]):
        after = before.apply(cards[index][0]).apply(settle)
        alike[*after.piles.values()].append(Outcome(cards[index][0], settle, weight / total))
        grabs |= {grab: grabs.get(grab, 0) + weight / total for grab in settle.grabs}
    outcomes = sorted(map(_merged, alike.values()), key=lambda outcome: -outcome.chance)
    clear = tuple(grab for grab in outcomes[0].settle.grabs if grabs[grab] >= CONVINCING)
    return Weighing(tuple(outcomes), clear, fit)


def _options(clue: Clue, before: Lucky, card: Reveal) -> dict[Grab | None, float]:
    """Most grabs are correct, so a fine takes more proof."""

    def keenness(grab: Grab) -> float:
        is_wrong = card.counts and judge(before.setup, card.counts, [grab])[0][1] is Verdict.WRONG
        return WRONG if is_wrong else 1.0

    return {None: 1.0, **{grab: odds * keenness(grab) for grab, odds in clue.odds.items()}}


def _draws(
    rng: Random, card: Reveal, clues: Sequence[Clue], options: Sequence[Mapping[Grab | None, float]]
) -> Iterator[Settle]:
    drawn = [rng.choices([*each], [*each.values()], k=DRAWS) for each in options]
    for draw in range(DRAWS):
        touches = [(clue, g) for clue, each in zip(clues, drawn, strict=True) if (g := each[draw])]
        touches.sort(key=lambda touch: rng.gauss(touch[0].time, touch[0].blur))
        if card.counts is not None:
            yield Settle(grabs=tuple(dict.fromkeys(grab for _, grab in touches)))
        else:
            hands = [grab.player for _, grab in touches]
            own = (name for at, name in enumerate(hands) if hands[:at].count(name) < HANDS_EACH)
            yield Settle(hands=tuple(own))


def _merged(alike: Sequence[Outcome]) -> Outcome:
    """The likeliest speaks for all. The order of a slap is recorded only if it is itself clear."""
    best, chance = alike[0], sum(each.chance for each in alike)
    if best.settle.hands and best.chance < CONVINCING * chance:
        winner = slap_winner([str(name) for name in best.settle.hands])
        return Outcome(best.card, Settle(winner=winner), chance)
    return Outcome(best.card, best.settle, chance)
