"""How much a request may send. Too much is refused before it is read, or as soon as it shows.

Large bodies also wait for room, so that many at once cannot fill the memory either.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tallycam.language import Phrase
from tallycam.vision.sources import photos

MEGABYTE = 10**6
MAX_UPLOAD_BYTES = photos.MAX_BYTES
MAX_FRAME_BYTES = 10 * MEGABYTE
MAX_JSON_BYTES = MEGABYTE

ROOM = MAX_UPLOAD_BYTES + 2 * MAX_FRAME_BYTES
"""For all the bodies that are in hand together."""
JSON_GROWTH = 50
"""Parsed, JSON can take so many times its own size."""
SMALL = MEGABYTE
"""A tap, or a frame of the usual size, never waits."""


class BodyLimit:
    """Unlike Starlette's, its limit depends on what is sent, and its refusal states the limit."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._free = ROOM
        self._freed = asyncio.Condition()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        limit = _limit(scope["path"], headers.get("content-type", "").lower())
        length = headers.get("content-length", "")
        declared = int(length) if length.isdecimal() else 0
        size = limit if "transfer-encoding" in headers else declared * (declared <= limit)
        received = 0

        def check(size: int) -> None:
            if size > limit:
                cause = Phrase("the request is larger than the limit of {size} MB")
                raise HTTPException(
                    HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause(size=limit // MEGABYTE)
                )

        async def receive_within_limit() -> Message:
            nonlocal received
            check(declared)
            message = await receive()
            received += len(message.get("body", b""))
            check(received)
            return message

        async with self._room_for(size * JSON_GROWTH if limit == MAX_JSON_BYTES else size):
            return await self._app(scope, receive_within_limit, send)

    @asynccontextmanager
    async def _room_for(self, size: int) -> AsyncIterator[None]:
        if size <= SMALL:
            yield
            return
        async with self._freed:
            await self._freed.wait_for(lambda: self._free >= size)
            self._free -= size
        try:
            yield
        finally:
            self._free += size
            async with self._freed:
                self._freed.notify_all()


def _limit(path: str, content_type: str) -> int:
    if path.endswith("/frames"):
        return MAX_FRAME_BYTES
    return MAX_UPLOAD_BYTES if content_type.startswith("multipart/") else MAX_JSON_BYTES
