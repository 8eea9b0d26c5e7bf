"""`tallycam score` for the grid games."""

import json
import re
import sys
from collections.abc import Sequence
from typing import TYPE_CHECKING

import click

from tallycam.cli.scoring import Request
from tallycam.cli.setups import parse_player, parse_setup
from tallycam.cli.tables import print_table
from tallycam.cli.terminal import complain
from tallycam.engine import RuleError, Setup
from tallycam.engine.layout import FACE_DOWN, Place

if TYPE_CHECKING:
    from tallycam.games.grid.photo import GridReading
    from tallycam.games.grid.sheet import RoundSheet

_LAYOUT = re.compile(r"(.+)=\s*([0-9]{1,3})\s*")
_CARD = re.compile(r"(.+):\s*([0-9]{1,3})\s*,\s*([0-9]{1,3})\s*=\s*([-−]?[0-9]{1,3}|gap)\s*", re.I)


def run(request: Request) -> None:
    photos, finisher, as_json = request.photos, request.finisher, request.as_json
    setup = parse_setup(request.game, request.players, request.rules)
    if len(photos) != len(setup.names):
        raise click.UsageError(f"give one photo a player: {len(setup.names)}, not {len(photos)}")
    finisher = None if finisher is None else parse_player(setup, finisher, "--finisher")
    chosen = [_layout_answer(setup, typed) for typed in request.layouts]
    told = [_card_answer(setup, typed) for typed in request.cards]

    from tallycam.games.grid.sheet import RoundSheet

    sheet = RoundSheet.of_photos(setup, _read(photos, setup, request.deck, as_json), finisher)
    try:
        for name, index in chosen:
            sheet = sheet.with_placement(name, index)
        for place, value in told:
            sheet = sheet.with_value(place, value)
    except RuleError as error:
        raise click.BadParameter(str(error)) from None
    scores = sheet.scores(trust_guesses=True)
    if as_json:
        print(json.dumps(_as_json(sheet, scores)))
    else:
        _show(sheet, scores)
    for question in _questions(sheet):
        complain(question)
    sys.exit(1 if None in scores.values() else 0)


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


def _read(
    photos: Sequence[str], setup: Setup, deck: str | None, as_json: bool
) -> "dict[str, GridReading]":
    """Every player's grid. If any photo is of no use, each such is named and the command ends."""
    from tallycam.games.grid.photo import NoGridError, read_grid
    from tallycam.games.grid.slots import expectation
    from tallycam.vision.readers import open_reader
    from tallycam.vision.sources.photos import PhotoError, load_photo

    reader = open_reader(expectation(setup), deck)
    readings = {}
    for name, file in zip(setup.names, photos, strict=True):
        try:
            readings[name] = read_grid(load_photo(file), reader, setup)
        except (PhotoError, NoGridError) as error:
            cause = error.cause if isinstance(error, PhotoError) else str(error)
            complain(f"{file}: {cause}")
            if as_json:
                print(json.dumps({"file": file, "error": cause}))
    if len(readings) < len(photos):
        sys.exit(1)
    return readings


def _as_json(sheet: "RoundSheet", scores: dict[str, int | None]) -> dict[str, object]:
    result: dict[str, object] = {
        "grids": sheet.layout.grids,
        "scores": scores,
        "unsure": [p for p in sheet.layout.places() if p in sheet.unsure or _shifts(sheet, p)],
    }
    if questions := _questions(sheet):
        result["questions"] = questions
    if sheet.ambiguous:
        ways = {name: sheet.placements[name] for name in sheet.ambiguous}
        result["layouts"] = {name: [way.values for way in ways[name]] for name in ways}
    return result


def _shifts(sheet: "RoundSheet", place: Place) -> bool:
    """Whether what lies at this place hangs on a layout that has yet to be chosen."""
    ways = sheet.placements[place.owner] if place.owner in sheet.ambiguous else ()
    return len({way.values[place.row][place.column] for way in ways}) > 1


def _questions(sheet: "RoundSheet") -> list[str]:
    questions = []
    for name in sheet.ambiguous:
        ways = "; ".join(f"{n}: {way}" for n, way in enumerate(sheet.placements[name], 1))
        questions.append(f"how do {name}'s cards lie? {ways}. Say with --layout {name}=N")
    for place in sheet.unsure:
        flag = f"--card {place.owner}:{place.row + 1},{place.column + 1}=VALUE"
        questions.append(f"{place} {_trouble(sheet, place)}. Say with {flag}")
    if sheet.needs_finisher:
        questions.append("who finished? That score can double. Say with --finisher NAME")
    return questions


def _trouble(sheet: "RoundSheet", place: Place) -> str:
    slot = sheet[place]
    if slot.value == FACE_DOWN:
        return "lies face down"
    if slot.value is None:
        return f"was taken for a gap, but may hide a card ({slot.doubt})"
    trouble = f"was taken for {slot.value}" if isinstance(slot.value, int) else "cannot be read"
    return f"{trouble} ({slot.doubt})" + f", and may be {slot.runner_up}" * (
        slot.runner_up is not None
    )


def _show(sheet: "RoundSheet", scores: dict[str, int | None]) -> None:
    from tallycam.games.grid.slots import sign

    layout, struck = sheet.layout, sheet.layout.struck()

    def cell(player: str, place: Place) -> str:
        text = f"({layout[place]})" if place in struck else sign(layout[place])
        text += " ?" * (place in sheet.unsure and not isinstance(layout[place], str))
        return text if place.owner == player else f"[{text}]"

    for name in layout.grids:
        click.echo(name)
        print_table([[cell(name, place) for place in row] for row in layout.view(name)])
    key = ["[ ] the left neighbour's column"] * sheet.setup.box.shared_column
    key += ["( ) goes as a triple"] * bool(struck) + ["? unsure"] * bool(sheet.unsure)
    click.echo(", ".join(key))
    rows = []
    for name, tally in layout.tallies().items():
        result = "open" if scores[name] is None else str(scores[name])
        doubled = " (doubled)" * (scores[name] not in (None, tally.total))
        shared = f" + {sum(tally.shared)} shared" * bool(tally.shared)
        rows.append([name, f"{sum(tally.own)}{shared}", result + doubled])
    print_table(rows, ["Player", "Cards", "Score"])
