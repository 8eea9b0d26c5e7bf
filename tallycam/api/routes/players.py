"""Mending names. Joining and leaving are events."""

from fastapi import APIRouter
from pydantic import Field

from tallycam.api.routes.common import InLanguage, TheRoom
from tallycam.api.views.base import AtRevision
from tallycam.api.views.table import TableView
from tallycam.language import Language
from tallycam.table.renaming import rename

router = APIRouter(prefix="/tables/{table}", tags=["play"])


class NewNames(AtRevision):
    names: dict[str, str] = Field(examples=[{"Anna": "Ana"}], max_length=100)
    """Each new name, under the old one."""


@router.patch("/players")
def rename_players(
    change: NewNames, room: TheRoom, language: InLanguage = Language.ENGLISH
) -> TableView:
    """The names change throughout the game, its record and the history. One undo takes it back."""
    rename(room.table, change.names, revision=change.revision)
    return TableView.of(room, language)
