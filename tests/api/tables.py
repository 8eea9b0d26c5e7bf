"""A table driven through the API, and things to show it."""

from functools import cache

import numpy as np

from tallycam.datasets.films.demo import demo_film
from tallycam.vision.cards import Face, Reading
from tallycam.vision.sources.photos import encode_jpeg
from tests import printed

ANA = (5, 5, 2, 0, 1, 7, 3, 4, 3, 10, 8, -1)
BEN = (1, 8, 3, 5, 11, 4, 0, 2, 2, 7, 4, 11)
# Ana's first row reads 5 | 5 5 2 0, so three fives go, one of them Ben's.
SCORES = {"Ana": sum(ANA) - 10 + 2 + 11, "Ben": sum(BEN) - 5 + 0 + 4 - 1}

film = cache(demo_film)


class Seat:
    """One screen's view of a table."""

    def __init__(self, client, view):
        self.client, self.view = client, view
        self.path = f"/api/tables/{view['id']}"

    @classmethod
    def at_new(cls, client, game="lucky", names=("Ana", "Ben"), **rest):
        players = [{"name": name} for name in names]
        response = client.post("/api/tables", json={"game": game, "players": players, **rest})
        assert response.status_code == 201, response.text
        return cls(client, response.json())

    def request(self, method, route="", **options):
        return self.client.request(method, self.path + route, **options)

    def change(self, method, route="", **options):
        response = self.request(method, route, **options)
        assert response.status_code == 200, response.text
        self.view = response.json()
        return self.view

    def look(self, **params):
        return self.change("GET", params=params)

    def at_revision(self, **fields):
        return {"revision": self.view["revision"], **fields}

    def post(self, route, **fields):
        return self.change("POST", route, json=self.at_revision(**fields))

    def play(self, *events):
        return self.post("/events", events=events)

    def send_frame(self, image, at, screen="a"):
        params, headers = {"screen": screen, "at": at}, {"content-type": "image/jpeg"}
        content = image if isinstance(image, bytes) else encode_jpeg(image)
        return self.request("POST", "/frames", params=params, headers=headers, content=content)


def card(mushroom, pig, sweep, *grabs):
    """The two events of a symbol card."""
    return (
        {"type": "reveal", "counts": {"mushroom": mushroom, "pig": pig, "sweep": sweep}},
        {"type": "settle", "grabs": [{"player": who, "target": what} for who, what in grabs]},
    )


@cache
def grid_photo(values):
    return encode_jpeg(_grid_picture(values))


def table_picture(near=(ANA,), far=(BEN,)):
    """Each side's grids from the left, as its players see them."""
    near, far = (np.hstack(list(map(_grid_picture, side))) for side in (near, far))
    return np.vstack([np.rot90(far, 2), near])


def _grid_picture(values):
    cards = [
        printed.back("knock") if value == "?" else printed.card("knock", Reading.number(value))
        for value in values
    ]
    return printed.on_table(cards, height=160, turns=(2, -3, 1, 4))


@cache
def symbol_photo():
    """A photo of one card of symbols, and its counts."""
    picture, reading = next(each for each in printed.cards("lucky") if each[1].face is Face.SYMBOLS)
    return encode_jpeg(printed.on_table([picture], height=400)), dict(reading.counts)
