"""What every game must keep true, through seeded random play with random options."""

import copy
from random import Random

import pytest

from tallycam.engine import Game, Record, RuleError, Setup, start
from tallycam.engine.knock import Knock
from tallycam.engine.lucky import Lucky
from tests.engine.simulation import random_game

SEEDS = range(8)


def random_setup(game, rng):
    box = game.box
    some = {"rounds": rng.randint(1, 2), "target": rng.randint(1, 150), "name": "Rummy"}
    options = {each: some.get(each, rng.random() < 0.5) for each in box.options}
    return Setup.of(game, [f"P{seat}" for seat in range(rng.choice(box.players))], options)


def check_invariants(state):
    assert list(state.scores) == list(state.setup.names)
    assert bool(state.winners) == (state.over and state.played)
    if isinstance(state, Lucky):
        piles = [state.deck, state.card is not None, state.jackpot, *state.scores.values()]
        assert sum(piles) == 63
        assert min(piles) >= 0
        assert state.jackpot <= 5 or state.over
        return
    for name, total in state.scores.items():
        assert total == sum(each.scores[name] for each in state.rounds)
    if isinstance(state, Knock) and (play := state.play):
        laid = sum(state.layout[place] is not None for place in state.layout.places())
        assert laid + play.draw_pile + len(play.discards) + (play.drawn is not None) == 120
        assert play.draw_pile >= 0
        assert not (play.turns and state.layout.triples())


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("game", Game)
def test_a_random_game_keeps_its_invariants_and_replays_from_its_record(game, seed):
    rng = Random(seed)
    setup = random_setup(game, rng)
    events, states = zip(*random_game(setup, rng), strict=True)
    for state in states:
        check_invariants(state)
    assert states[-1].over
    record = Record.parse(Record(setup, events).to_text())
    assert record == Record(setup, events)
    assert record.replay() == states[-1]


@pytest.mark.parametrize("game", Game)
def test_events_out_of_turn_are_refused_or_legal_and_never_change_a_state(game):
    rng = Random(0)
    setup = random_setup(game, rng)
    events, states = zip(*random_game(setup, rng), strict=True)
    refused = 0
    for state in [start(setup), *rng.choices(states, k=30), states[-1]]:
        untouched = copy.deepcopy(state)
        for event in rng.choices(events, k=10):
            try:
                check_invariants(state.apply(event))
            except RuleError:
                refused += 1
        assert state == untouched
    assert refused


def test_a_seed_gives_one_game():
    setup = Setup.of("lucky", ["Ana", "Ben"])
    first, again, other = (list(random_game(setup, Random(seed))) for seed in (1, 1, 2))
    assert first == again != other
