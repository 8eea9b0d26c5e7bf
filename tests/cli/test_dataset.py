import json

import numpy as np
import pytest
from click.testing import CliRunner

from tallycam.cli.app import app
from tallycam.vision.sources.photos import load_photo


def run(*arguments):
    return CliRunner().invoke(app, [str(argument) for argument in arguments])


def test_a_dataset_has_labels_that_match_its_truth_and_can_be_scored(tmp_path):
    out = tmp_path / "set"
    assert run("dataset", out, "--train", 1, "--val", 3).exit_code == 0
    assert load_photo(out / "val.jpg").shape == (398, 1936, 3)
    assert "images/val" in (out / "data.yaml").read_text()
    for number, line in enumerate((out / "val.jsonl").read_text().splitlines()):
        labels = np.loadtxt(out / "labels" / "val" / f"{number:06}.txt", ndmin=2)
        centres = labels[:, 1:].reshape(-1, 4, 2).mean(axis=1) * (1280, 960)
        assert np.allclose(centres, [card["at"] for card in json.loads(line)["cards"]], atol=30)
    tallies = [
        json.loads(line) for line in run("eval", out / "val.jsonl", "--json").stdout.splitlines()
    ]
    assert [tally["set"] for tally in tallies] == ["grids", "numbers", "symbols"]
    assert sum(tally["right"] for tally in tallies) > 0.8 * sum(
        tally["scored"] for tally in tallies
    )


def test_a_folder_in_use_is_left_alone(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    assert "not empty" in str(run("dataset", tmp_path).exception)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


@pytest.mark.parametrize("net", ["reader", "corners"])  # The second is a released name.
def test_training_without_material_says_how_to_get_it(tmp_path, net):
    message = str(run("train", net, "--out", tmp_path).exception)
    assert "tallycam material" in message or "[train]" in message
