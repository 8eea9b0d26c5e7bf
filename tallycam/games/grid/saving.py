"""What was seen of the grids, as the JSON of a note in the game's log."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from tallycam.engine.setup import Setup
from tallycam.engine.shapes import plain
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import Placement, Slot
from tallycam.vision.cards import Card, Doubt, Face, Reading

Placements = Mapping[str, tuple[Placement, ...]]

READINGS_KEPT = 3


def placements_to_json(placements: Placements) -> dict[str, Any]:
    """A card is written once, and is the same card in each placement that it is read back into."""
    cards: dict[Card, int] = {}

    def saved(slot: Slot) -> dict[str, Any]:
        number = {"card": cards.setdefault(slot.card, len(cards))} if slot.card else {}
        return {**plain(replace(slot, card=None)), **number}

    grids = {
        name: [[list(map(saved, row)) for row in way.slots] for way in ways]
        for name, ways in placements.items()
    }
    return {"grids": grids, "cards": list(map(_card_to_json, cards))}


def placements_from_json(data: Mapping[str, Any]) -> Placements:
    cards = list(map(_card_from_json, data["cards"]))

    def slot(saved: Mapping[str, Any]) -> Slot:
        card = cards[saved["card"]] if "card" in saved else None
        return Slot(**{**saved, "card": card, "doubt": _doubt(saved.get("doubt"))})

    return {
        name: tuple(Placement(tuple(tuple(map(slot, row)) for row in way)) for way in ways)
        for name, ways in data["grids"].items()
    }


def sheet_to_json(sheet: RoundSheet) -> dict[str, Any]:
    return {**placements_to_json(sheet.placements), "finishers": sheet.finishers}


def sheet_from_json(data: Mapping[str, Any], setup: Setup) -> RoundSheet:
    return RoundSheet(setup, placements_from_json(data), tuple(data["finishers"]))


def _card_to_json(card: Card) -> list[Any]:
    corners = [[round(x), round(y)] for x, y in card.corners]
    odds = [[each.face, each.value, round(p, 3)] for each, p in card.odds[:READINGS_KEPT]]
    return [corners, odds, card.doubt]


def _card_from_json(data: Sequence[Any]) -> Card:
    corners, odds, doubt = data
    a, b, c, d = ((x, y) for x, y in corners)
    readings = tuple((Reading(Face(face), value), p) for face, value, p in odds)
    return Card((a, b, c, d), readings, _doubt(doubt))


def _doubt(saved: str | None) -> Doubt | None:
    return None if saved is None else Doubt(saved)
