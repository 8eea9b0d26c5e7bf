"""The language of a request, and the page's words in it."""

from collections.abc import Mapping
from typing import Annotated

from fastapi import APIRouter, Depends
from pydantic import BaseModel
from starlette.requests import HTTPConnection

from tallycam.language import Language, translations

router = APIRouter(include_in_schema=False)


def language_of(request: HTTPConnection) -> Language:
    """That of `?language=`, or else the first in `Accept-Language` that there is, or English."""
    wanted = request.headers.get("accept-language", "").split(",")
    for tag in (request.query_params.get("language", ""), *wanted):
        code = tag.partition(";")[0].partition("-")[0].strip().lower()
        if code in list(Language):
            return Language(code)
    return Language.ENGLISH


RequestLanguage = Annotated[Language, Depends(language_of)]


class Words(BaseModel):
    language: Language
    languages: list[Language]
    words: Mapping[str, str]


@router.get("/words")
def page_words(language: RequestLanguage) -> Words:
    return Words(language=language, languages=list(Language), words=translations(language))
