import json

from click.testing import CliRunner

from tallycam.cli.app import app
from tests.api.tables import ANA, grid_photo, symbol_photo


def test_read_answers_as_the_command_does(client, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for photo in (grid_photo(ANA), symbol_photo()[0]):
        (tmp_path / "kártya.jpg").write_bytes(photo)
        printed = json.loads(CliRunner().invoke(app, ["read", "kártya.jpg", "--json"]).stdout)
        assert printed["cards"]
        assert client.post("/api/read", files={"photo": ("kártya.jpg", photo)}).json() == printed


def test_a_deck_is_taught_exported_removed_and_imported(client):
    deck = "/api/decks/Nagyi paklija"
    lesson = {"data": {"labels": "minus1..2"}, "files": {"photo": grid_photo((-1, 0, 1, 2))}}
    taught = client.post(f"{deck}/lessons", **lesson).json()
    assert [each["label"] for each in taught["labels"]] == ["-1", "0", "1", "2"]
    archive = client.get(f"{deck}/archive").content

    client.delete(deck, params={"label": "0"})
    assert len(client.get(deck).json()["labels"]) == 3
    client.delete(deck)
    assert client.get(deck).status_code == 404
    assert client.post("/api/decks", files={"archive": archive}).json() == taught
