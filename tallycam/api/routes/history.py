"""The saved games, over a span of days."""

from datetime import date
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Query, Response

from tallycam.api.routes.common import AllRooms, download
from tallycam.api.views.base import View
from tallycam.table.export import CSV_ENCODING, as_csv
from tallycam.table.history import Standing, between, results_sheet, standings, standings_sheet
from tallycam.table.store import Summary

CSV: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"text/csv": {}}}},
}

router = APIRouter(tags=["tables"])

Day = Annotated[date | None, Query(description="A day in the server's time zone, itself included")]


def _games(rooms: AllRooms, since: Day = None, until: Day = None) -> list[Summary]:
    return between(rooms.store.games(), since, until)


Games = Annotated[list[Summary], Depends(_games)]


class History(View):
    tables: list[Summary]
    """The most recently played first."""
    standings: list[Standing]
    damaged: list[int]
    """The saved games that cannot be read. They can still be deleted."""


@router.get("/tables")
def list_tables(rooms: AllRooms, since: Day = None, until: Day = None) -> History:
    """The saved games that were started on these days, with each player's wins and average."""
    damaged: list[int] = []
    games = between(rooms.store.games(lambda error: damaged.append(error.game_id)), since, until)
    return History(tables=games, standings=standings(games), damaged=damaged)


@router.get("/history.csv", **CSV)
def export_history(games: Games) -> Response:
    """A row for each player in each game."""
    return download(as_csv(results_sheet(games)).encode(CSV_ENCODING), "text/csv", "history.csv")


@router.get("/standings.csv", **CSV)
def export_standings(games: Games) -> Response:
    content = as_csv(standings_sheet(games)).encode(CSV_ENCODING)
    return download(content, "text/csv", "standings.csv")
