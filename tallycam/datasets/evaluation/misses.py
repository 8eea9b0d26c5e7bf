"""Pictures of what went wrong: each such photo, marked, and a contact sheet for each set."""

import re
from collections import Counter, defaultdict
from pathlib import Path

import cv2
import numpy as np

from tallycam.datasets.evaluation.scoring import Pair, Verdict
from tallycam.vision.annotate import (
    RED,
    WHITE,
    annotate,
    draw_mark,
    draw_outline,
    draw_tag,
    shrunk,
)
from tallycam.vision.cards import Card, Image, Point
from tallycam.vision.contact import TILE_SIDE, contact_sheet, tile
from tallycam.vision.report import describe
from tallycam.vision.sources.photos import save_jpeg

PHOTO_SIDE = 1600
MOST_TILES = 70
CONTEXT = 1.35
"""A tile's side, in lengths of its card."""


class MissAlbum:
    """Writes `SET/PHOTO.jpg` as verdicts come, and `SET.jpg` at the end."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._tiles: defaultdict[str, dict[str, list[Image]]] = defaultdict(dict)
        self._totals: defaultdict[str, Counter[str]] = defaultdict(Counter)

    def add(self, verdict: Verdict, image: Image) -> None:
        photo = verdict.photo
        if not verdict.faults and (photo.grid is None or verdict.grid_right):
            return
        name = f"{_file_name(photo.file)}.jpg"
        save_jpeg(_marked_photo(verdict, image), self._folder / _file_name(photo.set) / name)
        for pair in verdict.faults:
            self._totals[photo.set][str(pair.fault)] += 1
            tiles = self._tiles[photo.set].setdefault(str(pair.fault), [])
            if len(tiles) < MOST_TILES:
                tiles.append(_tile(pair, verdict, image))

    def write_sheets(self) -> list[Path]:
        """Where there are too many misses for a sheet, each kind of fault gets an equal share."""
        paths = []
        for name, by_fault in self._tiles.items():
            ranked = [(rank, fault) for fault in by_fault for rank in range(len(by_fault[fault]))]
            chosen = sorted(sorted(ranked)[:MOST_TILES], key=lambda entry: entry[::-1])
            totals = ", ".join(f"{count} {fault}" for fault, count in self._totals[name].items())
            title = f"{name}: {totals} ({len(chosen)} shown)"
            paths.append(self._folder / f"{_file_name(name)}.jpg")
            tiles = [by_fault[fault][rank] for rank, fault in chosen]
            save_jpeg(contact_sheet(tiles, title), paths[-1])
        return paths


def _file_name(text: str) -> str:
    """Names come from the truth file, and must not lead out of the folder."""
    return re.sub(r"[^\w-]", "_", text)[-120:] or "_"


def _marked_photo(verdict: Verdict, image: Image) -> Image:
    canvas = annotate(image, verdict.sighting, max_side=PHOTO_SIDE)
    scale = canvas.shape[1] / image.shape[1]
    for pair in verdict.faults:
        if pair.card is not None:
            outline = [(x * scale, y * scale) for x, y in pair.card.corners]
            draw_outline(canvas, outline, RED, dashed=not pair.card.sure)
        x, y = _centre(pair, image)
        word = "missed" if pair.card is None else "is"
        text = "extra" if pair.truth is None else f"{word} {pair.truth}"
        draw_tag(canvas, text, (x * scale, y * scale), max(canvas.shape) / 80, RED)
    return canvas


def _centre(pair: Pair, image: Image) -> Point:
    if pair.card is not None:
        return pair.card.centre
    return (pair.truth and pair.truth.at) or (image.shape[1] / 2, image.shape[0] / 2)


def _span(pair: Pair, verdict: Verdict, image: Image) -> float:
    """How much of the photo to show. A missed card is taken to be as large as the found ones."""
    if pair.card is None and not (pair.truth and pair.truth.at):
        return float(max(image.shape))
    cards = [pair.card] if pair.card else verdict.sighting.cards
    lengths = [np.ptp(card.corners, axis=0).max() for card in cards] or [max(image.shape) / 2]
    return max(CONTEXT * float(np.median(lengths)), 16.0)


def _tile(pair: Pair, verdict: Verdict, image: Image) -> Image:
    span, (x, y) = _span(pair, verdict, image), _centre(pair, image)
    scale = TILE_SIDE / span
    source, zoom = (shrunk(image, scale), 1.0) if scale < 1 else (image, scale)
    shift = TILE_SIDE / 2 - x * scale, TILE_SIDE / 2 - y * scale
    matrix = np.array([[zoom, 0, shift[0]], [0, zoom, shift[1]]])
    picture = np.asarray(cv2.warpAffine(source, matrix, (TILE_SIDE, TILE_SIDE)), np.uint8)
    for card in verdict.sighting.cards:
        outline = (np.array(card.corners) * scale + shift).round().astype(np.int32)
        colour = RED if card is pair.card else WHITE
        cv2.polylines(picture, [outline], True, colour, 1, cv2.LINE_AA)
    for mark in pair.card.marks if pair.card else ():
        at = mark.at[0] * scale + shift[0], mark.at[1] * scale + shift[1]
        draw_mark(picture, mark.kind, at, mark.radius * scale, mark.kind[0])
    lines = [f"{pair.fault}: {Path(verdict.photo.file).name}", f"truth: {pair.truth or 'no card'}"]
    return tile(picture, [*lines, _reading(pair.card)])


def _reading(card: Card | None) -> str:
    if card is None:
        return "read: nothing"
    return f"read: {describe(card.reading)} ({card.confidence:.2f}) {card.doubt or ''}"
