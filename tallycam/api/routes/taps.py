"""Tapping in who grabbed what on the open `lucky` card, from any number of screens."""

from fastapi import APIRouter

from tallycam.api.routes.common import InLanguage, TheRoom
from tallycam.api.views.base import AtRevision
from tallycam.api.views.table import TableView
from tallycam.games.lucky import taps
from tallycam.language import Language

router = APIRouter(prefix="/tables/{table}/taps", tags=["play"])


class Tap(AtRevision):
    player: str
    target: str
    on: bool = True
    """False takes that grab away again."""


@router.post("")
def tap(given: Tap, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Adds a grab after the others, or names the winner of a slap. Nothing is scored yet."""
    with room.table.lock:
        room.table.check(given.revision)
        taps.tap(room.table, given.player, given.target, on=given.on)
        return TableView.of(room, language)


@router.post("/score")
def score_taps(
    seen: AtRevision, room: TheRoom, language: InLanguage = Language.ENGLISH
) -> TableView:
    """Settles the card with the taps from all screens."""
    with room.table.lock:
        room.table.apply(taps.tapped(room.table) or taps.NOBODY_MOVED, revision=seen.revision)
        return TableView.of(room, language)
