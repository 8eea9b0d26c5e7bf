import re
from collections import Counter
from random import Random

import numpy as np
import pytest

from tallycam.datasets import catalogue
from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.artwork.pictures import any_family
from tallycam.datasets.artwork.symbols import SymbolDeck
from tallycam.datasets.canvas import blank, cut_out, plain, rectangle
from tallycam.datasets.material import Material
from tallycam.datasets.scenes import Setting, render_scene
from tallycam.datasets.stage import Stage
from tallycam.vision.cards import KINDS, UNKNOWN, Reading


def scene(seed, deck="numbers", layout="grid"):
    return render_scene(Random(seed), Material.bundled(), Setting((320, 240), 60, deck, layout))


@pytest.mark.parametrize("deck", ["numbers", "tiles", "lucky", "other symbols"])
@pytest.mark.parametrize("layout", ["3×4", "grid", "runs", "strewn", "single", "empty"])
def test_a_seed_gives_one_scene_and_another_seed_another(deck, layout):
    first, again, other = scene(1, deck, layout), scene(1, deck, layout), scene(2, deck, layout)
    assert np.array_equal(first.image, again.image)
    assert not np.array_equal(first.image, other.image)
    assert bool(first.cards) == (layout != "empty")


@pytest.mark.parametrize("seed", range(10))
def test_a_symbol_card_shows_what_was_asked_for(seed):
    counts = {kind: Random(f"{seed}{kind}").randint(1, 8) for kind in KINDS}
    artwork = SymbolDeck(Random(seed), Material.bundled(), 160).symbols(counts)
    assert artwork.reading == Reading.symbols(counts)
    assert Counter(spot.kind for spot in artwork.spots) == counts
    assert all(0 < axis < 1 for spot in artwork.spots for axis in spot.at)


def test_a_fourteen_is_outside_the_range():
    assert NumberDeck(Random(0), Material.bundled(), 80).face(14).reading == UNKNOWN


def test_a_picture_has_no_value_and_keeps_its_name_in_every_suit():
    rng = Random(0)
    deck = NumberDeck(rng, Material.bundled(), 60)
    deck.print_in_ovals(rng)
    for _ in range(40):
        picture = any_family(rng)(rng, Material.bundled())
        first, second = (deck.picture_face(picture, suit) for suit in (0, 2))
        assert (first.reading, first.name) == (UNKNOWN, second.name)
        assert not np.array_equal(first.sprite, second.sprite)


@pytest.mark.parametrize("seed", range(8))
def test_the_cells_of_a_board_are_decoys(seed):
    setting = Setting((240, 240), 50, "numbers", "empty", board=True)
    board = render_scene(Random(seed), Material.bundled(), setting)
    assert (board.cards, len(board.decoys) >= 20) == ((), True)


def test_every_npm_package_is_pinned():
    icon_sets = catalogue.TRAINING_ICON_SETS + catalogue.HELD_OUT_ICON_SETS
    names = [f"@fontsource/{name}" for name in catalogue.TYPEFACES]
    for name in names + [f"@iconify-json/{name}" for name in icon_sets]:
        assert re.fullmatch(rf"{name}@\d+\.\d+\.\d+", catalogue.PINNED[name])


def test_only_a_lone_unmarked_central_six_is_undecidable():
    decks = [NumberDeck(Random(seed), Material.bundled(), 60) for seed in range(80)]
    open_ones = [deck for deck in decks if deck.face(6).six_or_nine]
    assert 0 < len(open_ones) < 20
    for deck in open_ones:
        assert deck.style.mark == "none"
        assert [numeral.at for numeral in deck.face(6).numerals] == [(0.5, 0.5)]
        assert not deck.face(8).six_or_nine


@pytest.mark.parametrize(("cover_width", "undecidable"), [(20, False), (160, True)])
def test_a_card_is_undecidable_once_every_numeral_is_covered(cover_width, undecidable):
    stage = Stage(Random(0), plain((200, 200), (0, 90, 0)))
    artwork = NumberDeck(Random(0), Material.bundled(), 150).face(5)
    stage.lay_cards([(artwork, rectangle((100, 100), 100, 150))], thickness=0, sleeved=False)
    stage.lay_thing(
        cut_out(~blank((8, 8)), (0, 0, 0)), rectangle((150, 100), cover_width * 1.2, 200)
    )
    assert stage.cards()[0].undecidable is undecidable


def test_what_is_held_out_is_large_and_has_no_relative_in_training():
    held_out = {name for name in catalogue.TYPEFACES if catalogue.is_held_out(name)}
    trained = set(catalogue.TYPEFACES) - held_out
    assert len(held_out) >= 30
    assert not {name.split("-")[0] for name in held_out} & {name.split("-")[0] for name in trained}
    assert not set(catalogue.HELD_OUT_ICON_SETS) & set(catalogue.TRAINING_ICON_SETS)


def test_the_demos_material_was_left_out_of_training():
    material = Material.bundled()
    assert all(catalogue.is_held_out(family[0].parent.name) for family in material.typefaces)
    assert {icon.parent.name for icon in material.icons} <= set(catalogue.HELD_OUT_ICON_SETS)
    assert not material.draws_figures
