"""`tallycam score` for `uno`, `rummikub` and `points`."""

import json

import pytest
from click.testing import CliRunner

from tallycam.cli.app import app
from tallycam.engine import Setup
from tallycam.table.store import Store
from tallycam.table.table import Table
from tests.games.hand.hands import BACK, PICTURE, photo


@pytest.fixture
def score(tmp_path):
    def file(cards):
        path = tmp_path / f"{cards}.jpg"
        path.write_bytes(photo(*cards))
        return str(path)

    def score(hands, options):
        photos = [file(cards) if cards else "-" for cards in hands]
        return CliRunner().invoke(app, ["score", *photos, *options.split()])

    return score


def line(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_a_round_of_uno(score):
    assert line(score([(7, 3), ()], "--game uno --players Ana,Ben --json")) == {
        "cards": {"Ana": [7, 3], "Ben": []},
        "points": {"Ana": 10, "Ben": 0},
        "scores": {"Ana": 0, "Ben": 10},
        "unsure": [],
        "questions": [],
    }
    assert "7 + 3" in score([(7, 3), ()], "--game uno --players Ana,Ben").stdout


@pytest.mark.parametrize(("game", "scores"), [("rummikub", None), ("points", {"Ana": 10})])
def test_one_hand_is_added_up_in_any_game(score, game, scores):
    result = line(score([(7, 3)], f"--game {game} --players Ana --json"))
    assert (result["points"], result["scores"]) == ({"Ana": 10}, scores)


def test_a_photo_that_is_given_twice_is_unsure(score):
    result = line(score([(7, 3), (7, 3)], "--game uno --players Ana,Ben --json"))
    assert (result["scores"], result["unsure"]) == (None, [["Ben", 0], ["Ben", 1]])


def test_only_a_sure_round_joins_a_saved_game(score):
    Table.start(Setup.of("rummikub", ["Ana", "Ben"]), Store())
    hands = [(7, PICTURE, BACK), ()]
    unsure = score(hands, "--id 1 --json")
    assert (unsure.exit_code, json.loads(unsure.stdout)["unsure"]) == (1, [["Ana", 1], ["Ana", 2]])
    assert "lies face down" in unsure.stderr
    told = score(hands, "--id 1 --card ana:2=Joker --card Ana:3=none --card Ana:4=1 --json")
    assert line(told)["cards"]["Ana"] == [7, 30, 1]
    assert Table.resume(Store(), 1).state.scores == {"Ana": -38, "Ben": 38}


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--players Ana,Ben,Cy", "one photo a player"),
        ("--players Ana,Ben --card Ana:1=joker", "no card called"),
        ("--players Ana,Ben --card Ana:5=3", "number 1 adds one"),
        ("--players Ana,Ben --card Ana=3", "Ana:3=20"),
        ("--players Ana,Ben --seats Ana=left", "no grids"),
    ],
)
def test_wrong_usage_names_its_cause(score, options, cause):
    result = score([(), ()], f"--game uno {options}")
    assert (result.exit_code, cause in result.stderr) == (2, True)
