"""The options and kinds of argument that several commands share."""

from collections.abc import Iterable
from pathlib import Path
from typing import TypeVar

import click

Choice = TypeVar("Choice", bound=str)


class Word(click.Choice[Choice]):
    """One of some words, or of a string enumeration's values, in any letter case."""

    def __init__(self, words: Iterable[Choice]) -> None:
        super().__init__(words, case_sensitive=False)

    def normalize_choice(self, choice: object, ctx: click.Context | None) -> str:
        return str(choice).casefold()


# A missing or unreadable input is for the command to report, as it goes on with the others.
INPUT = click.Path(readable=False)
FILE = click.Path(dir_okay=False, readable=False, path_type=Path)
FOLDER = click.Path(file_okay=False, readable=False, path_type=Path)

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, one object a line.")
deck_option = click.option("--deck", metavar="NAME", help="A deck that you have taught.")
