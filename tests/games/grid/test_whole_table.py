"""Generated tables with every card read right, so that only whose they are can go wrong."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tallycam.datasets.final_tables import Shot, aim, final_table
from tallycam.engine import Setup
from tallycam.engine.layout import Place
from tallycam.games.grid.photo import TooFewGridsError, own_grid, whole_table
from tallycam.games.grid.scene import NoGridError, Scene
from tallycam.games.grid.sheet import RoundSheet
from tallycam.vision.cards import BACK, Card, Doubt, Reading
from tallycam.vision.geometry import as_corners, project, share_inside
from tallycam.vision.reading.mosaic import Mosaic, NoOverlapError
from tallycam.vision.reading.still import Still

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eva", "Finn", "Gus", "Hal")


def laid(seed, players, furniture="round", game="knock"):
    rng = Random(seed)
    return rng, final_table(rng, Setup.of(game, NAMES[:players]), 0.66, furniture)


def full(table):
    """Without gaps, so that no outer row or column is in question."""
    rng, layout = Random(0), table.layout
    cards = {place: rng.choice(layout.setup.box.values) for place in layout.places()}
    return replace(table, layout=layout.put(cards))


def shot_of(rng, table, *names, bearing=0, margin=0.3):
    return aim(rng, table.of(*(names or table.bearings)), bearing, 8e6, margin)


def still(table, shot):
    """On a plain table. Of a pile, only the top card is found."""
    cards = [card for card in table.cards() if not any(card is p for p in table.piles[1:-1])]
    seen = [
        Card(as_corners(quad), ((BACK if value is None else Reading.number(value), 1.0),))
        for value, corners in cards
        if share_inside(quad := project(corners, shot.view), shot.size) > 0.7
    ]
    return Still(np.broadcast_to(np.uint8(90), (*shot.size[::-1], 3)), tuple(seen))


def scene(table, first, *closer, setup=None):
    mosaic = Mosaic.of(first)
    for each in closer:
        mosaic = mosaic.joined(each)
    return Scene.of(mosaic, setup or table.layout.setup)


def grids(reading):
    return {name: [way.values for way in ways] for name, ways in reading.placements.items()}


def plainly(table):
    return {name: [rows] for name, rows in table.layout.grids.items()}


@pytest.mark.parametrize("furniture", ["round", "long"])
@pytest.mark.parametrize("players", [2, 3, 5, 6, 8])
def test_every_grid_is_offered_as_its_owner_sees_it(players, furniture):
    rng, table = laid(players, players, furniture, "skyjo" if players > 6 else "knock")
    shot = shot_of(rng, table)
    middles = {name: table.of(name).mean(axis=(0, 1)) @ [1, 1j] for name in table.bearings}
    bearings = {name: np.angle(at / 1j, deg=True) % 360 for name, at in middles.items()}
    reading = whole_table(scene(table, still(table, shot)), bearings)
    assert not reading.seats_open
    for name, rows in table.layout.grids.items():
        assert set(grids(reading)[name]) <= {w.values for w in reading.placements[name][0].slid()}
        assert rows in grids(reading)[name]


def test_the_first_player_is_the_one_nearest_the_bottom_unless_told():
    rng, table = laid(1, 4)
    table = full(table)
    seen = scene(table, still(table, shot_of(rng, table, bearing=table.bearings["Cy"])))
    assert grids(whole_table(seen))["Ana"] == [table.layout.grids["Cy"]]
    told = {name: (at - table.bearings["Cy"]) % 360 for name, at in table.bearings.items()}
    assert grids(whole_table(seen, told)) == plainly(table)


def test_two_as_near_the_bottom_as_each_other_leave_the_seats_open():
    _, table = laid(1, 4)
    table = full(table)
    between = np.array([table.of(name).mean(axis=(0, 1)) for name in NAMES[:2]]).mean(axis=0)
    down = between / np.linalg.norm(between)
    view = np.array([[100 * down[1], -100 * down[0], 1000], [*100 * down, 1000], [0, 0, 1]])
    assert whole_table(scene(table, still(table, Shot(view, (2000, 2000))))).seats_open


@pytest.mark.parametrize(("players", "error"), [(5, TooFewGridsError), (3, NoGridError)])
def test_there_must_be_one_grid_a_player(players, error):
    rng, table = laid(2, 4)
    setup = Setup.of("knock", NAMES[:players])
    with pytest.raises(error, match=f"4 grids for {players} players"):
        whole_table(scene(table, still(table, shot_of(rng, table)), setup=setup))


def test_a_second_photo_brings_in_what_the_first_left_out():
    rng, table = laid(3, 5, "long")
    table = full(table)
    first = still(table, shot_of(rng, table, "Ana", "Ben", margin=0.05))
    rest = still(table, shot_of(rng, table, *NAMES[1:5], bearing=170, margin=0.1))
    assert len(first.cards) < 50
    found = whole_table(scene(table, first, rest)).placements.values()
    assert {ways[0].values for ways in found} == set(table.layout.grids.values())


def test_a_closer_photo_settles_a_doubt_and_two_sure_readings_raise_one():
    rng, table = laid(4, 3)
    table = full(table)
    first = still(table, shot_of(rng, table))
    wrong = [((Reading.number(card.reading.value ^ 1), 0.9),) for card in first.cards[:2]]
    small = replace(first.cards[0], odds=wrong[0], doubt=Doubt.TOO_SMALL)
    first = replace(first, cards=(small, replace(first.cards[1], odds=wrong[1]), *first.cards[2:]))
    reading = whole_table(scene(table, first, still(table, shot_of(rng, table, "Ana", bearing=90))))
    sheet = RoundSheet(table.layout.setup, reading.placements)
    assert (sheet.layout, sheet.unsure) == (table.layout, (Place("Ana", 0, 1),))
    assert sheet[Place("Ana", 0, 0)].photo == 1


def test_a_photo_of_another_table_is_not_joined():
    (rng, table), (_, other) = laid(5, 4), laid(6, 4)
    with pytest.raises(NoOverlapError):
        scene(table, *(still(each, shot_of(rng, each)) for each in (table, other)))


@pytest.mark.parametrize("name", ["Ana", "Ben"])
def test_of_two_grids_in_view_the_near_one_is_the_photographers(name):
    rng, table = laid(7, 2, "long")
    table = full(table)
    seen = scene(table, still(table, shot_of(rng, table, bearing=table.bearings[name])))
    assert [way.values for way in own_grid(seen)] == [table.layout.grids[name]]
