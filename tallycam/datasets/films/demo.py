"""The demo's short films, in artwork that was left out of training."""

from random import Random

from tallycam.datasets.films.film import Film
from tallycam.datasets.films.grid import film_grid
from tallycam.datasets.films.lucky import film_lucky
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Game, Setup

GAMES = (Game.LUCKY, Game.KNOCK)
SHOT = Shot((1280, 720), rate=15, mishaps=False, tilt=15)
LUCKY_CARDS = 5


def demo_film(game: Game) -> Film:
    """The first cards of `lucky` for three, or one round of a grid game for two."""
    if game is Game.LUCKY:
        setup = Setup.of(game, ["Ana", "Ben", "Cy"])
        return film_lucky(Random(0), Material.bundled(), setup, SHOT, LUCKY_CARDS)
    setup = Setup.of(game, ["Ana", "Ben"])
    return film_grid(Random(0), Material.bundled(), setup, SHOT, rounds=1)
