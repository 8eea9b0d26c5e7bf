"""Decide where the cards are, from the finder's boxes and a look at each."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from tallycam.vision.geometry import (
    UNIT_SQUARE,
    Points,
    area,
    as_points,
    on_card,
    shared_area,
    sides,
)
from tallycam.vision.reading.crowding import with_room
from tallycam.vision.reading.faces import Look, look_at
from tallycam.vision.reading.finder import Find, find_again, find_cards
from tallycam.vision.reading.pyramid import Pyramid

IS_A_CARD = 0.5

_CONFIDENT_FIND, _NOTABLE_FIND = 0.6, 0.3
_LEAST_JOINT_ODDS = 3.5
_IN_THE_WAY = 0.3
"""The share of the smaller outline that lies on the other."""
_LIKE_AREA, _LIKE_SIDE = 1.6, 1.35
_SQUARE = 0.88
_A_DECK, _PEERS = 3, 5  # cards
_NEIGHBOURS = UNIT_SQUARE + as_points([(1.1, 0), (-1.1, 0), (0, 1.08), (0, -1.08)])[:, None]

Candidate = tuple[Find, Look]


def search(picture: Pyramid, any_face: bool) -> list[Look]:
    """A look at each card. With `any_face`, the finder's word is enough, as a taught deck needs.

    Where the finder falters, the picture is searched again, and so is the room beside each card.
    """
    candidates = _looked_at(picture, find_cards(picture))
    chosen = _chosen(candidates, any_face)
    if not _faltered(candidates, chosen):
        return [look for _, look in chosen]
    length = float(np.median([find.length for find, _ in chosen or candidates[:1]]))
    settled = [look.corners for find, look in chosen if find.score > _CONFIDENT_FIND]
    fresh = [find for find in find_again(picture, length) if with_room([find.corners], settled)]
    looks = [look for _, look in _chosen([*candidates, *_looked_at(picture, fresh)], any_face)]
    newest = [look for look in looks if look.is_plainly_a_card]
    while newest:
        beside = (place for look in newest for place in on_card(_NEIGHBOURS, look.corners))
        newest = overlooked(picture, beside, looks)
        looks += newest
    return looks


def overlooked(picture: Pyramid, places: Iterable[Points], known: Sequence[Look]) -> list[Look]:
    """The cards that lie in any of these places, and are of the size that the place expects."""
    taken = [look.corners for look in known]
    free = [place for place in places if with_room([place], taken, _IN_THE_WAY)]
    free = [free[index] for index in with_room(free)]
    looks = [
        look
        for place, look in zip(free, look_at(picture, free), strict=True)
        if look.is_plainly_a_card and 1 / _LIKE_AREA < area(look.corners) / area(place) < _LIKE_AREA
    ]
    return [looks[i] for i in with_room([look.corners for look in looks], taken, _IN_THE_WAY)]


def _looked_at(picture: Pyramid, finds: Sequence[Find]) -> list[Candidate]:
    return list(zip(finds, look_at(picture, [find.corners for find in finds]), strict=True))


def _chosen(candidates: Iterable[Candidate], any_face: bool) -> list[Candidate]:
    """One a card. A corner numeral or a panel that passes for a card lies on a larger one."""
    plausible = (pair for pair in candidates if _is_plausible(*pair, any_face))
    ranked = _without_groups(sorted(plausible, key=lambda pair: -_claim(*pair)))
    if not any_face:
        misfits = _misfits(ranked)
        ranked = [pair for pair in ranked if pair[1] not in misfits]
    kept = (ranked[index] for index in with_room([look.corners for _, look in ranked]))
    return sorted(kept, key=lambda pair: pair[1].corners[:, 1].sum())


def _without_groups(ranked: Sequence[Candidate]) -> list[Candidate]:
    """From afar a neat grid passes for one large card. But plain cards make up most of it."""
    plain = [
        (look.corners, area(look.corners))
        for find, look in ranked
        if look.is_plainly_read and find.score > _NOTABLE_FIND
    ]

    def is_a_group(corners: Points) -> bool:
        whole = area(corners)
        parts = [quad for quad, size in plain if size < whole / _A_DECK]
        return sum(shared_area(parts[index], corners) for index in with_room(parts)) > whole / 2

    return [pair for pair in ranked if not is_a_group(pair[1].corners)]


def _misfits(ranked: Sequence[Candidate]) -> list[Look]:
    """Those unlike the cards near them in size or shape: a coaster, or the cloth's pattern."""
    doubtful = [look for _, look in ranked if not look.is_plainly_read]
    backs = [look for _, look in ranked if look.is_a_back]
    if not (doubtful or backs):
        return []
    deck = [look for find, look in ranked if look.is_plainly_read and find.score > _CONFIDENT_FIND]
    deck = [deck[index] for index in with_room([look.corners for look in deck])]
    if len(deck) < _A_DECK:
        # Any pattern passes for a back. But cards are oblong, and a board or its squares are not.
        alone = [*doubtful, *backs] if all(look.is_a_back for look in deck) else []
        return [x for x in alone if min(sides(x.corners)) > _SQUARE * max(sides(x.corners))]
    centres = np.array([look.corners.mean(axis=0) for look in deck])
    sizes = np.array([sorted(sides(look.corners)) for look in deck])

    def fits(look: Look) -> bool:
        nearest = np.linalg.norm(centres - look.corners.mean(axis=0), axis=1).argsort()[:_PEERS]
        ratios = sizes[nearest] / sorted(sides(look.corners))
        return bool((np.maximum(ratios, 1 / ratios) < _LIKE_SIDE).all(axis=1).any())

    return [look for look in doubtful if not fits(look)]


def _is_plausible(find: Find, look: Look, any_face: bool) -> bool:
    """Either net's doubt can be outweighed by the other's certainty."""
    if look.cardness < IS_A_CARD:
        return any_face and find.score > _CONFIDENT_FIND
    return _odds(find.score) * math.sqrt(_odds(look.cardness)) > _LEAST_JOINT_ODDS


def _odds(chance: float) -> float:
    return chance / max(1 - chance, 1e-4)


def _claim(find: Find, look: Look) -> float:
    return find.score * (look.cardness - look.unknown / 2) * math.sqrt(area(look.corners))


def _faltered(candidates: Sequence[Candidate], chosen: Sequence[Candidate]) -> bool:
    """A card was only just found, or something card-like beside the cards was refused."""
    notable = [find.corners for find, _ in candidates if find.score > _NOTABLE_FIND]
    return any(find.score < _CONFIDENT_FIND for find, _ in chosen) or bool(
        with_room(notable, [look.corners for _, look in chosen])
    )
