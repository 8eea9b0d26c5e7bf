"""`rummikub`, scoring only: what the others lose, the round's winner gains."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tallycam.engine.hands import HandGame, check_one_out_at_most
from tallycam.engine.setup import Box
from tallycam.engine.state import best


@dataclass(frozen=True, kw_only=True)
class Rummikub(HandGame):
    lowest_wins = False

    @property
    def last_round(self) -> int:
        """By default there is a round for each who has played."""
        return self.setup.options.rounds or len(self.totals)

    def _share(
        self, points: Mapping[str, int], out: Sequence[str]
    ) -> tuple[dict[str, int], tuple[str, ...]]:
        # Every tile is worth something, so whoever went out is simply the lowest, with 0.
        check_one_out_at_most([name for name in points if not points[name]])
        winners, least = best(points, lowest=True), min(points.values())
        losses = {name: total - least for name, total in points.items()}
        share = sum(losses.values()) // len(winners)
        return {name: share if name in winners else -losses[name] for name in points}, winners


BOX = Box(
    "hand",
    Rummikub,
    players=range(2, 7),
    values=range(1, 14),
    pictures={"joker": 30},
    options=("rounds",),
)
