"""The rules: events in, state out. Standard library only.

Each game's events and state are in its own module: `lucky`, `knock` and `skyjo`. The grid games
also share `layout` and `rounds`.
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
