"""`read`, `eval` and `deck`, as a script or a person uses them."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from tallycam.cli.app import app
from tallycam.errors import TallycamError
from tallycam.vision.cards import Reading
from tallycam.vision.sources.photos import load_photo, save_jpeg
from tests import printed


def run(*arguments):
    return CliRunner().invoke(app, arguments, catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def save(name, *values):
    cards = [printed.card("knock", Reading.number(value)) for value in values]
    save_jpeg(printed.on_table(cards, turns=(2, -3)), Path(name))


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_one_line_a_photo_in_order_and_a_bad_one_stops_nothing():
    save("a.jpg", 3, 7)
    save("more/10.JPG", 5)
    save("more/9.jpg", 8)
    Path("empty.png").touch()
    Path("bare").mkdir()
    result = run("read", "./a.jpg", "empty.png", "more", "bare", "--as", "Numbers", "--json")
    first, empty, nine, ten, bare = lines(result)
    assert result.exit_code == 1
    assert first["file"] == "./a.jpg"
    assert [first["cards"][index]["value"] for index in first["grids"][0]["rows"][0]] == [3, 7]
    assert empty == {"file": "empty.png", "error": "the file is empty"}
    assert (nine["cards"][0]["value"], ten["cards"][0]["value"]) == (8, 5)
    assert bare["error"] == "the folder holds no photos"


def test_people_get_the_grid_and_names_stay_text():
    save("[red]a.jpg", 3, 7)
    result = run("read", "[red]a.jpg")
    assert result.exit_code == 0
    assert "[red]a.jpg: 2 cards" in result.stdout
    assert "│ 3 │ 7 │" in result.stdout


def test_progress_keeps_out_of_the_json():
    result = run("read", *["lost.jpg"] * 20, "--json")
    assert len(lines(result)) == 20
    assert "20/20" in result.stderr


def test_marked_pictures_overwrite_neither_an_input_nor_each_other():
    photos = ["a.jpg", "a.read.jpg", "other/A.jpg"]
    for photo in photos:
        save(photo, 4)
    before = Path("a.read.jpg").read_bytes()
    assert run("read", *photos, "--annotate", ".").exit_code == 0
    assert Path("a.read.jpg").read_bytes() == before
    assert len({path.name.lower() for path in Path().glob("*.jpg")}) == 5
    assert load_photo("a-2.read.jpg").shape == load_photo("a.jpg").shape


def test_eval_scores_each_set_and_draws_what_is_wrong():
    save("set/a.jpg", 3, 7)
    truths = [
        {"file": "a.jpg", "set": name, "as": "numbers", "cards": [{"value": 3}, {"value": second}]}
        for name, second in [("true", 7), ("false", 8)]
    ]
    Path("set/truth.jsonl").write_text("\n".join(map(json.dumps, truths)))
    result = run("eval", "set/truth.jsonl", "--json", "--misses", "misses")
    assert [(line["set"], line["right"]) for line in lines(result)] == [("true", 2), ("false", 1)]
    assert sorted(path.name for path in Path("misses").iterdir()) == ["false", "false.jpg"]
    assert "1/2 50.0%" in run("eval", "set/truth.jsonl", "--set", "false").stdout


def test_a_deck_is_taught_used_shared_and_removed():
    for value in (2, 3, 4):
        save(f"{value}.jpg", value)
    save("both.jpg", 3, 4)
    taught = run("deck", "teach", "Odd", "minus1=2.jpg", "5=lost.jpg")
    assert (taught.exit_code, "lost.jpg" in taught.stderr) == (1, True)
    assert run("deck", "teach", "odd", "12..13=both.jpg").exit_code == 0
    assert lines(run("deck", "list", "--json")) == [
        {"name": "Odd", "labels": {"-1": 1, "12": 1, "13": 1}}
    ]

    run("deck", "export", "Odd")
    run("deck", "remove", "odd")
    assert lines(run("deck", "list", "--json")) == []
    run("deck", "import", "Odd.zip")
    read = lines(run("read", "2.jpg", "3.jpg", "4.jpg", "--deck", "odd", "--json"))
    disputed = [(line["cards"][0]["value"], line["cards"][0]["doubt"]) for line in read]
    assert disputed == [(value, "disputed") for value in (2, 3, 4)]
    run("deck", "show", "odd", "--sheet", "odd.jpg")
    assert load_photo("odd.jpg").std() > 20


@pytest.mark.parametrize("example", ["seven.jpg", "7=", "=seven.jpg", "7?=seven.jpg"])
def test_a_malformed_example_is_wrong_usage(example):
    assert run("deck", "teach", "mine", example).exit_code == 2


def test_printing_replaces_only_a_file_that_is_named():
    Path("knock.pdf").write_text("mine")
    with pytest.raises(TallycamError, match="already exists"):
        run("deck", "print", "knock")
    assert Path("knock.pdf").read_text() == "mine"
    run("deck", "print", "KNOCK", "--paper", "Letter", "--out", "knock.pdf")
    assert Path("knock.pdf").read_bytes().startswith(b"%PDF")


def test_an_empty_name_does_not_mean_this_folder():
    result = CliRunner().invoke(app, ["read", "", "--json"])
    assert json.loads(result.stdout) == {"file": "", "error": "the file's name is empty"}
