"""`skyjo`, scoring only: nothing is shared, and the game runs until somebody reaches a target."""

from dataclasses import dataclass

from tallycam.engine.rounds import GridGame
from tallycam.engine.setup import Box, Options, Shape


@dataclass(frozen=True, kw_only=True)
class Skyjo(GridGame):
    def _beaten(self, finisher: int, other: int) -> bool:
        return other <= finisher


BOX = Box(
    "grid",
    Skyjo,
    players=range(2, 9),
    values=range(-2, 13),
    colours=(range(-2, 0), range(1), range(1, 5), range(5, 9), range(9, 13)),
    shape=Shape(rows=3, columns=4),
    options=("target", "rounds", "double_finisher"),
    defaults=Options(target=100, double_finisher=True),
)
