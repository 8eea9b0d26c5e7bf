"""Whole legal games, played at random."""

from collections.abc import Iterator
from random import Random

from tallycam.engine.games import start
from tallycam.engine.hands import HandGame, ScoreHands
from tallycam.engine.knock import Deal, Discard, Draw, Give, Knock, Pick, Pile, Play, Swap, TurnUp
from tallycam.engine.layout import Layout, Place
from tallycam.engine.lucky import COUNTS, HANDS_EACH, TARGETS, Grab, Lucky, Reveal, Settle
from tallycam.engine.rounds import ScoreRound
from tallycam.engine.setup import Setup
from tallycam.engine.state import Event, State, Stop

SLAP_CARDS = 0.15
MISSED_GRABS = 0.15
WRONG_GRABS = 0.15
FROM_DISCARDS = 0.25
KNOCKS = 0.15
SWAPS = 0.5
LONG_EVENING = 6


def random_game(setup: Setup, rng: Random) -> Iterator[tuple[Event, State]]:
    """Each event with the state after it, to the end. `knock` is played turn by turn."""
    state = start(setup)
    while not state.over:
        event = random_event(state, rng)
        state = state.apply(event)
        yield event, state


def random_event(state: State, rng: Random) -> Event:
    """One that is legal in a game that is not over."""
    if isinstance(state, Lucky):
        return _reveal(rng) if state.card is None else _settle(state, state.card, rng)
    setup = state.setup
    if isinstance(state, HandGame):
        out, cards = rng.choice(setup.names), [*setup.box.values, *setup.box.pictures]
        sizes = {name: rng.randint(1, 7) * (name != out) for name in setup.names}
        hands = {name: tuple(rng.choices(cards, k=size)) for name, size in sizes.items()}
        return Stop() if len(state.rounds) >= LONG_EVENING else ScoreHands(hands)
    if isinstance(state, Knock) and state.layout is None:
        return Deal(_value(setup, rng))
    if isinstance(state, Knock) and state.layout is not None and state.play is not None:
        return _move(state.play, state.layout, rng)
    dealt = Layout.dealt(setup)
    final = dealt.put({place: _value(setup, rng) for place in dealt.places()})
    return ScoreRound(final.grids, rng.choice(setup.names))


def _reveal(rng: Random) -> Reveal:
    if rng.random() < SLAP_CARDS:
        return Reveal(slap=rng.choice(TARGETS))
    return Reveal({target: rng.choice(COUNTS[1:]) for target in TARGETS})


def _settle(state: Lucky, card: Reveal, rng: Random) -> Settle:
    names = state.setup.names
    if card.counts is None:
        hands = names * HANDS_EACH
        return Settle(hands=tuple(rng.sample(hands, rng.randint(0, len(hands)))))
    right = [Grab(name, target) for target, players in state.targets.items() for name in players]
    grabs = [grab for grab in right if rng.random() >= MISSED_GRABS]
    stray = Grab(rng.choice(names), rng.choice(TARGETS))
    if rng.random() < WRONG_GRABS and stray not in right:
        grabs.append(stray)
    return Settle(tuple(rng.sample(grabs, len(grabs))))


def _value(setup: Setup, rng: Random) -> int:
    """Middle values are the most common, as in the box."""
    values = setup.box.values
    return int(rng.triangular(0, len(values) - 1) + 0.5) + values[0]


def _cards(layout: Layout, player: str) -> list[Place]:
    return [place for place in layout.places_of(player) if layout[place] is not None]


def _pick(layout: Layout, places: list[Place], rng: Random) -> tuple[Place, Pick]:
    place = rng.choice(places)
    cell = layout[place]
    return place, Pick(*place, cell if isinstance(cell, int) else _value(layout.setup, rng))


def _move(play: Play, layout: Layout, rng: Random) -> Event:
    if play.opening or not play.turns:
        due = [name for name, cards in play.to_turn_up.items() if cards]
        player = rng.choice(due or [name for name in layout.grids if layout.face_down(name)])
        return TurnUp(player, _pick(layout, layout.face_down(player), rng)[1])
    player = play.turns[0]
    if play.drawn is not None:
        return _use(play.drawn, layout, rng)
    if _cards(layout, player) and rng.random() < FROM_DISCARDS:
        return Draw(player, Pile.DISCARD, play.discards[-1])
    return Draw(player, Pile.DRAW, _value(layout.setup, rng))


def _use(drawn: Draw, layout: Layout, rng: Random) -> Event:
    player, cards = drawn.player, _cards(layout, drawn.player)
    knocker = rng.choice(layout.setup.clockwise_from(player)[1:])
    may_knock = drawn.pile == Pile.DRAW and len(cards) > 1 and _cards(layout, knocker)
    if may_knock and rng.random() < KNOCKS:
        return _give(drawn, knocker, layout, rng)
    if cards and (drawn.pile == Pile.DISCARD or rng.random() < SWAPS):
        return Swap(_pick(layout, cards, rng)[1])
    face_down = layout.face_down(player)
    return Discard(_pick(layout, face_down, rng)[1] if face_down else None)


def _give(drawn: Draw, knocker: str, layout: Layout, rng: Random) -> Give:
    place, held = _pick(layout, _cards(layout, knocker), rng)
    layout = layout.put({place: drawn.value})
    hole, taken = _pick(layout, _cards(layout, knocker), rng)
    _, discarded = _pick(layout, _cards(layout.put({hole: None}), drawn.player), rng)
    return Give(knocker, held, taken, discarded)
