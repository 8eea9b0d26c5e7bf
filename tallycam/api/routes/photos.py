"""Reading one photo."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Form

from tallycam.api import pictures
from tallycam.api.decoding import decoded
from tallycam.api.routes.common import PHOTO_TURN
from tallycam.api.views.cards import PhotoReport
from tallycam.api.words import RequestLanguage
from tallycam.vision.annotate import annotate
from tallycam.vision.readers import expecting, open_reader
from tallycam.vision.report import sighting_json

ANNOTATED_SIDE = 1600

router = APIRouter(tags=["photos"])


@router.post("/read", dependencies=[PHOTO_TURN], response_model_exclude_unset=True)
def read_photo(
    photo: pictures.PhotoUpload,
    language: RequestLanguage,
    kind: Annotated[Literal["numbers", "symbols"] | None, Form(alias="as")] = None,
    deck: Annotated[str | None, Form(description="The name of a taught deck")] = None,
    marked: Annotated[
        bool, Form(alias="annotate", description="Also answer with `picture` and `close_ups`")
    ] = False,
) -> PhotoReport:
    """The cards in a photo, as `tallycam read --json` prints them."""
    sent = decoded(photo.file.read())
    image = sent.image
    sighting = open_reader(expecting(kind), deck).read(image)
    as_sent = replace(sighting, cards=tuple(pictures.moved(c, sent.scale) for c in sighting.cards))
    report = PhotoReport(file=photo.filename or "", **sighting_json(as_sent))
    if marked:
        whole = annotate(image, sighting, max_side=ANNOTATED_SIDE, language=language)
        report.picture = pictures.data_url(whole)
        enlarged = pictures.close_ups(image, sighting.cards, language)
        report.close_ups = [pictures.data_url(each) for each in enlarged]
    return report
