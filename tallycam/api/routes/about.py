"""What this server offers."""

from collections import Counter

import segno
from fastapi import APIRouter, Request

from tallycam.api.views.base import View
from tallycam.engine import Game, Setup
from tallycam.engine.lucky import COUNTS, TARGETS
from tallycam.engine.setup import BOXES, LUCKY_NUMBERS, MAX_NAME_LENGTH
from tallycam.vision.sources.cameras import list_cameras

router = APIRouter(tags=["server"])


class GameBox(View):
    players: list[int]
    """How many may play."""
    values: list[int]
    """On the number cards."""
    options: dict[str, bool | int]
    """With their defaults."""


class Catalogue(View):
    games: dict[Game, GameBox]
    max_name_length: int
    targets: list[str]
    counts: list[int]
    """How many of a symbol a `lucky` card can show."""
    lucky_numbers: list[int]
    dealt_numbers: dict[int, list[tuple[int, ...]]]
    """The lucky numbers that each seat gets by default, by the number of players."""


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
                players=list(box.players),
                values=list(box.values),
                options=_default_setup(game, box.players[0]).option_values,
            )
            for game, box in BOXES.items()
        },
        max_name_length=MAX_NAME_LENGTH,
        targets=list(TARGETS),
        counts=list(COUNTS),
        lucky_numbers=list(LUCKY_NUMBERS),
        dealt_numbers={
            seats: [player.numbers for player in _default_setup(Game.LUCKY, seats).players]
            for seats in BOXES[Game.LUCKY].players
        },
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


def _default_setup(game: Game, players: int) -> Setup:
    return Setup.of(game, [str(seat) for seat in range(players)])
