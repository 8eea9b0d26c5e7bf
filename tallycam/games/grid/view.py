"""The grid games, as a screen shows them."""

from collections.abc import Mapping

from pydantic import Field

from tallycam.engine import Game, Setup
from tallycam.engine.layout import UNREADABLE, Cell, Place, Rows
from tallycam.engine.rounds import Round
from tallycam.engine.setup import check_within
from tallycam.games.grid.draft import Draft, as_seen, drafts_of, grid_game
from tallycam.games.grid.overview import Overview
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.views import Body, View
from tallycam.language import Phrase
from tallycam.table.table import Table
from tallycam.vision.cards import Doubt, Point


class CardPlace(Body):
    """Where a card lies in its owner's own grid."""

    owner: str
    row: int = Field(ge=0, lt=max(game.box.shape.rows for game in Game))
    column: int = Field(ge=0, lt=max(game.box.shape.columns for game in Game))

    def place(self, setup: Setup) -> Place:
        check_within(range(setup.box.shape.rows), self.row, Phrase("a row"))
        check_within(range(setup.box.shape.columns), self.column, Phrase("a column"))
        return Place(setup.name(self.owner), self.row, self.column)


class CellView(View):
    owner: str
    row: int
    column: int
    """Where the card lies in its owner's own grid, from 0."""
    value: Cell
    """`?` is face down, `x` unreadable and null a gap."""
    struck: bool
    """It is part of a triple."""
    doubt: Doubt | None = None
    runner_up: int | None = None
    pictured: bool = False
    """Whether a draft has it on a photo, for `/draft/card.jpg`."""


class GridView(View):
    player: str
    rows: list[list[CellView]]
    """As the player sees them, so beginning with any shared column."""
    own: tuple[int, ...]
    shared: tuple[int, ...]
    """The values that count, of their own and from the shared column."""
    total: int


def grids_of(sheet: RoundSheet, draft: Draft | None = None) -> list[GridView]:
    layout, struck = sheet.layout, sheet.layout.struck()

    def cell(place: Place) -> CellView:
        view = CellView(**place._asdict(), value=layout[place], struck=place in struck)
        view.pictured = bool(draft and draft.source_of(place))
        if place in sheet.unsure:
            slot = sheet[place]
            view.doubt = slot.doubt or (Doubt.UNCLEAR if slot.value == UNREADABLE else None)
            view.runner_up = slot.runner_up
        return view

    return [
        GridView(
            player=name,
            rows=[[cell(place) for place in row] for row in layout.view(name)],
            own=tally.own,
            shared=tally.shared,
            total=tally.total,
        )
        for name, tally in layout.tallies().items()
    ]


class RoundView(View):
    number: int
    players: list[str]
    """Those who played it, clockwise."""
    scores: Mapping[str, int]
    winners: tuple[str, ...]
    finisher: str | None
    doubled: bool
    unscored: tuple[str, ...]
    """These players stand at 0 until the round is corrected."""
    grids: list[GridView] | None
    """Null if the round was typed in."""

    @classmethod
    def of(cls, played: Round, number: int) -> "RoundView":
        return cls(
            number=number,
            players=list(played.scores),
            scores=played.scores,
            winners=played.winners,
            finisher=played.finisher,
            doubled=played.doubled,
            unscored=played.unscored,
            grids=grids_of(RoundSheet.of_layout(played.layout)) if played.layout else None,
        )


class OverviewView(View):
    """A photo of the whole table."""

    picture: str
    """Its name under `/pictures`."""
    size: tuple[int, int]
    found: int
    """How many grids it shows."""
    outlines: dict[str, tuple[Point, ...]]
    """Of the grids, in pixels, clockwise from their far left. None if one is missing."""
    seats: dict[str, float]
    """In degrees clockwise from the bottom edge."""
    seats_open: bool
    """The round cannot be scored until somebody has said whose one of the grids is."""

    @classmethod
    def of(cls, overview: Overview) -> "OverviewView":
        return cls(
            picture=overview.photos[0].picture,
            size=overview.size,
            found=overview.found,
            outlines={name: spot.outline for name, spot in overview.spots.items()},
            seats=overview.bearings,
            seats_open=overview.seats_open,
        )


class DraftView(View):
    id: int
    number: int
    corrects: bool
    """Whether its round has been scored before."""
    blank: bool
    """Whether nobody has added anything yet."""
    grids: list[GridView]
    photos: dict[str, int]
    """For each player who has a photo, a number that changes when the photo does."""
    ambiguous: dict[str, list[Rows]]
    """The ways in which a player's cards may lie, where that changes a score."""
    which_way_up: list[str]
    """Those of them for whom only the side that they sit at is open."""
    overview: OverviewView | None
    on_overview: list[str]
    """The players whose grids were read from it."""
    unknown: int
    """How many cards still have no value."""
    unsure: int
    finisher: str | None
    needs_finisher: bool

    @classmethod
    def of(cls, draft: Draft) -> "DraftView":
        sheet = draft.sheet
        unknown = sheet.layout.unknown()
        return cls(
            id=draft.id,
            number=draft.number,
            corrects=draft.step is not None,
            blank=draft.is_blank,
            grids=grids_of(sheet, draft),
            photos={name: int(each[0].picture[:8], 16) + 1 for name, each in draft.photos.items()},
            ambiguous={n: [way.values for way in sheet.placements[n]] for n in sheet.ambiguous},
            which_way_up=list(filter(sheet.is_only_the_way_up, sheet.ambiguous)),
            overview=OverviewView.of(draft.overview) if draft.overview else None,
            on_overview=list(filter(draft.is_on_overview, draft.photos)),
            unknown=len(unknown),
            unsure=len(set(sheet.unsure).difference(unknown)),
            finisher=draft.finisher,
            needs_finisher=sheet.needs_finisher,
        )


class RoundsView(View):
    played: int
    live: list[GridView] | None
    """The round in progress, if it is being followed."""
    finisher: str | None
    finisher_doubles: bool
    """Whether it can matter who finishes a round."""
    drafts: list[DraftView]
    """The rounds that are being put together or corrected."""
    draft: DraftView | None
    """Of those, the one that was asked for last."""

    @classmethod
    def of(cls, table: Table, seen: RoundSheet | None) -> "RoundsView":
        state, drafts = grid_game(table), list(map(DraftView.of, drafts_of(table, seen)))
        return cls(
            played=len(state.rounds),
            live=grids_of(as_seen(state.layout, seen)) if state.layout else None,
            finisher=state.finisher,
            finisher_doubles=state.setup.options.double_finisher,
            drafts=drafts,
            draft=drafts[-1] if drafts else None,
        )
