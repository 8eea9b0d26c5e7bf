"""What commands show people: tables, progress and complaints. Text is never taken for markup."""

import sys
from collections.abc import Iterator, Sequence
from typing import Annotated, TypeVar

import typer

Item = TypeVar("Item")

DeckName = Annotated[
    str | None, typer.Option("--deck", metavar="NAME", help="A deck that you have taught.")
]

_FEW_ITEMS = 10
_LOG_LINES = 10


def complain(problem: object) -> None:
    typer.echo(f"tallycam: {problem}", err=True)


def print_table(rows: Sequence[Sequence[str]], headings: Sequence[str] = ()) -> None:
    """Without headings it is a grid, with a line round each cell."""
    from rich import box
    from rich.console import Console
    from rich.table import Table

    table = Table(box=box.ROUNDED, show_header=bool(headings), show_lines=not headings)
    for heading in headings or [""] * len(rows[0]):
        table.add_column(heading, justify="left" if headings else "center", overflow="fold")
    for row in rows:
        table.add_row(*row)
    Console(markup=False, emoji=False, highlight=False).print(table)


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
                typer.echo(f"{doing} {done}/{len(items)}", err=True)


def _with_bar(items: Sequence[Item], doing: str) -> Iterator[Item]:
    from rich.console import Console
    from rich.progress import Progress

    # Results bound for the same terminal scroll above the bar; those bound for a pipe stay there.
    console = Console(stderr=True, soft_wrap=True)
    with Progress(console=console, transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        yield from bar.track(items, description=doing)
