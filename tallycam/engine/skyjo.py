"""`skyjo`, scoring only: nothing is shared, and the game runs until somebody reaches 100."""

from dataclasses import dataclass

from tallycam.engine.rounds import GridGame
from tallycam.engine.setup import Box, Options, Shape

LAST_ROUND_AT = 100


@dataclass(frozen=True, kw_only=True)
class Skyjo(GridGame):
    def _beaten(self, finisher: int, other: int) -> bool:
        return other <= finisher

    def _played_out(self) -> bool:
        return max(self.totals.values()) >= LAST_ROUND_AT


BOX = Box(
    "grid",
    Skyjo,
    players=range(2, 9),
    values=range(-2, 13),
    shape=Shape(rows=3, columns=4),
    defaults=Options(double_finisher=True),
)
