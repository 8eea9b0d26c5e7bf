"""The `tallycam` command: its list of subcommands and how it ends."""

import sys
from typing import Annotated

import typer

from tallycam.cli.eval import evaluate
from tallycam.cli.read import read
from tallycam.errors import TallycamError

app = typer.Typer(no_args_is_help=True, pretty_exceptions_enable=False)
app.command()(read)
app.command("eval")(evaluate)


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
    try:
        app(prog_name="tallycam")
    except TallycamError as error:
        print(f"tallycam: {error}", file=sys.stderr)
        sys.exit(1)
