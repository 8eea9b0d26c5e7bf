import pytest

from tests.api.tables import ANA, BEN, SCORES, Seat, grid_photo


@pytest.fixture
def table(client):
    table = Seat.at_new(client, "allegra")
    table.change("PUT", "/draft", json={"round": 1})
    return table


def photograph(table, *grids):
    for seat, values in enumerate(grids):
        table.change("PUT", f"/draft/photos/{seat}", files={"photo": grid_photo(values)})
    return table.view["rounds"]["draft"]


def amend(table, **change):
    return table.change("PATCH", "/draft", json=change)["rounds"]["draft"]


def refusal_to_score(table):
    return table.request("POST", "/draft/score", json=table.at_revision()).json()["error"]


def test_a_round_from_photos_is_itemised_and_waits_for_what_it_needs(table):
    assert photograph(table, ANA)["unknown"] == 12
    assert "shows every value" in refusal_to_score(table)
    draft = photograph(table, ANA, BEN)
    ana = draft["grids"][0]
    assert [(cell["owner"], cell["struck"]) for cell in ana["rows"][0]] == [
        ("Ben", True),
        *[("Ana", True)] * 2,
        *[("Ana", False)] * 2,
    ]
    assert (ana["own"], ana["shared"], ana["total"]) == (list(ANA[2:]), [2, 11], SCORES["Ana"])
    assert draft["needs_finisher"] and "finisher" in refusal_to_score(table)

    amend(table, finisher="ben")
    assert table.post("/draft/score")["scores"] == {"Ana": SCORES["Ana"], "Ben": 2 * SCORES["Ben"]}
    assert table.request("POST", "/draft/score", json=table.at_revision()).status_code == 409


def test_only_a_photographed_card_has_a_picture(table):
    shared, own, *_ = photograph(table, ANA)["grids"][0]["rows"][0]
    assert (shared["pictured"], own["pictured"]) == (False, True)
    for owner, row, status in (("Ana", 0, 200), ("Ben", 0, 404), ("Ana", 3, 404), ("Cy", 0, 422)):
        place = {"owner": owner, "row": row, "column": 0}
        assert table.request("GET", "/draft/card.jpg", params=place).status_code == status


@pytest.mark.parametrize("teach", [True, False])
def test_a_correction_teaches_the_deck_if_wanted(client, table, teach):
    photograph(table, ANA, BEN)
    amend(table, finisher="Ana", card={"owner": "Ben", "row": 0, "column": 0, "value": 7})
    table.post("/draft/score", teach=teach)
    assert client.get("/api/decks").json() == ["allegra"] * teach
    table.change("PUT", "/draft", json={"round": 2})
    again = photograph(table, ANA, BEN)["grids"][1]["rows"][0][1]
    assert (again["value"], again["doubt"]) == (1, "disputed" if teach else None)


def test_a_missing_outer_row_is_asked_about(table):
    draft = photograph(table, ANA, BEN[:8])
    assert list(draft["ambiguous"]) == ["Ben"]
    assert "how Ben's cards lie" in refusal_to_score(table)
    index = [rows[0] for rows in draft["ambiguous"]["Ben"]].index(["x"] * 4)
    draft = amend(table, placement={"player": "Ben", "index": index})
    assert not draft["ambiguous"] and draft["grids"][1]["rows"][1][1]["value"] == BEN[0]
    assert draft["unknown"] == 4  # The photo ends where that row would lie.


def test_a_past_round_is_corrected_in_place(table):
    photograph(table, ANA, BEN)
    amend(table, finisher="Ana")
    table.post("/draft/score")
    before = table.play({"type": "type_round", "sums": {"Ana": 0, "Ben": -4}})["scores"]
    table.change("PUT", "/draft", json={"round": 1})
    amend(table, card={"owner": "Ben", "row": 1, "column": 0, "value": 10})
    view = table.post("/draft/score")
    assert (view["rounds"]["played"], view["scores"]["Ben"]) == (2, before["Ben"] - 1)
    assert "no round 4" in table.request("PUT", "/draft", json={"round": 4}).json()["error"]
