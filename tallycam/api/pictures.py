"""Pictures on their way in and out."""

import base64
from dataclasses import replace
from typing import Annotated, Any

import cv2
import numpy as np
from fastapi import File, Response, UploadFile

from tallycam.vision.annotate import annotate, shrunk
from tallycam.vision.cards import Card, Image, Point, Sighting
from tallycam.vision.sources.photos import encode_jpeg, load_photo

SHOWN_SIDE = 1000
CLOSE_UP_SIDE = 800
CLOSE_UP_MARGIN = 0.12
JPEG: dict[str, Any] = {
    "response_class": Response,
    "responses": {200: {"content": {"image/jpeg": {}}, "description": "The picture"}},
}
"""Describes a route that answers with a picture."""

PhotoUpload = Annotated[UploadFile, File(description="JPEG, PNG, WebP, HEIC, TIFF or BMP")]


def uploaded(photo: UploadFile) -> Image:
    return load_photo(photo.file.read())


def within(image: Image, side: int) -> Image:
    longer = max(image.shape[:2])
    return image if longer <= side else shrunk(image, side / longer)


def jpeg(image: Image, side: int = SHOWN_SIDE) -> Response:
    return Response(encode_jpeg(within(image, side)), media_type="image/jpeg")


def data_url(image: Image) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(encode_jpeg(image)).decode()}"


def close_up(image: Image, card: Card) -> Image:
    """The card enlarged first and marked after, so that the numbers on its symbols are sharp."""
    corners = np.array(card.corners)
    span = np.ptp(corners, axis=0)
    margin = CLOSE_UP_MARGIN * span.max()
    left, top = corners.min(axis=0) - margin
    scale = CLOSE_UP_SIDE / (span.max() + 2 * margin)
    width, height = ((span + 2 * margin) * scale).round().astype(int).tolist()
    mapping = np.array([[scale, 0, -left * scale], [0, scale, -top * scale]])
    enlarged = cv2.warpAffine(
        image, mapping, (width, height), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
    )

    def moved(point: Point) -> Point:
        return (point[0] - left) * scale, (point[1] - top) * scale

    a, b, c, d = map(moved, card.corners)
    marks = tuple(replace(m, at=moved(m.at), radius=m.radius * scale) for m in card.marks)
    marked = replace(card, corners=(a, b, c, d), marks=marks)
    return annotate(np.asarray(enlarged, np.uint8), Sighting((marked,)))
