"""Speed, memory and size, with the baselines timed in the same run. Use an idle machine.

    uv venv .venv-benchmarks
    echo opencv-python | uv pip install --python .venv-benchmarks --excludes - \\
        -e ".[train]" --group dev rapidocr
    .venv-benchmarks/bin/python benchmarks/speed.py [--only PART]... [--minutes 120] [--film VIDEO]

`rapidocr` asks for `opencv-python`, which must stay out: see docs/contributing.md.
"""

import argparse
import itertools
import json
import math
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random

import cv2
import numpy as np

from tallycam.datasets import camera
from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.artwork.symbols import SymbolDeck
from tallycam.datasets.canvas import plain, rectangle
from tallycam.datasets.films.grid import film_grid
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.datasets.stage import Stage
from tallycam.engine import Setup
from tallycam.games.watcher import Watcher
from tallycam.table.table import Table
from tallycam.vision.cards import Frame, Image
from tallycam.vision.reading.reader import CardReader

ROOT = Path(__file__).parents[1]
TALLYCAM = [sys.executable, "-m", "tallycam"]
FULL_HD = (1920, 1080)
PLAYERS = ["Ana", "Ben"]
ROUND, REST = 300, 20  # seconds: a real round, and one clip of a table at rest
PLAY_RATE, REST_RATE = 10, 3  # frames a second

Rows = Iterator[tuple[str, str, str]]
"""What is measured, its target and the result."""


def milliseconds(work: Callable[[], object], repeats: int = 60) -> float:
    """The median, after warming up."""
    times = []
    for _ in range(repeats + 2):
        began = time.perf_counter()
        work()
        times.append(time.perf_counter() - began)
    return 1000 * statistics.median(times[2:])


def frame_of(rows: int, columns: int, symbols: bool = False) -> Image:
    """A 1080p table, checked to be read in full so that no time is saved by missing cards."""
    rng, height = Random(0), 860 / rows
    if symbols:
        deal = SymbolDeck(rng, Material.bundled(), round(height), true_figures=True).random_symbols
    else:
        deck = NumberDeck(rng, Material.bundled(), round(height))
        deal = lambda: deck.face(rng.randint(-1, 11))  # noqa: E731
    cards = []
    for row, column in itertools.product(range(rows), range(columns)):
        artwork = deal()
        across, down = column - (columns - 1) / 2, row - (rows - 1) / 2
        centre = 960 + across * height * 0.95, 540 + down * height * 1.15
        width = height * artwork.sprite.shape[1] / artwork.sprite.shape[0]
        cards.append((artwork, rectangle(centre, width, height, rng.gauss(0, 3))))
    stage = Stage(rng, plain(FULL_HD, (70, 110, 150)))
    stage.lay_cards(cards, thickness=0, sleeved=False)
    image = camera.photograph(rng, stage.picture, 85)
    assert len(CardReader().read(image).cards) == len(cards)
    return image


def reading(_options: argparse.Namespace, _folder: Path) -> Rows:
    reader = CardReader()
    twelve, many, symbols = frame_of(3, 4), frame_of(6, 12), frame_of(3, 4, symbols=True)
    ours, ours_many, ours_symbols = (
        milliseconds(lambda image=image: reader.read(image)) for image in (twelve, many, symbols)
    )
    yield "Whole read, 1080p, 12 number cards", "", f"{ours:.1f} ms"
    yield "The same with 12 symbol cards", "", f"{ours_symbols:.1f} ms"
    yield "72 cards", "under 4× the time of 12", f"{ours_many:.1f} ms: {ours_many / ours:.1f}×"
    stock = ultralytics_time(twelve)
    ratios = f"{stock:.0f} ms: {stock / ours:.1f}×; with symbol cards, {stock / ours_symbols:.1f}×"
    yield "Stock YOLO11n-obb `predict` at 640, finding only", "we are 3× and 2× as fast", ratios


def ocr(_options: argparse.Namespace, _folder: Path) -> Rows:
    from rapidocr import RapidOCR

    image, theirs = frame_of(3, 4), RapidOCR(params={"Global.log_level": "error"})
    ours = milliseconds(lambda: CardReader().read(image))
    taken = milliseconds(lambda: theirs(image), repeats=5)
    yield "`rapidocr` on 12 cards", "we are 10× as fast", f"{taken:.0f} ms: {taken / ours:.1f}×"


def ultralytics_time(image: Image) -> float:
    """Untrained weights take the same time. It is given every core if that makes it faster."""
    os.environ |= {"YOLO_OFFLINE": "true", "YOLO_AUTOINSTALL": "false", "YOLO_VERBOSE": "false"}
    import torch
    from ultralytics import YOLO

    model = YOLO("yolo11n-obb.yaml")
    as_it_comes = milliseconds(lambda: model.predict(image, imgsz=640))
    torch.set_num_threads(os.cpu_count())
    return min(as_it_comes, milliseconds(lambda: model.predict(image, imgsz=640)))


def still_frames(_options: argparse.Namespace, _folder: Path) -> Rows:
    table, noise = frame_of(3, 4), np.random.default_rng(0)
    pictures = [cv2.add(table, noise.integers(0, 5, table.shape, np.uint8)) for _ in range(8)]
    for game in ("knock", "lucky"):
        watcher = Watcher(Table.start(Setup.of(game, PLAYERS)))
        frames = (Frame(picture, n / 30) for n, picture in enumerate(itertools.cycle(pictures)))
        taken = milliseconds(lambda w=watcher, f=frames: w.see(next(f)), repeats=300)
        yield f"A frame in which nothing moved, `{game}`", "3 ms", f"{taken:.1f} ms"


def cold_starts(_options: argparse.Namespace, folder: Path) -> Rows:
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # An installed package has its bytecode.
    cv2.imwrite(str(folder / "table.jpg"), frame_of(3, 4))
    for arguments, target in (
        (["read", folder / "table.jpg"], "0.5 s"),
        (["--help"], "0.3 s"),
        (["replay", ROOT / "tests" / "fixtures" / "lucky.json"], "0.3 s"),
    ):
        command = [*TALLYCAM, *arguments]
        taken = milliseconds(lambda c=command: subprocess.check_output(c), repeats=7)
        yield f"`tallycam {arguments[0]}` from a cold start", target, f"{taken / 1000:.2f} s"


def watching(options: argparse.Namespace, _folder: Path) -> Rows:
    def decode() -> None:
        capture = cv2.VideoCapture(options.film)
        while capture.read()[0]:
            pass

    if options.film:
        command = [*TALLYCAM, "watch", options.film, "--game", "lucky", "--players", "A,B,C,D"]
        taken = milliseconds(lambda: subprocess.check_output(command), repeats=1)
        ratio = taken / milliseconds(decode, repeats=3)
        yield "`watch`, against only decoding", "8× as long", f"{taken / 1000:.1f} s: {ratio:.1f}×"


def memory_of(arguments: list[str | Path], every: float) -> tuple[list[float], str]:
    """A command's resident megabytes, `every` so many seconds, and what it printed."""
    import psutil

    with tempfile.TemporaryFile("w+") as output:
        process = psutil.Popen([*TALLYCAM, *arguments], stdin=subprocess.DEVNULL, stdout=output)
        megabytes = []
        while process.poll() is None:
            megabytes.append(process.memory_info().rss / 1e6)
            time.sleep(every)
        assert process.returncode == 0
        output.seek(0)
        return megabytes, output.read()


def large_photo(_options: argparse.Namespace, folder: Path) -> Rows:
    four_by_three = cv2.copyMakeBorder(frame_of(3, 4), 180, 180, 0, 0, cv2.BORDER_REPLICATE)
    cv2.imwrite(str(folder / "large.jpg"), cv2.resize(four_by_three, (8000, 6000)))
    command = ["read", folder / "large.jpg", "--json"]
    megabytes, report = memory_of(command, every=0.002)
    assert len(json.loads(report)["cards"]) == 12
    taken = milliseconds(lambda: subprocess.check_output([*TALLYCAM, *command]), repeats=3)
    result = f"{taken / 1000:.1f} s, {max(megabytes):.0f} MB"
    yield "`tallycam read` of a 48-megapixel JPEG, from a cold start", "", result


def save_as_h264(pictures: Iterable[Image], rate: int, path: Path) -> Path:
    """As a phone would, since its decoder holds more frames than that of our own films."""
    import av

    with av.open(path, "w") as container:
        stream = container.add_stream("libx264", rate=rate, options={"preset": "veryfast"})
        stream.width, stream.height = FULL_HD
        for picture in pictures:
            container.mux(stream.encode(av.VideoFrame.from_ndarray(picture, format="bgr24")))
        container.mux(stream.encode(None))
    return path


def memory(options: argparse.Namespace, folder: Path) -> Rows:
    """One filmed round is played again and again, as the rounds of one long game.

    The filmed players never stop to think, so the table then lies still until the round has lasted
    as long as a real one. Every frame is decoded and looked at.
    """
    setup, shot = Setup.of("knock", PLAYERS), Shot(FULL_HD, rate=PLAY_RATE, mishaps=False)
    film = film_grid(Random(0), Material.bundled(), setup, shot, rounds=1)
    studio = film.studio()
    pictures = (frame.image for frame in film.frames(studio))
    play = save_as_h264(pictures, PLAY_RATE, folder / "play.mp4")
    pictures = (studio.picture(film.duration + n / REST_RATE) for n in range(REST * REST_RATE))
    rest = save_as_h264(pictures, REST_RATE, folder / "rest.mp4")

    rounds, rests = (
        math.ceil(options.minutes * 60 / ROUND),
        math.ceil((ROUND - film.duration) / REST),
    )
    game = ["--game", "knock", "--players", ",".join(PLAYERS), "--rule", f"rounds={rounds}"]
    megabytes, report = memory_of(
        ["watch", *[play, *[rest] * rests] * rounds, *game, "--json"], 0.05
    )
    scored = sum(json.loads(line)["event"] == "scores" for line in report.splitlines())
    assert scored == rounds, f"only {scored} of {rounds} rounds were followed to their end"
    minutes = rounds * (film.duration + rests * REST) / 60
    frames = rounds * round(film.duration * PLAY_RATE + rests * REST * REST_RATE)
    peaks = ", ".join(f"{part.max():.0f}" for part in np.array_split(np.array(megabytes), 4))
    what = f"{minutes:.0f} minutes of 1080p H.264: {rounds} rounds, {frames:,} frames"
    yield f"Peak memory in each quarter of `watch`, {what}", "400 MB, and flat", f"{peaks} MB"


def server(_options: argparse.Namespace, _folder: Path) -> Rows:
    report = subprocess.check_output([sys.executable, ROOT / "benchmarks" / "server.py"], text=True)
    heading, delays, *_ = report.splitlines()
    what, result = delays.split(": ")
    yield f"{heading}: {what.lower()}", "500 ms in 95% of cases", result


def size(_options: argparse.Namespace, folder: Path) -> Rows:
    install = [sys.executable, "-m", "pip", "install", "--quiet", "--target", folder, ROOT]
    subprocess.run([*install, "--constraint", ROOT / "requirements.lock"], check=True)
    total = sum(path.stat().st_size for path in folder.rglob("*") if path.is_file())
    yield "Installed by pip, with bytecode, without extras", "400 MB", f"{total / 1e6:.0f} MB"


# Reading comes last: the baselines change how many threads this process uses.
PARTS = {
    part.__name__: part
    for part in (
        size,
        cold_starts,
        large_photo,
        memory,
        server,
        watching,
        still_frames,
        ocr,
        reading,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--minutes", type=int, default=120, help="of film, for the memory")
    parser.add_argument("--film", help="of four players at lucky, for watching")
    options = parser.parse_args()
    print("| Measured | Target | Result |\n|---|---|---|")
    for name in options.only or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ["TALLYCAM_HOME"] = folder
            for row in PARTS[name](options, Path(folder)):
                print("|", " | ".join(row), "|", flush=True)


if __name__ == "__main__":
    main()
