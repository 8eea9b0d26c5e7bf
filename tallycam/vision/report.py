"""What was seen, as JSON for programs and in words for people."""

from typing import Any

from tallycam.language import Phrase
from tallycam.vision.cards import OTHER, Card, Face, Point, Reading, Sighting

Json = dict[str, Any]

_KINDS = {
    "mushroom": Phrase("mushroom"),
    "pig": Phrase("pig"),
    "sweep": Phrase("sweep"),
    OTHER: Phrase("other"),
}


def sighting_json(sighting: Sighting) -> Json:
    """`cards`, `grids` and any `sum` and `mirrored`, as `tallycam read --json` prints them."""
    total = sum_of(sighting)
    return {
        "cards": [card_json(card) for card in sighting.cards],
        "grids": [{"rows": [list(row) for row in grid.rows]} for grid in sighting.grids],
        **({} if total is None else {"sum": total}),
        **({"mirrored": True} if sighting.mirrored else {}),
    }


def sum_of(sighting: Sighting) -> int | None:
    """Of the number cards, guesses included. `None` if there are none."""
    values = [card.reading.value for card in sighting.cards if card.reading.value is not None]
    return int(sum(values)) if values else None


def card_json(card: Card) -> Json:
    """An unsure card also has `doubt` and any `runner_up`; a card of symbols has `marks`."""
    report = {
        "corners": [_pixel(corner) for corner in card.corners],
        **reading_json(card.reading),
        "sure": card.sure,
        "confidence": round(float(card.confidence), 3),
    }
    if card.doubt is not None:
        report["doubt"] = card.doubt.value
        if card.runner_up is not None:
            report["runner_up"] = reading_json(card.runner_up)
    if card.reading.face is Face.SYMBOLS:
        report["marks"] = [
            {"kind": mark.kind, "at": _pixel(mark.at), "radius": round(float(mark.radius))}
            for mark in card.marks
        ]
    return report


def reading_json(reading: Reading) -> Json:
    """`face`, with its `value`, `counts` or `symbol`."""
    report: Json = {"face": reading.face.value}
    if reading.value is not None:
        report["value"] = int(reading.value)
    elif reading.face is Face.SYMBOLS:
        report["counts"] = {kind: int(count) for kind, count in reading.counts}
    elif reading.face is Face.SLAP:
        report["symbol"] = reading.symbol
    return report


def describe(reading: Reading) -> str:
    """`7`, `4 mushroom, 2 pig`, `slap pig`, `back` or `unknown`."""
    return caption(reading).text()


def caption(reading: Reading) -> Phrase:
    match reading.face:
        case Face.NUMBER:
            return Phrase.literal(str(reading.value))
        case Face.SYMBOLS:
            counted = [
                Phrase("{count} {kind}")(count=int(count), kind=_KINDS.get(kind, kind))
                for kind, count in reading.counts
                if count
            ]
            return Phrase.joined(counted, ", ") if counted else Phrase("no symbols")
        case Face.SLAP:
            kind = reading.symbol or OTHER
            return Phrase("slap {kind}")(kind=_KINDS.get(kind, kind))
        case Face.BACK:
            return Phrase("back", "of a card")
        case _:
            return Phrase("unknown")


def _pixel(point: Point) -> list[int]:
    return [round(float(point[0])), round(float(point[1]))]
