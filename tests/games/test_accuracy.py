"""A floor under whole games, through the real nets. `benchmarks/films.py` has the true figures."""

import json
from random import Random

import pytest

import tallycam
from tallycam.datasets.films import lucky_marks
from tallycam.datasets.films.lucky import film_lucky
from tallycam.datasets.films.screening import Marks, screen
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Setup
from tallycam.games.watcher import Watcher
from tallycam.table.table import Table


def test_short_games_of_lucky_are_mostly_ruled_right_and_seldom_wrong():
    marks, setup = Marks(), Setup.of("lucky", ["Ana", "Ben", "Cy"])
    for seed in (1, 2, 3):
        film = film_lucky(Random(seed), Material.bundled(), setup, Shot((1024, 576), 10), 3)
        watcher = Watcher(Table.start(setup))
        marks += lucky_marks.mark(screen(film, watcher, film.frames(), lucky_marks.answer))
    assert marks.counts["cards right"] >= 5, marks
    assert marks.counts["cards wrong"] + marks.counts["phantom cards"] <= 1, marks


def test_a_film_with_photographed_hands_has_every_card_announced_once(real_photos):
    film = real_photos.with_name("films") / "lucky-family.mp4"
    if not film.is_file():
        pytest.skip("the films are not beside this checkout")
    truth = json.loads(film.with_suffix(".json").read_text())
    setup = Setup.of("lucky", truth["players"].split(","))
    lines = [event.to_json() for event in tallycam.follow(str(film), setup)]
    shown = [line.get("slap") or line["counts"] for line in lines if line["event"] == "card"]
    assert shown == [card.get("slap") or card["counts"] for card in truth["cards"]]
    assert sum(line["event"] == "ask" for line in lines) <= 2
