"""From `--game`, `--players` and `--rule` to a setup. Wrong usage ends with status 2."""

import re
from collections.abc import Sequence
from functools import partial

import click

from tallycam.cli.options import Word
from tallycam.engine import Game, Player, RuleError, Setup
from tallycam.engine.setup import LIMITS, Options, fold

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
