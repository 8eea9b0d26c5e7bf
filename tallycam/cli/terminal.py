"""What commands tell people on standard error: progress and complaints."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

import click

Item = TypeVar("Item")

_FEW_ITEMS = 10
_LOG_LINES = 10


def complain(problem: object) -> None:
    click.echo(f"tallycam: {problem}", err=True)


def progress(items: Sequence[Item], doing: str) -> Iterator[Item]:
    """The items, with a bar on standard error; or a line now and then, if that is a log."""
    if len(items) < _FEW_ITEMS:
        yield from items
    elif sys.stderr.isatty():
        yield from _with_bar(items, doing)
    else:
        for done, item in enumerate(items, start=1):
            yield item
            if done * _LOG_LINES % len(items) < _LOG_LINES:
                click.echo(f"{doing} {done}/{len(items)}", err=True)


def _with_bar(items: Sequence[Item], doing: str) -> Iterator[Item]:
    from rich.console import Console
    from rich.progress import Progress

    # Results bound for the same terminal scroll above the bar; those bound for a pipe stay there.
    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, description=doing)
