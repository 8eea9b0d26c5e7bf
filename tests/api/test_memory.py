"""The bounds that keep the memory down. `benchmarks/memory.py` measures what they come to."""

import io

import numpy as np
import PIL.Image
import pytest

from tallycam.api import rooms
from tallycam.api.decoding import decoded
from tallycam.vision.sources.photos import PhotoError
from tests.api.tables import Seat


def picture(kind):
    PIL.Image.new("RGB", (2000, 1000)).save(file := io.BytesIO(), kind)
    return file.getvalue()


def test_over_its_budget_a_jpeg_is_decoded_smaller_and_another_picture_refused():
    assert decoded(picture("JPEG"), budget=17_000_000).scale == 1
    assert decoded(picture("JPEG"), budget=9_000_000).scale == 2
    assert decoded(picture("JPEG"), side=400).image.shape == (250, 500, 3)
    with pytest.raises(PhotoError, match="one of its kind is 1 megapixels"):
        decoded(picture("PNG"), budget=9_000_000)


def test_a_long_list_is_refused_as_a_whole(client):
    refusal = client.post("/api/tables", json={"game": "lucky", "players": [{}] * 101})
    assert "players has more than 100 entries" in refusal.json()["error"]


def test_a_record_of_countless_parts_is_refused_unparsed(client):
    refusal = client.post("/api/import", files={"record": b"[]" * 1_000_001})
    assert "more than 1000000 objects and lists" in refusal.json()["error"]


def test_only_the_latest_tables_stay_open_and_keep_their_pictures(client, monkeypatch):
    monkeypatch.setattr(rooms, "MOST_OPEN", 3)
    monkeypatch.setattr(rooms, "MOST_WATCHED", 1)
    tables = [Seat.at_new(client, settings={"screen": "a"}) for _ in range(5)]
    for table in tables[-2:]:
        table.send_frame(np.zeros((90, 160, 3), np.uint8), 0)
    assert [each.request("GET", "/picture.jpg").status_code for each in tables[:2:-1]] == [200, 404]
    assert sorted(room.id for room in client.app.state.rooms._rooms()) == [3, 4, 5]
    assert tables[0].play({"type": "stop"})["over"]
