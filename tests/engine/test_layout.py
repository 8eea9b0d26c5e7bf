from dataclasses import replace

import pytest

from tallycam.engine import Game, RuleError, Setup
from tallycam.engine.layout import Layout, Place, Tally
from tallycam.engine.setup import Shape
from tests.engine.grids import ANA, BEN, DOWN, NAMES, grids


def layout(*texts, game="knock", **options):
    return Layout.of(Setup.of(game, NAMES[: len(texts)], options), grids(*texts))


def test_the_worked_example():
    table = layout(ANA, BEN)
    assert table.struck() == {Place("Ben", 0, 3), Place("Ana", 0, 0), Place("Ana", 0, 1)}
    assert table.tallies()["Ana"] == Tally(own=(2, 0, 1, 3, 6, 8, -1), shared=(2, 11))
    assert table.showing() == {"Ana": 32, "Ben": 56}


def test_without_count_shared_a_card_counts_for_its_owner_and_triples_still_cross():
    assert layout(ANA, BEN, count_shared=False).showing() == {"Ana": 19, "Ben": 57}


def test_reverse_shared_puts_the_first_row_beside_the_last():
    table = layout(ANA, BEN, reverse_shared=True)
    assert [table[place] for place in table.view("Ana")[0]] == [11, 5, 5, 2, 0]
    assert table.showing() == {"Ana": 47, "Ben": 61}


def test_each_player_shares_the_next_players_last_column():
    table = layout(DOWN, DOWN, DOWN)
    shared = [table.view(name)[1][0] for name in NAMES]
    assert shared == [Place("Ben", 1, 3), Place("Cy", 1, 3), Place("Ana", 1, 3)]


@pytest.mark.parametrize(
    ("ana", "ben", "struck"),
    [
        pytest.param("4 4 4 4 / ? ? ? ? / ? ? ? ?", DOWN, 4, id="run of four"),
        pytest.param("4 4 4 4 / ? ? ? ? / ? ? ? ?", "? ? ? 4 / ? ? ? ? / ? ? ? ?", 5, id="five"),
        pytest.param("? 4 ? ? / 4 4 4 ? / ? 4 ? ?", DOWN, 5, id="cross"),
        pytest.param("? 4 4 4 / ? ? ? ? / ? ? ? ?", "4 4 ? ? / ? ? ? ? / ? ? ? ?", 5, id="both"),
        pytest.param("0 0 0 ? / ? ? ? ? / ? ? ? ?", DOWN, 3, id="zeros"),
        pytest.param("4 4 . 4 / ? ? ? ? / ? ? ? ?", DOWN, 0, id="a gap breaks a run"),
        pytest.param("4 ? ? ? / ? 4 ? ? / ? ? 4 ?", DOWN, 0, id="diagonal"),
        pytest.param("? ? 4 4 / ? ? ? ? / ? ? ? ?", "4 ? ? ? / ? ? ? ? / ? ? ? ?", 0, id="two 15s"),
        pytest.param("x x x ? / . . . ? / ? ? ? ?", DOWN, 0, id="no values"),
    ],
)
def test_which_cards_are_in_a_triple(ana, ben, struck):
    assert len(layout(ana, ben).struck()) == struck


def test_skyjo_shares_nothing_and_has_triples_in_columns_only():
    table = layout("12 12 12 1 / 0 0 -2 1 / 0 0 0 1", BEN, game="skyjo")
    assert table.showing() == {"Ana": 34, "Ben": 62}


def test_a_player_has_finished_only_once_the_shared_column_is_up_too():
    assert layout(ANA, "1 8 3 ? / 9 4 0 2 / 6 7 6 11").finished() == ()
    assert layout(ANA, "? 8 3 x / 9 4 0 2 / 6 7 6 11").finished() == ("Ana",)


@pytest.mark.parametrize(
    ("ben", "cause"),
    [
        ("1 2 3 4 / 1 2 3 4", "Ben's grid must have 3 rows of 4"),
        ("1 2 3 / 1 2 3 / 1 2 3", "Ben's grid must have 3 rows of 4"),
        (BEN.replace("11", "12"), "Ben's row 3, column 4 must be a whole number from -1 to 11"),
        (BEN.replace("11", "-2"), "from -1 to 11, not -2"),
    ],
)
def test_a_grid_that_cannot_be_is_refused(ben, cause):
    with pytest.raises(RuleError, match=cause):
        layout(ANA, ben)


def test_a_grid_has_the_shape_that_its_box_gives(monkeypatch):
    monkeypatch.setattr(Game.KNOCK, "box", replace(Game.KNOCK.box, shape=Shape(rows=4, columns=2)))
    setup = Setup.of("knock", ["Ana", "Ben"])
    grids = {"Ana": [[1, 2], [5, 3], [5, 4], [5, 6]], "Ben": [[0, 7], [0, 8], [1, 9], [0, 10]]}
    assert Layout.of(setup, grids).showing() == {"Ana": 16 + 34, "Ben": 35 + 15}
    assert len(Layout.dealt(setup).places()) == 16
