"""One round of a grid game, from a photo of the whole table or from one photo a player."""

import json
import re
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

import click

from tallycam.cli.scoring import Request
from tallycam.cli.scoring.grid_report import Report
from tallycam.cli.setups import parse_player, parse_seats
from tallycam.cli.terminal import complain
from tallycam.engine import RuleError, Setup
from tallycam.engine.layout import Layout, Place
from tallycam.engine.rounds import ScoreRound
from tallycam.games.grid.crosscheck import SameGridError, check_distinct, with_photo
from tallycam.games.grid.photo import TableReading, look_at, own_grid, whole_table
from tallycam.games.grid.scene import NoGridError, Scene
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import expectation
from tallycam.vision import readers
from tallycam.vision.reading.mosaic import NoOverlapError
from tallycam.vision.sources.photos import PhotoError, load_photo

_LAYOUT = re.compile(r"(.+)=\s*([0-9]{1,3})\s*")
_CARD = re.compile(r"(.+):\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*=\s*([-−]?[0-9]{1,3}|gap)\s*", re.I)


def run(request: Request) -> None:
    setup = request.setup()
    finisher = request.finisher and parse_player(setup, request.finisher, "--finisher")
    chosen = [_layout_answer(setup, typed) for typed in request.layouts]
    turned = {parse_player(setup, typed, "--turn") for typed in request.turns}
    told = [_card_answer(setup, typed) for typed in request.cards]
    table, sheet = _read(request, setup)
    try:
        sheet = replace(sheet, finishers=(finisher,) if finisher else ())
        sheet = _with_layouts(sheet, chosen)
        for name in turned:
            sheet = sheet.with_turned(name)
        for place, value in told:
            sheet = sheet.with_value(place, value)
    except RuleError as error:
        raise click.BadParameter(str(error)) from None
    report = Report(sheet, table)
    if request.as_json:
        print(json.dumps(report.as_json()))
    else:
        report.show()
    report.ask()
    settled = None if report.questions else ScoreRound(sheet.layout.grids, finisher or None)
    sys.exit(0 if request.add_to_game(settled) and None not in report.scores.values() else 1)


def _layout_answer(setup: Setup, typed: str) -> tuple[str, int]:
    if not (match := _LAYOUT.fullmatch(typed)):
        raise click.BadParameter(f"write it as in Ana=2, not {typed!r}", param_hint="--layout")
    return parse_player(setup, match[1], "--layout"), int(match[2]) - 1


def _card_answer(setup: Setup, typed: str) -> tuple[Place, int | None]:
    if not (match := _CARD.fullmatch(typed)):
        example = "Ana:1,3=7 or Ana:1,3=gap"
        raise click.BadParameter(f"write it as in {example}, not {typed!r}", param_hint="--card")
    name, row, column, value = match.groups()
    place = Place(parse_player(setup, name, "--card"), int(row) - 1, int(column) - 1)
    return place, None if value.lower() == "gap" else int(value.replace("−", "-"))


def _with_layouts(sheet: RoundSheet, chosen: Sequence[tuple[str, int]]) -> RoundSheet:
    """Each number is of the layouts that were offered, before any choice ruled others out."""
    offered = sheet.placements
    for name, index in chosen:
        sheet = replace(sheet, placements={**sheet.placements, name: offered[name]})
        sheet = sheet.with_placement(name, index)
    for name, _ in chosen:
        check_distinct(sheet, name)
    return sheet


def _read(request: Request, setup: Setup) -> tuple[TableReading | None, RoundSheet]:
    photos, players = len(request.photos), len(setup.names)
    if photos < players:
        table = _of_the_table(request, setup)
        return table, RoundSheet(setup, table.placements)
    if photos > players:
        raise _miscounted(request, setup)
    if request.seats is not None or request.closer:
        raise click.UsageError("--seats and --closer go with one photo of the whole table")
    return None, _of_each_player(request, setup)


def _miscounted(request: Request, setup: Setup) -> click.UsageError:
    counts = f"{len(setup.names)}, not {len(request.photos)}"
    return click.UsageError(f"give one photo a player: {counts}; or one of the whole table")


def _of_the_table(request: Request, setup: Setup) -> TableReading:
    bearings = parse_seats(setup, request.seats)
    reader = readers.open_reader(expectation(setup), request.deck)
    scene: Scene | None = None
    useless: list[str] = []
    for file in (*request.photos, *request.closer):
        with _naming(file, request, useless):
            is_first, scene = scene is None, look_at(load_photo(file), reader, setup, scene)
            if is_first and len(scene.grids) == 1 < len(request.photos):
                raise _miscounted(request, setup)
    if scene and not useless:
        with _naming(request.photos[0], request, useless):
            return whole_table(scene, bearings)
    sys.exit(1)


def _of_each_player(request: Request, setup: Setup) -> RoundSheet:
    reader = readers.open_reader(expectation(setup), request.deck)
    sheet = RoundSheet.of_layout(Layout.dealt(setup))
    useless: list[str] = []
    for name, file in zip(setup.names, request.photos, strict=True):
        with _naming(file, request, useless):
            sheet = with_photo(sheet, name, own_grid(look_at(load_photo(file), reader, setup)))
    if useless:
        sys.exit(1)
    return sheet


@contextmanager
def _naming(file: str, request: Request, useless: list[str]) -> Iterator[None]:
    """A photo that is of no use is named with its cause, and the others are still tried."""
    try:
        yield
    except (PhotoError, NoGridError, NoOverlapError, SameGridError) as error:
        cause = str(error.cause if isinstance(error, PhotoError) else error)
        complain(f"{file}: {cause}")
        if request.as_json:
            print(json.dumps({"file": file, "error": cause}))
        useless.append(file)
