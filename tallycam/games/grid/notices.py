"""The `table` line of `tallycam watch --json`."""

from dataclasses import dataclass
from typing import Any

from tallycam.engine.layout import Layout
from tallycam.engine.shapes import plain
from tallycam.games.grid import words
from tallycam.language import Language, Phrase
from tallycam.table import phrases
from tallycam.table.notices import Notice


@dataclass(frozen=True)
class TableNotice(Notice):
    """The grids were dealt, or have changed."""

    event = "table"
    on_board = True
    layout: Layout

    def line(self, secret: bool) -> Phrase:
        return words.SHOWING(scores=phrases.listed(self.layout.showing()))

    def _fields(self, language: Language) -> dict[str, Any]:
        return {"grids": plain(self.layout.grids), "showing": self.layout.showing()}
