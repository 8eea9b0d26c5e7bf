"""The options that several commands share. Wrong usage ends with status 2."""

import re
from collections.abc import Sequence
from typing import Annotated

import typer

from tallycam.engine import Game, Player, RuleError, Setup
from tallycam.engine.setup import fold

GAME = typer.Option("--game", case_sensitive=False, help="The game that is played.")
PLAYERS = typer.Option(
    "--players",
    metavar="NAMES",
    help="Clockwise, as in Ana,Ben,Cy. For lucky, optionally Ana:1+4+7,Ben:2+5+8.",
)
GameOption = Annotated[Game, GAME]
PlayersOption = Annotated[str, PLAYERS]
RulesOption = Annotated[
    list[str] | None,
    typer.Option("--rule", metavar="NAME=VALUE", help="Set one of the game's options."),
]

JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]

_SWITCH = {
    **dict.fromkeys(("true", "on", "yes", "1"), True),
    **dict.fromkeys(("false", "off", "no", "0"), False),
}
_NUMBER = re.compile(r"[0-9]{1,9}")


def parse_setup(game: str, players: str, rules: Sequence[str] | None = None) -> Setup:
    """From `--game`, `--players` and each `--rule`."""
    seated = [_player(each) for each in players.strip().removesuffix(",").split(",")]
    try:
        return Setup.of(game, seated, dict(map(_rule, rules or ())))
    except RuleError as error:
        raise typer.BadParameter(str(error)) from None


def parse_player(setup: Setup, typed: str, option: str) -> str:
    """The player that an option such as `--finisher` names."""
    try:
        return setup.name(typed)
    except RuleError as error:
        raise typer.BadParameter(str(error), param_hint=option) from None


def _player(typed: str) -> Player:
    name, colon, listed = typed.partition(":")
    numbers = [number.strip() for number in listed.split("+")] if colon else []
    if not all(map(_NUMBER.fullmatch, numbers)):
        raise typer.BadParameter(
            f"write lucky numbers as in Ana:1+4+7, not {typed.strip()!r}", param_hint="--players"
        )
    return Player(name, tuple(map(int, numbers)))


def _rule(typed: str) -> tuple[str, object]:
    name, equals, value = map(fold, typed.partition("="))
    if not equals:
        raise typer.BadParameter(f"write NAME=VALUE, not {typed!r}", param_hint="--rule")
    if name == "rounds":
        return name, int(value) if _NUMBER.fullmatch(value) else value
    return name, _SWITCH.get(value, value)
