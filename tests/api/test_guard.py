"""Only headers vary here: every request goes to the app in this process."""

import re

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from tallycam.api import lan
from tallycam.api.app import create_app
from tallycam.api.guard import Access
from tallycam.api.page import STATIC
from tallycam.errors import TallycamError
from tests.api.tables import Seat

TOKEN = "0123456789abcdef" * 2
FOREIGN = [
    {"host": "evil.example"},
    {"host": "localhost.evil.example"},
    {"host": "evil.example", "origin": "http://evil.example"},
    {"origin": "http://evil.example"},
    {"origin": "http://localhost:3000"},
    {"origin": "https://localhost"},
    {"origin": "null"},
    {"sec-fetch-site": "cross-site"},
    {"sec-fetch-site": "same-site"},
]


@pytest.fixture
def lan_client():
    with TestClient(create_app(Access(token=TOKEN)), base_url="https://localhost") as client:
        yield client


def every_route(client):
    for path, methods in client.app.openapi()["paths"].items():
        for method in methods:
            yield method, re.sub(r"{\w+}", "1", path)
    yield from (("get", path) for path in ("/", "/openapi.json", "/static/js/main.js", "/nowhere"))


def first_message(client, url, **options):
    with client.websocket_connect(url, **options) as socket:
        return socket.receive_json()


def test_other_websites_can_neither_drive_nor_watch_a_table(client):
    table = Seat.at_new(client)
    socket = f"ws://localhost{table.path}/live"
    for headers in FOREIGN:
        for method, route in (("DELETE", ""), ("GET", "/picture.jpg")):
            response = table.request(method, route, headers=headers)
            assert (response.status_code, list(response.json())) == (403, ["error"]), headers
        with pytest.raises(WebSocketDisconnect):
            first_message(client, socket, headers=dict(headers))
    assert first_message(client, socket, headers={"origin": "http://localhost"})["id"] == 1


def test_a_link_from_elsewhere_may_open_the_front_page(client):
    response = client.get("/", headers={"sec-fetch-site": "cross-site"})
    assert response.status_code == 200
    policy = response.headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert "unsafe" not in policy and "http" not in policy


def test_on_a_network_every_route_and_socket_needs_the_token(lan_client):
    Seat.at_new(TestClient(create_app(), base_url="http://localhost"))
    for method, path in every_route(lan_client):
        assert lan_client.request(method, path).status_code == 401, path
    for wrong in ("", "é", TOKEN[:-1], TOKEN + "0"):
        assert lan_client.get("/", params={"token": wrong}).status_code == 401
        with pytest.raises(WebSocketDisconnect):
            first_message(lan_client, f"wss://localhost/api/tables/1/live?token={wrong}")
    assert first_message(lan_client, f"wss://localhost/api/tables/1/live?token={TOKEN}")["id"] == 1


def test_the_token_comes_as_a_bearer_or_once_in_the_address(lan_client):
    assert lan_client.get("/api/games", headers={"authorization": f"Bearer {TOKEN}"}).is_success
    cookie = lan_client.get("/", params={"token": TOKEN}).headers["set-cookie"]
    assert "HttpOnly" in cookie and "Secure" in cookie
    assert lan_client.get("/api/games").is_success
    assert (
        lan_client.get("/api/games", headers={"origin": "https://evil.example"}).status_code == 403
    )


def test_the_invitation_outlives_a_restart(home):
    access = lan.access(["192.168.1.20"], 8463)
    assert access == lan.access(["192.168.1.20"], 8463)
    assert access.invitation == f"https://192.168.1.20:8463/?token={access.token}"
    assert lan.certificate(access).read_bytes() == lan.certificate(access).read_bytes()
    phone = TestClient(create_app(access), base_url="https://192.168.1.20:8463")
    facts = phone.get("/api/server", params={"token": access.token}).json()
    assert facts["invitation"]["qr"].startswith("data:image/svg+xml")

    (home / "lan" / "token").write_text("")
    with pytest.raises(TallycamError, match="damaged"):
        lan.access([], 8463)


def test_nothing_is_loaded_from_the_internet(client):
    assert [client.get(path).status_code for path in ("/docs", "/redoc")] == [404, 404]
    for path in STATIC.rglob("*"):
        if path.suffix in (".js", ".css", ".html", ".svg"):
            text = path.read_text("utf-8").replace("http://www.w3.org/2000/svg", "")
            assert "://" not in text and "innerHTML" not in text, path


def test_a_camera_setting_is_never_a_file_or_a_stream(client, tmp_path):
    video = tmp_path / "film.mp4"
    video.touch()
    table = Seat.at_new(client)
    for camera in (str(video), "rtsp://localhost/table"):
        response = table.request("PATCH", "/settings", json={"camera": camera})
        assert "no camera called" in response.json()["error"]
