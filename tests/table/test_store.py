import shutil
from pathlib import Path

import pytest

from tallycam.engine import Game, Record, Setup, Stop
from tallycam.engine.rounds import TypeRound
from tallycam.language import Language
from tallycam.table.announcer import SayMode
from tallycam.table.history import Standing, standings
from tallycam.table.settings import Settings
from tallycam.table.store import NoSuchGameError, Store
from tallycam.table.table import Table

FIXTURES = Path(__file__).parents[1] / "fixtures"


def played(scores, finished=True):
    table = Table.start(Setup.of("knock", list(scores)), Store())
    table.apply(TypeRound(scores), *[Stop()] * finished)
    return table


def test_games_saved_in_version_1_still_resume(home):
    home.mkdir()
    shutil.copy(FIXTURES / "games-1.sqlite3", Store().path)
    assert [(each.id, each.winners) for each in Store().games()] == [(2, ()), (1, ("Bénő",))]
    table = Table.resume(Store())
    assert table.record() == Record.read(FIXTURES / "allegra.json")
    assert table.settings == Settings(Language("hu"), SayMode.COACH, "ours", {"Ana": 0, "Ben": 180})
    assert Store().path.read_bytes() == (FIXTURES / "games-1.sqlite3").read_bytes()
    before = Table.resume(Store(), 1).snapshot()
    table.redo()
    assert Table.resume(Store(), 1).snapshot() == before
    assert Table.resume(Store(), 2).snapshot() == table.snapshot()
    assert table.state.scores == {"Ana": 42, "Ben": 132}


def test_looking_makes_no_file(home):
    assert Store().games() == []
    with pytest.raises(NoSuchGameError, match="no unfinished game"):
        Table.resume(Store())
    assert not home.exists()


def test_resuming_takes_the_unfinished_game_that_was_played_last():
    first, _ = played({"Ana": 1, "Ben": 2}, False), played({"Ana": 3, "Ben": 4}, False)
    first.apply(TypeRound({"Ana": 0, "Ben": 0}))
    played({"Ana": 5, "Ben": 6})
    assert Table.resume(Store()).id == first.id


def test_settings_are_saved_with_the_game():
    table, settings = played({"Ana": 1, "Ben": 2}), Settings(Language("pt"), mirror=True)
    table.configure(settings)
    assert Table.resume(Store(), table.id).settings == settings


def test_a_deleted_game_is_gone_and_its_id_is_never_used_again():
    table = played({"Ana": 1, "Ben": 2}, False)
    Store().delete(table.id)
    assert played({"Cy": 1, "Di": 2}).id != table.id
    with pytest.raises(NoSuchGameError):
        table.apply(Stop())


@pytest.mark.parametrize("game_id", [0, 7, 2**70])
def test_an_unknown_id_is_named(game_id):
    with pytest.raises(NoSuchGameError, match=f"no saved game {game_id}"):
        Store().load(game_id)


def test_names_stay_text():
    scores = {"'); DROP TABLE games;--": 1, '"{0}\\': 2}
    assert Table.resume(Store(), played(scores).id).state.scores == scores


def test_history_counts_finished_games_and_shared_wins_whatever_the_letter_case():
    played({"ana": 10, "Ben": 21})
    played({"Ana": 30, "Ben": 30})
    played({"Ana": 99, "Cy": 0}, finished=False)
    assert standings(Store().games()) == [
        Standing(Game.KNOCK, "Ana", played=2, wins=2, average=20.0),
        Standing(Game.KNOCK, "Ben", played=2, wins=1, average=25.5),
    ]
