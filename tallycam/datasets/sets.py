"""Sets of scenes on disk: Ultralytics' oriented-box format, a truth file and a contact sheet."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from random import Random
from typing import Literal

from tallycam.datasets.canvas import draw_line
from tallycam.datasets.dealing import DeckKind
from tallycam.datasets.material import Material
from tallycam.datasets.scenes import Layout, Scene, Setting, render_scene
from tallycam.datasets.stage import PlacedCard
from tallycam.vision.annotate import AMBER, GREEN
from tallycam.vision.cards import Face, Image
from tallycam.vision.contact import contact_sheet, tile
from tallycam.vision.geometry import on_card, resized
from tallycam.vision.sources.photos import save_jpeg

Part = Literal["train", "val"]

SIZE = (1280, 960)
GROUPS = ("grids", "numbers", "symbols")
"""Scenes take turns at these, and the truth file has a set of each."""

_PICTURES, _BOARDS = 0.12, 0.05
_QUALITY = 92
_ON_THE_SHEET, _THUMBNAIL = 12, (480, 360)


@dataclass(frozen=True, slots=True)
class Series:
    """An endless, seeded series of scenes."""

    part: Part
    material: Material
    seed: int
    fair: bool

    def scene(self, number: int) -> Scene:
        rng = Random(f"{self.part} {self.seed} {number}")
        height, deck, layout = _subject(rng, GROUPS[number % len(GROUPS)])
        setting = Setting(SIZE, height, deck, layout, all_in_view=True, fair=self.fair)
        if layout != "3×4":
            setting = replace(setting, pictures=_PICTURES, board=rng.random() < _BOARDS)
        return render_scene(rng, self.material, setting)


def _subject(rng: Random, group: str) -> tuple[float, DeckKind, Layout]:
    if group == "grids":
        return rng.uniform(110, 200), "numbers", "3×4"
    layouts: list[Layout] = ["strewn", "strewn", "grid", "single"]
    if group == "symbols":
        layout = rng.choice(layouts)
        return rng.uniform(200, 700 if layout == "single" else 320), "lucky", layout
    layout = rng.choice([*layouts, "runs"])
    height = rng.uniform(200, 800) if layout == "single" else rng.uniform(100, 260)
    return height, "tiles" if rng.random() < 0.3 else "numbers", layout


def write_part(folder: Path, series: Series, numbers: Iterable[int]) -> None:
    """`images/PART`, `labels/PART`, `PART.jsonl` and `PART.jpg`, of one scene or more."""
    part = series.part
    (folder / "labels" / part).mkdir(parents=True, exist_ok=True)
    thumbnails: list[Image] = []
    with (folder / f"{part}.jsonl").open("w", encoding="utf-8") as truth:
        for number in numbers:
            scene, name = series.scene(number), f"{part}/{number:06}"
            save_jpeg(scene.image, folder / "images" / f"{name}.jpg", _QUALITY)
            (folder / "labels" / f"{name}.txt").write_text(_labels(scene), encoding="utf-8")
            line = truth_of(scene, f"images/{name}.jpg", GROUPS[number % len(GROUPS)])
            print(json.dumps(line), file=truth)
            if len(thumbnails) < _ON_THE_SHEET:
                thumbnails.append(_thumbnail(scene, name))
    title = f"{part}: the first scenes; amber cards cannot be decided from the picture"
    save_jpeg(contact_sheet(thumbnails, title), folder / f"{part}.jpg")


def write_description(folder: Path) -> None:
    """With no `path`, Ultralytics looks beside this file, so the folder can be moved."""
    description = "train: images/train\nval: images/val\nnames:\n  0: card\n"
    (folder / "data.yaml").write_text(description, encoding="utf-8")


def truth_of(scene: Scene, file: str, group: str) -> dict[str, object]:
    """A line of a truth file. A grid is given only where the picture decides all its cards."""
    line: dict[str, object] = {
        "file": file,
        "set": group,
        "as": "symbols" if group == "symbols" else "numbers",
        "cards": [_card_truth(card) for card in scene.cards if card.findable],
    }
    if scene.grid and not any(card.undecidable for card in scene.cards):
        values = [card.artwork.reading.value for card in scene.cards]
        cells = ["?" if value is None else value for value in values]
        line["grid"] = [[None if i is None else cells[i] for i in row] for row in scene.grid.rows]
    return line


def _card_truth(card: PlacedCard) -> dict[str, object]:
    reading = card.artwork.reading
    by_face: dict[Face, dict[str, object]] = {
        Face.NUMBER: {"value": reading.value},
        Face.SYMBOLS: {"counts": dict(reading.counts)},
        Face.SLAP: {"counts": {reading.symbol: 1}, "slap": reading.symbol},
        Face.BACK: {"back": True},
        Face.UNKNOWN: {"any": True},
    }
    at = [round(axis) for axis in on_card([(0.5, 0.5)], card.corners)[0].tolist()]
    return {
        "at": at,
        **by_face[reading.face],
        **({"undecidable": True} if card.undecidable else {}),
    }


def _labels(scene: Scene) -> str:
    quads = [card.corners / SIZE for card in scene.cards if card.findable]
    return "".join(
        "0 " + " ".join(f"{x:.5f}" for x in quad.clip(0, 1).flat) + "\n" for quad in quads
    )


def _thumbnail(scene: Scene, name: str) -> Image:
    small = resized(scene.image, *_THUMBNAIL)
    for card in scene.cards:
        colour = AMBER if card.undecidable else GREEN
        draw_line(small, card.corners * _THUMBNAIL[0] / SIZE[0], 1, colour, closed=True)
    return tile(small, [name], _THUMBNAIL)
