"""Which games a taught deck can be played with."""

from collections.abc import Sequence

from tallycam.engine import Game
from tallycam.engine.lucky import TARGETS
from tallycam.vision.teaching import Label


def games_for(labels: Sequence[Label], taught_for: str | None) -> list[Game]:
    """Those whose cards it shows. If it was taught for a game, only those with the same cards."""
    own = own_game(labels, taught_for)
    games = [game for game in Game if _fits(labels, game)]
    if taught_for == own:
        return [game for game in games if game.box.values == own.box.values]
    return games


def own_game(labels: Sequence[Label], taught_for: str | None) -> Game:
    """The one that it was taught for, or else the closest fit."""
    if taught_for in list(Game):
        return Game(taught_for)
    values = _values(labels)
    fitting = [game for game in Game if _fits(labels, game)] or list(Game)
    return min(fitting, key=lambda game: (len(values - {*game.box.values}), len(game.box.values)))


def _fits(labels: Sequence[Label], game: Game) -> bool:
    kinds, values, box = {kind for each in labels for kind in each.kinds}, _values(labels), game.box
    if box.values:
        return not kinds and (bool(box.others) or values <= {*box.values, *box.pictures.values()})
    # Under other names the targets' symbols would all be counted as nought.
    return not values and (kinds <= {*TARGETS} or kinds >= {*TARGETS})


def _values(labels: Sequence[Label]) -> set[int]:
    readings = (label.reading for label in labels if label.reading)
    return {reading.value for reading in readings if reading.value is not None}
