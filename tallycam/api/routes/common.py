"""What several routes ask for."""

from collections.abc import AsyncIterator
from typing import Annotated
from urllib.parse import quote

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


async def _photo_turn(connection: HTTPConnection) -> AsyncIterator[None]:
    async with connection.app.state.photo_turns:
        yield


PHOTO_TURN = Depends(_photo_turn, scope="function")
"""A decoded photo can take hundreds of megabytes, so photos wait their turn."""


def download(content: bytes, media_type: str, name: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(name, safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})
