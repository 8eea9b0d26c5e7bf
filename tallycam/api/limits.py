"""How much a request may send. Too much is refused before it is read, or as soon as it shows."""

from http import HTTPStatus

from fastapi import HTTPException
from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tallycam.vision.sources import photos

MEGABYTE = 10**6
MAX_UPLOAD_BYTES = photos.MAX_BYTES
MAX_FRAME_BYTES = 10 * MEGABYTE
MAX_JSON_BYTES = MEGABYTE


class BodyLimit:
    """Unlike Starlette's, its limit depends on what is sent, and its refusal states the limit."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        headers = Headers(scope=scope)
        limit = _limit(scope["path"], headers.get("content-type", "").lower())
        declared = headers.get("content-length", "")
        received = 0

        def check(size: int) -> None:
            if size > limit:
                cause = f"the request is larger than the limit of {limit // MEGABYTE} MB"
                raise HTTPException(HTTPStatus.REQUEST_ENTITY_TOO_LARGE, cause)

        async def receive_within_limit() -> Message:
            nonlocal received
            check(int(declared) if declared.isdecimal() else 0)
            message = await receive()
            received += len(message.get("body", b""))
            check(received)
            return message

        return await self._app(scope, receive_within_limit, send)


def _limit(path: str, content_type: str) -> int:
    if path.endswith("/frames"):
        return MAX_FRAME_BYTES
    return MAX_UPLOAD_BYTES if content_type.startswith("multipart/") else MAX_JSON_BYTES
