"""What `score` says about a round of a grid game, to a script or to people."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import click

from tallycam.cli.tables import print_table
from tallycam.cli.terminal import complain
from tallycam.engine.layout import FACE_DOWN, Place
from tallycam.games.grid.photo import TableReading
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import Placement, sign
from tallycam.table.seats import HOURS, angle_between

_ABREAST = 4


class Question(NamedTuple):
    text: str
    layouts: Sequence[Placement] = ()


@dataclass(frozen=True)
class Report:
    sheet: RoundSheet
    table: TableReading | None
    """If the photo was of the whole table."""

    @property
    def seats_open(self) -> bool:
        return self.table is not None and self.table.seats_open

    @cached_property
    def seats(self) -> dict[str, str]:
        """As `--seats` takes them."""
        return {
            name: min(HOURS, key=lambda hour: angle_between(HOURS[hour], bearing))
            for name, bearing in (self.table.bearings.items() if self.table else ())
        }

    @cached_property
    def scores(self) -> dict[str, int | None]:
        scores = self.sheet.scores(trust_guesses=True)
        return dict.fromkeys(scores) if self.seats_open else scores

    @cached_property
    def questions(self) -> list[Question]:
        return list(self._questions())

    def as_json(self) -> dict[str, object]:
        sheet = self.sheet
        optional = {
            "seats": self.seats,
            "questions": [question.text for question in self.questions],
            "layouts": {n: [way.values for way in sheet.placements[n]] for n in sheet.ambiguous},
        }
        return {
            "grids": sheet.layout.grids,
            "scores": self.scores,
            "unsure": list(filter(self._is_unsure, sheet.layout.places())),
        } | {key: value for key, value in optional.items() if value}

    def show(self) -> None:
        sheet = self.sheet
        layout, struck = sheet.layout, sheet.layout.struck()

        def cell(player: str, place: Place) -> str:
            text = f"({layout[place]})" if place in struck else sign(layout[place])
            text += " ?" * (place in sheet.unsure and not isinstance(layout[place], str))
            return text if place.owner == player else f"[{text}]"

        for name in layout.grids:
            click.echo(f"{name}, at {self.seats[name]} o'clock" if self.seats else name)
            print_table([[cell(name, place) for place in row] for row in layout.view(name)])
        key = ["[ ] the left neighbour's column"] * sheet.setup.box.shared_column
        key += ["( ) goes as a triple"] * bool(struck) + ["? unsure"] * bool(sheet.unsure)
        click.echo(", ".join(key))
        rows = []
        for name, tally in layout.tallies().items():
            result = "open" if self.scores[name] is None else str(self.scores[name])
            doubled = " (doubled)" * (self.scores[name] not in (None, tally.total))
            shared = f" + {sum(tally.shared)} shared" * bool(tally.shared)
            rows.append([name, f"{sum(tally.own)}{shared}", result + doubled])
        print_table(rows, ["Player", "Cards", "Score"])

    def ask(self) -> None:
        for question in self.questions:
            complain(question.text)
            for line in _drawn(question.layouts):
                click.echo(line, err=True)

    def _is_unsure(self, place: Place) -> bool:
        """So is a place at which the layouts on offer differ."""
        sheet = self.sheet
        ways = sheet.placements[place.owner] if place.owner in sheet.ambiguous else ()
        shifts = len({way.values[place.row][place.column] for way in ways}) > 1
        return self.seats_open or shifts or place in sheet.unsure

    def _questions(self) -> Iterator[Question]:
        sheet = self.sheet
        if self.seats_open:
            guess = ",".join(f"{name}={hour}" for name, hour in self.seats.items())
            yield Question(f"who sits where? Say with --seats, which was taken to be {guess}")
            return  # The other questions would name the wrong players.
        for name in sheet.ambiguous:
            asked = "which way up is {}'s grid, as they see it"
            asked = asked if sheet.is_only_the_way_up(name) else "how do {}'s cards lie"
            text = f"{asked.format(name)}? Say with --layout {name}=N"
            yield Question(text, sheet.placements[name])
        for place in sheet.unsure:
            flag = f"--card {place.owner}:{place.row + 1},{place.column + 1}=VALUE"
            yield Question(f"{place} {self._trouble(place)}. Say with {flag}")
        if sheet.needs_finisher:
            yield Question("who finished? That score can double. Say with --finisher NAME")

    def _trouble(self, place: Place) -> str:
        slot = self.sheet[place]
        if slot.value == FACE_DOWN:
            return "lies face down"
        if slot.value is None:
            return f"was taken for a gap, but may hide a card ({slot.doubt})"
        if slot.card is None:
            return f"may be a card or a gap ({slot.doubt})"
        trouble = f"was taken for {slot.value}" if isinstance(slot.value, int) else "cannot be read"
        rival = f", and may be {slot.runner_up}" * (slot.runner_up is not None)
        return f"{trouble} ({slot.doubt}){rival}"


def _drawn(layouts: Sequence[Placement]) -> Iterator[str]:
    """Side by side, each under its number."""
    blocks = [[f"{number}:", *way.lines()] for number, way in enumerate(layouts, 1)]
    for start in range(0, len(blocks), _ABREAST):
        for lines in zip(*blocks[start : start + _ABREAST], strict=True):
            yield "".join(f"    {line:<{len(blocks[0][1])}}" for line in lines).rstrip()
