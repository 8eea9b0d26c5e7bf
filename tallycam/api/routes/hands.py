"""Scoring a round of a hand game from one photo a player, or card by card."""

from typing import Annotated

from fastapi import APIRouter, Depends, Path
from pydantic import Field

from tallycam.api import pictures
from tallycam.api.problems import missing
from tallycam.api.routes.common import PHOTO_TURN, InLanguage, TheRoom
from tallycam.api.views.base import AtRevision, Body
from tallycam.api.views.table import TableView
from tallycam.engine.hands import HandCard
from tallycam.games.hand import draft
from tallycam.language import Language, Phrase

KEPT_SIDE = 2400

router = APIRouter(prefix="/tables/{table}/hands", tags=["rounds from hands"])


def _player(
    room: TheRoom,
    seat: Annotated[int, Path(ge=0, description="The player's place in the list, from 0")],
) -> str:
    names = room.table.setup.names
    if seat >= len(names):
        raise missing(Phrase("the table has {count} seats, numbered from 0")(count=len(names)))
    return names[seat]


Seated = Annotated[str, Depends(_player)]


class HandCardChange(Body):
    index: int = Field(ge=0)
    """Into the hand's cards; the one after the last adds a card."""
    card: HandCard | None
    """What it is worth, or a picture card's name. Null removes it."""
    stamp: int = 0
    """The hand's, as last seen. If its cards have other indexes now, the answer is 409."""


@router.post("/score")
def score_hands(
    seen: AtRevision, room: TheRoom, language: InLanguage = Language.ENGLISH
) -> TableView:
    """Once every player has a hand, and no card is unsure."""
    draft.score(room.table, seen.revision)
    return TableView.of(room, language)


@router.put("/{seat}/photo", dependencies=[PHOTO_TURN])
def read_hand_photo(
    player: Seated,
    photo: pictures.PhotoUpload,
    room: TheRoom,
    language: InLanguage = Language.ENGLISH,
) -> TableView:
    """Reads the cards that a player is left with."""
    draft.add_photo(room.table, player, pictures.uploaded(photo, KEPT_SIDE))
    return TableView.of(room, language)


@router.put("/{seat}/out")
def go_out(player: Seated, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    """Says that a player has no cards."""
    draft.go_out(room.table, player)
    return TableView.of(room, language)


@router.patch("/{seat}")
def set_hand_card(
    player: Seated, change: HandCardChange, room: TheRoom, language: InLanguage = Language.ENGLISH
) -> TableView:
    """A photographed picture card is also taught to the deck, which one undo takes back."""
    draft.set_card(room.table, player, change.index, change.card, change.stamp)
    return TableView.of(room, language)


@router.delete("/{seat}")
def clear_hand(player: Seated, room: TheRoom, language: InLanguage = Language.ENGLISH) -> TableView:
    draft.clear(room.table, player)
    return TableView.of(room, language)
