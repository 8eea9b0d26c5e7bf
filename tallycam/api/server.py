"""Listening on a port and running the app on it."""

import errno
import socket
import ssl
from collections.abc import Callable

import uvicorn

from tallycam.api import lan
from tallycam.api.app import create_app
from tallycam.api.guard import Access
from tallycam.errors import TallycamError

SHUTDOWN_SECONDS = 3
MAX_SOCKET_MESSAGE_BYTES = 1024  # Screens only listen; everything that they do is a route.


class Server(uvicorn.Server):
    """The app, bound to its port from the start. Port 0 takes any free one."""

    def __init__(self, port: int, *, on_lan: bool = False) -> None:
        self.listener = _listen("0.0.0.0" if on_lan else "127.0.0.1", port)
        port = self.listener.getsockname()[1]
        self.access = lan.access(lan.addresses(), port) if on_lan else Access()
        self.address = (
            f"https://127.0.0.1:{port}/?token={self.access.token}"
            if on_lan
            else f"http://127.0.0.1:{port}/"
        )
        self._on_ready: Callable[[], None] = lambda: None
        tls = _tls(self.access) if on_lan else None
        super().__init__(
            uvicorn.Config(
                create_app(self.access),
                log_level="warning",
                # Windows' usual loop stops listening for good if a client resets before it is
                # accepted: https://github.com/python/cpython/issues/93821
                loop="asyncio:SelectorEventLoop",
                proxy_headers=False,
                server_header=False,
                ssl_context_factory=(lambda *_: tls) if tls else None,
                timeout_graceful_shutdown=SHUTDOWN_SECONDS,
                ws_max_size=MAX_SOCKET_MESSAGE_BYTES,
            )
        )

    def run_until_stopped(self, on_ready: Callable[[], None]) -> None:
        self._on_ready = on_ready
        self.run([self.listener])

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        self._on_ready()


def _listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            cause = "it is in use, perhaps by another tallycam"
        else:
            cause = error.strerror or str(error)
        raise TallycamError(
            "cannot listen on port {port}: {cause}. Choose another with --port",
            port=port,
            cause=cause,
        ) from error
    # Connections inherit it. Without it, an answer's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _tls(access: Access) -> ssl.SSLContext:
    path = lan.certificate(access)
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    try:
        context.load_cert_chain(path)
    except OSError as error:
        raise TallycamError("{path} is damaged; delete it to get a new one", path=path) from error
    return context
