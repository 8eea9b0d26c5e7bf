"""Follows whole filmed games, in artwork left out of training, and holds them against the truth.

    python benchmarks/films.py [lucky] [grid] [--games 20] [--first-seed 2000] [--height 720]
    python benchmarks/films.py lucky --length 8 --save FOLDER

The seed alone decides a game: its players, deck, table, habits, light, tilt and frame rate.
Three or more grids are filmed in at least 1080p.
"""

import argparse
import json
import multiprocessing
import os
import sys
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from time import perf_counter

import cv2
import numpy as np

from tallycam.datasets.films.film import Film
from tallycam.datasets.films.grid import film_grid
from tallycam.datasets.films.judges import judge_of
from tallycam.datasets.films.lucky import SLAP_CARDS, film_lucky
from tallycam.datasets.films.oracle import Oracle
from tallycam.datasets.films.screening import Marks, screen
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Game, Setup
from tallycam.games.watcher import Watcher
from tallycam.table.table import Table
from tallycam.vision.sources.playlist import open_source

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal")
KINDS = ("lucky", "grid")
FULL_HD = (1920, 1080)
RATES = (10, 10, 15, 15, 15, 30)
TILTS = (0, 10, 20, 30, 30, 45)
"""Degrees. Grids, whose cards are small already, get two thirds of it."""


@dataclass(frozen=True)
class Job:
    kind: str
    seed: int
    height: int
    rate: int | None = None
    length: int | None = None
    bundled: bool = False
    oracle: bool = False
    slaps: float = SLAP_CARDS


def make_film(job: Job) -> Film:
    rng = Random(job.seed)
    material = Material.bundled() if job.bundled else Material.fetched("held-out")
    rate = rng.choice(RATES)
    shot = Shot((job.height * 16 // 9, job.height), job.rate or rate, tilt=rng.choice(TILTS))
    if job.kind == "lucky":
        setup = Setup.of(Game.LUCKY, NAMES[: rng.choice([2, 3, 3, 4, 4, 4, 5, 6, 8])])
        return film_lucky(rng, material, setup, shot, job.length, job.slaps)
    game = rng.choice([Game.KNOCK, Game.ALLEGRA, Game.SKYJO])
    setup = Setup.of(game, NAMES[: rng.choice([2, 2, 2, 3, 3, 4, 5, 6])])
    if len(setup.names) > 2:  # More grids need more pixels, as they would from a real camera.
        shot = replace(shot, size=max(FULL_HD, shot.size))
    return film_grid(rng, material, setup, replace(shot, tilt=shot.tilt * 2 / 3), job.length)


def follow(job: Job) -> Marks:
    cv2.setNumThreads(1)
    film = make_film(job)
    studio, judge = film.studio(), judge_of(film.setup.game)
    oracle = Oracle(studio, slips=0.05)
    senses = {"reader": oracle, "find_hands": oracle.find_hands} if job.oracle else {}
    watcher = Watcher(Table.start(film.setup), **senses)
    marks = judge.mark(screen(film, watcher, film.frames(studio), judge.answer))
    marks.faults = [f"seed {job.seed}: {fault}" for fault in marks.faults]
    return marks


def save(job: Job, folder: Path) -> None:
    """The video, and beside it the players and what became of each card."""
    film, video = make_film(job), folder / f"{job.kind}-{job.seed}.mp4"
    film.save(video)
    video.with_suffix(".json").replace(video.with_suffix(".record.json"))
    truth = {"game": film.setup.game, "players": ",".join(film.setup.names), "cards": film.cards}
    video.with_suffix(".json").write_text(json.dumps(truth), encoding="utf-8")


def times_real_time(job: Job, folder: Path) -> float:
    """How much faster than it plays a video is decoded and followed."""
    film, video = make_film(job), folder / f"{job.kind}.mp4"
    film.save(video)
    watcher, started = Watcher(Table.start(film.setup)), perf_counter()
    for frame in open_source(str(video)):
        watcher.see(frame)
    return film.duration / (perf_counter() - started)


def report(kind: str, marks: Marks) -> None:
    counts = marks.counts

    def share(part: str, whole: str) -> str:
        return f"{counts[part]} of {counts[whole]} ({counts[part] / max(counts[whole], 1):.1%})"

    rows = {"final scores right": share("games right", "games")}
    if kind == "lucky":
        rows |= {
            "cards ruled right, unasked": share("cards right", "cards"),
            "slaps ruled right, unasked": share("slaps right", "slaps"),
            "cards ruled wrong, unasked": share("cards wrong", "cards"),
            "phantom cards": str(counts["phantom cards"]),
            "questions per 10 cards": f"{10 * counts['questions'] / counts['cards']:.2f}",
        }
    else:
        rows |= {
            "changes told": share("changes told", "changes"),
            "cards shown wrong": str(counts["cards shown wrong"]),
            "questions per round": f"{counts['questions'] / counts['rounds']:.2f}",
        }
    median, slow = np.percentile(marks.delays or [np.nan], [50, 95]) * 1000
    rows["from rest to event"] = f"median {median:.0f} ms, 95% within {slow:.0f} ms"
    print(kind, *(f"  {name:<34}{value}" for name, value in rows.items()), sep="\n", flush=True)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("kinds", nargs="*", default=KINDS, metavar="lucky|grid")
    parser.add_argument("--games", type=int, default=20, help="of each kind")
    parser.add_argument("--first-seed", type=int, default=2000)
    parser.add_argument("--height", type=int, default=720, help="of the picture, in pixels")
    parser.add_argument("--rate", type=int, help="frames a second; by default 10, 15 or 30")
    parser.add_argument("--length", type=int, help="cards or rounds; by default whole games")
    parser.add_argument("--bundled", action="store_true", help="use the package's own material")
    parser.add_argument("--oracle", action="store_true", help="read from the truth, not the nets")
    parser.add_argument("--faults", action="store_true", help="list every disagreement")
    parser.add_argument("--speed", action="store_true", help="time 1080p at 30 frames a second")
    parser.add_argument("--save", type=Path, help="only write the films and their truth there")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()
    if not set(arguments.kinds) <= set(KINDS):
        parser.error(f"the kinds are {' and '.join(KINDS)}")
    return arguments


def main() -> None:
    given = parse_arguments()
    if given.speed:
        with tempfile.TemporaryDirectory() as folder:
            for kind in given.kinds:
                length = given.length or (6 if kind == "lucky" else 1)
                job = Job(kind, given.first_seed, 1080, 30, length, given.bundled)
                print(f"{kind}: {times_real_time(job, Path(folder)):.1f} × real time")
        return
    os.environ |= {"TALLYCAM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    seeds = range(given.first_seed, given.first_seed + given.games)
    options = given.height, given.rate, given.length, given.bundled, given.oracle
    with multiprocessing.get_context("spawn").Pool(given.jobs) as pool:
        for kind in given.kinds:
            jobs = [Job(kind, seed, *options) for seed in seeds]
            if given.save:
                pool.starmap(save, [(job, given.save) for job in jobs])
                continue
            total = Marks()
            for marks in pool.imap(follow, jobs):
                total += marks
                print(f"{kind} {total.counts['games']}/{given.games}", file=sys.stderr)
            report(kind, total)
            for fault in total.faults if given.faults else ():
                print(f"    {fault}")


if __name__ == "__main__":
    main()
