import json
from dataclasses import replace
from itertools import islice
from random import Random

import pytest

from tallycam.datasets.films import lucky_marks
from tallycam.datasets.films.lucky import film_lucky
from tallycam.datasets.films.oracle import Oracle
from tallycam.datasets.films.screening import screen
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Record, Setup
from tallycam.engine.lucky import Reveal, Settle
from tallycam.games.watcher import Watcher
from tallycam.table.table import Table


def film_of(seed, players=3, cards=None, size=(640, 360)):
    setup = Setup.of("lucky", ["Ana", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal"][:players])
    return film_lucky(Random(seed), Material.bundled(), setup, Shot(size, 10), cards)


def screened(film):
    studio = film.studio()
    oracle = Oracle(studio, slips=0.05)
    watcher = Watcher(Table.start(film.setup), reader=oracle, find_hands=oracle.find_hands)
    return screen(film, watcher, film.frames(studio), lucky_marks.answer)


@pytest.mark.parametrize("players", [2, 8])
def test_a_whole_film_is_a_legal_game_played_to_its_end(players):
    film = film_of(players, players, size=(160, 90))
    assert film.result.over and list(film.times) == sorted(film.times)


def test_a_seed_gives_the_same_frames_every_time():
    first, second = (islice(film_of(1, cards=1).frames(), 15) for _ in range(2))
    assert all((a.image == b.image).all() for a, b in zip(first, second, strict=True))


def test_a_saved_film_has_a_truth_that_replays(tmp_path):
    film = film_of(1, cards=1, size=(160, 90))
    film.save(tmp_path / "a.mp4")
    truth = json.loads((tmp_path / "a.truth.json").read_text())
    assert Record.read(tmp_path / "a.json").replay().scores == truth["scores"] == film.result.scores


@pytest.mark.parametrize(("seed", "players"), [(1, 2), (2, 3), (3, 4)])
def test_a_short_film_is_followed_without_a_fault(seed, players):
    marks = lucky_marks.mark(screened(film_of(seed, players, cards=3)))
    assert marks.faults == [] and marks.counts["cards right"] >= 2


def test_the_marks_notice_a_wrong_card_and_a_wrong_grab():
    screening = screened(film_of(1, cards=1))
    lie = Reveal(counts={"mushroom": 0, "pig": 0, "sweep": 0}), Settle()
    marks = lucky_marks.mark(replace(screening, film=replace(screening.film, events=lie)))
    assert marks.faults and not marks.counts["cards right"]
    assert not marks.counts["games right"]
