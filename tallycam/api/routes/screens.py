"""For those who only watch: the demo's pause, and the scoreboard of a TV or a stream."""

from fastapi import APIRouter

from tallycam.api.room import DEMO_ID
from tallycam.api.routes.common import AllRooms
from tallycam.api.views.base import Body
from tallycam.api.views.table import TableView
from tallycam.api.words import RequestLanguage

router = APIRouter(include_in_schema=False)


class Pause(Body):
    paused: bool


@router.patch("/demo")
def pause_demo(wish: Pause, rooms: AllRooms, language: RequestLanguage) -> TableView:
    room = rooms.get(DEMO_ID)
    room.eye.pause(wish.paused)
    return TableView.of(room, language)


@router.get("/scoreboard")
def current_table(rooms: AllRooms, language: RequestLanguage) -> TableView | None:
    """The game that was played last. Looking at it here does not start its camera."""
    games = rooms.store.games()
    if not games:
        return None
    rooms.refresh(room := rooms.get(games[0].id))
    return TableView.of(room, language)
