import pytest

from tallycam.engine import RuleError, Setup, Stop, replay
from tallycam.engine.lucky import Settle
from tallycam.engine.rounds import ScoreRound, ShowTable, TypeRound
from tallycam.engine.scoresheet import MAX_ROUNDS
from tests.engine.grids import ANA, BEN, DOWN, NAMES, grids, only


def play(game, *events, players=2, **options):
    return replay(Setup.of(game, NAMES[:players], options), events)


def typed(*sums, finisher=None):
    return TypeRound(dict(zip(NAMES, sums, strict=False)), finisher)


@pytest.mark.parametrize(
    ("game", "finisher", "ben"),
    [("knock", None, 56), ("knock", "Ben", 56), ("allegra", "Ana", 56), ("allegra", "Ben", 112)],
)
def test_the_worked_example(game, finisher, ben):
    state = play(game, ScoreRound(grids(ANA, BEN), finisher))
    scores = {"Ana": 32, "Ben": ben}
    assert state.to_json() == {"scores": scores, "rounds": [scores], "over": False, "winners": []}
    assert state.rounds[0].winners == ("Ana",)


@pytest.mark.parametrize(
    ("game", "sums", "scores"),
    [
        ("skyjo", (10, 24, 10), (20, 24, 10)),
        ("allegra", (10, 24, 10), (10, 24, 10)),
        ("allegra", (10, 24, 9), (20, 24, 9)),
        ("skyjo", (10, 24, 11), (10, 24, 11)),
        ("skyjo", (0, -3, 4), (0, -3, 4)),
        ("allegra", (-1, -3, 4), (-1, -3, 4)),
    ],
)
def test_when_the_finisher_doubles(game, sums, scores):
    assert tuple(play(game, typed(*sums, finisher="Ana"), players=3).scores.values()) == scores


def test_typed_totals_without_a_finisher_stand_as_they_are():
    assert play("skyjo", typed(40, 0), typed(-7, 3)).scores == {"Ana": 33, "Ben": 3}


def test_knock_ends_after_its_rounds_and_the_lowest_wins():
    rounds = [typed(200, 1), typed(0, 199), typed(5, 4)]
    assert not play("knock", *rounds[:2]).over
    assert play("knock", *rounds).winners == ("Ben",)
    assert play("knock", *rounds[:2], rounds=2).winners == ("Ana", "Ben")


def test_skyjo_ends_when_somebody_reaches_100():
    assert not play("skyjo", *[typed(9, 1)] * 11).over
    assert play("skyjo", typed(99, 1), typed(1, 1)).winners == ("Ben",)


def test_stopping_early_lets_the_scores_stand():
    assert play("knock", typed(3, 4), Stop()).winners == ("Ana",)


def test_the_finisher_is_needed_only_where_it_can_double():
    assert play("allegra", ScoreRound(grids(only(4), only(4)))).scores == {"Ana": 4, "Ben": 4}
    with pytest.raises(RuleError, match="finisher is needed"):
        play("skyjo", ScoreRound(grids(only(4), only(4))))


def test_the_first_to_finish_on_a_shown_table_is_the_finisher():
    shown = [ShowTable(grids(ANA.replace("1 .", "? ."), BEN)), ShowTable(grids(ANA, BEN))]
    assert play("allegra", *shown).scores == {"Ana": 0, "Ben": 0}
    assert play("allegra", *shown, ScoreRound(grids(ANA, BEN))).scores["Ben"] == 112


def test_a_finisher_is_not_guessed_and_is_forgotten_after_a_misreading():
    finished = ShowTable(grids(only(3), DOWN))
    assert play("skyjo", finished).finisher == "Ana"
    assert play("skyjo", finished, ShowTable(grids(DOWN, DOWN))).finisher is None
    assert play("skyjo", ShowTable(grids(ANA, BEN))).finisher is None


@pytest.mark.parametrize(
    ("game", "finisher", "scores", "unscored"),
    [
        ("knock", None, (3, 7, 0), ("Cy",)),
        ("allegra", "Cy", (3, 7, 0), ("Cy",)),
        ("allegra", "Ben", (3, 14, 0), ("Cy",)),
        ("allegra", "Ana", (0, 7, 0), ("Ana", "Cy")),
        ("allegra", None, (0, 0, 0), NAMES),
    ],
)
def test_a_round_in_question_scores_only_what_is_clear(game, finisher, scores, unscored):
    event = ScoreRound(grids(only(3), only(7), only("x")), finisher, unscored=("cy",))
    state = play(game, event, players=3, rounds=1)
    assert (tuple(state.scores.values()), state.rounds[0].unscored) == (scores, unscored)
    assert (state.over, state.winners, state.rounds[0].winners) == (True, (), ())
    assert state.to_json()["unscored"] == [list(unscored)]


def test_the_lowest_sum_does_not_wait_for_the_finisher_to_be_named():
    state = play("allegra", ScoreRound(grids(only(3), only(7)), unscored=("Ben",)))
    assert (state.scores, state.rounds[0].unscored) == ({"Ana": 3, "Ben": 0}, ("Ben",))


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([ScoreRound(grids(ANA, DOWN))], "not that at Ben's row 1, column 1"),
        ([ScoreRound(grids(ANA))], "Ben has no grid"),
        ([ScoreRound(grids(ANA, BEN, BEN))], "no player called 'Cy'"),
        ([TypeRound({"Ana": 1, "ana": 2, "Ben": 3})], "more than one sum"),
        ([typed(1, 1000)], "Ben's sum must be a whole number from -99 to 999"),
        ([typed(1, 1, finisher="Zoe")], "no player called 'Zoe'"),
        ([Settle()], "skyjo has no settle event"),
        ([typed(100, 1), typed(1, 1)], r"event 2 \(type_round\): the game is over"),
        ([typed(0, 0)] * (MAX_ROUNDS + 1), "at most 1000 rounds"),
    ],
)
def test_an_illegal_event_is_refused_with_its_cause(events, cause):
    with pytest.raises(RuleError, match=cause):
        play("skyjo", *events)
