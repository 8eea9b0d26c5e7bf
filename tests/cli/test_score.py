import json
from random import Random

import cv2
import pytest
from click.testing import CliRunner

from tallycam.cli.app import app
from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.canvas import lay, plain, rectangle
from tallycam.datasets.material import Material
from tallycam.vision import readers
from tests.games.grid.tables import ANA, BEN, cells, photo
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
