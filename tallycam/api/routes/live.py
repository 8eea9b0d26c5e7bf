"""The WebSocket that keeps a screen in step. It only tells; every change is a route."""

import asyncio
import contextlib

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, WebSocketException, status
from fastapi.concurrency import run_in_threadpool

from tallycam.api.room import Room
from tallycam.api.rooms import Rooms
from tallycam.api.routes.common import AllRooms, InLanguage, TableId
from tallycam.api.views.table import TableView
from tallycam.errors import TallycamError
from tallycam.language import Language

LOOK_SECONDS = 1.0
"""How often to look whether another process has changed a table that is on a screen."""

router = APIRouter()


@router.websocket("/tables/{table}/live")
async def live(
    socket: WebSocket, table: TableId, rooms: AllRooms, language: InLanguage = Language.ENGLISH
) -> None:
    """Sends the table at once, and again after each change."""
    try:
        room = await run_in_threadpool(rooms.get, table)
    except TallycamError as error:
        raise WebSocketException(status.WS_1008_POLICY_VIOLATION) from error
    await socket.accept()
    async with asyncio.TaskGroup() as tasks:
        telling = tasks.create_task(_tell(socket, rooms, room, language))
        while (await socket.receive())["type"] != "websocket.disconnect":
            pass
        telling.cancel()


async def _tell(socket: WebSocket, rooms: Rooms, room: Room, language: Language) -> None:
    """A slow screen skips to the newest view, and so never builds a queue."""
    loop, changed = asyncio.get_running_loop(), asyncio.Event()

    def wake() -> None:
        loop.call_soon_threadsafe(changed.set)

    room.screens.add(wake)
    try:
        with contextlib.suppress(WebSocketDisconnect):
            await run_in_threadpool(room.attend)
            while not room.closed:
                view = await run_in_threadpool(TableView.of, room, language)
                await socket.send_text(view.model_dump_json())
                while not (changed.is_set() or room.closed):
                    with contextlib.suppress(TimeoutError):
                        await asyncio.wait_for(changed.wait(), LOOK_SECONDS)
                    with contextlib.suppress(TallycamError):  # The next request will say why.
                        await run_in_threadpool(rooms.refresh, room)
                changed.clear()
            await socket.close()
    finally:
        room.screens.discard(wake)
