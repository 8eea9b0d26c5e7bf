"""The camera's side of a round, against what people do to the same log."""

import pytest

from tallycam.engine import Setup
from tallycam.engine.layout import Layout, Place
from tallycam.engine.rounds import ShowTable
from tallycam.games.grid.draft import draft_of, drafts_of, open_draft
from tallycam.games.grid.scorer import Scorer
from tallycam.games.grid.sheet import RoundSheet
from tallycam.language import Phrase
from tallycam.table.store import Store
from tallycam.table.table import Table
from tests.games.grid.tables import ANA, BEN, cells

SETUP = Setup.of("knock", ["Ana", "Ben"])
ONE_DOWN = BEN.replace("4", "?")


def grids(ana, ben):
    return {"Ana": cells(ana), "Ben": cells(ben)}


def seen(ana, ben):
    return RoundSheet.of_layout(Layout.of(SETUP, grids(ana, ben)))


@pytest.fixture
def table():
    table = Table.start(SETUP, Store())
    Scorer(table).show(seen(ANA, ONE_DOWN))
    return table


@pytest.mark.parametrize(("undone", "score"), [(False, 35), (True, 32)])
def test_a_correction_outlives_a_restart_unless_it_is_undone(table, undone, score):
    table.apply(ShowTable(grids(ANA.replace("6", "9"), ONE_DOWN)))
    if undone:
        table.undo()
    scorer = Scorer(table := Table.resume(Store()))
    scorer.show(seen(ANA, BEN))
    scorer.score()
    assert table.state.scores == {"Ana": score, "Ben": 56}


def test_a_round_that_is_being_checked_is_left_to_people_or_scored_with_their_word(table):
    scorer = Scorer(table)
    open_draft(table, 1)
    assert not scorer.is_being_checked
    draft_of(table, None).with_value(Place("Ana", 2, 1), 9).save(table, Phrase.literal("a card"))
    scorer.show(seen(ANA, BEN))
    assert scorer.is_being_checked
    scorer.score()
    assert (table.state.scores, drafts_of(table)) == ({"Ana": 35, "Ben": 56}, [])


def test_one_question_leads_to_the_next_with_no_referee_alive(table):
    scorer = Scorer(table)
    scorer.show(seen(ANA.replace("8", "x"), BEN.replace("4", "x")))
    scorer.score(table.keep_picture(b"jpeg"))
    for value in ("8", "4"):
        ask, *_ = (table := Table.resume(Store())).questions
        assert table.picture(ask.picture) == b"jpeg"
        table.answer(ask.id, value)
    assert (table.state.scores, table.questions) == ({"Ana": 32, "Ben": 56}, ())
