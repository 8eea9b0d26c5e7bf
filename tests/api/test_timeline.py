"""What people do besides events is saved, shared and undone, and other processes are followed."""

from dataclasses import replace

import pytest

from tallycam.engine import Record
from tallycam.engine.lucky import Reveal, SetPile, Settle
from tallycam.language import Phrase
from tallycam.table.questions import Answer, Question
from tallycam.table.store import Store
from tallycam.table.table import Table
from tests.api.tables import Seat, card, symbol_photo

GRID = [[1, 2, 3, 4], [5, 6, 7, 8], [0, 9, 10, 11]]


def typed(ana, ben, **more):
    return {"type": "type_round", "sums": {"Ana": ana, "Ben": ben}, **more}


def set_card(table, value, **params):
    card = {"owner": "Ana", "row": 0, "column": 0, "value": value}
    return table.request("PATCH", "/draft", json={"card": card}, params=params)


def first_card(draft):
    return draft["grids"][0]["rows"][0][1]["value"]


def restart(client):
    client.app.state.rooms.close()


def test_a_correction_follows_its_round_and_leaves_the_other_drafts_alone(client):
    table = Seat.at_new(client, "knock", options={"rounds": 5})
    scored = {"type": "score_round", "grids": {"Ana": GRID, "Ben": GRID}}
    third = table.play(typed(1, 2), scored, typed(3, 4))["last"]["events"]
    fourth = table.change("PUT", "/draft", json={"round": 4})["rounds"]["draft"]["id"]
    table.change("PUT", "/draft", json={"round": 2})
    set_card(table, 9), set_card(table, 7, draft=fourth)
    table.change("PATCH", "/events", json=table.at_revision(index=0, events=[]))
    restart(client)
    view = table.post("/draft/score")
    steps = table.request("GET", "/sheet").json()["steps"]
    assert (steps[0]["events"][0]["grids"]["Ana"][0][0], steps[1]["events"]) == (9, third)
    assert [(each["number"], first_card(each)) for each in view["rounds"]["drafts"]] == [(3, 7)]


def test_a_draft_follows_the_live_table_and_ends_with_its_round(client):
    table = Seat.at_new(client, "knock")
    table.change("PUT", "/draft", json={"round": 1})
    set_card(table, 9)
    draft = table.play({"type": "show_table", "grids": {"Ana": GRID, "Ben": GRID}})["rounds"][
        "draft"
    ]
    assert (draft["unknown"], first_card(draft)) == (0, 9)
    table.play(typed(1, 2))
    assert table.request("POST", "/draft/score", json=table.at_revision()).status_code == 409
    assert first_card(table.post("/undo")["rounds"]["draft"]) == 9


def test_undo_takes_back_only_the_step_that_it_names(client):
    table = Seat.at_new(client, "knock")
    table.change("PUT", "/draft", json={"round": 1})
    seen = table.at_revision(serial=table.view["serial"])
    assert set_card(table, 9).json()["undo"] == "the card at Ana's row 1, column 1"
    assert table.request("POST", "/undo", json=seen).status_code == 409


def test_a_lesson_comes_and_goes_with_its_correction(client):
    table, (photo, counts) = Seat.at_new(client), symbol_photo()
    table.request("POST", "/card", files={"photo": photo})
    table.play({"type": "reveal", "counts": counts}, {"type": "settle"})
    edit = table.at_revision(index=0, events=card(1, 1, 1)[:1], lesson="mushroom:1+pig:1+sweep:1")
    assert table.change("PATCH", "/events", json=edit)["settings"]["deck"] == "lucky"
    assert table.post("/undo")["settings"]["deck"] is None
    assert (client.get("/api/decks").json(), table.view["pictured"]) == ([], 0)

    # The photo goes with its card, and one that was never played is no picture of another.
    assert table.post("/undo")["pictured"] is None
    table.request("POST", "/card", files={"photo": photo})
    assert table.play(*card(8, 8, 8))["pictured"] is None


@pytest.mark.parametrize(
    ("event", "cause"),
    [
        (typed(10, 5), "the finisher is needed"),
        (typed(500, 5, finisher="Ben"), "Ana's sum must be a whole number from -24 to 144"),
        (typed(5, -60, finisher="Ben"), "Ben's sum must be a whole number from -24 to 144"),
    ],
)
def test_a_typed_round_is_checked_on_entry_but_a_record_may_hold_it(client, event, cause):
    table = Seat.at_new(client, "skyjo")
    refusal = table.request("POST", "/events", json=table.at_revision(events=[event]))
    assert cause in refusal.json()["error"]
    record = {"format": 1, "game": "skyjo", "players": ["Ana", "Ben"], "events": [event]}
    imported = client.post("/api/import", files={"record": Record.from_json(record).to_text()})
    assert imported.json()["scores"] == event["sums"]


def test_a_record_is_imported_once_with_its_date_and_a_later_copy_goes_on_from_it(client):
    def imported(record):
        return client.post("/api/import", files={"record": record.to_text()}).json()

    early = Record.from_json(
        {"format": 1, "game": "knock", "players": ["Ana", "Ben"], "events": [typed(1, 2)]}
        | {"id": "sunday", "started": "2020-02-02T18:00:00Z"}
    )
    late = replace(early, events=early.events * 2)
    assert [imported(each)["scores"]["Ben"] for each in (early, early, late, early)] == [2, 2, 4, 4]
    (listed,) = client.get("/api/tables").json()["tables"]
    assert listed["started"].startswith("2020-02-02T18:00:00")
    assert client.get("/api/tables/1/record.json").text == late.to_text()


def test_a_rematch_never_opens_a_finished_game(client):
    first = Seat.at_new(client, "knock")
    second = Seat(client, first.request("POST", "/rematch", json={}).json())
    second.play({"type": "stop"})
    assert first.request("POST", "/rematch", json={}).json()["id"] == 3


def test_the_server_follows_another_process_and_answers_its_questions(client):
    table, slap = Seat.at_new(client), Reveal(slap="pig")
    other = Table.resume(Store(), 1)
    with client.websocket_connect("ws://localhost/api/tables/1/live") as socket:
        socket.receive_json()
        other.apply(SetPile(5, "Ben"))
        assert socket.receive_json()["scores"]["Ben"] == 5
    answer = Answer("Ana", Phrase.literal("Ana"), (slap, Settle(winner="Ana")))
    other.ask(Question(Phrase.literal("?"), (answer,), other.keep_picture(b"jpeg")), slap, Settle())
    assert len(table.request("GET", "/record.json").json()["events"]) == 3
    (question,) = table.look()["questions"]
    assert table.request("GET", f"/pictures/{question['picture']}").content == b"jpeg"
    given = {"question": question["id"], "choice": "Ana"}
    assert table.change("POST", "/answer", json=given)["scores"]["Ana"] == 1
    Store().delete(1)
    assert table.request("GET").status_code == 404
