import io
import struct
import zlib

import PIL.Image
import pytest

from tallycam.api.limits import MAX_FRAME_BYTES, MAX_JSON_BYTES, MAX_UPLOAD_BYTES
from tests.api.tables import ANA, Seat, grid_photo

JSON = {"content-type": "application/json"}


def pixel_bomb():
    content = io.BytesIO()
    PIL.Image.new("1", (1, 1)).save(content, "PNG")
    header = b"IHDR" + struct.pack(">II", 50_000, 50_000) + content.getvalue()[24:29]
    checked = header + struct.pack(">I", zlib.crc32(header))
    return content.getvalue()[:12] + checked + content.getvalue()[33:]


def assert_refused(response, status, cause):
    assert response.status_code == status
    assert cause in response.json()["error"]


def test_photos_that_cannot_be_used(client):
    causes = {
        b"": "empty",
        b"just text": "not a JPEG",
        grid_photo(ANA)[:3000]: "cut short",
        pixel_bomb(): "megapixels",
    }
    for content, cause in causes.items():
        assert_refused(client.post("/api/read", files={"photo": ("a.jpg", content)}), 422, cause)
    assert_refused(client.post("/api/read"), 422, "photo: Field required")
    assert_refused(client.post("/api/read", data={"photo": "a.jpg"}), 422, "photo")


def test_too_many_bytes_are_refused_whether_declared_or_not(client):
    declared = {"content-length": str(MAX_UPLOAD_BYTES + 1)}
    assert_refused(client.post("/api/read", files={"photo": b"x"}, headers=declared), 413, "100 MB")
    undeclared = iter([b" " * (MAX_JSON_BYTES + 1)])
    assert_refused(client.post("/api/tables", content=undeclared, headers=JSON), 413, "1 MB")
    assert_refused(Seat.at_new(client).send_frame(bytes(MAX_FRAME_BYTES + 1), 0), 413, "10 MB")


def test_json_that_cannot_be_used(client):
    path = Seat.at_new(client).path + "/events"

    def with_event(event):
        return f'{{"revision": 0, "events": [{event}]}}'

    causes = {
        "[" * 100_000: (400, "nested too deeply"),
        with_event('{"type": "reveal", "counts": ' + "[" * 800 + "]" * 800 + "}"): (422, "counts"),
        with_event('{"type": "set_pile", "cards": NaN}'): (422, "cards"),
        with_event('{"type": "set_pile", "cards": 1, "player": "\\ud800"}'): (422, "player"),
        '{"revision": 0': (400, "not JSON"),
        '{"revision": 0, "event": []}': (422, "events: Field required"),
    }
    for content, (status, cause) in causes.items():
        assert_refused(client.post(path, content=content, headers=JSON), status, cause)
    assert_refused(client.post("/api/import", files={"record": b"[" * 100_000}), 422, "deep")


@pytest.mark.parametrize("table", [0, -1, 2, 10**30])
def test_tables_that_do_not_exist(client, table):
    assert_refused(client.get(f"/api/tables/{table}"), 404, "no ")


def test_a_damaged_data_folder_is_named(client, home):
    home.mkdir(exist_ok=True)
    (home / "games.sqlite3").write_bytes(b"not a database" * 100)
    assert_refused(client.get("/api/tables"), 507, "games.sqlite3")
