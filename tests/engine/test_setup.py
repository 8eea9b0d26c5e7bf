import pytest

from tallycam.engine import Player, RuleError, Setup


def test_lucky_numbers_are_dealt_round_the_table():
    setup = Setup.of("lucky", ["Ana", "Ben", "Cy"])
    assert [player.numbers for player in setup.players] == [(1, 4, 7), (2, 5, 8), (3, 6)]


def test_players_may_choose_and_share_numbers():
    setup = Setup.of("lucky", [Player("Ana", (7, 1, 1)), Player("Ben", (1,))])
    assert [player.numbers for player in setup.players] == [(1, 7), (1,)]


def test_allegra_is_knock_with_two_options_on():
    on = {"double_finisher": True, "must_keep_discard": True}
    allegra = Setup.of("allegra", ["Ana", "Ben"])
    assert allegra.options == Setup.of("knock", ["Ana", "Ben"], on).options
    assert allegra.options != Setup.of("knock", ["Ana", "Ben"]).options


def test_names_match_whatever_their_case_spacing_and_unicode_form():
    setup = Setup.of(" KNOCK", ["  Jose\u0301   Luís ", "Strauß"], {"Count-Shared": False})
    assert setup.names == ("José Luís", "Strauß")
    assert setup.name("JOSÉ LUI\u0301S") == "José Luís"
    assert setup.seat("STRAUSS") == 1
    assert not setup.options.count_shared


@pytest.mark.parametrize(
    ("game", "players", "options", "cause"),
    [
        ("poker", "AB", {}, "no game called 'poker': choose from lucky, knock"),
        ("lucky", "A", {}, "2 to 8 players, not 1"),
        ("knock", "ABCDEFG", {}, "2 to 6 players, not 7"),
        ("skyjo", "ABCDEFGHI", {}, "2 to 8 players, not 9"),
        ("lucky", ["Ana", "ANA"], {}, "two players are called Ana"),
        ("lucky", ["Ana", " "], {}, "1 to 40 characters, not 0"),
        ("lucky", ["Ana", "B" * 41], {}, "1 to 40 characters, not 41"),
        ("lucky", ["Ana", "\x1b[2J"], {}, "cannot be printed"),
        ("lucky", ["Ana", "\ud800"], {}, "cannot be printed"),
        ("lucky", [Player("Ana", (1,)), "Ben"], {}, "Ben has no lucky numbers"),
        ("lucky", [Player("Ana", (9,)), Player("Ben", (1,))], {}, "from 1 to 8, not 9"),
        ("knock", [Player("Ana", (1,)), "Ben"], {}, "knock has no lucky numbers"),
        ("lucky", "AB", {"rounds": 2}, "no lucky option called 'rounds': choose from free_grab"),
        ("skyjo", "AB", {"free_grab": True}, "choose from target, rounds, double_finisher"),
        ("skyjo", "AB", {"target": 0}, "target must be a whole number from 1"),
        ("knock", "AB", {"rounds": None}, "rounds must be a whole number"),
        ("points", "A", {"name": 3}, "name must be text"),
        ("points", "A", {"name": "x" * 41}, "a game's name takes"),
        ("lucky", "AB", {"free_grab": 1}, "true or false, not 1"),
        ("knock", "AB", {"rounds": True}, "from 1 to 100, not True"),
        ("knock", "AB", {"rounds": 0}, "from 1 to 100, not 0"),
        ("knock", "AB", {"rounds": 1, "ROUNDS": 2}, "given twice"),
    ],
)
def test_a_bad_setup_is_refused_with_its_cause(game, players, options, cause):
    with pytest.raises(RuleError, match=cause):
        Setup.of(game, list(players), options)
