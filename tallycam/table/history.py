"""The saved games of a span of days, and each player's wins and averages over them."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from statistics import fmean

from tallycam.engine import Game
from tallycam.engine.setup import fold
from tallycam.errors import TallycamError
from tallycam.table.family import Row
from tallycam.table.store import Summary


@dataclass(frozen=True)
class Standing:
    game: Game
    name: str
    played: int
    wins: int
    average: float
    title: str = ""
    """The name that the players gave the game, if any. Each name has standings of its own."""


def between(games: Iterable[Summary], since: date | None, until: date | None) -> list[Summary]:
    """Those that were started on these days, both included, in local time."""
    first, last = since or date.min, until or date.max
    if first > last:
        raise TallycamError("{since} comes after {until}", since=since, until=until)
    return [each for each in games if first <= each.started.astimezone().date() <= last]


def standings(games: Iterable[Summary]) -> list[Standing]:
    """Over the games that each player finished, most wins first. A shared win is a win."""
    results: dict[tuple[Game, str, str], list[tuple[str, Summary]]] = defaultdict(list)
    for summary in games:
        for name in summary.scores if summary.winners else ():
            if name not in summary.left:
                results[summary.game, fold(summary.title), fold(name)].append((name, summary))
    table = [
        Standing(
            game,
            name=played[0][0],
            played=len(played),
            wins=sum(name in summary.winners for name, summary in played),
            average=round(fmean(summary.scores[name] for name, summary in played), 1),
            title=played[0][1].title,
        )
        for (game, _, _), played in results.items()
    ]
    return sorted(
        table, key=lambda each: (each.game, fold(each.title), -each.wins, fold(each.name))
    )


def results_sheet(games: Iterable[Summary]) -> list[Row]:
    """Headings, then a row for each player in each game, which a spreadsheet can sum any way."""
    rows: list[Row] = [["id", "started", "game", "player", "score", "result"]]
    for each in games:
        game: Row = [
            each.id,
            f"{each.started.astimezone():%Y-%m-%d %H:%M}",
            each.title or each.game,
        ]
        rows += ([*game, name, score, _result(each, name)] for name, score in each.scores.items())
    return rows


def standings_sheet(games: Iterable[Summary]) -> list[Row]:
    rows: list[Row] = [["game", "player", "played", "wins", "average"]]
    rows += ([s.title or s.game, s.name, s.played, s.wins, s.average] for s in standings(games))
    return rows


def _result(game: Summary, name: str) -> str:
    if name in game.left:
        return "left"
    if game.winners:
        return "won" if name in game.winners else "lost"
    return "no winner" if game.over else "not finished"
