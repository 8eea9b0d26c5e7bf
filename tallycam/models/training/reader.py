"""The face reader: from a rough crop to the face, the value, the top and the true corners.

It also says where the numerals are, for a closer look by another net.
"""

import math
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from tallycam.datasets.canvas import rectangle
from tallycam.datasets.colours import any_colour
from tallycam.datasets.dealing import DeckKind
from tallycam.datasets.material import Material
from tallycam.datasets.scenes import Layout, Scene, Setting, new_dealer, render_scene
from tallycam.datasets.stage import PlacedCard
from tallycam.models import runtime
from tallycam.models.shapes import (
    EMBEDDING_LENGTH,
    HANDED,
    MIRRORED,
    NOT_A_CARD,
    NUMERAL_MAP,
    READER_CLASSES,
    READER_MARGIN,
    READER_SIZE,
)
from tallycam.models.training.embedding import embedding_loss
from tallycam.models.training.layers import Residual, convolution, standardised
from tallycam.models.training.pool import Example
from tallycam.models.training.recipe import Batch, stacked
from tallycam.models.training.views import (
    Cropping,
    in_order_of,
    oriented_box,
    relit,
    shaken,
    within,
)
from tallycam.vision.cards import Face
from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    as_points,
    on_card,
    overlap,
    share_inside,
    turned,
)
from tallycam.vision.reading.finder import find_at_scale
from tallycam.vision.reading.numerals import centre_and_size

STORED = Cropping((128, 176), 0.3)
_CELLS = np.stack(np.meshgrid(*map(np.arange, NUMERAL_MAP)), axis=-1) + 0.5
_VOTING_REACH = 0.85
"""In cells."""
_DECKS: dict[DeckKind, int] = {"numbers": 63, "tiles": 11, "lucky": 15, "other symbols": 11}
_LAYOUTS: dict[Layout, int] = {
    "grid": 38,
    "runs": 14,
    "strewn": 22,
    "piles": 11,
    "single": 8,
    "empty": 9,
}
_FACES_A_DECK, _SCENES_A_DECK, _MOST_A_SCENE, _MOST_MISTAKES = 7, 2, 7, 3
_MIRRORED_SHARE = 0.15
_CLOSE_SHARE, _ALONE_SHARE = 0.25, 0.12
"""Without these, the net learns that crisp edges on a flat ground are a whole picture's."""
_NO_CARD, _ROUGH = 0.5, 0.8
"""A box's overlap with a card: below the first it is no card, and below the second a rough one."""
_CORNER_SCALE = 0.1


@dataclass(frozen=True, slots=True)
class FaceTruth:
    classes: tuple[str, ...]
    """Two where the card could be a 6 or a 9."""
    box: Points
    """Like all places here, in fractions of the outline by which the example was cut."""
    numerals: Points
    """The outlines of those that show."""
    obscured: bool = False
    corners: Points | None = None
    """Where the card lies, if the example was not cut by its corners."""
    deck: int = 0
    design: int = 0
    """Cards that share both show the same face. Nought for what is no card."""


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 16, stride=2),
            convolution(16, 48, stride=2),
            convolution(48, 48),
            convolution(48, 96, stride=2),
            Residual(96),
            convolution(96, 192, stride=2),
            Residual(192),
            Residual(192),
        )
        # What is shown may be anywhere on the card; corners and the top depend on where it is.
        self.what = convolution(192, 256, size=1)
        self.where = convolution(192, 24, size=1)
        self.summary = nn.Sequential(
            nn.Linear(256 + 24 * math.prod(NUMERAL_MAP), 256, bias=False),
            nn.BatchNorm1d(256),
            nn.ReLU(),
        )
        self.head = nn.Linear(256, len(READER_CLASSES) + 4 + 8 + 1)
        self.details = convolution(192, 256, size=1)
        self.design = nn.Sequential(nn.Linear(512, 256, bias=False), nn.BatchNorm1d(256), nn.ReLU())
        self.embedding_head = nn.Linear(256, EMBEDDING_LENGTH)
        self.local_head = nn.Conv2d(256, len(READER_CLASSES), 1)
        self.spotting = nn.Sequential(convolution(192, 32), convolution(32, 32))
        self.numeral_head = nn.Conv2d(32, 5, 1)

    def forward(self, images: Tensor) -> tuple[Tensor, ...]:
        features = self.body(standardised(images))
        what = self.what(features)
        summary = self.summary(torch.cat([what.amax((2, 3)), self.where(features).flatten(1)], 1))
        faces, top, corners, obscured = self.head(summary).split([len(READER_CLASSES), 4, 8, 1], 1)
        design = self.design(torch.cat([summary, self.details(features).mean((2, 3))], 1))
        embedding = functional.normalize(self.embedding_head(design), dim=1)
        shifts = corners.reshape(-1, 4, 2) * _CORNER_SCALE
        votes = self.numeral_head(self.spotting(features)).permute(0, 2, 3, 1)
        answers = faces, top, shifts, obscured[:, 0], embedding, votes
        # Reading each numeral where it stands is only a lesson: it makes training much faster.
        return (*answers, self.local_head(what)) if self.training else answers


class ReaderRecipe:
    steps = 15700
    batch_size = 96
    together = 6
    reuse = 6.0
    input_size = READER_SIZE
    free_axes: Mapping[int, str] = {0: "cards"}
    outputs: tuple[str, ...] = ("faces", "top", "corner_shifts", "obscured", "embedding", "votes")

    def generate(self, material: Material, rng: Random) -> Iterable[Example[FaceTruth]]:
        """One deck on two tables, with the prints of each face side by side."""
        kind, deck = rng.choices([*_DECKS], [*_DECKS.values()])[0], rng.getrandbits(62)
        usual = Setting(
            (0, 0),
            rng.uniform(150, 230) if rng.random() < _CLOSE_SHARE else rng.triangular(44, 150, 80),
            kind,
            "grid",
            fair=rng.random() < 0.25,
            lucky_faces=(45, 42, 13),
            rare_type=rng.random() < 0.5,
            coloured=rng.random() < 0.3,
            pictures=0.28,
        )
        dealer = new_dealer(rng, material, usual).of_few_faces(rng, _FACES_A_DECK)
        examples: list[Example[FaceTruth]] = []
        for layout in rng.choices([*_LAYOUTS], [*_LAYOUTS.values()], k=_SCENES_A_DECK):
            height = max(usual.card_height * rng.uniform(0.75, 1.25), 44)
            side = round(height * (2.2 if layout == "single" else 3.3))
            setting = replace(
                usual,
                size=(side, side),
                card_height=height,
                layout=layout,
                covered=rng.choice([0, 0, 0.2, 0.5]),
                board=rng.random() < (0.85 if layout == "empty" else 0.08),
            )
            examples += _examples(rng, render_scene(rng, material, setting, dealer), height, deck)
        return sorted(examples, key=lambda example: example.truth.design)

    def batch(self, examples: Sequence[Example[FaceTruth]], rng: Random) -> Batch:
        return stacked([_view(rng, example) for example in examples])

    def difficulty(
        self, examples: Sequence[Example[FaceTruth]], rng: Random
    ) -> NDArray[np.floating]:
        wanted = {key: part.numpy() for key, part in self.batch(examples, rng).items()}
        faces, _, shifts, obscured, *_ = runtime.run("reader", list(wanted["images"]))
        face = np.abs(runtime.softmax(faces) - wanted["faces"]).max(1) * (1 - wanted["obscured"])
        cover = np.abs(runtime.sigmoid(obscured) - wanted["obscured"]) / 2
        slip = np.abs(shifts - wanted["shifts"]).mean((1, 2)) * wanted["is_card"]
        each = np.max([face, cover, 3 * slip - 0.05], axis=0).clip(0, 1)
        # The prints of one face stay or go together, since the embedding learns from pairs.
        designs = wanted["design"]
        alike = (designs[:, None] == designs) & (designs != 0) | np.eye(len(each), dtype=bool)
        return np.asarray(alike @ each / alike.sum(1))

    def new_net(self) -> nn.Module:
        return Reader()

    def losses(self, net: nn.Module, outputs: Any, batch: Batch) -> dict[str, Tensor]:
        faces, top, corners, obscured, embedding, votes, local = (each.float() for each in outputs)
        wanted, is_card, numerals = batch["faces"], batch["is_card"], batch["votes"][..., 0]
        face_loss = functional.cross_entropy(faces, wanted, reduction="none", label_smoothing=0.005)
        top_loss = functional.cross_entropy(top, batch["top"], reduction="none")
        local_loss = -(local.log_softmax(1) * wanted[..., None, None]).sum(1)
        corner_loss = functional.smooth_l1_loss(
            corners, batch["shifts"], reduction="none", beta=0.01
        )
        return {
            "face": (face_loss * (1 - 0.8 * batch["obscured"])).mean(),
            "top": 0.3 * (top_loss * is_card).mean(),
            "local": 0.4 * (local_loss * numerals).sum() / numerals.sum().clamp(min=1),
            "corners": 14 * (corner_loss.mean((1, 2)) * is_card).mean(),
            "obscured": 0.6
            * functional.binary_cross_entropy_with_logits(obscured, batch["obscured"]),
            "embedding": 0.4 * _embedding_loss(embedding, batch),
            "votes": _vote_loss(votes, batch),
        }

    def for_export(self, net: nn.Module) -> nn.Module:
        return net


def _examples(rng: Random, scene: Scene, height: float, deck: int) -> Iterator[Example[FaceTruth]]:
    cards = [card for card in scene.cards if card.showing > rng.uniform(0.5, 0.97)]
    for card in rng.sample(cards, min(len(cards), _MOST_A_SCENE)):
        yield Example.of(STORED.cut(scene.image, card.corners), _truth(card, deck))
    found = [find.corners for find in find_at_scale(scene.image, min(60 / height, 1), 0.12)]
    for card, box in _rough_finds(rng, scene, found):
        yield Example.of(STORED.cut(scene.image, box), _rough_truth(card, box, deck))
    for quad in _false_finds(rng, scene, height, found):
        truth = FaceTruth((NOT_A_CARD,), UNIT_SQUARE, as_points([]))
        yield Example.of(STORED.cut(scene.image, quad), truth)


def _embedding_loss(embedding: Tensor, batch: Batch) -> Tensor:
    """The same value in another deck counts as neither the same nor different."""
    deck, design = batch["deck"], batch["design"]
    usable = (design != 0) & (batch["obscured"] == 0)
    pairs, alike = usable[:, None] & usable, design[:, None] == design
    return embedding_loss(embedding, pairs & alike & (deck[:, None] == deck), pairs & ~alike)


def _vote_loss(votes: Tensor, batch: Batch) -> Tensor:
    """A person's own photos do not say where their numerals are."""
    wanted, known = batch["votes"], batch["deck"] != 0
    near = wanted[..., 0]
    there = functional.binary_cross_entropy_with_logits(votes[..., 0], near, reduction="none")
    place = functional.smooth_l1_loss(votes[..., 1:], wanted[..., 1:], reduction="none", beta=0.05)
    placing = (place.sum(-1) * near).sum() / near.sum().clamp(min=1)
    return 1.5 * (there.mean((1, 2)) * known).mean() + 0.25 * placing


def _truth(card: PlacedCard, deck: int) -> FaceTruth:
    artwork, reading = card.artwork, card.artwork.reading
    design = "6" if artwork.six_or_nine else artwork.name
    name = str(reading.value) if reading.face is Face.NUMBER else reading.face.value
    outlines = [
        (UNIT_SQUARE - 0.5) * numeral.size + numeral.at
        for numeral, shows in zip(artwork.numerals, card.numerals_showing, strict=True)
        if shows
    ]
    return FaceTruth(
        ("6", "9") if card.artwork.six_or_nine else (name,),
        within(oriented_box(card.corners), card.corners),
        as_points(outlines),
        card.obscured,
        deck=deck,
        design=zlib.crc32(design.encode() or artwork.sprite.tobytes()),
    )


def _rough_truth(card: PlacedCard, box: Points, deck: int) -> FaceTruth:
    truth, corners = _truth(card, deck), within(card.corners, box)
    numerals = on_card(truth.numerals, corners)
    return replace(truth, box=UNIT_SQUARE, numerals=numerals, corners=corners)


def _rough_finds(
    rng: Random, scene: Scene, found: Sequence[Points]
) -> Iterator[tuple[PlacedCard, Points]]:
    """Boxes that are on a card but fit it badly: the present finder's, and a made one."""
    cards = [card for card in scene.cards if card.showing > 0.8]
    if not cards:
        return
    askew = shaken(rng, UNIT_SQUARE, 0, 0.13)
    made = oriented_box(on_card(askew, rng.choice(cards).corners))
    fits = [
        (max(cards, key=lambda card: overlap(box, card.corners) * card.showing), box)
        for box in (made, *found)
    ]
    rough = (
        (card, in_order_of(card.corners, box))
        for card, box in fits
        if _NO_CARD < overlap(box, card.corners) < _ROUGH
    )
    yield from islice(rough, _MOST_MISTAKES)


def _false_finds(
    rng: Random, scene: Scene, height: float, found: Sequence[Points]
) -> Iterator[Points]:
    """The present finder's own mistakes, and made ones: clutter, bare table, part of a card,
    a card's worth of two, and several taken for one."""
    side = len(scene.image)
    anywhere = rng.uniform(0, side), rng.uniform(0, side)
    made = [rectangle(anywhere, height * 0.7, height, rng.uniform(0, 360)), *scene.decoys]
    if scene.cards:
        part = UNIT_SQUARE * rng.uniform(0.25, 0.5) + (rng.uniform(0, 0.6), rng.uniform(0, 0.6))
        end = turned(UNIT_SQUARE * (1, 0.42) + (0, 0.58), 1)
        astride = UNIT_SQUARE + rng.choice([(0.52, 0), (0, 0.52), (0.5, 0.45), (1, 0)])
        several = turned(UNIT_SQUARE * (rng.choice([2.02, 2.02, 3]), 1), 1)
        card = rng.choice(scene.cards).corners
        made += [on_card(unit, card) for unit in rng.sample([part, end, astride, several], 2)]

    def is_no_card(quad: Points) -> bool:
        apart = all(overlap(quad, card.corners) < _NO_CARD for card in scene.cards)
        return apart and share_inside(quad, (side, side)) > 0.6

    bare = not scene.cards
    yield from islice(filter(is_no_card, rng.sample(made, min(len(made), 1 + 8 * bare))), 2)
    yield from islice(filter(is_no_card, found), _MOST_MISTAKES * (1 + bare))


def _view(rng: Random, example: Example[FaceTruth]) -> dict[str, object]:
    truth = example.truth
    first_look = rng.random() < 0.45
    corners = UNIT_SQUARE if truth.corners is None else truth.corners
    crop = example.image
    if truth.classes != (NOT_A_CARD,) and rng.random() < _ALONE_SHARE:
        crop = STORED.alone(crop, corners, any_colour(rng))
    if truth.corners is not None:
        quad = shaken(rng, truth.box, 0.005, 0.025)
    elif first_look:
        quad = shaken(rng, truth.box, 0.015, rng.uniform(0.015, 0.06))
    else:
        quad = shaken(rng, UNIT_SQUARE, rng.uniform(0.005, 0.03), 0.015)
    # Crops are cut with the long side upright, which perspective sometimes gets wrong.
    turns = rng.choice([0, 2]) + (rng.random() < (0.25 if first_look else 0.04))
    classes = truth.classes
    if rng.random() < _MIRRORED_SHARE:
        quad, corners = quad[[1, 0, 3, 2]], corners[[1, 0, 3, 2]]
        if classes[0] in HANDED:
            classes = (MIRRORED,)
        truth = replace(truth, design=0)
    quad = turned(quad, turns)
    image = STORED.view(crop, quad, READER_SIZE, READER_MARGIN)
    return {
        "images": relit(rng, image, keep_colours=False),
        "faces": [(name in classes) / len(classes) for name in READER_CLASSES],
        "top": -turns % 4,
        "shifts": within(turned(corners, turns), quad) - UNIT_SQUARE,
        "votes": _votes(within(truth.numerals, quad)),
        "obscured": float(truth.obscured),
        "is_card": float(truth.classes != (NOT_A_CARD,)),
        "deck": truth.deck,
        "design": truth.design,
    }


def _votes(outlines: Points) -> Points:
    votes = np.zeros((*NUMERAL_MAP[::-1], 5), np.float32)
    for outline in outlines.reshape(-1, 4, 2):
        cells = (outline + READER_MARGIN) / (1 + 2 * READER_MARGIN) * NUMERAL_MAP
        centre, size = centre_and_size(as_points(cells))
        offsets = centre - _CELLS
        near = np.linalg.norm(offsets, axis=-1) < _VOTING_REACH
        votes[near, 0], votes[near, 1:3], votes[near, 3:] = 1, offsets[near], np.log(size)
    return votes
