"""Wins and averages over the saved games."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from statistics import fmean

from tallycam.engine import Game
from tallycam.engine.setup import fold
from tallycam.table.store import Summary


@dataclass(frozen=True)
class Standing:
    game: Game
    name: str
    played: int
    wins: int
    average: float


def standings(games: Iterable[Summary]) -> list[Standing]:
    """Each player's finished games of each kind, most wins first. A shared win is a win."""
    results: dict[tuple[Game, str], list[tuple[str, Summary]]] = defaultdict(list)
    for summary in games:
        for name in summary.scores if summary.winners else ():
            results[summary.game, fold(name)].append((name, summary))
    table = [
        Standing(
            game,
            name=played[0][0],
            played=len(played),
            wins=sum(name in summary.winners for name, summary in played),
            average=round(fmean(summary.scores[name] for name, summary in played), 1),
        )
        for (game, _), played in results.items()
    ]
    return sorted(table, key=lambda each: (each.game, -each.wins, fold(each.name)))
