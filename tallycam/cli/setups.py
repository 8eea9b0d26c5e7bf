"""From `--game`, `--players` and `--rule` to a setup. Wrong usage ends with status 2."""

import re
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from tallycam.cli.options import Word
from tallycam.engine import Game, Player, RuleError, Setup
from tallycam.engine.setup import LIMITS, Options, fold

if TYPE_CHECKING:
    from tallycam.table.table import Table

game_option = partial(click.option, "--game", type=Word(Game), help="The game that is played.")
players_option = partial(
    click.option,
    "--players",
    metavar="NAMES",
    help="Clockwise, as in Ana,Ben,Cy. For lucky, optionally Ana:1+4+7,Ben:2+5+8.",
)
rules_option = click.option(
    "--rule", "rules", metavar="NAME=VALUE", multiple=True, help="Set one of the game's options."
)
seats_option = click.option(
    "--seats",
    metavar="NAME=PLACE,...",
    help="Where players sit in the picture: bottom, top-left and so on, or an hour on a clock.",
)

_SWITCH = {
    **dict.fromkeys(("true", "on", "yes", "1"), True),
    **dict.fromkeys(("false", "off", "no", "0"), False),
}
_NUMBER = re.compile(r"[0-9]{1,9}")


def parse_setup(game: str, players: str, rules: Sequence[str] = ()) -> Setup:
    seated = [_player(each) for each in players.strip().removesuffix(",").split(",")]
    try:
        return Setup.of(game, seated, dict(map(_rule, rules)))
    except RuleError as error:
        raise click.BadParameter(str(error)) from None


def parse_player(setup: Setup, typed: str, option: str) -> str:
    """The player that an option such as `--finisher` names."""
    try:
        return setup.name(typed)
    except RuleError as error:
        raise click.BadParameter(str(error), param_hint=option) from None


def parse_seats(setup: Setup, typed: str | None) -> dict[str, float] | None:
    """Everybody's bearing."""
    from tallycam.table.seats import SeatError, Seats

    if typed is None:
        return None
    try:
        seats = Seats.parse(setup.names, typed)
    except SeatError as error:
        raise click.BadParameter(str(error), param_hint="--seats") from None
    return dict(zip(seats.names, seats.bearings, strict=True))


def check_unchanged(
    table: "Table", game: Game | None, players: str | None, rules: Sequence[str], option: str
) -> None:
    """The options of a new game may be repeated for a saved one, but not changed."""
    saved = table.setup
    if players is None and not rules and game in (None, saved.game):
        return
    told = parse_setup(game or saved.game, players or ",".join(saved.names), rules)
    same_players = [name.casefold() for name in told.names] == [n.casefold() for n in saved.names]
    if told.game is not saved.game or not same_players or (rules and told.options != saved.options):
        raise click.BadParameter(
            f"game {table.id} is {saved.game} for {', '.join(saved.names)}, and its players and "
            "rules cannot be changed; --id picks another saved game",
            param_hint=option,
        )


def _player(typed: str) -> Player:
    name, colon, listed = typed.partition(":")
    numbers = [number.strip() for number in listed.split("+")] if colon else []
    if not all(map(_NUMBER.fullmatch, numbers)):
        raise click.BadParameter(
            f"write lucky numbers as in Ana:1+4+7, not {typed.strip()!r}", param_hint="--players"
        )
    return Player(name, tuple(map(int, numbers)))


def _rule(typed: str) -> tuple[str, object]:
    name, equals, value = typed.partition("=")
    if not equals:
        raise click.BadParameter(f"write NAME=VALUE, not {typed!r}", param_hint="--rule")
    name, word = fold(name), fold(value)
    if name in LIMITS:
        return name, int(word) if _NUMBER.fullmatch(word) else None if word == "none" else word
    is_text = isinstance(getattr(Options(), name, None), str)
    return name, value if is_text else _SWITCH.get(word, word)
