"""What this server offers."""

from collections import Counter

import segno
from fastapi import APIRouter, Request

from tallycam.api.views.base import View
from tallycam.engine import Game
from tallycam.engine.setup import MAX_NAME_LENGTH
from tallycam.games.lucky.view import LuckyFacts
from tallycam.table.family import family_of
from tallycam.vision.sources.cameras import list_cameras

router = APIRouter(tags=["server"])


class GameBox(View):
    family: str
    """Games of one family are played on the same screens."""
    live: bool
    """Whether a camera can follow the play."""
    players: list[int]
    """How many may play."""
    values: list[int]
    """On the number cards."""
    shape: tuple[int, int]
    """The rows and columns of a player's grid; 0 and 0 in a game without."""
    options: dict[str, bool | int]
    """With their defaults."""


class Catalogue(LuckyFacts):
    games: dict[Game, GameBox]
    max_name_length: int


class Invitation(View):
    address: str
    qr: str
    """The address as a QR code, in a data URL."""


class ServerFacts(View):
    version: str
    invitation: Invitation | None
    """Only with `--lan`."""


class ServerCamera(View):
    id: str
    name: str


@router.get("/games")
def list_games() -> Catalogue:
    return Catalogue(
        games={
            game: GameBox(
                family=game.box.family,
                live=family_of(game).live,
                players=list(game.box.players),
                values=list(game.box.values),
                shape=game.box.shape,
                options={name: getattr(game.box.defaults, name) for name in game.box.options},
            )
            for game in Game
        },
        max_name_length=MAX_NAME_LENGTH,
        **dict(LuckyFacts.of_box()),
    )


@router.get("/server")
def describe_server(request: Request) -> ServerFacts:
    facts = ServerFacts(version=request.app.version, invitation=None)
    if address := request.app.state.access.invitation:
        qr = segno.make(address).svg_data_uri(light="white", omitsize=True)
        facts.invitation = Invitation(address=address, qr=qr)
    return facts


@router.get("/cameras")
def list_server_cameras() -> list[ServerCamera]:
    cameras = list_cameras()
    namesakes = Counter(camera.name for camera in cameras)
    # A name outlives unplugging, which a number may not.
    return [
        ServerCamera(
            id=each.name if namesakes[each.name] == 1 else str(each.number), name=each.name
        )
        for each in cameras
    ]
