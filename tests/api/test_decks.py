import sqlite3
from contextlib import closing
from urllib.parse import quote

import pytest

from tallycam.games.decks import games_for, own_game
from tallycam.home import data_folder
from tallycam.vision.teaching import parse_labels
from tests.api.tables import grid_photo


def teach(client, name, value, label=None, **fields):
    fields["labels"] = str(value if label is None else label)
    path = f"/api/decks/{quote(name, safe='')}/lessons"
    return client.post(path, data=fields, files={"photo": grid_photo((value,))})


@pytest.mark.parametrize("name", ["Ana & Ben", "Család 1/2", "ours/archive"])
def test_a_name_may_hold_punctuation(client, name):
    assert teach(client, name, 3).json()["name"] == name
    path = f"/api/decks/{quote(name, safe='')}"
    assert client.get(path).json()["name"] == name
    assert client.get(f"{path}/archive").content.startswith(b"PK")
    assert client.delete(path).status_code == 204


def test_a_deck_keeps_its_game_also_in_its_archive(client):
    teach(client, "ours", 3, game="skyjo")
    archive = client.get("/api/decks/ours/archive").content
    client.delete("/api/decks/ours")
    client.post("/api/decks", files={"archive": archive})
    (deck,) = client.get("/api/shelf").json()
    assert (deck["game"], deck["fits"], deck["labels"]) == ("skyjo", ["skyjo"], ["3"])


def test_a_shelf_of_format_1_is_read_as_it_is_and_then_upgraded(client):
    teach(client, "old", 3)
    with closing(sqlite3.connect(data_folder() / "decks.sqlite")) as shelf:
        shelf.executescript("DROP TABLE games; PRAGMA user_version = 1")
    assert client.get("/api/shelf").json()[0]["labels"] == ["3"]
    teach(client, "old", 4, game="allegra")
    (deck,) = client.get("/api/shelf").json()
    assert (deck["game"], deck["labels"]) == ("allegra", ["3", "4"])


@pytest.mark.parametrize(
    ("labels", "taught_for", "own", "fits", "misfits"),
    [
        ("minus2..12", None, "skyjo", {"skyjo"}, {"lucky", "knock"}),
        ("minus1..11,back", None, "knock", {"knock", "allegra"}, {"lucky"}),
        ("0,1", "allegra", "allegra", {"knock", "allegra"}, {"lucky", "skyjo"}),
        ("20,50", None, "uno", {"uno", "points"}, {"lucky", "rummikub"}),
        ("pig,back", None, "lucky", {"lucky"}, {"knock", "points"}),
        ("mushroom,pig,sweep,star", "lucky", "lucky", {"lucky"}, {"knock"}),
        ("banana,pig", "lucky", "lucky", set(), {"lucky", "knock"}),
    ],
)
def test_which_games_a_deck_fits(labels, taught_for, own, fits, misfits):
    games = set(games_for(parse_labels(labels), taught_for))
    assert own_game(parse_labels(labels), taught_for) == own
    assert fits <= games and not misfits & games
