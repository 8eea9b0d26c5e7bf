"""`tallycam score`: one round, from photos."""

import importlib
from typing import Any

import click

from tallycam.cli.options import INPUT, deck_option, json_option
from tallycam.cli.scoring import Request
from tallycam.cli.setups import game_option, players_option, rules_option
from tallycam.table.family import family_of


@click.command()
@click.argument("photos", metavar="PHOTO...", type=INPUT, nargs=-1, required=True)
@game_option(required=True)
@players_option(required=True)
@click.option("--finisher", metavar="NAME", help="Who ended the round, where that can double.")
@rules_option
@click.option(
    "--layout", "layouts", metavar="NAME=N", multiple=True, help="Choose among the layouts offered."
)
@click.option(
    "--card", "cards", metavar="NAME:ROW,COLUMN=VALUE", multiple=True, help="Set a card, or a gap."
)
@deck_option
@json_option
def score(**given: Any) -> None:
    """Score one round from one photo a player, each taken from their seat."""
    request = Request(**given)
    if not family_of(request.game).from_photos:
        cause = f"{request.game} has no grids or hands to score: use watch"
        raise click.BadParameter(cause, param_hint="--game")
    importlib.import_module(f"tallycam.cli.scoring.{request.game.box.family}").run(request)
