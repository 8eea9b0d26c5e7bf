"""The films' truth is what their pictures show, and it holds what makes a real table hard."""

import math
from collections import Counter
from functools import cache
from itertools import pairwise
from random import Random

import numpy as np
import pytest

from tallycam.datasets.canvas import rectangle
from tallycam.datasets.films.lucky import film_lucky
from tallycam.datasets.films.webcam import Shot, Webcam, viewpoint
from tallycam.datasets.material import Material
from tallycam.engine import Setup
from tallycam.vision.geometry import project

NAMES = ["Ana", "Ben", "Cy", "Dee", "Eve", "Fay", "Gus", "Hal"]


@cache
def film_of(players):
    setup, shot = Setup.of("lucky", NAMES[:players]), Shot((320, 180), 15, False, tilt=5 * players)
    return film_lucky(Random(players), Material.bundled(), setup, shot, cards=16)


def cards():
    return [card for players in (2, 4, 8) for card in film_of(players).cards]


def test_targets_are_contested_and_merely_touched():
    races = [card for card in cards() if "counts" in card]
    crowds = Counter(n for card in races for n in Counter(h[1] for h in card["hands"]).values())
    assert crowds[1] > crowds[2] > 0
    assert any(target not in card["grabs"] for card in races for target, _ in card["touches"])


def test_the_hands_of_a_slap_come_close_together():
    slaps = [card["hands"] for card in cards() if "slap" in card]
    gaps = [later[0] - earlier[0] for hands in slaps for earlier, later in pairwise(hands)]
    assert 0.029 <= min(gaps) < 0.1 and np.median(gaps) < 0.3


@pytest.mark.parametrize("players", [2, 4, 8])
def test_a_hand_lands_on_its_target_when_the_truth_says_and_on_top_of_those_before(players):
    film = film_of(players)
    arms = dict(zip(NAMES, (player.arms for player in film.script.players), strict=False))
    for card in film.cards:
        targets = {}
        for placement, _ in film.script.cards_at(0, 0):
            targets[placement.artwork.reading.symbol] = placement.artwork
        for time, kind, name in card["hands"]:
            time += 0.001  # the truth is rounded
            lying = (now for now, _ in film.script.cards_at(time, 0))
            middles = [complex(*p.corners.mean(0)) for p in lying if p.artwork is targets[kind]]
            hand = min((arm.at(time) for arm in arms[name]), key=lambda h: abs(h.since - time))
            assert min(abs(hand.tip - middle) for middle in middles) < 1
            assert hand.height < 0.3 and hand.since == pytest.approx(time, abs=0.002)


def test_the_true_hands_lie_where_the_picture_shows_people():
    film = film_of(4)
    slap = next(card for card in film.cards if "slap" in card)
    studio = film.studio()
    studio.picture(slap["hands"][-1][0] + 0.35)
    people, hands = studio.people(), studio.hands()
    pile = [hand for hand in hands if math.dist(hand.tip, hands[-1].tip) < 2.5 * hand.size]
    assert len(pile) >= len(slap["hands"])
    assert all(people[round(hand.palm[1]), round(hand.palm[0])] > 200 for hand in pile)
    assert pile[-1].covered == 0 < max(hand.covered for hand in pile)
    assert (people > 0).mean() < 0.6


@pytest.mark.parametrize("tilt", [0, 20, 45])
def test_a_tilted_camera_still_shows_the_whole_table(tilt):
    corners = project(rectangle((0, 0), 10, 6), viewpoint(Shot((640, 360), tilt=tilt), (5, 3)))
    assert (corners > -1).all() and (corners < (641, 361)).all()
    far, near = math.dist(*corners[:2]), math.dist(*corners[2:])
    assert (far < 0.95 * near) == (tilt > 0)


def test_the_exposure_chases_the_scene_and_a_thump_shakes_it():
    webcam = Webcam(Random(0), Shot((64, 36), 10), thumps=[1])
    webcam.take(np.full((36, 64, 3), 160, np.uint8), 0)
    levels = [webcam.take(np.full((36, 64, 3), 70, np.uint8), n / 10).mean() for n in range(1, 40)]
    assert levels[-1] > 1.15 * levels[0]
    assert [webcam.shake(time).any() for time in (0.9, 1.03, 2)] == [False, True, False]
