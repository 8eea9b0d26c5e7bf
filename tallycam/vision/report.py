"""What was seen, as JSON for programs and in words for people."""

from typing import Any

from tallycam.vision.cards import OTHER, Card, Face, Point, Reading, Sighting

Json = dict[str, Any]


def sighting_json(sighting: Sighting) -> Json:
    """`cards` and `grids`, as `tallycam read --json` prints them after `file`."""
    return {
        "cards": [card_json(card) for card in sighting.cards],
        "grids": [{"rows": [list(row) for row in grid.rows]} for grid in sighting.grids],
    }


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
    match reading.face:
        case Face.NUMBER:
            return str(reading.value)
        case Face.SYMBOLS:
            counted = [f"{count} {kind}" for kind, count in reading.counts if count]
            return ", ".join(counted) or "no symbols"
        case Face.SLAP:
            return f"slap {reading.symbol or OTHER}"
        case _:
            return reading.face.value


def _pixel(point: Point) -> list[int]:
    return [round(float(point[0])), round(float(point[1]))]
