import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from tallycam.api import rooms
from tallycam.api.app import create_app
from tests.api.tables import Seat, card

ANA_EARNS = card(1, 0, 0, ("Ana", "mushroom"))
BEN_EARNS = card(0, 2, 0, ("Ben", "pig"))


def test_a_ruling_gives_each_grab_its_verdict_and_is_announced(client):
    table = Seat.at_new(client)
    table.play(*BEN_EARNS)
    view = table.play(*card(1, 2, 3, ("Ana", "mushroom"), ("Ben", "sweep")))
    ruling = view["last"]["ruling"]
    assert [grab["verdict"] for grab in ruling["grabs"]] == ["earns", "wrong"]
    assert (ruling["pays"], ruling["earns"]) == ({"Ben": 1}, {"Ana": 1})
    assert view["lucky"] == {"deck": 59, "jackpot": 3, "card": None, "taps": []}
    assert table.look(language="pt")["said"][-1]["text"].endswith("Ben paga uma; Ana ganha uma")


@pytest.mark.parametrize(("say", "lines"), [("referee", 0), ("coach", 1), ("quiet", 0)])
def test_only_a_coach_tells_the_answer_unasked(client, say, lines):
    table = Seat.at_new(client, settings={"say": say})
    assert len(table.play(ANA_EARNS[0])["said"]) == lines
    assert table.change("POST", "/tell")["said"][-1]["text"] == "1 mushroom: Ana"


def test_taps_at_once_count_once(client):
    table = Seat.at_new(client)
    move = table.at_revision(events=ANA_EARNS)
    with ThreadPoolExecutor(4) as fingers:
        taps = fingers.map(lambda _: table.request("POST", "/events", json=move), range(4))
        assert sorted(tap.status_code for tap in taps) == [200, 409, 409, 409]
    assert table.look()["scores"] == {"Ana": 1, "Ben": 0}


def test_editing_the_past_moves_later_scores_or_says_why_not(client):
    table = Seat.at_new(client)
    table.play(*ANA_EARNS, {"type": "set_pile", "cards": 4}, *BEN_EARNS)
    table.change("PATCH", "/events", json=table.at_revision(index=0, count=2, events=BEN_EARNS))
    steps = table.request("GET", "/sheet").json()["steps"]
    assert [(step["index"], step["scores"]["Ben"]) for step in steps] == [(0, 1), (2, 1), (3, 2)]

    refusal = table.request("PATCH", "/events", json=table.at_revision(index=3, events=[]))
    assert refusal.status_code == 422
    assert "no revealed card to settle" in refusal.json()["error"]
    assert table.post("/undo")["scores"] == {"Ana": 1, "Ben": 1}
    assert table.post("/redo")["scores"] == {"Ana": 0, "Ben": 2}


def test_every_screen_hears_of_a_change_and_of_a_deletion(client):
    table = Seat.at_new(client)
    live = f"ws://localhost{table.path}/live"
    with client.websocket_connect(live) as one, client.websocket_connect(live) as two:
        before = [screen.receive_json() for screen in (one, two)]
        table.play(*ANA_EARNS)
        after = [screen.receive_json() for screen in (one, two)]
        assert [view["scores"]["Ana"] for view in before + after] == [0, 0, 1, 1]
        assert after[0]["stamp"] > before[0]["stamp"]
        table.request("DELETE")
        with pytest.raises(WebSocketDisconnect):
            one.receive_json()
    assert table.request("GET").status_code == 404


def test_a_game_and_its_settings_outlive_the_server_and_idleness(client, monkeypatch):
    table = Seat.at_new(client, settings={"say": "coach", "screen": "kitchen"})
    played = table.play(*ANA_EARNS)
    monkeypatch.setattr(rooms, "IDLE_SECONDS", -1)
    room = client.app.state.rooms.get(1)
    client.app.state.rooms.close_idle()
    assert room.closed
    for server in (client, TestClient(create_app(), base_url="http://localhost")):
        view = Seat(server, played).look()
        assert all(view[key] == played[key] for key in ("scores", "settings", "revision", "last"))


def test_there_is_one_rematch_however_many_ask(client):
    table = Seat.at_new(client, options={"free_grab": True})
    refusal = table.request("POST", "/rematch", json={"order": ["Ana", "Ana"]})
    assert "every player once" in refusal.json()["error"]
    first, second = (
        table.request("POST", "/rematch", json={"order": ["ben", "Ana"]}) for _ in "12"
    )
    assert first.json()["id"] == second.json()["id"] == table.look()["rematch"]
    assert first.json()["players"] == table.view["players"][::-1]
    assert first.json()["options"] == {"free_grab": True}


def test_export_import_and_history(client):
    table = Seat.at_new(client, "skyjo", ["=1+1", "Zsófi"])
    table.play({"type": "type_round", "sums": {"=1+1": -3, "Zsófi": 100}, "finisher": "=1+1"})
    sheet = table.request("GET", "/sheet.csv").content.decode("utf-8-sig")
    assert sheet.splitlines()[:2] == ['"round","\'=1+1","Zsófi","finisher"', '1,-3,100,"\'=1+1"']

    # Without its id, a record is another game.
    record = json.dumps(table.request("GET", "/record.json").json() | {"id": None}).encode("utf-16")
    assert client.post("/api/import", files={"record": record}).json()["winners"] == ["=1+1"]
    history = client.get("/api/tables").json()
    assert sorted(each["id"] for each in history["tables"]) == [1, 2]
    best = {"game": "skyjo", "name": "=1+1", "played": 2, "wins": 2, "average": -3}
    assert history["standings"][0] == best | {"title": ""}
