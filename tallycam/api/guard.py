"""Who may talk to the server: checked once, in front of every route and socket."""

import secrets
from dataclasses import dataclass
from http import HTTPStatus

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tallycam.api.locked import locked_page
from tallycam.api.problems import problem
from tallycam.api.words import language_of

LOOPBACK_HOSTS = frozenset({"localhost", "127.0.0.1"})
TOKEN_COOKIE = "__Host-tallycam"
TOKEN_COOKIE_SECONDS = 365 * 24 * 60 * 60

SAFETY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; "
        "img-src 'self' blob: data:; connect-src 'self'; manifest-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Permissions-Policy": "camera=(self), microphone=()",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True, slots=True)
class Access:
    """The names that the server answers to, and the token that it asks for, if any."""

    hosts: frozenset[str] = LOOPBACK_HOSTS
    token: str | None = None
    invitation: str | None = None
    """The address, token included, at which another device joins."""


class Guard:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self._app = app
        self._access = access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self._app(scope, receive, send)
        connection = HTTPConnection(scope)
        refusal = self._refusal(connection)
        if refusal is None:
            return await self._app(scope, receive, self._with_headers(connection, send))
        if scope["type"] == "websocket":
            return await send({"type": "websocket.close"})
        for name, value in SAFETY_HEADERS.items():
            refusal.headers.setdefault(name, value)
        return await refusal(scope, receive, send)

    def _refusal(self, connection: HTTPConnection) -> Response | None:
        # A website can point a name of its own at this machine, but cannot hide that name.
        host = connection.headers.get("host", "").lower()
        if host.partition(":")[0] not in self._access.hosts:
            return problem(
                connection, HTTPStatus.FORBIDDEN, "this server does not answer to that host name"
            )
        if _from_another_site(connection, host):
            return problem(
                connection, HTTPStatus.FORBIDDEN, "requests from other websites are refused"
            )
        if self._access.token and not any(map(self._is_token, _credentials(connection))):
            if "text/html" in connection.headers.get("accept", ""):
                return locked_page(language_of(connection), had_code=any(_credentials(connection)))
            cause = "scan the QR code that tallycam printed, or send its token"
            return problem(
                connection, HTTPStatus.UNAUTHORIZED, cause, {"WWW-Authenticate": "Bearer"}
            )
        return None

    def _is_token(self, offered: str) -> bool:
        token = self._access.token
        return token is not None and secrets.compare_digest(offered.encode(), token.encode())

    def _with_headers(self, connection: HTTPConnection, send: Send) -> Send:
        invited = self._is_token(connection.query_params.get("token", ""))

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(SAFETY_HEADERS)
                # Camera pictures stay off the disk, and an upgrade never meets an old script.
                is_api = connection.scope["path"].startswith("/api/")
                headers["Cache-Control"] = "no-store" if is_api else "no-cache"
                if invited:
                    headers.append(
                        "Set-Cookie",
                        f"{TOKEN_COOKIE}={self._access.token}; Max-Age={TOKEN_COOKIE_SECONDS}; "
                        "Path=/; HttpOnly; Secure; SameSite=Lax",
                    )
            await send(message)

        return send_with_headers


def _from_another_site(connection: HTTPConnection, host: str) -> bool:
    scheme = "https" if connection.scope["scheme"] in ("https", "wss") else "http"
    origin = connection.headers.get("origin")
    if origin is not None:
        return origin.lower() != f"{scheme}://{host}"
    # An <img> or a link sends no Origin. Following a link to the front page does no harm.
    foreign = connection.headers.get("sec-fetch-site") in ("cross-site", "same-site")
    return foreign and connection.scope["path"] != "/"


def _credentials(connection: HTTPConnection) -> tuple[str, ...]:
    return (
        connection.query_params.get("token", ""),
        connection.cookies.get(TOKEN_COOKIE, ""),
        connection.headers.get("authorization", "").removeprefix("Bearer "),
    )
