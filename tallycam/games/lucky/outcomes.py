"""Weighs all that the rules allow to have happened on one card, against the clues to it.

Each clue is anybody's touch or none, and came a little earlier or later than it seemed. A target
that left its place was taken by one of those hands, or by one unseen. Ways of reading it all are
drawn at random, with a fixed seed, and those that score alike are added up.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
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
from tallycam.games.lucky.clues import Clue

DRAWS = 400
CONVINCING = 0.9
WRONG = 0.25
"""Wrong grabs for each correct one, by all the other players together."""
UNSEEN_PULLER = 0.03
ODD_HAND = 0.3
"""How much rarer a slap is for each player who has one hand in it, or three, than with two."""


@dataclass(frozen=True)
class Taking:
    """A target has left its place."""

    takers: Mapping[Grab, float]
    """How well its direction suits each player."""
    time: float
    false_alarm: float


@dataclass(frozen=True)
class Evidence:
    clues: Sequence[Clue]
    takings: Sequence[Taking] = ()
    jumbled: float = 0.0
    """The chance that hands came and went between frames, so that their order is lost."""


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


class _Stories:
    """The ways to read the evidence, if each grab is as likely beforehand as `keenness` says."""

    def __init__(self, evidence: Evidence, keenness: Callable[[Grab], float]) -> None:
        self._evidence = evidence
        self._touches: list[dict[Grab | None, float]] = []
        self.weight = self.stillness = 1.0
        """Of all of them; and the share of that in which nobody moved."""
        for clue in evidence.clues:
            odds = {grab: each * keenness(grab) for grab, each in clue.odds.items()}
            total = 1 + sum(odds.values())
            self._touches.append({None: 1 / total, **{g: each / total for g, each in odds.items()}})
            self.weight, self.stillness = self.weight * total, self.stillness / total
        self._takers = [self._takers_of(taking, keenness) for taking in evidence.takings]
        for taking, takers in zip(evidence.takings, self._takers, strict=True):
            self.weight *= sum(takers.values())
            self.stillness *= taking.false_alarm / sum(takers.values())

    def _takers_of(
        self, taking: Taking, keenness: Callable[[Grab], float]
    ) -> dict[tuple[int | None, Grab | None], float]:
        """By the index of the clue that shows it, if any does."""
        takers: dict[tuple[int | None, Grab | None], float] = {(None, None): taking.false_alarm}
        for grab, suits in taking.takers.items():
            takers[None, grab] = suits * UNSEEN_PULLER * keenness(grab)
            for index, clue in enumerate(self._evidence.clues):
                if clue.time <= taking.time:
                    takers[index, grab] = suits * self._touches[index].get(grab, 0)
        return takers

    def draw(self, rng: Random) -> Iterator[list[Grab]]:
        """Each story's grabs, in order of time. One in which a hand takes two targets is void."""
        clues, takings = self._evidence.clues, self._evidence.takings
        touches = [rng.choices([*each], [*each.values()], k=DRAWS) for each in self._touches]
        takers = [rng.choices([*each], [*each.values()], k=DRAWS) for each in self._takers]
        for draw in range(DRAWS):
            taken = [each[draw] for each in takers]
            seen = {index: grab for index, grab in taken if index is not None}
            if len(seen) < sum(index is not None for index, _ in taken):
                continue
            timed = [
                (rng.gauss(clue.time, clue.blur), grab)
                for index, clue in enumerate(clues)
                if (grab := seen.get(index, touches[index][draw]))
            ]
            pairs = zip(takings, taken, strict=True)
            timed += [(each.time, grab) for each, (index, grab) in pairs if grab and index is None]
            yield [grab for _, grab in sorted(timed, key=lambda touch: touch[0])]


def weigh(
    before: Lucky, cards: Sequence[tuple[Reveal, float]], evidence: Evidence, astray: float
) -> Weighing:
    """`cards` are the readings with their chances, and `astray` that the seats are wrong."""
    astray = max(astray, evidence.jumbled)
    rng, mass = Random(0), dict[tuple[int, Settle], float]()
    on_any_card = _Stories(evidence, lambda _: (1 + WRONG) / len(before.setup.names))
    by_chance = _Stories(evidence, lambda _: 1.0) if cards[0][0].slap else on_any_card
    fit = 0.0
    for index, (card, chance) in enumerate(cards):
        stories = _Stories(evidence, cache(partial(_keenness, before, card)))
        share = chance * stories.weight / by_chance.weight
        drawn = defaultdict[Settle, float](float)
        for story in stories.draw(rng):
            drawn[_settle(card, story)] += _as_a_slap(story) if card.slap else 1
        each = (1 - astray) * share / (sum(drawn.values()) or 1)
        mass |= {(index, settle): each * weight for settle, weight in drawn.items()}
        fit += share
    misread = (1 - sum(chance for _, chance in cards)) * on_any_card.weight / by_chance.weight
    otherwise = astray + (1 - astray) * misread
    total = sum(mass.values()) + otherwise
    # If nobody moved, neither the seats nor the card matter.
    mass[0, Settle()] = mass.get((0, Settle()), 0) + otherwise * by_chance.stillness
    alike, grabs = defaultdict[object, list[Outcome]](list), dict[Grab, float]()
    for (index, settle), weight in sorted(mass.items(), key=lambda entry: -entry[1]):
        after = before.apply(cards[index][0]).apply(settle)
        alike[*after.piles.values()].append(Outcome(cards[index][0], settle, weight / total))
        grabs |= {grab: grabs.get(grab, 0) + weight / total for grab in settle.grabs}
    outcomes = sorted(map(_merged, alike.values()), key=lambda outcome: -outcome.chance)
    clear = tuple(grab for grab in outcomes[0].settle.grabs if grabs[grab] >= CONVINCING)
    return Weighing(tuple(outcomes), clear, fit)


def _keenness(before: Lucky, card: Reveal, grab: Grab) -> float:
    """Most grabs are correct, so a fine takes more proof."""
    is_wrong = card.counts and judge(before.setup, card.counts, [grab])[0][1] is Verdict.WRONG
    return WRONG / (len(before.setup.names) - 1) if is_wrong else 1.0


def _as_a_slap(hands: Sequence[Grab]) -> float:
    """Players stack both hands, so a lone one may well be false, or have a buried partner."""
    each = Counter(hand.player for hand in hands).values()
    return ODD_HAND ** sum(abs(count - HANDS_EACH) for count in each)


def _settle(card: Reveal, grabs: Sequence[Grab]) -> Settle:
    if card.counts is not None:
        return Settle(grabs=tuple(dict.fromkeys(grabs)))
    hands = [grab.player for grab in grabs]
    return Settle(hands=tuple(n for at, n in enumerate(hands) if hands[:at].count(n) < HANDS_EACH))


def _merged(alike: Sequence[Outcome]) -> Outcome:
    """The likeliest speaks for all. The order of a slap is recorded only if it is itself clear."""
    best, chance = alike[0], sum(each.chance for each in alike)
    if best.settle.hands and best.chance < CONVINCING * chance:
        winner = slap_winner([str(name) for name in best.settle.hands])
        return Outcome(best.card, Settle(winner=winner), chance)
    return Outcome(best.card, best.settle, chance)
