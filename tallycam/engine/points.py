"""`points`: any game in which each scores their own cards. The players name it and set its end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tallycam.engine.hands import HandGame
from tallycam.engine.setup import Box
from tallycam.engine.state import best


@dataclass(frozen=True, kw_only=True)
class Points(HandGame):
    sums = range(-9_999, 10_000)

    @property
    def lowest_wins(self) -> bool:
        return self.setup.options.lowest_wins

    def _share(
        self, points: Mapping[str, int], out: Sequence[str]
    ) -> tuple[dict[str, int], tuple[str, ...]]:
        return dict(points), best(points, lowest=self.lowest_wins)


BOX = Box(
    "hand",
    Points,
    players=range(1, 13),
    values=range(-2, 14),
    others=range(-999, 1000),
    options=("name", "lowest_wins", "target", "rounds"),
)
