"""`tallycam score`: one round, from photos."""

import importlib
from typing import Any

import click

from tallycam.cli.options import INPUT, deck_option, json_option
from tallycam.cli.scoring import Request
from tallycam.cli.setups import (
    check_unchanged,
    game_option,
    players_option,
    rules_option,
    seats_option,
)
from tallycam.table.family import family_of


@click.command()
@click.argument("photos", metavar="PHOTO...", type=INPUT, nargs=-1, required=True)
@game_option()
@players_option()
@click.option("--finisher", metavar="NAME", help="Who ended the round, where that can double.")
@rules_option
@seats_option
@click.option(
    "--closer",
    metavar="PHOTO",
    type=INPUT,
    multiple=True,
    help="Fill in a photo of the whole table from another that shows some of the same cards.",
)
@click.option(
    "--layout", "layouts", metavar="NAME=N", multiple=True, help="Choose among the layouts offered."
)
@click.option(
    "--turn", "turns", metavar="NAME", multiple=True, help="Turn a grid that is upside down."
)
@click.option(
    "--card",
    "cards",
    metavar="NAME:ROW,COLUMN=VALUE",
    multiple=True,
    help="Set a card, or a gap. In a hand, NAME:NUMBER=WORTH.",
)
@click.option(
    "--id",
    "game_id",
    type=int,
    metavar="N",
    help="Add the round to this saved game, if it is sure.",
)
@deck_option
@json_option
def score(game_id: int | None, **given: Any) -> None:
    """Score one round from one photo a player, or a grid game's from one of the whole table.

    In uno, rummikub and points, a photo shows what a player is left with, and - stands for nothing.
    """
    if game_id is not None:
        given |= _as_saved(game_id, given)
    elif given["game"] is None or given["players"] is None:
        raise click.UsageError("give --game and --players, or --id")
    request = Request(**given)
    if not family_of(request.game).from_photos:
        cause = f"{request.game} has no grids or hands to score: use watch"
        raise click.BadParameter(cause, param_hint="--game")
    importlib.import_module(f"tallycam.cli.scoring.{request.game.box.family}").run(request)


def _as_saved(game_id: int, given: dict[str, Any]) -> dict[str, Any]:
    from tallycam.table.store import Store
    from tallycam.table.table import Table

    table = Table.resume(Store(), game_id)
    check_unchanged(table, given["game"], given["players"], given["rules"], "--id")
    return {
        "table": table,
        "game": table.setup.game,
        "players": ",".join(table.setup.names),
        "deck": given["deck"] or table.settings.deck,
    }
