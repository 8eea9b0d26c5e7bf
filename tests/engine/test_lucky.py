from dataclasses import replace

import pytest

from tallycam.engine import Player, RuleError, Setup, Stop, start
from tallycam.engine.lucky import Grab, Reveal, SetPile, Settle, Verdict
from tallycam.engine.rounds import TypeRound

PLAYERS = [Player("Ana", (1, 4, 7)), Player("Ben", (2, 5, 8)), Player("Cy", (6, 7))]
CARD = Reveal({"mushroom": 4, "pig": 5, "sweep": 3})
SLAP = Reveal(slap="pig")


def game(ana=0, ben=0, cy=0, jackpot=0, **options):
    state = start(Setup.of("lucky", PLAYERS, options))
    piles = {"Ana": ana, "Ben": ben, "Cy": cy}
    return replace(state, piles=piles, jackpot=jackpot, deck=63 - ana - ben - cy - jackpot)


def grab(state, *grabs, card=CARD):
    return state.apply(card).apply(Settle(tuple(Grab(*each.split()) for each in grabs)))


def count(state):
    return (*state.scores.values(), state.jackpot, state.deck)


def test_the_worked_example():
    state = grab(game(ana=2, ben=4, jackpot=3), "Ana mushroom", "Ben pig", "Ben sweep")
    assert count(state) == (3, 2, 0, 5, 53)
    ruling = state.ruling
    assert (ruling.pays, ruling.earns, ruling.shuffled_back) == (
        {"Ben": 3},
        {"Ana": 1, "Ben": 1},
        2,
    )


def test_a_revealed_card_leaves_the_deck_and_has_its_correct_targets():
    state = game().apply(Reveal({"Mushroom": 7, "sweep": 1, "other": 2}))
    assert state.deck == 62
    assert state.card.counts == {"mushroom": 7, "pig": 0, "sweep": 1}
    assert state.targets == {"mushroom": ("Ana", "Cy"), "sweep": ("Ana",)}


def test_missing_a_target_costs_nothing():
    assert count(grab(game(ana=5))) == (5, 0, 0, 1, 57)


def test_a_fine_takes_all_that_there_is_and_comes_before_the_reward():
    assert count(grab(game(ben=2), "Ben pig", "Ben sweep")) == (0, 1, 0, 3, 59)


def test_each_wrong_grab_is_fined():
    assert count(grab(game(cy=7), "Cy pig", "Cy sweep")) == (0, 0, 1, 5, 57)


def test_only_the_first_of_those_who_are_right_earns():
    state = grab(game(ana=3), "Ben pig", "Cy pig", "Ana pig", card=Reveal({"pig": 7}))
    assert [verdict for _, verdict in state.ruling.verdicts] == ["wrong", "earns", "late"]
    assert state.scores == {"Ana": 3, "Ben": 0, "Cy": 1}


@pytest.mark.parametrize(
    ("free_grab", "grabs", "verdicts"),
    [
        (False, ["Cy sweep"], [Verdict.WRONG]),
        (True, ["Cy sweep", "Cy pig"], [Verdict.EARNS, Verdict.WRONG]),
        (True, ["Cy pig", "Ben pig"], [Verdict.EARNS, Verdict.LATE]),
        (True, ["Ben pig", "Cy pig", "Cy sweep"], [Verdict.EARNS, Verdict.LATE, Verdict.WRONG]),
        (True, ["Ana sweep"], [Verdict.WRONG]),
    ],
)
def test_a_free_grab_is_one_grab_for_a_player_with_no_target(free_grab, grabs, verdicts):
    state = grab(game(free_grab=free_grab), *grabs)
    assert [verdict for _, verdict in state.ruling.verdicts] == verdicts


def test_a_deck_that_cannot_pay_everybody_pays_nobody_and_ends_the_game():
    state = grab(game(28, 29, jackpot=4), "Ana mushroom", "Ben pig", "Ben sweep")
    assert count(state) == (28, 26, 0, 8, 1)
    assert (state.over, state.winners) == (True, ("Ana",))


def test_an_empty_deck_ends_the_game_and_a_tie_is_shared():
    state = grab(game(30, 30), "Ana mushroom", "Ben pig")
    assert count(state) == (31, 31, 0, 1, 0)
    assert state.winners == ("Ana", "Ben")


def test_cards_shuffled_back_keep_the_game_going():
    state = game(30, 27, jackpot=5)
    assert not state.apply(CARD).over
    assert count(grab(state)) == (30, 27, 0, 5, 1)
    assert not grab(state).over


@pytest.mark.parametrize(
    ("hands", "winner", "sandwich"),
    [
        ("ABAB", "Ana", True),
        ("ABCBA", "Ben", True),
        ("ABCAC", "Cy", True),
        ("AABB", "Ana", False),
        ("ABBA", "Ana", False),
        ("C", "Cy", False),
    ],
)
def test_a_sandwich_or_else_the_bottom_hand_wins_the_card_and_the_jackpot(hands, winner, sandwich):
    names = {player.name[0]: player.name for player in PLAYERS}
    state = game(jackpot=4).apply(SLAP).apply(Settle(hands=tuple(names[hand] for hand in hands)))
    assert (state.scores[winner], state.jackpot, state.ruling.sandwich) == (5, 0, sandwich)


def test_hands_on_a_wrong_target_are_ignored():
    hands = (Grab("Ana", "sweep"), "Ben", Grab("Cy", "pig"))
    assert game().apply(SLAP).apply(Settle(hands=hands)).ruling.earns == {"Ben": 1}


@pytest.mark.parametrize("card", [SLAP, Reveal(unread=True)])
def test_a_card_that_nobody_wins_goes_to_the_capped_jackpot(card):
    assert count(game(jackpot=2).apply(card).apply(Settle())) == (0, 0, 0, 3, 60)
    assert count(game(jackpot=5).apply(card).apply(Settle())) == (0, 0, 0, 5, 58)


def test_the_deck_makes_up_for_a_recount():
    state = game(ana=5, jackpot=2).apply(SetPile(9, "ana")).apply(SetPile(0))
    assert count(state) == (9, 0, 0, 0, 54)


def test_a_recount_after_the_end_can_change_the_winner():
    state = game(32, 31).apply(SetPile(31, "Ana")).apply(SetPile(32, "Ben"))
    assert state.winners == ("Ben",)


@pytest.mark.parametrize(
    ("before", "event", "cause"),
    [
        ([], Settle(), "no revealed card"),
        ([CARD], CARD, "not been settled"),
        ([], Reveal(), "either counts or a slap"),
        ([], Reveal({"pig": 1}, "pig"), "either counts or a slap"),
        ([], Reveal({"pig": 9}), "pig count must be a whole number from 0 to 8"),
        ([], Reveal(slap="cow"), "no target called 'cow'"),
        ([CARD], Settle((Grab("Zoe", "pig"),)), "no player called 'Zoe'"),
        ([CARD], Settle(winner="Ana"), "settle a slap card"),
        ([SLAP], Settle((Grab("Ana", "pig"),)), "settle a symbol card"),
        ([SLAP], Settle(hands=("Ana",) * 3), "Ana has two hands, not 3"),
        ([SLAP], Settle(hands=("Ana",), winner="Ben"), "do not make Ben the winner"),
        ([SetPile(60, "Ana")], SetPile(4, "Ben"), "the deck holds 3"),
        ([], SetPile(6), "jackpot must be a whole number from 0 to 5"),
        ([], SetPile(-1, "Ana"), "Ana's pile must be"),
        ([], TypeRound({}), "lucky has no type_round event"),
        ([Stop()], CARD, "the game is over"),
    ],
)
def test_an_illegal_event_is_refused_with_its_cause(before, event, cause):
    state = game()
    for each in before:
        state = state.apply(each)
    with pytest.raises(RuleError, match=cause):
        state.apply(event)
