"""`tallycam serve`: the table app."""

import contextlib
import sys
import threading

import click

DEFAULT_PORT = 8463


@click.command()
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    metavar="N",
    help="0 takes any free port.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the page.")
@click.option("--lan", is_flag=True, help="Let phones on this network join, by a QR code.")
def serve(port: int, no_browser: bool, lan: bool) -> None:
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
