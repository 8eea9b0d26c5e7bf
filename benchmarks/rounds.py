"""How rounds of the grid games are scored from photos, on renders in material left out of training.

    python benchmarks/rounds.py [--tables 60] [--seed 1] [--kind "whole table"] [--misses DIR]

Needs `tallycam material`. With `--true-values`, each card that the nets find is given its true
value, which leaves the mistakes of finding cards and of telling whose they are.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random

import cv2
import numpy as np

from tallycam.cli.tables import print_table
from tallycam.cli.terminal import progress
from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.final_tables import FinalTable, Shot, aim, final_table, render
from tallycam.datasets.material import Material
from tallycam.engine.layout import Layout
from tallycam.engine.setup import Game, Setup
from tallycam.errors import TallycamError
from tallycam.games.grid.crosscheck import with_photo
from tallycam.games.grid.photo import look_at, own_grid, whole_table
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import expectation
from tallycam.vision.cards import BACK, Card, Image, Reading, Sighting
from tallycam.vision.geometry import overlap, project
from tallycam.vision.reading.reader import CardReader

NAMES = ("Ana", "Ben", "Cy", "Dee", "Eva", "Finn", "Gus", "Hal")
TABLE_PIXELS, SEAT_PIXELS = 8e6, 2e6
OUTCOMES = ("right", "asked", "refused", "wrong")


def _of_all(rng: Random, table: FinalTable) -> list[Shot]:
    subject = table.of(*table.bearings)
    return [aim(rng, subject, table.bearings["Ana"], TABLE_PIXELS, rng.uniform(0.06, 0.35))]


def _in_two(rng: Random, table: FinalTable) -> list[Shot]:
    """The first photo is aimed at all grids but one, and the second at that and its neighbour."""
    *others, last = table.bearings
    return [
        aim(rng, table.of(*others), table.bearings["Ana"], TABLE_PIXELS, 0.1),
        aim(rng, table.of(others[-1], last), table.bearings[last], TABLE_PIXELS, 0.15),
    ]


def _from_seats(rng: Random, table: FinalTable) -> list[Shot]:
    return [_from_seat(rng, table, name) for name in table.bearings]


def _from_seat(rng: Random, table: FinalTable, name: str, turn: float = 0, roll: float = 0) -> Shot:
    bearing = table.bearings[name] + turn
    return aim(rng, table.of(name), bearing, SEAT_PIXELS, rng.uniform(0.15, 1), roll)


def _but_the_last(
    shoot: Callable[[Random, FinalTable, str], Shot],
) -> Callable[[Random, FinalTable], list[Shot]]:
    return lambda rng, table: [
        *_from_seats(rng, table)[:-1],
        shoot(rng, table, [*table.bearings][-1]),
    ]


def _row_out(rng: Random, table: FinalTable, name: str) -> Shot:
    shot = _from_seat(rng, table, name)
    row = project(table.of(name), shot.view)[-table.layout.setup.box.shape.columns :]
    top, bottom = row[..., 1].min(), row[..., 1].max()
    return replace(shot, size=(shot.size[0], round(top + rng.uniform(0, 0.3) * (bottom - top))))


@dataclass(frozen=True)
class Kind:
    players: range
    shoot: Callable[[Random, FinalTable], list[Shot]]
    of_the_table: bool = False


FEW = range(2, 5)
KINDS = {
    "whole table": Kind(range(2, 7), _of_all, of_the_table=True),
    "whole table of 7 or 8": Kind(range(7, 9), _of_all, of_the_table=True),
    "table in two photos": Kind(range(3, 7), _in_two, of_the_table=True),
    "from each seat": Kind(FEW, _from_seats),
    "one sideways": Kind(FEW, _but_the_last(lambda *a: _from_seat(*a, roll=90))),
    "one from across": Kind(FEW, _but_the_last(lambda *a: _from_seat(*a, turn=180))),
    "a row out of view": Kind(FEW, _but_the_last(_row_out)),
    "one grid twice": Kind(FEW, _but_the_last(lambda rng, t, _: _from_seat(rng, t, "Ana"))),
}


class Told(CardReader):
    """Finds cards as the nets do, and reads them from the truth."""

    def __init__(self, setup: Setup, table: FinalTable, shot: Shot) -> None:
        super().__init__(expectation(setup))
        self._truth = [(value, project(quad, shot.view)) for value, quad in table.cards()][::-1]

    def read(self, image: Image) -> Sighting:
        return Sighting(tuple(map(self._told, super().read(image).cards)))

    def read_at(self, image: Image, quads: np.typing.ArrayLike) -> list[Card | None]:
        return [card and self._told(card) for card in super().read_at(image, quads)]

    def _told(self, card: Card) -> Card:
        for value, corners in self._truth:
            if overlap(card.corners, corners) > 0.5:
                return Card(card.corners, ((BACK if value is None else Reading.number(value), 1),))
        return card


def trial(name: str, kind: Kind) -> tuple[FinalTable, list[Shot], Iterator[Image]]:
    rng, material = Random(name), Material.fetched("held-out")
    players = rng.choice(kind.players)
    game = rng.choice([g for g in (Game.KNOCK, Game.KNOCK, Game.SKYJO) if players in g.box.players])
    deck = NumberDeck(rng, material, 360)
    furniture = "round" if rng.random() < 0.5 else "long"
    table = final_table(rng, Setup.of(game, NAMES[:players]), deck.blank.aspect, furniture)
    shots = kind.shoot(rng, table)
    return table, shots, (render(rng, material, deck, table, shot) for shot in shots)


def as_named(kind: Kind, table: FinalTable, shot: Shot) -> Layout:
    """In a photo of the table, the first player is the one nearest the middle of the bottom."""

    def distance(name: str) -> float:
        middle = project(table.of(name).mean(axis=(0, 1)), shot.view)
        return float(np.linalg.norm(middle - (shot.size[0] / 2, shot.size[1])))

    setup = table.layout.setup
    first = min(setup.names, key=distance) if kind.of_the_table else setup.names[0]
    grids = [table.layout.grids[name] for name in setup.clockwise_from(first)]
    return Layout.of(setup, dict(zip(setup.names, grids, strict=True)))


def judge(
    kind: Kind, truth: Layout, images: Sequence[Image], readers: Sequence[CardReader]
) -> Counter[str]:
    setup, tally = truth.setup, Counter(tables=1)
    photos = list(zip(images, readers, strict=True))
    try:
        if kind.of_the_table:
            scene = None
            for image, reader in photos:
                scene = look_at(image, reader, setup, scene)
            assert scene is not None
            reading = whole_table(scene)
            sheet, tally["seats"] = RoundSheet(setup, reading.placements), reading.seats_open
        else:
            sheet = RoundSheet.of_layout(Layout.dealt(setup))
            for name, (image, reader) in zip(setup.names, photos, strict=True):
                sheet = with_photo(sheet, name, own_grid(look_at(image, reader, setup)))
    except TallycamError:
        return tally + Counter(refused=1)
    tally["layout"], tally["cards"] = bool(sheet.ambiguous), bool(sheet.unsure)
    tally["exact"] = is_exact = sheet.layout.showing() == truth.showing()
    offered = {
        name: rows if rows in [way.values for way in sheet.placements[name]] else guess
        for (name, rows), guess in zip(
            truth.grids.items(), sheet.layout.grids.values(), strict=True
        )
    }
    tally["offered"] = Layout.of(setup, offered).showing() == truth.showing()
    tally["questions"] = tally["seats"] + len(sheet.ambiguous) + len(sheet.unsure)
    tally["asked" if tally["questions"] else "right" if is_exact else "wrong"] = 1
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--tables", type=int, default=60, help="of each kind")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--kind", action="append", choices=KINDS)
    parser.add_argument("--true-values", action="store_true")
    parser.add_argument("--misses", type=Path, help="keep the photos of wrong rounds here")
    options = parser.parse_args()
    tallies: dict[str, Counter[str]] = {kind: Counter() for kind in options.kind or KINDS}
    for kind, number in progress(
        [(k, n) for k in tallies for n in range(options.tables)], "Tables"
    ):
        name = f"{options.seed} {kind} {number}"
        table, shots, photos = trial(name, KINDS[kind])
        setup, images = table.layout.setup, list(photos)
        readers = [
            Told(setup, table, shot) if options.true_values else CardReader(expectation(setup))
            for shot in shots
        ]
        tally = judge(KINDS[kind], as_named(KINDS[kind], table, shots[0]), images, readers)
        tallies[kind].update(tally)
        for index, image in enumerate(images if tally["wrong"] and options.misses else ()):
            options.misses.mkdir(parents=True, exist_ok=True)
            cv2.imencode(".jpg", image)[1].tofile(options.misses / f"{name} {index}.jpg")
    columns = ["tables", "exact", "offered", *OUTCOMES, "seats", "layout", "cards", "questions"]
    headings = ["Photos", "Tables", "Exact", "With the layout chosen"]
    headings += ["Right, unasked", "Asked", "Refused", "Wrong, unasked"]
    headings += ["Asked: seats", "a layout", "a card", "Questions"]
    rows = [[kind, *(str(int(tally[c])) for c in columns)] for kind, tally in tallies.items()]
    print_table(rows, headings)


if __name__ == "__main__":
    main()
