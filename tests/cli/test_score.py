import json
from random import Random

import cv2
import pytest
from click.testing import CliRunner

from tallycam.cli.app import app
from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.canvas import lay, plain, rectangle
from tallycam.datasets.material import Material
from tallycam.engine import Setup
from tallycam.table.store import Store
from tallycam.table.table import Table
from tallycam.vision import readers
from tests.games.grid.tables import ANA, BEN, cells, photo, table
from tests.vision.swatches import CLOTH, SwatchReader, cloth

THREE_COLUMNS = "1 2 3 / 4 5 6 / 7 8 10"


@pytest.fixture
def score(tmp_path):
    def run(images, *options, game="knock"):
        files = [str(tmp_path / f"{index}.png") for index in range(len(images))]
        for file, image in zip(files, images, strict=True):
            if image is not None:
                cv2.imwrite(file, photo(image) if isinstance(image, str) else image)
        arguments = ["score", *files, "--game", game, "--players", "Ana, Ben", *options]
        return CliRunner().invoke(app, arguments)

    return run


@pytest.fixture
def swatches(monkeypatch):
    """For doubts of a chosen kind in a chosen place, which the nets cannot be made to have."""
    monkeypatch.setattr(readers, "open_reader", lambda *_: SwatchReader())


def test_the_worked_example_through_the_nets(score):
    deck = NumberDeck(Random(3), Material.bundled(), 200)
    images = [plain((1000, 800), CLOTH), plain((1000, 800), CLOTH)]
    for image, text in zip(images, (ANA, BEN), strict=True):
        for row, values in enumerate(cells(text)):
            for column, value in enumerate(values):
                outline = rectangle(
                    (230 + 180 * column, 190 + 210 * row), 180 * deck.blank.aspect, 180, 3
                )
                if value is not None:
                    lay(image, deck.face(value).sprite, outline)
    result = score(images, "--json", "--finisher", "ben", game="allegra")
    line = json.loads(result.stdout)
    assert line["grids"] == json.loads(json.dumps({"Ana": cells(ANA), "Ben": cells(BEN)}))
    assert (line["scores"], result.exit_code) == ({"Ana": 32, "Ben": 112}, 0)


def test_people_see_the_shared_column_the_triple_and_the_doubling(score, swatches):
    shown = score([ANA, BEN], "--finisher", "Ben", game="allegra").stdout
    assert all(each in shown for each in ("[(5)]", "[11]", "19 + 13 shared", "112 (doubled)"))


def test_an_unsure_card_is_listed_and_can_be_set(score, swatches):
    photos = [ANA, BEN.replace("9", "9^")]
    result = score(photos, "--json")
    line = json.loads(result.stdout)
    assert (line["unsure"], line["scores"]["Ben"], result.exit_code) == ([["Ben", 1, 0]], 56, 0)
    assert "was taken for 9 (6 or 9), and may be 6. Say with --card Ben:2,1=" in result.stderr
    line = json.loads(score(photos, "--json", "--card", "ben: 2, 1 = 6").stdout)
    assert (line["unsure"], line["scores"]["Ben"]) == ([], 53)


def test_an_open_layout_is_reported_and_can_be_chosen(score, swatches):
    result = score([THREE_COLUMNS, BEN], "--json")
    line = json.loads(result.stdout)
    assert (line["scores"], result.exit_code) == ({"Ana": 64, "Ben": None}, 1)
    assert ["Ana", 0, 3] in line["unsure"]
    number = 1 + line["layouts"]["Ana"].index([[None, 1, 2, 3], [None, 4, 5, 6], [None, 7, 8, 10]])
    result = score([THREE_COLUMNS, BEN], "--json", "--layout", f"Ana={number}")
    assert (json.loads(result.stdout)["scores"], result.exit_code) == ({"Ana": 64, "Ben": 81}, 0)


def test_a_sideways_grid_asks_which_way_up_and_draws_both(score, swatches):
    asked = score([ANA, photo(BEN, 90)]).stderr
    assert "which way up is Ben's grid" in asked
    assert all(row in asked for row in ("  1  8  3  5", " 11  6  7  6"))


def test_a_grid_can_be_turned(score, swatches):
    line = json.loads(score([ANA, photo(BEN, 180)], "--json", "--turn", "ben").stdout)
    assert line["scores"] == {"Ana": 32, "Ben": 56}


def test_one_photo_scores_the_whole_table(score, swatches):
    result = score([table(ANA, BEN)], "--json")
    line = json.loads(result.stdout)
    assert (line["scores"], line["unsure"], result.exit_code) == ({"Ana": 32, "Ben": 56}, [], 0)
    assert line["seats"] == {"Ana": "6", "Ben": "12"}


def test_seats_that_cannot_be_told_leave_every_score_open_until_they_are_given(score, swatches):
    image = table(ANA, BEN, first=90)
    result = score([image], "--json")
    line = json.loads(result.stdout)
    assert (line["scores"], result.exit_code) == ({"Ana": None, "Ben": None}, 1)
    assert line["unsure"] and "--seats" in result.stderr
    line = json.loads(score([image], "--json", "--seats", "Ana=left").stdout)
    assert line["scores"] == {"Ana": 32, "Ben": 56}


def test_a_closer_photo_fills_in(score, swatches, tmp_path):
    cv2.imwrite(closer := str(tmp_path / "closer.png"), photo(BEN, 20))
    image = table(ANA, BEN)[92:]
    assert score([image]).exit_code == 1
    line = json.loads(score([image], "--json", "--closer", closer).stdout)
    assert (line["scores"], line["unsure"]) == ({"Ana": 32, "Ben": 56}, [])


def test_the_same_photo_is_refused_for_two_players(score, swatches):
    result = score([BEN, BEN], "--json")
    assert (result.exit_code, "same grid" in json.loads(result.stdout)["error"]) == (1, True)


def test_only_a_sure_round_is_added_to_a_saved_game(score, swatches):
    game = Table.start(Setup.of("knock", ["Ana", "Ben"], {"count_shared": False}), Store()).id
    unsure = score([ANA, BEN.replace("9", "9^")], "--id", str(game))
    assert (unsure.exit_code, "not added" in unsure.stderr) == (1, True)
    assert score([ANA, BEN], "--id", str(game), game="skyjo").exit_code == 2
    assert score([ANA, BEN], "--id", str(game)).exit_code == 0
    assert Table.resume(Store(), game).state.scores == {"Ana": 19, "Ben": 57}


def test_a_missing_finisher_is_asked_for(score, swatches):
    result = score([ANA, BEN], game="allegra")
    assert (result.exit_code, "--finisher" in result.stderr) == (1, True)


def test_every_useless_photo_is_named(score, swatches):
    result = score([None, cloth()], "--json")
    errors = [json.loads(line)["error"] for line in result.stdout.splitlines()]
    assert errors == ["there is no such file", "there is no grid in the photo: it shows no cards"]
    assert result.exit_code == 1


@pytest.mark.parametrize(
    ("photos", "options", "cause"),
    [
        ([ANA, BEN, ANA], [], "one photo a player"),
        ([ANA, BEN], ["--seats", "Ana=top"], "one photo of the whole table"),
        ([ANA], ["--seats", "Ana=sofa"], "cannot read the seat"),
        ([ANA, BEN], ["--players", "Ana,Ben,Cy"], "one photo a player"),
        ([ANA, BEN], ["--game", "lucky"], "no grids"),
        ([ANA, BEN], ["--finisher", "Zoe"], "Zoe"),
        ([ANA, BEN], ["--card", "Ana=3"], "Ana:1,3=7"),
        ([ANA, BEN], ["--card", "Ana:4,1=3"], "a row must be"),
        ([ANA, BEN], ["--card", "Ana:1,1=12"], "not 12"),
        ([ANA, BEN], ["--layout", "Ana=2"], "layout must be"),
    ],
)
def test_wrong_usage_names_its_cause(score, swatches, monkeypatch, photos, options, cause):
    monkeypatch.setenv("COLUMNS", "200")
    result = score(photos, *options)
    assert (result.exit_code, cause in result.stderr) == (2, True)
