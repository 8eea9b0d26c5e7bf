"""What every registered game must pass, from its rules to its page, export and words."""

import ast
import csv
import io
import json
import re
from pathlib import Path
from random import Random

import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient

import tallycam
from tallycam.api.app import create_app
from tallycam.api.page import STATIC
from tallycam.cli.app import app
from tallycam.engine import Game, Record, Setup
from tallycam.engine.records import event_to_json
from tallycam.errors import TallycamError
from tallycam.games.watcher import Watcher
from tallycam.language import Language
from tallycam.table.family import family_of
from tallycam.table.table import Table
from tests.api.tables import Seat
from tests.engine.simulation import random_game

PACKAGE = Path(tallycam.__file__).parent
NAMES = ("Ana", "Bénő", "Cy")
FAMILIES = {game.box.family for game in Game}


@pytest.fixture
def client():
    with TestClient(create_app(), base_url="http://localhost") as client:
        yield client


def run(*arguments):
    result = CliRunner().invoke(app, [str(each) for each in arguments], catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.mark.parametrize("game", Game)
def test_a_game_is_offered_played_told_and_exported(game, client, tmp_path):
    box = client.get("/api/games").json()["games"][game]
    assert box["title"] and box["hint"] and box["rules"] and len(box["emblem"]) == 3
    offered = {each["name"] for each in box["choices"] if each["label"]}
    assert offered == set(game.box.options) - {"must_keep_discard"}  # It only binds records.
    assert (STATIC / "js" / box["family"] / "family.js").is_file()

    short = {"rounds": 1} if "rounds" in game.box.options else {}
    table = Seat.at_new(client, game, NAMES, options=box["options"] | short)
    events, states = zip(*random_game(Setup.of(game, NAMES, short), Random(0)), strict=True)
    result = states[-1]
    view = table.play(*map(event_to_json, events))
    assert (view["scores"], view["winners"]) == (result.scores, list(result.winners))
    assert view["ending"] and view["winners"][0] in view["said"][-1]["text"]
    assert table.request("GET", "/sheet").json()["steps"][-1]["scores"] == result.scores
    for language in Language:
        told = table.change("POST", "/tell", params={"language": language})["said"]
        assert not re.search("[{}]", "".join(line["text"] for line in told))

    sheet = table.request("GET", "/sheet.csv").content.decode("utf-8-sig")
    totals = list(csv.DictReader(io.StringIO(sheet)))[-1]
    assert {name: int(totals[name]) for name in NAMES} == result.scores
    (tmp_path / "game.json").write_bytes(table.request("GET", "/record.json").content)
    assert json.loads(run("replay", tmp_path / "game.json", "--json")) == result.to_json()
    assert "won by" in run("replay", tmp_path / "game.json")
    assert "won by" in run("games", "show", view["id"])
    assert result.winners[0] in run("games", "history")

    mended = Record.read(tmp_path / "game.json").renamed({"ana": "Cy", "Cy": "Anna"})
    assert mended.replay().scores == dict(
        zip(("Cy", "Bénő", "Anna"), result.scores.values(), strict=True)
    )
    assert table.post("/undo")["scores"] == dict.fromkeys(NAMES, 0)
    assert table.play({"type": "stop"})["winners"] == []


@pytest.mark.parametrize("game", Game)
def test_a_game_has_a_referee_or_says_that_it_has_none(game, client):
    setup, family = Setup.of(game, NAMES), family_of(game)
    camera = Seat.at_new(client, game).request("PATCH", "/settings", json={"screen": "a"})
    if family.live:
        assert family.referee().__module__.startswith(f"tallycam.games.{game.box.family}.")
        assert camera.status_code == 200
    else:
        with pytest.raises(TallycamError, match="a camera cannot follow"):
            Watcher(Table.start(setup))
        assert "a camera cannot follow" in camera.json()["error"]


def outside_the_games(folder, pattern, *allowed):
    files = sorted(folder.rglob(pattern))
    assert files
    return [file for file in files if not any(map(file.is_relative_to, allowed))]


def branches_on_a_game(node):
    names = {game.value for game in Game}
    states = {each.__name__ for game in Game for each in game.box.state.__mro__}
    states -= {"RoundGame", "State", "Generic", "ABC", "object"}
    match node:
        case ast.Attribute(value=ast.Name(id="Game"), attr=member):
            return member.lower() in names
        case ast.Compare() | ast.MatchValue():
            return any(getattr(each, "value", None) in names for each in ast.walk(node))
        case ast.Call(func=ast.Name(id="isinstance")) | ast.MatchClass():
            return any(getattr(each, "id", None) in states for each in ast.walk(node))
    return False


def test_no_python_branches_on_a_game_outside_its_own_folder():
    # The generators draw and film particular games, and each game's rules are a file of the engine.
    own = [PACKAGE / "games" / family for family in FAMILIES]
    own += [PACKAGE / "engine" / f"{game}.py" for game in Game]
    own += [PACKAGE / "datasets", PACKAGE / "models" / "training"]
    assert any(map(branches_on_a_game, ast.walk(ast.parse("if game is Game.LUCKY: pass"))))
    found = [
        f"{file.relative_to(PACKAGE)}:{node.lineno}"
        for file in outside_the_games(PACKAGE, "*.py", *own)
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if branches_on_a_game(node)
    ]
    assert not found


def test_no_javascript_names_a_game_outside_its_own_folder():
    games = "|".join(Game)
    naming = re.compile(rf"""["'](?:{games})["']|\bview\.(?:{games}|rounds|hands)\b""")
    own = [STATIC / "js" / family for family in FAMILIES]
    found = [
        f"{file.relative_to(STATIC)}: {match}"
        for file in outside_the_games(STATIC / "js", "*.js", *own)
        for match in naming.findall(file.read_text("utf-8"))
    ]
    assert not found
