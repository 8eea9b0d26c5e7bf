"""Every refusal has one shape: a status, and `{"error": "the cause, in words"}`."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException as RoutingError

from tallycam.errors import TallycamError
from tallycam.table.database import StoreError
from tallycam.table.store import NoSuchGameError, StaleError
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


DOCUMENTED: dict[int | str, dict[str, Any]] = {
    "4XX": {"model": Problem, "description": "Refused, and nothing was changed"},
    507: {"model": Problem, "description": "The data folder cannot be used"},
}


def problem(status: int, cause: str, headers: Mapping[str, str] | None = None) -> Response:
    # ASCII, because the cause may quote input that is not valid Unicode.
    content = json.dumps({"error": cause[:MAX_CAUSE_LENGTH]})
    return Response(content, status, headers, media_type="application/json")


def missing(cause: str) -> HTTPException:
    return HTTPException(HTTPStatus.NOT_FOUND, cause)


def explain_refusals(app: FastAPI) -> None:
    @app.exception_handler(TallycamError)
    async def refused(_: Request, error: TallycamError) -> Response:
        statuses = (status for kind, status in STATUSES.items() if isinstance(error, kind))
        return problem(next(statuses, HTTPStatus.UNPROCESSABLE_ENTITY), str(error))

    @app.exception_handler(RequestValidationError)
    async def misshapen(_: Request, error: RequestValidationError) -> Response:
        first = error.errors()[0]
        if first["type"] == "json_invalid":
            return problem(HTTPStatus.BAD_REQUEST, f"the body is not JSON: {first['ctx']['error']}")
        where = ".".join(map(str, first["loc"][1:] or first["loc"]))
        return problem(HTTPStatus.UNPROCESSABLE_ENTITY, f"{where}: {first['msg']}")

    @app.exception_handler(RoutingError)
    async def unserved(_: Request, error: RoutingError) -> Response:
        too_deep = isinstance(error.__cause__, RecursionError)
        cause = "the JSON is nested too deeply" if too_deep else error.detail
        return problem(error.status_code, cause, error.headers)
