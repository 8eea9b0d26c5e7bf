"""An evening through the API: players change, and the history is looked back on."""

import csv
import io
from datetime import datetime, timedelta

from click.testing import CliRunner

from tallycam.cli.app import app
from tests.api.tables import Seat

STOP = {"type": "stop"}


def typed(**sums):
    return {"type": "type_round", "sums": sums}


def rows(content):
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_players_come_and_go_on_the_sheet_and_in_speech(client):
    table = Seat.at_new(client, "points", options={"name": "Rummy"})
    table.play(typed(Ana=10, Ben=30))
    view = table.play({"type": "join", "player": "Cy"}, {"type": "leave", "player": "Ana"})
    assert [line["text"] for line in view["said"]] == [
        "Round 1: Ana 10, Ben 30. Ana wins the round",
        "Cy joins with 30",
        "Ana leaves the game",
    ]
    assert (view["progress"]["left"], view["in_play"]) == (["Ana"], 3)
    table.play(typed(Ben=5, Cy=1), STOP)
    assert rows(table.request("GET", "/sheet.csv").content) == [
        ["round", "Ana", "Ben", "Cy", "finisher"],
        ["1", "10", "30", "", ""],
        ["2", "", "5", "1", ""],
        ["joined with", "", "", "30", ""],
        ["total", "10", "35", "31", ""],
    ]
    standings = client.get("/api/tables").json()["standings"]
    assert [(each["title"], each["name"], each["wins"]) for each in standings] == [
        ("Rummy", "Cy", 1),
        ("Rummy", "Ben", 0),
    ]
    players = [{"name": "Di"}, {"name": "Ben"}]
    again = table.change("POST", "/rematch", json={"players": players})
    assert (again["scores"], again["options"]["name"]) == ({"Di": 0, "Ben": 0}, "Rummy")


def test_a_name_is_mended_everywhere_and_undo_takes_it_back(client):
    table = Seat.at_new(client, "uno")
    table.play(typed(Ana=0, Ben=30))
    refusal = table.request("PATCH", "/players", json=table.at_revision(names={"Ana": "ben"}))
    assert "two players are called" in refusal.json()["error"]
    view = table.change("PATCH", "/players", json=table.at_revision(names={"Ana": "Anna"}))
    assert view["scores"] == client.get("/api/tables").json()["tables"][0]["scores"]
    assert view["last"]["events"] == [typed(Anna=0, Ben=30)]
    assert "Anna" in CliRunner().invoke(app, ["games", "show", "1"]).stdout
    assert table.post("/undo")["scores"] == {"Ana": 30, "Ben": 0}
    assert "Ana, Benny" in CliRunner().invoke(app, ["games", "rename", "1", "ben", "Benny"]).stdout


def test_history_takes_a_span_of_days_and_exports(client):
    Seat.at_new(client, "uno", ("=Ana", "Ben")).play(typed(**{"=Ana": 0, "Ben": 30}), STOP)
    Seat.at_new(client, "uno").play(STOP)
    started = client.get("/api/tables").json()["tables"][-1]["started"]
    day = datetime.fromisoformat(started).astimezone().date()
    before, after = day - timedelta(1), day + timedelta(2)
    for span, count in (({"until": before}, 0), ({"since": after}, 0), ({"since": day}, 2)):
        assert len(client.get("/api/tables", params=span).json()["tables"]) == count
    assert client.get("/api/tables", params={"since": after, "until": day}).status_code == 422

    results = client.get("/api/history.csv").content
    assert [row[3:] for row in rows(results)[1:]] == [
        ["Ana", "0", "no winner"],
        ["Ben", "0", "no winner"],
        ["'=Ana", "30", "won"],
        ["Ben", "0", "lost"],
    ]
    standings = client.get("/api/standings.csv", params={"until": day}).content
    assert rows(standings)[1:] == [
        ["uno", "'=Ana", "1", "1", "30.0"],
        ["uno", "Ben", "1", "0", "0.0"],
    ]
    for command, content in (("list", results), ("history", standings)):
        result = CliRunner().invoke(app, ["games", command, "--csv", "--since", str(day)])
        assert result.stdout_bytes == content
