"""`uno`, scoring only: whoever goes out scores what the others hold."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from tallycam.engine.hands import HandGame, check_one_out_at_most
from tallycam.engine.setup import Box, Options, RuleError


@dataclass(frozen=True, kw_only=True)
class Uno(HandGame):
    @property
    def lowest_wins(self) -> bool:
        return self.setup.options.own_points

    def _share(
        self, points: Mapping[str, int], out: Sequence[str]
    ) -> tuple[dict[str, int], tuple[str, ...]]:
        check_one_out_at_most(out)
        if not out:
            raise RuleError("the round goes on until somebody has no cards")
        if self.setup.options.own_points:
            return dict(points), tuple(out)
        return {name: sum(points.values()) if name in out else 0 for name in points}, tuple(out)


BOX = Box(
    "hand",
    Uno,
    players=range(2, 11),
    values=range(10),
    pictures={"skip": 20, "reverse": 20, "draw_two": 20, "wild": 50, "wild_draw_four": 50},
    others=range(1000),
    options=("target", "own_points"),
    defaults=Options(target=500),
)
