"""The work of `tallycam score`: a module for each family of games, with a `run(request)`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import click

from tallycam.cli.setups import parse_setup
from tallycam.cli.terminal import complain
from tallycam.engine import Event, Game, Setup
from tallycam.errors import TallycamError

if TYPE_CHECKING:
    from tallycam.table.table import Table


@dataclass(frozen=True)
class Request:
    """The command's arguments as they were typed, or as the saved game has them."""

    photos: tuple[str, ...]
    game: Game
    players: str
    finisher: str | None
    rules: tuple[str, ...]
    seats: str | None
    closer: tuple[str, ...]
    layouts: tuple[str, ...]
    turns: tuple[str, ...]
    cards: tuple[str, ...]
    deck: str | None
    as_json: bool
    table: "Table | None" = None
    """The saved game that `--id` names."""

    def setup(self) -> Setup:
        return self.table.setup if self.table else parse_setup(self.game, self.players, self.rules)

    def add_to_game(self, settled: Event | None) -> bool:
        """Does what `--id` asks, and says so. `settled` is the round, or `None` if it is unsure.

        Returns whether all went as asked.
        """
        if self.table is None:
            return True
        if settled is None:
            complain(f"the round was not added to game {self.table.id}, as it is not sure")
            return False
        try:
            self.table.apply(settled)
        except TallycamError as error:
            complain(f"the round was not added to game {self.table.id}: {error}")
            return False
        totals = ", ".join(f"{name} {total}" for name, total in self.table.state.scores.items())
        click.echo(f"Added to game {self.table.id}, which stands at {totals}.", err=True)
        return True
