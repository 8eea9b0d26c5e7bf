"""The score sheet of a grid game."""

from collections.abc import Sequence

from tallycam.engine import Event
from tallycam.engine.rounds import GridGame
from tallycam.table.family import Row


def sheet(events: Sequence[Event], states: Sequence[GridGame]) -> list[Row]:
    state = states[-1]
    rows: list[Row] = [["round", *state.setup.names, "finisher"]]
    for number, played in enumerate(state.rounds, 1):
        scores = ["" if name in played.unscored else n for name, n in played.scores.items()]
        rows.append([number, *scores, played.finisher or ""])
    return [*rows, ["total", *state.scores.values(), ""]]
