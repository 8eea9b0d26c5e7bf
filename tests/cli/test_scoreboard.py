from rich.console import Console

from tallycam.cli.scoreboard import choices_of
from tallycam.engine import Setup
from tallycam.games.grid.questions import layout_question
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import Placement
from tallycam.language import Language
from tests.games.grid.tables import cells


def test_layouts_are_drawn_side_by_side():
    ways = tuple(Placement.of_values(cells("? 10 ? . / ? ? ? . / -1 ? ? .")).slid())
    sheet = RoundSheet(Setup.of("knock", ["Ana", "Ben"]), {"Ana": ways})
    with (console := Console(width=80)).capture() as screen:
        console.print(choices_of(layout_question(1, sheet, "Ana"), Language.ENGLISH))
    lines = [" ".join(line.split()) for line in screen.get().splitlines()]
    assert lines == ["[1] [2]", "? 10 ? . . ? 10 ?", "? ? ? . . ? ? ?", "-1 ? ? . . -1 ? ?"]
