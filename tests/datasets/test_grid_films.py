from dataclasses import replace
from random import Random

import pytest

from tallycam.datasets.films import grid_marks
from tallycam.datasets.films.grid import film_grid
from tallycam.datasets.films.oracle import Oracle
from tallycam.datasets.films.screening import screen
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Setup
from tallycam.engine.layout import Layout
from tallycam.engine.rounds import ScoreRound
from tallycam.games.grid.gaps import stray_gaps
from tallycam.games.grid.notices import TableNotice
from tallycam.games.watcher import Watcher
from tallycam.table.table import Table

NAMES = ["Ana", "Ben", "Cy", "Di", "Ed", "Flo"]
SMALL = Shot((960, 540), rate=10)


def film_of(game, players, seed=1, rounds=None):
    return film_grid(
        Random(seed), Material.bundled(), Setup.of(game, NAMES[:players]), SMALL, rounds
    )


@pytest.mark.parametrize(("game", "players"), [("knock", 6), ("allegra", 3), ("skyjo", 2)])
def test_a_film_is_a_whole_game_with_every_card_in_the_picture(game, players):
    film = film_of(game, players)
    finals = [Layout.of(film.setup, e.grids) for e in film.events if isinstance(e, ScoreRound)]
    assert film.result.over
    assert not any(map(stray_gaps, finals))
    reach_x, reach_y = film.script.reach
    for card, _ in film.script.cards_at(film.duration, 0):
        assert (abs(card.corners) < (reach_x, reach_y)).all()


@pytest.fixture(scope="module")
def screening():
    film = film_of("allegra", 2, rounds=2)
    studio = film.studio()
    oracle = Oracle(studio, slips=0.05)
    watcher = Watcher(Table.start(film.setup), reader=oracle, find_hands=oracle.find_hands)
    return screen(film, watcher, film.frames(studio), grid_marks.answer)


def test_two_rounds_with_arms_are_followed(screening):
    marks = grid_marks.mark(screening)
    assert marks.faults == []
    assert marks.counts["changes told"] > 40
    assert marks.counts["questions"] <= marks.counts["rounds"] == 2
    assert sorted(marks.delays)[len(marks.delays) // 2] <= 0.3  # on the film's own clock


def test_marking_notices_a_wrong_card_a_missed_change_and_a_missing_score(screening):
    time, last = next(each for each in screening.heard[::-1] if isinstance(each[1], TableNotice))
    place = next(place for place in last.layout.places() if last.layout[place] not in (None, 11))
    heard = [each for each in screening.heard if each[0] < time / 2]
    heard.append((time + grid_marks.STALE, TableNotice(last.layout.put({place: 11}))))
    marks = grid_marks.mark(replace(screening, heard=heard, table=Table.start(last.layout.setup)))
    assert marks.counts["cards shown wrong"] >= 1
    assert marks.counts["changes told"] < marks.counts["changes"]
    assert marks.counts["games right"] == 0
