"""What several routes ask for."""

import asyncio
import traceback
from collections.abc import AsyncIterator, Callable
from typing import Annotated, Any
from urllib.parse import quote
from weakref import WeakKeyDictionary

from fastapi import Depends, Path, Query, Response
from starlette.requests import HTTPConnection

from tallycam.api import heap
from tallycam.api.room import Room
from tallycam.api.rooms import Rooms
from tallycam.language import Language


async def _rooms(connection: HTTPConnection) -> Rooms:
    rooms: Rooms = connection.app.state.rooms
    return rooms


AllRooms = Annotated[Rooms, Depends(_rooms)]
TableId = Annotated[int, Path(description="A saved game's number, or 0 for the demo", examples=[1])]


def _room(table: TableId, rooms: AllRooms) -> Room:
    rooms.refresh(room := rooms.get(table))
    return room


TheRoom = Annotated[Room, Depends(_room)]
InLanguage = Annotated[Language, Query(description="Of announcements, questions and hints")]


def _turn(at_once: int, first: Callable[[], None] = lambda: None) -> Any:
    """A dependency that lets so many of a server's requests through at a time."""
    turns: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()

    async def wait_for_turn(connection: HTTPConnection) -> AsyncIterator[None]:
        async with turns.setdefault(connection.app, asyncio.Semaphore(at_once)):
            first()
            try:
                yield
            except Exception as refusal:
                _let_go(refusal)
                raise

    return Depends(wait_for_turn, scope="function")


def _let_go(error: BaseException | None) -> None:
    """An error holds on to all that its functions held, until the collector happens by."""
    while error is not None:
        traceback.clear_frames(error.__traceback__)
        error = error.__context__


PHOTO_TURN = _turn(1, heap.give_back)
"""A decoded photo, a record or a deck can take hundreds of megabytes, so each waits its turn."""
FRAME_TURN = _turn(2)
"""Each frame that is read at the same time takes the nets some 40 MB, which they keep."""


def download(content: bytes, media_type: str, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
