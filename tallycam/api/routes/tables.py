"""Starting, listing, setting up, exporting and deleting tables."""

from dataclasses import replace
from http import HTTPStatus
from typing import Annotated, Literal

from fastapi import APIRouter, File, Response, UploadFile
from pydantic import Field

from tallycam.api.routes.common import PHOTO_TURN, AllRooms, InLanguage, TableId, TheRoom, download
from tallycam.api.views.base import Body
from tallycam.api.views.table import TableView
from tallycam.datasets.films.demo import GAMES, demo_film
from tallycam.engine import Game, Player, Record, Setup, records
from tallycam.engine.setup import OptionValue
from tallycam.errors import TallycamError
from tallycam.language import Language
from tallycam.table.announcer import SayMode
from tallycam.table.export import CSV_ENCODING, to_csv
from tallycam.table.family import family_of
from tallycam.table.seats import Seats
from tallycam.table.settings import Settings
from tallycam.vision.sources.cameras import find_camera
from tallycam.vision.teaching import deck_name, lessons_of

router = APIRouter(tags=["tables"])


class SettingsChange(Body):
    """Only the fields that are given change."""

    say: SayMode = SayMode.REFEREE
    deck: str | None = None
    """The name of a taught deck."""
    camera: str | None = None
    """The id of one of the server's cameras. Choosing one clears `screen`."""
    screen: str | None = Field(default=None, pattern=r"^[A-Za-z0-9-]{1,64}$")
    """Any id of the client that will send frames. Choosing one clears `camera`."""
    mirror: bool = False
    seats: dict[str, float] | None = None
    """Degrees clockwise from the picture's bottom edge. Players left out sit between."""

    def applied(self, settings: Settings, setup: Setup) -> Settings:
        changes = self.model_dump(exclude_unset=True)
        if self.camera is not None and self.screen is not None:
            raise TallycamError("a table has either a camera or a screen that sends frames")
        if self.camera is not None or self.screen is not None:
            family_of(setup.game).referee()  # Refuses a game that has none.
            changes |= {"camera": self.camera, "screen": self.screen}
        if self.camera is not None and find_camera(self.camera) is None:
            raise TallycamError("the server has no camera called {name}", name=repr(self.camera))
        if self.deck is not None:
            lessons_of(self.deck)  # Refuses a deck that was never taught.
            changes["deck"] = deck_name(self.deck)
        if self.seats is not None:
            seats = Seats.placed(setup.names, self.seats)
            changes["seats"] = dict(zip(seats.names, seats.bearings, strict=True))
        return replace(settings, **changes)


class NewPlayer(Body):
    name: str
    numbers: tuple[int, ...] = ()
    """Lucky numbers, for all players or for none."""


class NewTable(Body):
    game: Game
    players: list[NewPlayer] = Field(examples=[[{"name": "Ana"}, {"name": "Ben"}]])
    """Clockwise."""
    options: dict[str, OptionValue] = Field(default_factory=dict)
    settings: SettingsChange = SettingsChange()


class NewDemo(Body):
    game: Literal[tuple(game.value for game in GAMES)]  # type: ignore[valid-type]


class Rematch(Body):
    order: list[str] | None = None
    """The players' names, clockwise, if they change seats."""
    players: list[NewPlayer] | None = None
    """Instead of `order`: other players, clockwise."""

    def setup_after(self, last: Setup) -> Setup:
        if self.players is not None and self.order is not None:
            raise TallycamError("give either an order or the players")
        if self.players is not None:
            return last.with_players([Player(each.name, each.numbers) for each in self.players])
        order = last.names if self.order is None else tuple(map(last.name, self.order))
        if sorted(order) != sorted(last.names):
            raise TallycamError("the order must name every player once")
        return last.with_players([last.players[last.seat(name)] for name in order])


@router.post("/tables", status_code=HTTPStatus.CREATED)
def start_table(new: NewTable, rooms: AllRooms) -> TableView:
    players = [Player(each.name, each.numbers) for each in new.players]
    setup = Setup.of(new.game, players, new.options)
    room = rooms.start(Record(setup), new.settings.applied(Settings(), setup))
    return TableView.of(room, Language.ENGLISH)


@router.post("/import", status_code=HTTPStatus.CREATED, dependencies=[PHOTO_TURN])
def import_record(
    record: Annotated[UploadFile, File(description="As `tallycam replay` reads it")],
    rooms: AllRooms,
) -> TableView:
    """Saves a game record as a new table, unless its `id` is that of a saved one."""
    room = rooms.import_record(Record.parse(record.file.read(records.MAX_BYTES + 1)))
    return TableView.of(room, Language.ENGLISH)


@router.post("/demo", status_code=HTTPStatus.CREATED)
def start_demo(new: NewDemo, rooms: AllRooms) -> TableView:
    """Plays a generated film to table 0, which is not saved."""
    return TableView.of(rooms.start_demo(demo_film(Game(new.game))), Language.ENGLISH)


@router.get("/tables/{table}")
def show_table(room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    room.attend()
    return TableView.of(room, language)


@router.delete("/tables/{table}", status_code=HTTPStatus.NO_CONTENT)
def delete_table(table: TableId, rooms: AllRooms) -> None:
    rooms.delete(table)


@router.patch("/tables/{table}/settings")
def change_settings(
    change: SettingsChange, room: TheRoom, rooms: AllRooms, language: InLanguage = Language.ENGLISH
) -> TableView:
    settings = change.applied(room.table.settings, room.table.setup)
    if settings.camera != room.table.settings.camera:
        rooms.free_camera(settings.camera)
    room.configure(settings)
    return TableView.of(room, language)


@router.post("/tables/{table}/rematch")
def rematch(wish: Rematch, room: TheRoom, rooms: AllRooms) -> TableView:
    """A new table with the same rules and, by default, players. Asking twice gives one."""
    again = rooms.start_rematch(room, wish.setup_after(room.table.state.setup))
    return TableView.of(again, Language.ENGLISH)


@router.get("/tables/{table}/record.json")
def export_record(room: TheRoom) -> Response:
    """The game as a record, which `tallycam replay` and `/api/import` read."""
    content = room.table.record().to_text().encode()
    return download(content, "application/json", f"{room.table.setup.game}-{room.id}.json")


@router.get(
    "/tables/{table}/sheet.csv",
    response_class=Response,
    responses={200: {"content": {"text/csv": {}}}},
)
def export_sheet(room: TheRoom) -> Response:
    content = to_csv(room.table.snapshot()).encode(CSV_ENCODING)
    return download(content, "text/csv", f"{room.table.setup.game}-{room.id}.csv")
