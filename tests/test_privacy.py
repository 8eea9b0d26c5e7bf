"""Nothing leaves the machine, and nothing is left on it outside the data folder."""

import os
import subprocess
import sys
from importlib.util import find_spec

import numpy as np
import pytest

from tallycam.vision.sources.photos import save_jpeg

# Sees whatever goes through Python's sockets, and stops it. Native code is judged by its litter.
NO_NETWORK = """
import os, sys
def forbid(event, details):
    if event in ("socket.connect", "socket.sendto", "socket.getaddrinfo", "socket.gethostbyname"):
        if "127.0.0.1" not in repr(details):
            print(event, details, file=sys.stderr, flush=True)
            os._exit(3)
sys.addaudithook(forbid)
"""
COMMAND = "from tallycam.cli import main; sys.argv[1:] = {!r}.split(); main()".format
SERVE = """
from tallycam.api.server import Server
server = Server(0)
server.run_until_stopped(lambda: setattr(server, "should_exit", True))
"""
TRAIN = "import tallycam.models.training.run, tallycam.models.training.finder, torch._dynamo"
WITH_EXTRA = pytest.mark.skipif(not find_spec("ultralytics"), reason="needs the train extra")


@pytest.mark.parametrize(
    "program",
    [
        pytest.param(COMMAND("read table.jpg"), id="read"),
        pytest.param(COMMAND("deck print knock"), id="print"),
        pytest.param(SERVE, id="serve"),
        pytest.param(TRAIN, id="train", marks=WITH_EXTRA),
    ],
)
def test_it_calls_nobody_and_leaves_a_fresh_home_folder_empty(program, tmp_path, home):
    (user := tmp_path / "user").mkdir()
    save_jpeg(np.full((240, 320, 3), 90, np.uint8), tmp_path / "table.jpg")
    # Bare, so that nothing but tallycam itself can have turned telemetry off.
    needed = ("PATH", "PYTHONPATH", "SYSTEMROOT")
    environment = {name: os.environ[name] for name in needed if name in os.environ}
    environment |= dict.fromkeys(["HOME", "TMPDIR", "USERPROFILE", "TEMP"], str(user))
    environment["TALLYCAM_HOME"] = str(home)
    command = [sys.executable, "-c", NO_NETWORK + program]
    subprocess.run(command, env=environment, cwd=tmp_path, check=True)
    assert list(user.rglob("*")) == []
