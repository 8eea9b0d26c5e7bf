"""The score sheet of `lucky`."""

from collections.abc import Sequence

from tallycam.engine import Event
from tallycam.engine.lucky import TARGETS, Lucky, SetPile, Settle
from tallycam.table.family import Row


def sheet(events: Sequence[Event], states: Sequence[Lucky]) -> list[Row]:
    """Each row has the piles as they were once its card was settled."""
    rows: list[Row] = [["card", *TARGETS, "slap", *states[0].setup.names, "jackpot", "deck"]]
    no_card = [""] * (len(TARGETS) + 1)
    settled = 0
    for event, state in zip(events, states[1:], strict=True):
        if isinstance(event, SetPile):
            rows.append(["recount", *no_card, *_piles(state)])
        elif isinstance(event, Settle) and state.ruling is not None:
            settled += 1
            card = state.ruling.card
            counts = [card.counts[target] if card.counts else "" for target in TARGETS]
            rows.append([settled, *counts, card.slap or "", *_piles(state)])
    return [*rows, ["total", *no_card, *_piles(states[-1])]]


def _piles(state: Lucky) -> Row:
    return [*state.scores.values(), state.jackpot, state.deck]
