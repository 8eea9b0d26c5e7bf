"""`uno`, `rummikub` and `points`."""

import pytest

from tallycam.engine import RuleError, Setup, replay
from tallycam.engine.hands import ScoreHands
from tallycam.engine.scoresheet import TypeRound

NAMES = ("Ana", "Ben", "Cy")


def held(*hands):
    return ScoreHands(dict(zip(NAMES, hands, strict=True)))


def typed(*sums, finisher=None):
    return TypeRound(dict(zip(NAMES, sums, strict=True)), finisher)


def play(game, *events, **options):
    return replay(Setup.of(game, NAMES, options), events)


@pytest.mark.parametrize(
    ("game", "options", "event", "scores", "winners"),
    [
        ("uno", {}, held([], [7, "skip"], ["Wild draw-four", 0]), [77, 0, 0], ["Ana"]),
        ("uno", {}, held([0], [], [40]), [0, 40, 0], ["Ben"]),
        ("uno", {}, typed(0, 0, 9, finisher="ben"), [0, 9, 0], ["Ben"]),
        ("uno", {"own_points": True}, held([0], [], ["reverse"]), [0, 0, 20], ["Ben"]),
        ("rummikub", {}, held([13, "joker"], [], [1, 30]), [-43, 74, -31], ["Ben"]),
        ("rummikub", {}, typed(5, 12, 20), [22, -7, -15], ["Ana"]),
        ("rummikub", {}, typed(5, 5, 12), [3, 3, -7], ["Ana", "Ben"]),
        ("points", {}, held([], [-2, 1], [25]), [0, -1, 25], ["Ben"]),
        ("points", {"lowest_wins": False}, typed(0, 0, 25), [0, 0, 25], ["Cy"]),
    ],
)
def test_a_round(game, options, event, scores, winners):
    state = play(game, event, **options)
    assert (list(state.scores.values()), list(state.rounds[0].winners)) == (scores, winners)


@pytest.mark.parametrize(
    ("game", "options", "rounds", "winners", "ending"),
    [
        (
            "uno",
            {},
            [typed(0, 499, 0, finisher="Ana"), typed(0, 1, 0, finisher="Ana")],
            ["Ana"],
            "Ana has reached 500.",
        ),
        (
            "uno",
            {"own_points": True, "target": 50},
            [typed(0, 50, 60)],
            ["Ana"],
            "Ben and Cy have reached 50.",
        ),
        ("rummikub", {}, [typed(0, 1, 2)] * 3, ["Ana"], "Round 3 was the last."),
        ("rummikub", {"rounds": 1}, [typed(2, 1, 0)], ["Cy"], "Round 1 was the last."),
        (
            "points",
            {"target": 9, "lowest_wins": False},
            [typed(1, 2, 5)] * 2,
            ["Cy"],
            "Cy has reached 9.",
        ),
        ("skyjo", {"target": 30}, [typed(1, 2, 15)] * 2, ["Ana"], "Cy has reached 30."),
        ("skyjo", {"rounds": 2}, [typed(1, 2, 3)] * 2, ["Ana"], "Round 2 was the last."),
        (
            "skyjo",
            {"rounds": 2, "target": None},
            [typed(1, 2, 120)] * 2,
            ["Ana"],
            "Round 2 was the last.",
        ),
    ],
)
def test_the_end(game, options, rounds, winners, ending):
    assert not play(game, *rounds[:-1], **options).over
    state = play(game, *rounds, **options)
    assert (list(state.winners), state.ending.text()) == (winners, ending)


def test_points_may_be_played_alone_and_without_an_end():
    state = replay(Setup.of("points", ["Ana"]), [TypeRound({"Ana": 9_999})] * 20)
    assert (state.scores, state.over) == ({"Ana": 199_980}, False)


@pytest.mark.parametrize(
    ("game", "event", "cause"),
    [
        ("uno", held([1], [2], [3]), "until somebody has no cards"),
        ("uno", held([], [], [3]), "only one player can go out, not Ana and Ben"),
        ("uno", typed(0, 0, 3), "only one player can go out"),
        ("uno", typed(0, 4, 3, finisher="Ben"), "Ben went out, so that sum must be 0"),
        ("uno", typed(0, -4, 3), "Ben's sum must be a whole number from 0"),
        ("uno", held([], ["joker"], [3]), "no card called 'joker'"),
        ("rummikub", held([], [14], [3]), "from 1 to 13, not 14"),
        ("rummikub", typed(0, 0, 3, finisher="Ana"), "only one player can go out"),
        ("rummikub", ScoreHands({"Ana": []}), "Ben has no hand"),
    ],
)
def test_a_round_that_cannot_be(game, event, cause):
    with pytest.raises(RuleError, match=cause):
        play(game, event)
