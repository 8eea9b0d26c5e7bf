"""The part of `CardReader` that following a table needs."""

from typing import Protocol

from tallycam.vision.cards import Card, Image
from tallycam.vision.geometry import Points


class Reader(Protocol):
    def find(self, image: Image) -> Points: ...

    def read_at(self, image: Image, quads: Points) -> list[Card | None]: ...
