"""The likeliest way to share the cards out into grids, with each rival that comes close."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tallycam.games.grid.fits import Fit

CONVINCING = 3.0
"""In nats: an explanation must be twenty times likelier than the next, or people are asked."""
BEAM, MOST_RIVALS = 100, 16

Members = frozenset[int]
Packing = tuple[float, tuple[Members, ...]]
"""The evidence for some grids that share no card, and the cards of each."""


def arrange(fits: Sequence[Fit]) -> list[list[Fit]]:
    """For each grid, the plainest first, the ways in which it may lie. `fits` come best first.

    A rival's evidence allows for what it would take from the grids beside it.
    """
    ways: dict[Members, list[Fit]] = defaultdict(list)
    for fit in fits:
        ways[fit.members].append(fit)
    evidence = {members: each[0].evidence for members, each in ways.items()}
    (best, chosen), *rivals = _packings(evidence)
    grids = {members: list(ways[members]) for members in sorted(chosen, key=lambda m: -evidence[m])}
    for total, others in rivals:
        for members in (each for each in others if each not in grids):
            for own in (each for each in grids if 2 * len(each & members) >= len(each)):
                shift = evidence[own] - evidence[members] - (best - total)
                grids[own] += [replace(f, evidence=f.evidence + shift) for f in ways[members]]
    return [sorted(each, key=lambda fit: -fit.evidence) for each in grids.values()]


def _packings(evidence: dict[Members, float]) -> list[Packing]:
    """Best first. Card by card, a beam keeps the ways that have wasted the least evidence."""
    worth: dict[int, float] = {}
    for members, total in evidence.items():
        for card in members:
            worth[card] = max(worth.get(card, 0), total / len(members))
    rank = {card: index for index, card in enumerate(worth)}
    starting: dict[int, list[tuple[Members, float]]] = defaultdict(list)
    for members, total in evidence.items():
        waste = sum(worth[card] for card in members) - total
        starting[min(members, key=rank.__getitem__)].append((members, waste))

    # By the cards further on that they have taken, since only those bear on what can follow.
    beam: dict[Members, list[Packing]] = {frozenset(): [(0.0, ())]}
    for card in rank:
        grown: dict[Members, list[Packing]] = defaultdict(list)
        for taken, packings in beam.items():
            loose = 0 if card in taken else worth[card]
            grown[taken - {card}] += [(total - loose, grids) for total, grids in packings]
            for members, waste in starting[card]:
                if members.isdisjoint(taken):
                    more = [(total - waste, (*grids, members)) for total, grids in packings]
                    grown[(taken | members) - {card}] += more
        ranked = [(taken, _contenders(packings)) for taken, packings in grown.items()]
        beam = dict(sorted(ranked, key=lambda state: -state[1][0][0])[:BEAM])
    return beam[frozenset()]


def _contenders(packings: list[Packing]) -> list[Packing]:
    ranked = sorted(packings, key=lambda packing: -packing[0])[:MOST_RIVALS]
    return [packing for packing in ranked if packing[0] > ranked[0][0] - CONVINCING]
