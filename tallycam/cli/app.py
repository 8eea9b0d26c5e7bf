"""The `tallycam` command: its list of subcommands and how it ends."""

import errno
import importlib
import io
import os
import sys
from pathlib import Path

import click

from tallycam.cli.terminal import complain
from tallycam.errors import TallycamError

INTERRUPTED = 130
CLOSED_PIPE = (errno.EPIPE, errno.EINVAL) if sys.platform == "win32" else (errno.EPIPE,)

SECTIONS = {
    "Playing": {
        "serve": "Open the table app in a browser.",
        "demo": "Film two short games, and keep their scores from the films.",
        "watch": "Follow a game from a camera, a video or photos.",
        "read": "Read the cards in photos.",
        "score": "Score a round from a photo of the table, or one a player.",
        "games": "List, show, export, import and delete saved games.",
        "replay": "Run game records through the rules.",
    },
    "Setting up": {
        "cameras": "List this machine's cameras.",
        "deck": "Teach tallycam your own deck, or print one.",
        "completion": "Print the script for your shell's tab completion.",
    },
    "Models": {
        "eval": "Score the reader against a truth file.",
        "dataset": "Generate table scenes with their truth.",
        "material": "Fetch the fonts, icons and textures for training.",
        "train": "Train a net and export it.",
    },
}
"""Each command is in the module of its name, which is imported only when it is called for."""

FIRST_STEPS = {
    "tallycam serve": "to play; add --lan to use phones",
    "tallycam demo": "to see it work, with no cards and no camera",
    "tallycam deck print lucky": "for a deck to cut out",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for section in SECTIONS.values() for name in section]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        module = importlib.import_module(f"tallycam.cli.{cmd_name}")
        commands = (each for each in vars(module).values() if isinstance(each, click.Command))
        return next(command for command in commands if command.name == cmd_name)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        try:
            return super().resolve_command(ctx, args)
        except click.NoSuchCommand as error:  # Its suggestions come from loaded commands alone.
            names = self.list_commands(ctx)
            raise click.NoSuchCommand(error.command_name, possibilities=names, ctx=ctx) from None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.list_commands(ctx)))
        for heading, commands in SECTIONS.items():
            with formatter.section(heading):
                formatter.write_dl([(name.ljust(width), text) for name, text in commands.items()])

    def format_epilog(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        with formatter.section("To begin, type"):
            formatter.write_dl(list(FIRST_STEPS.items()))

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except KeyboardInterrupt:
            sys.exit(INTERRUPTED)


@click.group(
    "tallycam",
    cls=_Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="tallycam", message="tallycam %(version)s")
@click.pass_context
def app(ctx: click.Context) -> None:
    """Point a camera at a card game: it reads the cards, applies the rules and keeps the score."""
    if ctx.invoked_subcommand is None:
        click.echo(ctx.get_help())


def main() -> None:
    """Ends with a message or in silence, whatever becomes of the terminal."""
    # NumPy and OpenCV would each start a pool of threads that spin, for matrices that are tiny.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    _prepare_streams()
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
        if error.filename or error.errno not in CLOSED_PIPE:
            complain(
                f"{error.filename}: {error.strerror}" if error.filename else error.strerror or error
            )
        sys.exit(1)


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # It was closed before we started, or Windows gave us no console.
            setattr(sys, name, Path(os.devnull).open("w", errors="replace"))  # noqa: SIM115
        elif isinstance(stream, io.TextIOWrapper):
            # A console that lacks a letter of somebody's name shows a stand-in for it.
            stream.reconfigure(errors="replace")
