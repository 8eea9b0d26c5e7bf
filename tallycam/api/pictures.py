"""Pictures on their way in and out."""

import base64
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
from fastapi import File, Response, UploadFile

from tallycam.api.decoding import decoded
from tallycam.language import Language
from tallycam.vision.annotate import annotate, shrunk
from tallycam.vision.cards import Card, Face, Image, Point, Sighting
from tallycam.vision.geometry import Points, rectify, sides
from tallycam.vision.sources.photos import encode_jpeg

SHOWN_SIDE = 1000
CLOSE_UP_SIDE = 800
CUT_OUT_SIDE = 320
CLOSE_UP_MARGIN = 0.12
MOST_CLOSE_UPS = 8
JPEG: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"image/jpeg": {}}, "description": "The picture"}},
}
"""Describes a route that answers with a picture."""

PhotoUpload = Annotated[UploadFile, File(description="JPEG, PNG, WebP, HEIC, TIFF or BMP")]


def uploaded(photo: UploadFile, side: int | None = None) -> Image:
    image = decoded(photo.file.read(), side).image
    return image if side is None else within(image, side)


def within(image: Image, side: int) -> Image:
    longer = max(image.shape[:2])
    return image if longer <= side else shrunk(image, side / longer)


def jpeg(image: Image, side: int = SHOWN_SIDE) -> Response:
    return Response(encode_jpeg(within(image, side)), media_type="image/jpeg")


def data_url(image: Image) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(encode_jpeg(image)).decode()}"


def close_ups(image: Image, cards: Sequence[Card], language: Language) -> list[Image]:
    """Each card of symbols by itself, as they are small, and then all the others together."""
    alone = [card for card in cards if card.reading.face is Face.SYMBOLS][:MOST_CLOSE_UPS]
    groups = [*([card] for card in alone), [card for card in cards if card not in alone]]
    return [close_up(image, group, language) for group in groups if group]


def close_up(image: Image, cards: Sequence[Card], language: Language) -> Image:
    """Enlarged first and marked after, so that the numbers on the symbols are sharp."""
    corners = np.array([card.corners for card in cards])
    margin = CLOSE_UP_MARGIN * np.ptp(corners, axis=1).max()
    size = np.array(image.shape[1::-1])
    left, top = np.clip(corners.min(axis=(0, 1)) - margin, 0, size - 1).astype(int).tolist()
    right, bottom = np.maximum(corners.max(axis=(0, 1)) + margin, 0).astype(int).tolist()
    cut = image[top : bottom + 1, left : right + 1]
    scale = CLOSE_UP_SIDE / max(cut.shape[:2])

    shown = tuple(moved(card, scale, (left, top)) for card in cards)
    return annotate(shrunk(cut, scale), Sighting(shown), language=language)


def cut_out(image: Image, corners: Points) -> Image:
    """One card, square on and unmarked, for a person to read."""
    width, height = sides(corners)
    scale = CUT_OUT_SIDE / max(width, height, 1)
    size = max(1, round(width * scale)), max(1, round(height * scale))
    return rectify(image, corners, size, CLOSE_UP_MARGIN)


def moved(card: Card, scale: float, origin: Point = (0, 0)) -> Card:
    def at(point: Point) -> Point:
        return (point[0] - origin[0]) * scale, (point[1] - origin[1]) * scale

    a, b, c, d = map(at, card.corners)
    marks = tuple(replace(m, at=at(m.at), radius=m.radius * scale) for m in card.marks)
    return replace(card, corners=(a, b, c, d), marks=marks)
