"""`skyjo`, scoring only: nothing is shared, and the game runs until somebody reaches 100."""

from dataclasses import dataclass

from tallycam.engine.rounds import GridGame

LAST_ROUND_AT = 100


@dataclass(frozen=True, kw_only=True)
class Skyjo(GridGame):
    def _beaten(self, finisher: int, other: int) -> bool:
        return other <= finisher

    def _played_out(self) -> bool:
        return max(self.totals.values()) >= LAST_ROUND_AT
