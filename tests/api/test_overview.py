import numpy as np
import pytest

from tallycam.vision.sources.photos import encode_jpeg
from tests.api.tables import BEN, SCORES, Seat, grid_photo, table_picture


@pytest.fixture
def table(client):
    return Seat.at_new(client, "knock")


def send(table, picture, method="PUT", **form):
    photo = picture if isinstance(picture, bytes) else encode_jpeg(np.ascontiguousarray(picture))
    return table.request(method, "/draft/table", files={"photo": photo}, data=form)


def draft_in(response):
    assert response.status_code == 200, response.text
    return response.json()["rounds"]["draft"]


def totals(draft):
    return {grid["player"]: grid["total"] for grid in draft["grids"]}


def amend(table, route, **change):
    return draft_in(table.request("PATCH", route, json=change))


def test_one_photo_and_one_more_call_score_a_round(table):
    overview = draft_in(send(table, table_picture()))["overview"]
    assert table.request("GET", f"/pictures/{overview['picture']}").content[:2] == b"\xff\xd8"
    assert overview["outlines"]["Ana"][0][1] > overview["outlines"]["Ben"][0][1]
    assert table.post("/draft/score")["scores"] == SCORES


def test_open_seats_must_be_settled_and_can_be_given_with_the_next_photo(table):
    sideways = np.rot90(table_picture())
    assert draft_in(send(table, sideways))["overview"]["seats_open"]
    refusal = table.request("POST", "/draft/score", json=table.at_revision())
    assert "who sits where" in refusal.json()["error"]
    seats = draft_in(send(table, sideways))["overview"]["seats"]
    draft = amend(table, "/draft/table", shown=max(seats, key=seats.get), player="ana")
    assert (totals(draft), draft["overview"]["seats_open"]) == (SCORES, False)
    table.post("/draft/score")
    seats = draft["overview"]["seats"]
    draft = draft_in(send(table, sideways, seats=[seats["Ana"], seats["Ben"]]))
    assert (totals(draft), draft["overview"]["seats_open"]) == (SCORES, False)


def test_a_closer_photo_fills_in_and_keeps_what_people_said(table):
    assert draft_in(send(table, table_picture()[230:]))["unknown"] == 4
    amend(table, "/draft", card={"owner": "Ana", "row": 2, "column": 0, "value": 4})
    draft = draft_in(send(table, grid_photo(BEN), "POST"))
    assert (draft["unknown"], totals(draft)) == (0, SCORES | {"Ana": SCORES["Ana"] + 1})


def test_a_photo_that_lacks_a_grid_waits_for_another(table):
    picture = table_picture()
    overview = draft_in(send(table, picture[len(picture) // 2 :]))["overview"]
    assert (overview["found"], overview["outlines"]) == (1, {})
    assert "five or more" in send(table, grid_photo(BEN), "POST").json()["error"]
    assert totals(draft_in(send(table, picture, "POST"))) == SCORES


def test_a_grid_can_be_turned_and_is_refused_for_two_players(table):
    draft_in(send(table, table_picture()))
    refusal = table.request("PUT", "/draft/photos/0", files={"photo": grid_photo(BEN)})
    assert "same grid" in refusal.json()["error"]
    rows = amend(table, "/draft", turn="Ben")["grids"][1]["rows"]
    assert [cell["value"] for row in rows for cell in row[1:]] == list(BEN[::-1])


@pytest.mark.parametrize("seats", [["left", 0], ["nan", 0], [0]])
def test_seats_that_make_no_sense_are_refused(table, seats):
    assert "seats" in send(table, grid_photo(BEN), seats=seats).json()["error"]
