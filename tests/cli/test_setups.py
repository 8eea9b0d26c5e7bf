import click
import pytest

from tallycam.cli.setups import parse_player, parse_setup
from tallycam.engine import Player, Setup


@pytest.mark.parametrize("typed", ["Ana:1+4+7,Ben:2", " Ana : 7 + 1 + 4 , Ben:2, "])
def test_lucky_numbers_with_or_without_spaces(typed):
    assert parse_setup("Lucky", typed).players == (Player("Ana", (1, 4, 7)), Player("Ben", (2,)))


def test_rules_in_any_case_and_the_last_one_wins():
    typed = ["ROUNDS=5", "rounds = 1", "Count-Shared=Off", "double_finisher=1"]
    options = {"rounds": 1, "count_shared": False, "double_finisher": True}
    assert parse_setup("knock", "Ana, Ben", typed) == Setup.of("knock", ["Ana", "Ben"], options)


@pytest.mark.parametrize(
    ("game", "players", "rules", "cause"),
    [
        ("lucky", "Ana", [], "2 to 8 players"),
        ("lucky", "Ana,,Ben", [], "1 to 40 characters"),
        ("lucky", "Ana:1,Ben", [], "for all players or for none"),
        ("lucky", "Ana:one,Ben:2", [], r"as in Ana:1\+4\+7, not 'Ana:one'"),
        ("lucky", "Ana:,Ben:2", [], "write lucky numbers"),
        ("lucky", "Ana,Ben", ["free_grab"], "write NAME=VALUE"),
        ("lucky", "Ana,Ben", ["free_grab=maybe"], "true or false, not 'maybe'"),
        ("lucky", "Ana,Ben", ["rounds=2"], "no lucky option called 'rounds'"),
        ("knock", "Ana,Ben", ["rounds=on"], "whole number from 1 to 100, not 'on'"),
    ],
)
def test_wrong_usage_is_explained(game, players, rules, cause):
    with pytest.raises(click.BadParameter, match=cause):
        parse_setup(game, players, rules)


def test_an_option_may_name_a_player_in_any_case():
    setup = parse_setup("knock", "Ana,Ben")
    assert parse_player(setup, "BEN", "--finisher") == "Ben"
    with pytest.raises(click.BadParameter, match="no player called 'Cy'"):
        parse_player(setup, "Cy", "--finisher")
