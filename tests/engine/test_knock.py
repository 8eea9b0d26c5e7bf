from dataclasses import replace

import pytest

from tallycam.engine import RuleError, Setup, replay, start
from tallycam.engine.knock import Deal, Discard, Draw, Give, Pick, Pile, Play, Swap, TurnUp
from tallycam.engine.layout import Layout
from tallycam.engine.rounds import ScoreRound, ShowTable, TypeRound
from tests.engine.grids import ANA, BEN, DOWN, NAMES, grids

STARTED = "1 2 ? ? / ? ? ? ? / . . . ?"


def mid_round(*texts, game="knock", draw_pile=50, discards=(9,)):
    """Ana is to play."""
    setup = Setup.of(game, NAMES[: len(texts)])
    play = Play(setup.names, {}, draw_pile, discards)
    return replace(start(setup), layout=Layout.of(setup, grids(*texts)), play=play)


def play(state, *events):
    for event in events:
        state = state.apply(event)
    return state


def draw(value, player="Ana"):
    return Draw(player, Pile.DRAW, value)


def test_everybody_turns_up_two_cards_before_the_starter_draws():
    state = replay(Setup.of("knock", ["Ana", "Ben"]), [Deal(4, starter="Ben")])
    assert state.play.draw_pile == 95
    state = play(state, *(TurnUp("Ana", Pick("Ana", 0, column, 3)) for column in (0, 1)))
    with pytest.raises(RuleError, match="Ana has already turned up"):
        state.apply(TurnUp("Ana", Pick("Ana", 1, 1, 3)))
    with pytest.raises(RuleError, match="Ben must first turn up two cards"):
        state.apply(draw(1, "Ben"))
    state = play(state, *(TurnUp("Ben", Pick("Ben", 2, column, 7)) for column in (0, 1)))
    assert state.apply(draw(1, "Ben")).play.drawn.value == 1


def test_a_swap_can_reach_the_shared_column():
    state = play(mid_round(STARTED, DOWN), draw(0), Swap(Pick("Ben", 1, 3, 11)))
    assert state.layout.grids == grids(STARTED, "? ? ? ? / ? ? ? 0 / ? ? ? ?")
    assert (state.play.discards, state.play.turns) == ((9, 11), ("Ben", "Ana"))


def test_a_triple_across_the_shared_column_goes_at_once_for_both():
    state = mid_round("5 5 ? ? / ? ? ? ? / ? ? ? ?", DOWN)
    state = play(state, draw(8), Discard(Pick("Ben", 0, 3, 5)))
    assert state.layout.grids == grids(". . ? ? / ? ? ? ? / ? ? ? ?", "? ? ? . / ? ? ? ? / ? ? ? ?")
    assert state.play.discards == (9, 8, 5, 5, 5)


def test_a_knock_moves_four_cards_and_triples_wait_for_its_end():
    state = mid_round(STARTED, "7 7 ? ? / ? ? ? ? / ? ? ? ?")
    give = Give("Ben", Pick("Ben", 0, 2, 10), taken=Pick("Ben", 0, 0), discarded=Pick("Ana", 0, 1))
    state = play(state, draw(7), give)
    assert state.layout.grids == grids(
        "1 7 ? ? / ? ? ? ? / . . . ?", "10 7 7 ? / ? ? ? ? / ? ? ? ?"
    )
    assert (state.play.discards, state.play.turns[0]) == ((9, 2), "Ben")


def test_the_active_player_may_take_the_given_card_straight_back():
    give = Give("Ben", Pick("Ben", 0, 0, 10), Pick("Ben", 0, 0), Pick("Ana", 0, 0))
    state = play(mid_round(STARTED, DOWN), draw(-1), give)
    assert (state.layout.grids["Ana"][0][0], state.layout.grids["Ben"][0][0]) == (-1, 10)


def test_only_allegra_must_keep_a_card_from_the_discards():
    moves = Draw("Ana", Pile.DISCARD, 9), Discard(Pick("Ana", 1, 1, 4))
    assert play(mid_round(STARTED, DOWN), *moves).play.discards == (9,)
    with pytest.raises(RuleError, match="must be swapped in"):
        play(mid_round(STARTED, DOWN, game="allegra"), *moves)


def test_a_player_with_no_cards_cannot_take_a_discard_that_must_be_kept():
    state = mid_round(". . . . / . . . . / . . . .", "? ? ? . / ? ? ? . / ? ? ? .", game="allegra")
    with pytest.raises(RuleError, match="no card left to swap"):
        state.apply(Draw("Ana", Pile.DISCARD, 9))


def test_an_empty_draw_pile_is_refilled_from_all_but_the_top_discard():
    state = mid_round(STARTED, DOWN, draw_pile=0, discards=(1, 2, 3, 4)).apply(draw(2))
    assert (state.play.draw_pile, state.play.discards) == (2, (4,))


def test_a_neighbours_move_can_finish_a_player_and_all_the_others_play_once_more():
    state = mid_round("? ? ? ? / ? ? ? 1 / ? ? ? 2", DOWN, BEN)
    state = play(state, draw(0), Swap(Pick("Ana", 0, 3, 6)))
    assert (state.finisher, state.play.turns) == ("Cy", ("Ben", "Ana"))


def test_of_several_who_finish_at_once_the_active_player_is_the_finisher():
    state = play(mid_round(ANA, BEN.replace("11", "?")), draw(0), Discard(Pick("Ben", 2, 3, 11)))
    assert (state.finisher, state.play.turns) == ("Ana", ("Ben",))
    state = play(state, draw(3, "Ben"), Discard())
    assert (state.scores, state.layout, state.play) == ({"Ana": 32, "Ben": 56}, None, None)


def test_the_last_cards_are_all_turned_up_before_triples_go():
    ben = "? ? ? 4 / 9 1 0 2 / 6 7 6 ?"
    state = play(mid_round(ANA, ben), draw(0), Swap(Pick("Ben", 2, 3, 8)))
    state = play(state, draw(1, "Ben"), Swap(Pick("Ben", 1, 0)))
    with pytest.raises(RuleError, match="turn up the remaining cards"):
        state.apply(draw(1))
    state = play(state, *(TurnUp("Ben", Pick("Ben", 0, column, 4)) for column in (2, 1, 0)))
    assert state.scores == {"Ana": 31, "Ben": 22}


def test_the_finisher_starts_the_next_round():
    state = replay(Setup.of("knock", ["Ana", "Ben"]), [TypeRound({"Ana": 1, "Ben": 2}, "Ben")])
    assert state.apply(Deal(0)).play.turns == ("Ben", "Ana")
    with pytest.raises(RuleError, match="Ben finished the last round"):
        state.apply(Deal(0, "Ana"))


def test_a_final_table_can_cut_a_followed_round_short():
    state = mid_round(STARTED, DOWN).apply(ScoreRound(grids(ANA, BEN)))
    assert (state.scores, state.play) == ({"Ana": 32, "Ben": 56}, None)


SHARED = Pick("Ben", 0, 3, 1)


@pytest.mark.parametrize(
    ("events", "cause"),
    [
        ([Deal(1)], "has not been scored"),
        ([draw(1, "Ben")], "it is Ana's turn, not Ben's"),
        ([draw(12)], "from -1 to 11, not 12"),
        ([draw(1), draw(2)], "still holds a drawn card"),
        ([Draw("Ana", Pile.DISCARD, 3)], "the top discard is 9, not 3"),
        ([Swap(SHARED)], "no card has been drawn"),
        ([draw(1), Swap(Pick("Ben", 0, 2, 1))], "not among Ana's 15"),
        ([draw(1), Swap(Pick("Ana", -1, 0, 1))], "not among Ana's 15"),
        ([draw(1), Swap(Pick("Ana", 2, 0))], "no card at Ana's row 3, column 1"),
        ([draw(1), Swap(Pick("Ana", 1, 0))], "its value is needed"),
        ([draw(1), Swap(Pick("Ana", 0, 0, 5))], "is 1, not 5"),
        ([draw(1), Discard()], "must turn up a card"),
        ([draw(1), Discard(Pick("Ana", 0, 0))], "already face up"),
        ([draw(1), Give("Ana", SHARED, SHARED, SHARED)], "cannot knock"),
        ([draw(1), Give("Ben", SHARED, SHARED, SHARED)], "no card at Ben's row 1, column 4"),
        ([Draw("Ana", Pile.DISCARD, 9), Give("Ben", SHARED, SHARED, SHARED)], "the draw pile"),
        ([ShowTable(grids(DOWN, DOWN)), draw(1)], "no round is being played turn by turn"),
    ],
)
def test_an_illegal_move_is_refused_with_its_cause(events, cause):
    with pytest.raises(RuleError, match=cause):
        play(mid_round(STARTED, DOWN), *events)
