"""A round of a hand game, put together through the API."""

import pytest
from fastapi.testclient import TestClient

from tallycam.api.app import create_app
from tallycam.vision.teaching import deck_names
from tests.api.tables import Seat
from tests.games.hand.hands import BACK, PICTURE, photo


@pytest.fixture
def client():
    with TestClient(create_app(), base_url="http://localhost") as client:
        yield client


def show(table, seat, *cards):
    view = table.change("PUT", f"/hands/{seat}/photo", files={"photo": photo(*cards)})
    return view["hands"][seat]


def tell(table, seat, index, card):
    stamp = (table.view["hands"][seat] or {}).get("stamp", 0)
    change = {"index": index, "card": card, "stamp": stamp}
    return table.change("PATCH", f"/hands/{seat}", json=change)["hands"]


def worths(hand):
    return [card["worth"] if card["sure"] else "?" for card in hand["cards"]]


def refusal(table, method, route, **options):
    response = table.request(method, route, **options)
    assert response.status_code in (409, 422)
    return response.json()["error"]


def test_a_picture_card_is_asked_about_once_and_undo_forgets_it(client):
    table = Seat.at_new(client, "uno", ("Ana", "Ben", "Cy"))
    assert worths(show(table, 0, 7, PICTURE, 3)) == [7, "?", 3]
    assert worths(show(table, 1, PICTURE, 5)) == ["?", 5]
    table.change("PUT", "/hands/2/out")
    assert "unsure" in refusal(table, "POST", "/hands/score", json=table.at_revision())

    ana, ben, _ = tell(table, 0, 1, "wild")
    assert (worths(ana), ana["learnt"], worths(ben)) == ([7, 50, 3], 50, [50, 5])
    assert deck_names() == ["uno"]
    assert (worths(table.post("/undo")["hands"][1]), deck_names()) == (["?", 5], [])
    table.post("/redo")
    view = table.post("/hands/score")
    assert (view["scores"], view["hands"]) == ({"Ana": 0, "Ben": 0, "Cy": 115}, [None] * 3)
    assert worths(table.post("/undo")["hands"][0]) == [7, 50, 3]

    later = show(Seat.at_new(client, "uno"), 0, 2, 8, PICTURE)
    assert (worths(later), later["deck"]) == ([2, 8, 50], "uno")
    assert [card["is_picture"] for card in later["cards"]] == [False, False, True]


def test_cards_are_corrected_added_and_removed_and_outlive_the_server(client):
    table = Seat.at_new(client, "rummikub")
    assert worths(show(table, 0, 7, BACK, 3)) == [7, "?", 3]
    stale = {"index": 0, "card": 1, "stamp": table.view["hands"][0]["stamp"]}
    tell(table, 0, 1, "joker")
    tell(table, 0, 0, None)
    assert "changed meanwhile" in refusal(table, "PATCH", "/hands/0", json=stale)
    assert "Ben has no hand" in refusal(table, "POST", "/hands/score", json=table.at_revision())
    assert "not 14" in refusal(table, "PATCH", "/hands/1", json={"index": 0, "card": 14})
    assert "for Ana" in refusal(table, "PUT", "/hands/1/photo", files={"photo": photo(7, BACK, 3)})
    tell(table, 1, 0, 13)
    assert deck_names() == []
    with TestClient(create_app(), base_url="http://localhost") as restarted:
        assert Seat(restarted, table.view).post("/hands/score")["scores"] == {"Ana": -20, "Ben": 20}


def test_other_games_have_no_hands(client):
    assert "not scored from hands" in refusal(Seat.at_new(client, "knock"), "PUT", "/hands/0/out")
