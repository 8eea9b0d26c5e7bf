"""`tallycam replay` and `tallycam games`."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from tallycam.cli.app import app
from tallycam.engine import Record

FIXTURES = Path(__file__).parents[1] / "fixtures"
LUCKY, ALLEGRA = FIXTURES / "lucky.json", FIXTURES / "allegra.json"


def run(*arguments):
    return CliRunner().invoke(app, [str(each) for each in arguments])


def lines(*arguments):
    return [json.loads(line) for line in run(*arguments, "--json").stdout.splitlines()]


def test_replay_prints_a_line_a_record_and_goes_on_after_a_bad_one(tmp_path):
    illegal = tmp_path / "illegal.json"
    illegal.write_text(LUCKY.read_text("utf-8").replace('"pig": 5', '"pig": 9'), "utf-8")
    files = [illegal, tmp_path / "missing.json", tmp_path, ALLEGRA]
    broken, missing, folder, good = lines("replay", *files)
    assert broken["file"] == str(illegal)
    assert broken["error"].startswith("event 1 (reveal): the pig count")
    assert "No such file" in missing["error"]
    assert "a folder" in folder["error"]
    assert good == {
        "scores": {"Ana": 32, "Ben": 109},
        "rounds": [{"Ana": 32, "Ben": 112}, {"Ana": 0, "Ben": -3}],
        "over": False,
        "winners": [],
    }
    assert [run("replay", *each).exit_code for each in ([LUCKY], files, [])] == [0, 1, 2]


def test_replay_for_people_shows_names_as_they_are(tmp_path):
    record = tmp_path / "record.json"
    record.write_text(LUCKY.read_text("utf-8").replace("Bénő", "[/b]:pig:"), "utf-8")
    output = run("replay", record).stdout
    assert "won by [/b]:pig: (jackpot 1, deck 54)" in output
    assert output.count("[/b]:pig:") == 2


def test_imported_games_are_listed_shown_and_counted():
    assert "no saved games" in run("games").stdout
    assert [line["id"] for line in lines("games", "import", LUCKY, ALLEGRA)] == [1, 2]
    assert lines("games") == lines("games", "list")
    assert [(line["game"], line["over"]) for line in lines("games")] == [
        ("allegra", False),
        ("lucky", True),
    ]
    assert "Ana 32, Ben 109" in run("games").stdout
    assert "112" in run("games", "show", 2).stdout
    assert lines("games", "show", 1) == [{"id": 1, "game": "lucky", **lines("replay", LUCKY)[0]}]
    assert [(line["name"], line["wins"]) for line in lines("games", "history")] == [
        ("Bénő", 1),
        ("Ana", 0),
    ]


def test_an_illegal_record_is_not_imported(tmp_path):
    record = tmp_path / "record.json"
    record.write_text(ALLEGRA.read_text().replace('"rounds": 4', '"rounds": 1'))
    assert "the game is over" in lines("games", "import", record)[0]["error"]
    assert lines("games") == []


def test_export_gives_the_record_back_or_a_sheet_and_overwrites_nothing(tmp_path):
    run("games", "import", LUCKY)
    assert Record.parse(run("games", "export", 1).stdout_bytes) == Record.read(LUCKY)
    sheet = tmp_path / "Scores.CSV"
    assert run("games", "export", 1, "--out", sheet).exit_code == 0
    assert sheet.read_bytes() == run("games", "export", 1, "--csv").stdout_bytes
    assert sheet.read_text("utf-8").startswith('\ufeff"card"')
    sheet.write_text("mine")
    assert "File exists" in str(run("games", "export", 1, "--out", sheet).exception)
    assert sheet.read_text() == "mine"


def test_delete_goes_on_after_an_unknown_id():
    run("games", "import", LUCKY, ALLEGRA)
    result = run("games", "delete", 9, 1)
    assert (result.exit_code, result.stderr) == (1, "tallycam: there is no saved game 9\n")
    assert [line["id"] for line in lines("games")] == [2]


def test_an_export_that_fails_leaves_no_file_in_the_way_of_the_next(tmp_path):
    resource, out = pytest.importorskip("resource"), tmp_path / "game.json"
    run("games", "import", LUCKY)
    room = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (10, room[1]))
    try:
        failed = run("games", "export", 1, "--out", out)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
    assert (failed.exit_code, out.exists()) == (1, False)
    assert run("games", "export", 1, "--out", out).exit_code == 0
    assert lines("games", "import", out) == [{"file": str(out), "id": 1}]


def test_a_damaged_game_is_named_and_the_others_are_listed(home):
    run("games", "import", LUCKY, ALLEGRA)
    with closing(sqlite3.connect(home / "games.sqlite3", isolation_level=None)) as file:
        file.execute("UPDATE games SET result = '{' WHERE id = 1")
    result = run("games", "--json")
    assert (result.exit_code, json.loads(result.stdout)["id"]) == (1, 2)
    assert "saved game 1 is damaged" in result.stderr
