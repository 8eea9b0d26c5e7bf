"""What this server offers."""

from collections import Counter

import segno
from fastapi import APIRouter, Request

from tallycam.api.views.base import View
from tallycam.api.views.box import GameBox
from tallycam.api.words import language_of
from tallycam.engine import Game
from tallycam.engine.setup import MAX_NAME_LENGTH
from tallycam.games.lucky.view import LuckyFacts
from tallycam.vision.sources.cameras import list_cameras

router = APIRouter(tags=["server"])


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
def list_games(request: Request) -> Catalogue:
    """Its words are in the request's language."""
    return Catalogue(
        games={game: GameBox.of(game, language_of(request)) for game in Game},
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
