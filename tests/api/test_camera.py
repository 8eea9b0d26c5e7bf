import threading
import zipfile
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from types import SimpleNamespace

import numpy as np
import pytest
from click.testing import CliRunner

from tallycam.api import eye
from tallycam.api.routes import tables as table_routes
from tallycam.cli.app import app
from tallycam.engine import Game
from tallycam.table.store import Store
from tallycam.table.table import Table
from tallycam.vision.sources.live import LiveSource
from tallycam.vision.sources.photos import load_photo
from tests.api.tables import Seat, film, symbol_photo

CLOTH = np.full((90, 160, 3), 70, np.uint8)


def watched(client, game="lucky", names=("Ana", "Ben")):
    return Seat.at_new(client, game, names, settings={"screen": "a"})


def show(table, filmed, start, end, rate=5):
    studio = filmed.studio()
    for at in np.arange(start, end, 1 / rate).tolist():
        assert table.send_frame(studio.picture(min(at, filmed.duration)), at).status_code == 204


def test_only_the_chosen_screen_is_the_camera(client):
    table = watched(client)
    assert table.request("GET", "/aim").json() is None
    assert table.send_frame(CLOTH, 0, screen="b").status_code == 409
    assert "not a JPEG" in table.send_frame(b"noise", 0).json()["error"]
    assert table.send_frame(CLOTH, 0).status_code == 204
    assert load_photo(table.request("GET", "/picture.jpg").content).shape == CLOTH.shape


def test_aiming_says_what_is_missing_and_seats_can_be_corrected(client):
    table = watched(client)
    for at in range(4):
        table.send_frame(CLOTH, at)
    table.change("PATCH", "/settings", json={"seats": {"Ana": 90}})
    aim = table.request("GET", "/aim").json()
    seats = [(seat["name"], seat["bearing"], seat["ready"]) for seat in aim["seats"]]
    assert seats == [("Ana", 90, False), ("Ben", 270, False)]
    assert aim["hints"] != table.request("GET", "/aim?language=hu").json()["hints"]


def test_a_slow_frame_holds_up_no_other_table(client, monkeypatch):
    slow, other = watched(client), watched(client)
    slow.send_frame(CLOTH, 0)
    reading, release = threading.Event(), threading.Event()

    def stall(frame):
        reading.set()
        release.wait()
        return []

    monkeypatch.setattr(client.app.state.rooms.get(1).eye.watcher, "see", stall)
    with ThreadPoolExecutor() as camera:
        stalled = camera.submit(slow.send_frame, CLOTH, 1)
        try:
            assert reading.wait(60)
            assert slow.send_frame(CLOTH, 2).status_code == 429
            assert other.send_frame(CLOTH, 0).status_code == 204
            assert other.play({"type": "stop"})["over"]
        finally:
            release.set()
    assert stalled.result().status_code == 204


def test_a_correction_of_the_live_table_stands_and_teaches(client):
    filmed = film(Game.KNOCK)
    table = watched(client, "knock")
    show(table, filmed, filmed.duration, filmed.duration + 1.5)
    row, true = next((r, v) for r, (v, *_) in enumerate(filmed.events[-1].grids["Ana"]) if v)
    assert table.look()["rounds"]["live"][0]["rows"][row][1]["value"] == true

    told = (true + 5) % 11
    table.post("/cards", owner="Ana", row=row, column=0, value=told, teach=True)
    show(table, filmed, filmed.duration + 1.5, filmed.duration + 7)
    assert table.look()["last"]["round"]["grids"][0]["rows"][row][1]["value"] == told
    assert table.view["settings"]["deck"] == "knock"


def test_a_question_is_shown_and_answered_once(client):
    filmed = film(Game.KNOCK)
    table = watched(client, "allegra")
    show(table, filmed, filmed.duration, filmed.duration + 6, rate=3)
    question = table.look()["questions"][0]  # It has not seen who finished, for one thing.
    assert question["text"] in [line["text"] for line in table.view["said"]]
    answer = {"question": question["id"], "choice": question["choices"][0]["id"]}
    assert question not in table.change("POST", "/answer", json=answer)["questions"]
    assert table.request("POST", "/answer", json=answer).status_code == 409


def test_a_photographed_card_is_frozen_and_can_be_taught(client):
    table = Seat.at_new(client)
    photo, counts = symbol_photo()
    assert table.request("GET", "/card.jpg").status_code == 404
    assert table.request("POST", "/card", files={"photo": photo}).json()["counts"] == counts
    assert (table.look()["pictured"], table.view["revision"]) == (0, 0)
    assert max(load_photo(table.request("GET", "/card.jpg").content).shape) == 800
    table.request("POST", "/card/lesson", json={"label": "pig:2+sweep:5"})
    assert client.get("/api/decks/lucky").json()["labels"][0]["label"] == "pig:2+sweep:5"


@pytest.fixture
def webcam(monkeypatch):
    """This machine has none, so its driver is stood in for. The rest of the path is real."""
    state = SimpleNamespace(filming=threading.Event(), released=threading.Event())

    def pictures():
        try:
            while not state.released.wait(0.02):
                yield CLOTH
                state.filming.set()
        finally:
            state.released.set()

    monkeypatch.setattr(table_routes, "find_camera", lambda name: name)
    monkeypatch.setattr(eye, "open_camera", lambda name: LiveSource(name, pictures))
    return state


def test_the_servers_camera_runs_while_its_game_does(client, webcam):
    earlier = Seat.at_new(client, settings={"camera": "Webcam"})
    table = Seat.at_new(client, settings={"camera": "Webcam"})
    assert earlier.look()["settings"]["camera"] is None
    assert not webcam.filming.is_set()
    table.look()
    assert webcam.filming.wait(60)
    assert not webcam.released.is_set()
    table.play({"type": "stop"})
    assert webcam.released.wait(60)


def test_a_fault_over_one_frame_is_told_and_the_camera_goes_on(client, webcam, monkeypatch, caplog):
    frames, went_on = count(), threading.Event()

    def see(self, frame):
        if next(frames) == 0:
            raise ZeroDivisionError("a bug")
        went_on.set()

    monkeypatch.setattr(eye.Eye, "see", see)
    monkeypatch.setattr(eye, "FAULT_SHOWN_SECONDS", 600)
    table = Seat.at_new(client, settings={"camera": "Webcam"})
    with client.websocket_connect(f"ws://localhost{table.path}/live") as socket:
        assert went_on.wait(60)
        while not (failure := socket.receive_json()["camera_failure"]):
            pass
    assert "ZeroDivisionError('a bug')" in failure
    assert "Traceback" in caplog.text


def test_a_reported_ruling_is_one_file_that_watch_rules_the_same(client, tmp_path):
    filmed = film(Game.LUCKY)
    table = watched(client, names=filmed.setup.names)
    assert table.request("GET", "/report.zip").status_code == 404
    show(table, filmed, filmed.times[0] - 1, filmed.times[1] + 2.5, rate=10)
    (report := tmp_path / "report.zip").write_bytes(table.request("GET", "/report.zip").content)
    scores = Table.resume(Store(), 1).state.scores
    result = CliRunner().invoke(app, ["watch", str(report), "--json"])
    assert (result.exit_code, Table.resume(Store(), 2).state.scores) == (0, scores)
    assert any(scores.values()) and zipfile.Path(report, "trace.jsonl").read_text()
