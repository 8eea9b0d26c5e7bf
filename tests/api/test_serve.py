"""The `serve` command, as a process."""

import asyncio
import re
import signal
import socket
import sys
from pathlib import Path

import pytest
from websockets.sync.client import connect

from tallycam.api.server import Server
from tallycam.cli.serve import DEFAULT_PORT
from tests.api.serving import launch
from tests.api.tables import Seat


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        process = launch("--port", str(port))
        _, complaint = process.communicate()
    assert process.returncode == 1
    assert f"port {port}: it is in use" in " ".join(complaint.split())
    assert "Traceback" not in complaint


@pytest.mark.skipif(sys.platform == "win32", reason="Ctrl-C is not a signal there")
def test_ctrl_c_ends_it_quietly_with_a_screen_open_and_a_film_playing(serve):
    server = serve()
    with server.client() as client:
        table = Seat(client, client.post("/api/demo", json={"game": "knock"}).json())
    with connect(f"ws://127.0.0.1:{server.port}{table.path}/live", proxy=None) as screen:
        screen.recv()
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait() == 0
    assert server.process.stderr.read() == ""


def test_it_listens_on_loopback_only():
    with Server(0).listener as listener:
        assert listener.getsockname()[0] == "127.0.0.1"


def test_connections_send_without_delay():
    with Server(0).listener as listener, socket.create_connection(listener.getsockname()):
        connection, _ = listener.accept()
        with connection:
            assert connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


def test_windows_does_not_get_the_loop_that_a_reset_ends(monkeypatch):
    server = Server(0)
    with server.listener, monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        assert server.config.get_loop_factory() is asyncio.SelectorEventLoop


def test_the_manuals_example_runs(serve, monkeypatch):
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    manual = (Path(__file__).parents[2] / "docs" / "reference.md").read_text("utf-8")
    (example,) = re.findall(r"```python\n(.*?)```", manual.split("\n## HTTP\n")[1], re.DOTALL)
    names = {}
    exec(example.replace(str(DEFAULT_PORT), str(serve().port)), names)
    assert names["table"]["revision"] == 1
