"""The server's resident memory: over many tables in turn, and under the worst that can be sent.

    python benchmarks/memory.py [--tables 100] [--only WORDS]

It exits with 1 if the memory is not flat, or ever reaches 1 GB. Linux only, as it reads /proc.
"""

import argparse
import io
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import httpx2
import numpy as np
import PIL.Image

from tallycam.vision.sources.photos import encode_jpeg

LIMIT_MB = 1000
FLAT_MB = 30
"""From the twentieth table to the last."""
FRAMES_A_TABLE = 6
AT_ONCE = 8
JPEG = {"content-type": "image/jpeg"}
JSON = {"content-type": "application/json"}

Request = Callable[[int], httpx2.Response]


@contextmanager
def served() -> Iterator[tuple[str, int]]:
    """The address and the process of a fresh server."""
    command = [sys.executable, "-m", "tallycam", "serve", "--port", "0", "--no-browser"]
    with tempfile.TemporaryDirectory() as home:
        options = {"env": os.environ | {"TALLYCAM_HOME": home}, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, text=True, **options) as server:
            try:
                yield re.search(r"http://127\.0\.0\.1:\d+", server.stdout.readline())[0], server.pid
            finally:
                server.terminate()


def megabytes(pid: int, field: str) -> int:
    status = Path(f"/proc/{pid}/status").read_text()
    return round(int(re.search(rf"{field}:\s*(\d+)", status)[1]) * 1024 / 10**6)


def new_table(client: httpx2.Client, game: str = "lucky") -> str:
    players = [{"name": "Ana"}, {"name": "Ben"}]
    new = {"game": game, "players": players, "settings": {"screen": "bench"}}
    return f"/api/tables/{client.post('/api/tables', json=new).json()['id']}"


def send_frame(client: httpx2.Client, table: str, jpeg: bytes) -> httpx2.Response:
    params = {"screen": "bench", "at": time.monotonic()}
    return client.post(f"{table}/frames", params=params, headers=JPEG, content=jpeg)


def in_turn(client: httpx2.Client, pid: int, tables: int) -> bool:
    """Each is shown something that moves. Half are deleted, and half are left as they are."""
    cloth = np.random.default_rng(0).integers(60, 90, (720, 1280, 3), np.uint8)
    frames = []
    for step in range(FRAMES_A_TABLE):
        image = cloth.copy()
        image[200:500, 150 * step : 150 * step + 200] = 230
        frames.append(encode_jpeg(image))
    resident = {}
    for number in range(1, tables + 1):
        table = new_table(client, ("lucky", "knock")[number // 2 % 2])
        for frame in frames:
            send_frame(client, table, frame).raise_for_status()
        if number % 2:
            client.delete(table).raise_for_status()
        if number in (1, tables) or number % 20 == 0:
            resident[number] = megabytes(pid, "VmRSS")
            print(f"After {number} tables: {resident[number]} MB", flush=True)
    return resident[tables] - resident.get(20, resident[tables]) <= FLAT_MB


def picture(megapixels: float, kind: str, mode: str = "RGB", **options: object) -> bytes:
    """Blank, so the file is small, and on its side, so that it must be turned."""
    width, exif, file = int((megapixels * 10**6 * 4 / 3) ** 0.5), PIL.Image.Exif(), io.BytesIO()
    exif[PIL.Image.ExifTags.Base.Orientation] = 6
    PIL.Image.new(mode, (width, width * 3 // 4), "green").save(file, kind, exif=exif, **options)
    return file.getvalue()


def worst_cases(client: httpx2.Client) -> Iterator[tuple[str, int, Callable[[], Request]]]:
    """Each with its name, how many are sent at once, and what makes it."""
    tables = [new_table(client) for _ in range(AT_ONCE)]

    def frames(*size_and_kind: object) -> Callable[[], Request]:
        def make() -> Request:
            content = picture(*size_and_kind)
            return lambda index: send_frame(client, tables[index], content)

        return make

    def upload(route: str, field: str, content: Callable[[], bytes]) -> Callable[[], Request]:
        def make() -> Request:
            files = {field: content()}
            return lambda _: client.post(route, files=files)

        return make

    def photos(*size_and_kind: object, **options: object) -> Callable[[], Request]:
        return upload("/api/read", "photo", lambda: picture(*size_and_kind, **options))

    def body(route: str, data: object) -> Callable[[], Request]:
        content = json.dumps(data, separators=(",", ":"))
        return lambda: lambda _: client.post(route, headers=JSON, content=content)

    def noise() -> Request:
        """Enough to fill each table's slow motion. They stay full for all that follows."""
        pixels = np.random.default_rng(0).integers(0, 256, (2, 1080, 1920, 3), np.uint8)
        jpegs = [encode_jpeg(each) for each in pixels] * 10
        return lambda index: [send_frame(client, tables[index], each) for each in jpegs][-1]

    yield "noise to eight cameras", AT_ONCE, noise
    yield "48-megapixel frames, to eight tables", AT_ONCE, frames(48, "JPEG")
    yield "frames as 24-megapixel PNGs", AT_ONCE, frames(24, "PNG")
    yield "990 kB of empty players", 40, body("/api/tables", {"players": [{}] * 330_000})
    yield "a megabyte of unknown fields", 40, body("/api/tables", dict.fromkeys(range(75_000)))
    no_events = {"revision": 0, "events": [0] * 490_000}
    yield "a megabyte of what are no events", 40, body(f"{tables[0]}/events", no_events)
    empty_record = b"[" + b"{}," * 990_000 + b'"ab",' * 2_700_000 + b"{}]"
    yield "16 MB records", 3, upload("/api/import", "record", lambda: empty_record)
    yield "99 MB that are no photo", 4, upload("/api/read", "photo", lambda: bytes(99_000_000))
    yield "JPEGs of 79 megapixels", 2, photos(79, "JPEG")
    yield "JPEGs of 52 megapixels", 2, photos(52, "JPEG")
    in_scans = photos(59, "JPEG", progressive=True, subsampling=0)
    yield "progressive JPEGs of 59 megapixels", 2, in_scans
    yield "PNGs of 52 megapixels", 2, photos(52, "PNG", compress_level=1)
    yield "transparent PNGs of 23 megapixels", 2, photos(23, "PNG", "RGBA", compress_level=1)
    yield "WebPs of 23 megapixels", 2, photos(23, "WEBP", lossless=True, method=0, quality=0)
    yield "PNGs of 79 megapixels", 2, photos(79, "PNG", "1")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--only", default="", help="the worst cases whose names hold these words")
    wanted = parser.parse_args()
    with (
        served() as (address, pid),
        httpx2.Client(base_url=address, trust_env=False, timeout=None) as client,
    ):
        is_flat, peak = in_turn(client, pid, wanted.tables), 0
        for name, count, make in worst_cases(client):
            if wanted.only not in name:
                continue
            Path(f"/proc/{pid}/clear_refs").write_text("5")  # Starts the peak afresh.
            with ThreadPoolExecutor(count) as senders:
                answers = Counter(each.status_code for each in senders.map(make(), range(count)))
            peak = max(peak, here := megabytes(pid, "VmHWM"))
            print(
                f"{name}: peak {here} MB, then {megabytes(pid, 'VmRSS')}; {dict(answers)}",
                flush=True,
            )
    print(f"Flat: {is_flat}. Highest peak: {peak} MB")
    sys.exit(0 if is_flat and peak < LIMIT_MB else 1)


if __name__ == "__main__":
    main()
