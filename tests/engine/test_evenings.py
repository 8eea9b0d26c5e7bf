"""Players who come, go, and change their names or numbers."""

from datetime import UTC, datetime

import pytest

from tallycam.engine import Record, RuleError, Setup, Stop, replay
from tallycam.engine.knock import Deal
from tallycam.engine.layout import Layout
from tallycam.engine.lucky import Reveal, SetNumbers
from tallycam.engine.rounds import ShowTable
from tallycam.engine.scoresheet import MAX_NAMES, Join, Leave, TypeRound
from tallycam.errors import TallycamError

CARD = Reveal({"mushroom": 4, "pig": 5, "sweep": 3})


def play(game, *events, names=("Ana", "Ben"), **options):
    return replay(Setup.of(game, names, options), events)


def typed(finisher=None, **sums):
    return TypeRound(sums, finisher)


@pytest.mark.parametrize(("game", "last"), [("skyjo", 30), ("rummikub", -20)])
def test_a_newcomer_starts_level_with_whoever_is_last(game, last):
    state = play(game, typed(Ana=10, Ben=30), Join(" cy ", after="ana"))
    assert state.setup.names == tuple(state.scores) == ("Ana", "cy", "Ben")
    assert (state.scores["cy"], state.carried) == (last, {"cy": last})


def test_whoever_left_keeps_their_score_but_neither_plays_nor_wins():
    events = [typed(Ana=1, Ben=20, Cy=30), Leave("ana"), typed(Ben=5, Cy=5), Stop()]
    state = play("knock", *events, names=("Ana", "Ben", "Cy"))
    assert (state.scores, state.winners) == ({"Ana": 1, "Ben": 25, "Cy": 35}, ("Ben",))
    back = play("knock", *events[:3], Join("ANA"), names=("Ana", "Ben", "Cy"))
    assert (back.setup.names, back.scores["Ana"]) == (("Ben", "Cy", "Ana"), 1)


def test_only_a_round_ends_the_game():
    assert not play("skyjo", Join("Cy", score=150)).over


def test_a_followed_round_starts_afresh_with_the_new_neighbours():
    dealt = ShowTable(Layout.dealt(Setup.of("knock", ["Ana", "Ben"])).grids)
    assert play("knock", dealt, Join("Cy")).layout is None


def test_the_finisher_who_left_does_not_start_the_next_round():
    events = [Join("Cy"), typed("Cy", Ana=1, Ben=2, Cy=3), Leave("Cy"), Deal(3)]
    assert play("knock", *events).play.turns == ("Ana", "Ben")


def test_skyjo_without_doubling():
    state = play("skyjo", typed("Ana", Ana=10, Ben=4), double_finisher=False)
    assert state.scores == {"Ana": 10, "Ben": 4}


def test_lucky_numbers_change_between_cards():
    assert play("lucky", SetNumbers({"ana": (5, 4)}), CARD).targets == {
        "mushroom": ("Ana", "Ben"),
        "pig": ("Ana",),
    }


@pytest.mark.parametrize(
    ("game", "events", "cause"),
    [
        ("uno", [Join("ana")], "two players are called Ana"),
        ("uno", [Join("")], "a player's name takes"),
        ("uno", [Join("Cy", after="Zoe")], "no player called 'Zoe'"),
        ("uno", [Leave("Ana")], "end the game instead"),
        ("uno", [Join("Cy"), typed(Ana=0, Ben=1)], "Cy has no sum"),
        ("rummikub", [Join(name) for name in "CDEFG"], "2 to 6 players, not 7"),
        ("uno", [e(str(n)) for n in range(MAX_NAMES) for e in (Join, Leave)], "room for 50"),
        ("knock", [Deal(3), Join("Cy")], "has not been scored yet"),
        ("lucky", [Join("Cy")], "lucky has no join event"),
        ("lucky", [CARD, SetNumbers({"Ana": (1,)})], "between cards"),
        ("lucky", [SetNumbers({"Ana": ()})], "Ana needs a lucky number"),
        ("lucky", [SetNumbers({"Ana": (9,)})], "from 1 to 8"),
    ],
)
def test_what_is_refused(game, events, cause):
    with pytest.raises(RuleError, match=cause):
        play(game, *events)


def test_a_name_is_mended_for_latecomers_and_leavers_too():
    events = (Join("Si"), typed("si", Ana=1, Ben=2, Si=0), Leave("Ana"))
    record = Record(Setup.of("uno", ["Ana", "Ben"]), events)
    assert record.renamed({"si": " Cy", "Ana": "Anna"}).replay().scores == {
        "Anna": 0,
        "Ben": 0,
        "Cy": 3,
    }
    with pytest.raises(RuleError, match="two players are called"):
        record.renamed({"Si": "ana"})


def test_a_record_may_have_an_id_and_a_date():
    bare = Record(Setup.of("uno", ["Ana", "Ben"])).to_json()
    assert not {"id", "started"} & set(bare)
    record = Record.from_json({**bare, "id": "x", "started": "2026-03-14T20:30+01:00"})
    assert (record.id, record.started) == ("x", datetime(2026, 3, 14, 19, 30, tzinfo=UTC))
    assert Record.parse(record.to_text()) == record
    for started in ("yesterday", "0001-01-01", 3):
        with pytest.raises(TallycamError, match="started must be"):
            Record.from_json({**bare, "started": started})
