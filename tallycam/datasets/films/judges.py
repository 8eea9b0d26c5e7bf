"""Who knows the truth of each game's films."""

from collections.abc import Callable
from typing import NamedTuple

from tallycam.datasets.films import grid_marks, lucky_marks
from tallycam.datasets.films.screening import Answerer, Marks, Screening
from tallycam.engine import Game


class Judge(NamedTuple):
    answer: Answerer
    mark: Callable[[Screening], Marks]


def judge_of(game: Game) -> Judge:
    if game is Game.LUCKY:
        return Judge(lucky_marks.answer, lucky_marks.mark)
    return Judge(grid_marks.answer, grid_marks.mark)
