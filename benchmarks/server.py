"""Several tables on one server, each sent a filmed game of `lucky` in real time, on loopback.

    python benchmarks/server.py [--tables 4] [--rate 10] [--cards 12] [--height 720]

Each table is a camera and a screen, as the page would be. The films are rendered beforehand, but
the clients do share the machine with the server.
"""

import argparse
import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from random import Random

import httpx2
import numpy as np
from websockets.sync.client import ClientConnection, connect

from tallycam.datasets.films.film import Film
from tallycam.datasets.films.lucky import film_lucky
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Game, Setup
from tallycam.vision.sources.photos import encode_jpeg

SETUP = Setup.of(Game.LUCKY, ["Ana", "Ben", "Cy"])
FIRST_SEED = 2000
TARGET_MS = 500
JPEG = {"content-type": "image/jpeg"}


@dataclass
class Run:
    film: Film
    frames: list[bytes]
    start: float = 0.0
    waits: list[float] = field(default_factory=list)
    """For every frame, skipped ones too: from its taking until the referee had seen that far."""
    skipped: int = 0
    cards: list[float] = field(default_factory=list)
    """When the screen showed each card, on the film's clock."""
    scores: dict[str, int] = field(default_factory=dict)

    def card_delays(self) -> list[float]:
        """From each card at rest; endless for one that was not shown before it was settled."""
        spans = zip(self.film.times[::2], self.film.times[1::2], strict=True)
        return [
            next((at - rest for at in self.cards if rest - 0.5 <= at < settled), np.inf)
            for rest, settled in spans
        ]


@contextmanager
def served() -> Iterator[str]:
    command = [sys.executable, "-m", "tallycam", "serve", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as home:
        environment = os.environ | {"TALLYCAM_HOME": home}
        with subprocess.Popen(
            command, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline()).group()
            finally:
                server.terminate()


def play(address: str, run: Run, together: threading.Barrier) -> None:
    players = [{"name": name} for name in SETUP.names]
    new = {"game": SETUP.game, "players": players, "settings": {"screen": "bench"}}
    with httpx2.Client(base_url=address, trust_env=False, timeout=60) as client:
        path = f"/api/tables/{client.post('/api/tables', json=new).json()['id']}"

        def send(index: int) -> None:
            params = {"screen": "bench", "at": index / run.film.shot.rate}
            content = run.frames[index]
            client.post(
                f"{path}/frames", params=params, headers=JPEG, content=content
            ).raise_for_status()

        with connect(f"{address.replace('http', 'ws')}{path}/live", proxy=None) as socket:
            threading.Thread(target=listen, args=[socket, run], daemon=True).start()
            send(0)  # Loads the models.
            together.wait(timeout=60)
            run.start, seen = time.monotonic(), 0
            while seen < len(run.frames) - 1:
                newest = newest_frame(run, after=seen)
                send(newest)
                now = time.monotonic() - run.start
                run.waits += [now - n / run.film.shot.rate for n in range(seen + 1, newest + 1)]
                run.skipped += newest - seen - 1
                seen = newest
            run.scores = client.get(path).json()["scores"]


def newest_frame(run: Run, after: int) -> int:
    """Waits for the camera if need be, and skips what has gone stale."""
    rate = run.film.shot.rate
    time.sleep(max(0, run.start + (after + 1) / rate - time.monotonic()))
    return min(max(after + 1, int((time.monotonic() - run.start) * rate)), len(run.frames) - 1)


def listen(socket: ClientConnection, run: Run) -> None:
    shown = set()
    for message in socket:
        view = json.loads(message)
        if view["lucky"]["card"] and view["in_play"] not in shown:
            shown.add(view["in_play"])
            run.cards.append(time.monotonic() - run.start)


def spread(seconds: list[float]) -> str:
    median, high = 1000 * np.percentile(seconds, [50, 95], method="higher")
    within = np.mean(np.array(seconds) * 1000 <= TARGET_MS)
    return (
        f"median {median:.0f} ms, 95th percentile {high:.0f} ms, "
        f"{within:.0%} of {len(seconds)} within {TARGET_MS} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for flag, default in (("tables", 4), ("rate", 10), ("cards", 12), ("height", 720)):
        parser.add_argument(f"--{flag}", type=int, default=default)
    wanted = parser.parse_args()
    shot = Shot((wanted.height * 16 // 9, wanted.height), wanted.rate, mishaps=False)
    runs = []
    for seed in range(FIRST_SEED, FIRST_SEED + wanted.tables):
        print(f"Filming table {len(runs) + 1} of {wanted.tables}", file=sys.stderr)
        film = film_lucky(Random(seed), Material.bundled(), SETUP, shot, wanted.cards)
        runs.append(Run(film, [encode_jpeg(frame.image) for frame in film.frames()]))
    together = threading.Barrier(len(runs))
    with served() as address, ThreadPoolExecutor(len(runs)) as tables:
        list(tables.map(lambda run: play(address, run, together), runs))

    print(f"{len(runs)} tables, {wanted.height}p at {wanted.rate} frames a second each")
    print(
        "Card at rest to its answer on the screen:",
        spread([d for r in runs for d in r.card_delays()]),
    )
    print("Frame taken to whatever it decides:", spread([w for run in runs for w in run.waits]))
    print(f"Frames skipped: {sum(run.skipped for run in runs)}")
    right = sum(run.scores == run.film.result.scores for run in runs)
    print(f"Scores right, with no question answered: {right} of {len(runs)} tables")


if __name__ == "__main__":
    main()
