import threading

import pytest

from tallycam.engine import RuleError, Setup, State
from tallycam.engine.lucky import Grab, Reveal, SetPile, Settle
from tallycam.engine.rounds import ShowTable, TypeRound
from tallycam.errors import TallycamError
from tallycam.table.store import StaleError, Store
from tallycam.table.table import Table

SLAP = Reveal(slap="pig")


def won_by(name):
    return Settle(winner=name)


@pytest.fixture
def table():
    return Table.start(Setup.of("lucky", ["Ana", "Ben"]), Store())


def test_an_event_is_saved_before_anybody_hears_of_it(table):
    saved_when_heard = []
    table.listen(lambda notices: saved_when_heard.append(Table.resume(Store()).record().events))
    table.apply(SLAP)
    assert saved_when_heard == [(SLAP,)]


def test_a_listener_hears_what_the_caller_does_until_it_stops(table):
    heard = []
    stop = table.listen(heard.append)
    notices = table.apply(SLAP, won_by("Ana"))
    stop()
    table.undo()
    assert heard == [notices]
    assert [notice.event for notice in notices] == ["card", "scores", "say"]


def test_several_events_go_in_together_or_not_at_all(table):
    with pytest.raises(RuleError, match="not been settled"):
        table.apply(SLAP, SLAP)
    assert (table.revision, table.length, Table.resume(Store()).length) == (0, 0, 0)


def test_undo_and_redo_walk_through_whole_changes_while_the_revision_rises(table):
    table.apply(SLAP, won_by("Ana"))
    played = table.state
    table.undo()
    assert (table.length, table.snapshot().can_undo, table.snapshot().can_redo) == (0, False, True)
    table.redo()
    assert (table.state, table.revision) == (played, 3)


def test_playing_on_leaves_nothing_to_redo(table):
    with pytest.raises(RuleError, match="nothing to undo"):
        table.undo()
    table.apply(SLAP)
    table.undo()
    table.apply(Reveal({"pig": 1}))
    with pytest.raises(RuleError, match="nothing to redo"):
        table.redo()


def test_later_scores_follow_an_edit_and_its_undo(table):
    table.apply(SLAP, won_by("Ana"), Reveal({"pig": 2}), Settle((Grab("Ana", "pig"),)))
    table.apply(SLAP, won_by("Ben"))
    assert table.state.scores == {"Ana": 0, "Ben": 3}
    table.replace(2, Reveal({"pig": 1}))
    assert table.state.scores == {"Ana": 2, "Ben": 2}
    table.undo()
    assert table.state.scores == {"Ana": 0, "Ben": 3}
    table.remove(0, count=2)
    assert table.state.scores == {"Ana": 0, "Ben": 2}
    assert table.snapshot() == Table.resume(Store()).snapshot()


def test_an_edit_that_later_play_contradicts_is_refused_with_the_reason():
    table = Table.start(Setup.of("skyjo", ["Ana", "Ben"]))
    table.apply(*[TypeRound({"Ana": 10, "Ben": 5})] * 2)
    before = table.snapshot()
    with pytest.raises(RuleError, match=r"no longer fit: event 2 \(type_round\): the game is over"):
        table.replace(0, TypeRound({"Ana": 100, "Ben": 5}))
    assert table.snapshot() == before
    table.replace(0, TypeRound({"Ana": 100, "Ben": 5}), drop_later=True)
    assert (table.length, table.state.winners) == (1, ("Ben",))
    table.undo()
    assert table.snapshot().events == before.events


@pytest.mark.parametrize("index", [-1, 1, 5])
def test_only_an_event_that_exists_can_be_edited(table, index):
    table.apply(SLAP)
    with pytest.raises(TallycamError, match="there is no event"):
        table.remove(index)


def test_the_log_keeps_its_own_copy_of_an_event_under_proper_names():
    table = Table.start(Setup.of("skyjo", ["Ana", "Ben"]))
    rows = [["?"] * 4 for _ in range(3)]
    table.apply(ShowTable({"ANA": rows, "ben": rows}))
    rows[0][0] = 5
    assert table.record().events[0].grids["Ana"][0][0] == "?"


def test_eight_taps_on_one_revision_count_once(table):
    gate, stale = threading.Barrier(8), []

    def tap():
        gate.wait()
        try:
            table.apply(SLAP, won_by("Ana"), revision=0)
        except StaleError as error:
            stale.append(error)

    threads = [threading.Thread(target=tap) for _ in range(8)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert (table.state.scores["Ana"], len(stale)) == (1, 7)


def test_a_double_tap_on_undo_counts_once(table):
    table.apply(SLAP)
    table.apply(won_by("Ana"))
    table.undo(revision=2)
    with pytest.raises(StaleError):
        table.undo(revision=2)
    assert table.length == 1


def test_playing_on_does_not_replay_the_game(table, monkeypatch):
    table.apply(*[SetPile(1, "Ana")] * 50)
    applied, apply = [], State.apply
    monkeypatch.setattr(State, "apply", lambda s, event: applied.append(event) or apply(s, event))
    table.apply(SLAP)
    assert applied == [SLAP]


def test_a_table_without_a_store_saves_nothing(home):
    table = Table.start(Setup.of("lucky", ["Ana", "Ben"]))
    table.apply(SLAP)
    assert (table.id, home.exists()) == (None, False)
