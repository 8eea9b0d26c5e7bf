"""The `tallycam` command: its list of subcommands and how it ends."""

import io
import os
import sys
from typing import Annotated

import typer

from tallycam.cli.cameras import cameras
from tallycam.cli.dataset import dataset, material
from tallycam.cli.deck import app as deck
from tallycam.cli.demo import demo
from tallycam.cli.eval import evaluate
from tallycam.cli.games import games
from tallycam.cli.read import read
from tallycam.cli.replay import replay
from tallycam.cli.score import score
from tallycam.cli.serve import serve
from tallycam.cli.terminal import complain
from tallycam.cli.train import train
from tallycam.cli.watch import watch
from tallycam.errors import TallycamError

INTERRUPTED = 130

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(serve)
app.command()(demo)
app.command()(watch)
app.command()(cameras)
app.command()(read)
app.command("eval", rich_help_panel="Models")(evaluate)
app.command(rich_help_panel="Models")(dataset)
app.command(rich_help_panel="Models")(material)
app.command(rich_help_panel="Models")(train)
app.command()(score)
app.command()(replay)
app.add_typer(games, name="games")
app.add_typer(deck, name="deck")


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"tallycam {version('tallycam')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version."),
    ] = False,
) -> None:
    """Point a camera at a card game: it reads the cards, applies the rules and keeps the score."""


def main() -> None:
    """Ends with a message or in silence, whatever becomes of the terminal."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A console that lacks a letter of somebody's name shows a stand-in for it.
            stream.reconfigure(errors="replace")
    try:
        try:
            app(prog_name="tallycam")
        finally:
            sys.stdout.flush()
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
    except TallycamError as error:
        complain(error)
        sys.exit(1)
    except OSError as error:
        # Python flushes once more as it exits, which must not fail in its turn.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            complain(error)
        sys.exit(1)
