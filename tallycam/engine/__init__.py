"""The rules: events in, state out. Standard library only.

Each game's box, events and state are in the module of its name. Those scored by rounds share
`scoresheet`; the grid games also `layout` and `rounds`, and the others `hands`.
"""

from tallycam.engine.games import replay, start
from tallycam.engine.records import Record
from tallycam.engine.setup import Game, Player, RuleError, Setup
from tallycam.engine.state import Event, State, Stop

__all__ = [
    "Event",
    "Game",
    "Player",
    "Record",
    "RuleError",
    "Setup",
    "State",
    "Stop",
    "replay",
    "start",
]
