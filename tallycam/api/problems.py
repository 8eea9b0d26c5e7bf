"""Every refusal has one shape: a status, and `{"error": "the cause, in words"}`."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException as RoutingError
from starlette.requests import HTTPConnection

from tallycam.api.words import language_of
from tallycam.errors import TallycamError
from tallycam.language import Phrase
from tallycam.table.database import StoreError
from tallycam.table.store import NoSuchGameError, StaleError
from tallycam.table.table import LaterPlayError
from tallycam.vision.teaching import NoSuchDeckError

STATUSES = {
    NoSuchGameError: HTTPStatus.NOT_FOUND,
    NoSuchDeckError: HTTPStatus.NOT_FOUND,
    StaleError: HTTPStatus.CONFLICT,
    StoreError: HTTPStatus.INSUFFICIENT_STORAGE,
}
MAX_CAUSE_LENGTH = 500


class Problem(BaseModel):
    error: str
    drop_later: bool = False
    """The same request would be taken with `drop_later`, at the cost of the later play."""


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused, and nothing was changed"},
    507: {"model": Problem, "description": "The data folder cannot be used"},
}


def problem(
    request: HTTPConnection,
    status: int,
    cause: str | Phrase,
    headers: Mapping[str, str] | None = None,
    **more: bool,
) -> Response:
    """A plain string is for programmers, and stays in English."""
    text = cause if isinstance(cause, str) else cause.text(language_of(request))
    # ASCII, because the cause may quote input that is not valid Unicode.
    content = json.dumps({"error": text[:MAX_CAUSE_LENGTH], **more})
    return Response(content, status, headers, media_type="application/json")


def missing(cause: str | Phrase) -> HTTPException:
    return HTTPException(HTTPStatus.NOT_FOUND, cause)


def explain_refusals(app: FastAPI) -> None:
    @app.exception_handler(TallycamError)
    async def refused(request: Request, error: TallycamError) -> Response:
        statuses = (status for kind, status in STATUSES.items() if isinstance(error, kind))
        return problem(request, next(statuses, HTTPStatus.UNPROCESSABLE_ENTITY), error.phrase)

    @app.exception_handler(LaterPlayError)
    async def in_the_way(request: Request, error: LaterPlayError) -> Response:
        return problem(request, HTTPStatus.UNPROCESSABLE_ENTITY, error.phrase, drop_later=True)

    @app.exception_handler(RequestValidationError)
    async def misshapen(request: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            cause = f"the body is not JSON: {first['ctx']['error']}"
            return problem(request, HTTPStatus.BAD_REQUEST, cause)
        where = ".".join(map(str, first["loc"][1:] or first["loc"]))
        return problem(request, HTTPStatus.UNPROCESSABLE_ENTITY, f"{where}: {first['msg']}")

    @app.exception_handler(RoutingError)
    async def unserved(request: Request, error: RoutingError) -> Response:
        too_deep = isinstance(error.__cause__, RecursionError)
        cause = "the JSON is nested too deeply" if too_deep else error.detail
        return problem(request, error.status_code, cause, error.headers)
