"""`tallycam serve`: the table app."""

import contextlib
import sys
import threading
from typing import Annotated

import typer

DEFAULT_PORT = 8463


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="0 takes any free port.")
    ] = DEFAULT_PORT,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="Let phones on this network join, by a QR code.")
    ] = False,
) -> None:
    """Open the table app in a browser."""
    import webbrowser

    from tallycam.api.server import Server

    server = Server(port, on_lan=lan)

    def greet() -> None:
        print(f"tallycam is at {server.address}")
        if lan:
            _invite(server.access.invitation)
        print("Press Ctrl-C to stop. Games are saved as they go.", flush=True)
        if not no_browser:
            # Some browsers keep their launcher waiting until they close.
            threading.Thread(target=webbrowser.open, args=[server.address], daemon=True).start()

    with contextlib.suppress(KeyboardInterrupt):
        server.run_until_stopped(greet)


def _invite(invitation: str | None) -> None:
    import segno

    if invitation is None:
        print("This computer is on no network, so no phone can join.", file=sys.stderr)
        return
    print(f"On a phone on the same network, scan this or open {invitation}")
    segno.make(invitation).terminal(compact=sys.stdout.encoding.lower() == "utf-8", border=2)
    print("Each browser warns once that the certificate is home-made: choose to go on.")
