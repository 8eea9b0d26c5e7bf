"""What several routes ask for."""

import asyncio
from collections.abc import AsyncIterator
from typing import Annotated, Any
from urllib.parse import quote
from weakref import WeakKeyDictionary

from fastapi import Depends, Path, Query, Response
from starlette.requests import HTTPConnection

from tallycam.api.room import Room
from tallycam.api.rooms import Rooms
from tallycam.table.language import Language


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


def _turn(at_once: int) -> Any:
    """A dependency that lets so many of a server's requests through at a time."""
    turns: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()

    async def wait_for_turn(connection: HTTPConnection) -> AsyncIterator[None]:
        async with turns.setdefault(connection.app, asyncio.Semaphore(at_once)):
            yield

    return Depends(wait_for_turn, scope="function")


PHOTO_TURN = _turn(1)
"""A decoded photo, a record or a deck can take hundreds of megabytes, so each waits its turn."""
FRAME_TURN = _turn(4)


def download(content: bytes, media_type: str, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
