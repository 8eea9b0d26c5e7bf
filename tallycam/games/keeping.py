"""Keeping what the camera saw and what was made of it, so that a ruling can be explained."""

import json
import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from tallycam.engine import Record
from tallycam.engine.shapes import plain
from tallycam.table.playback import KeptFrame
from tallycam.table.seats import Seats, bearing_from
from tallycam.table.settings import Settings
from tallycam.vision.report import card_json
from tallycam.vision.sources.kept import Kept, KeptError, KeptWriter
from tallycam.vision.tracking.observation import Observation, TrackedCard, TrackedHand

TRACE, GAME = "trace.jsonl", "game.json"
SURELY_THEIRS = 0.9
REPORTED = 30.0  # seconds
STILL_RATE = 10  # frames a second

Seen = tuple[bytes, Observation, bool]
"""A frame as JPEG, what was observed in it, and whether it began a source."""


class Keeper:
    def __init__(self, folder: Path, record: Record, played: int, settings: Settings) -> None:
        """Of the record's events, the first `played` came before the first frame."""
        self._frames, self._trace = KeptWriter(folder), folder / TRACE
        self._last: object = None
        view = Settings(deck=settings.deck, seats=settings.seats, mirror=settings.mirror)
        game = {"record": record.to_json(), "played": played, "settings": plain(view)}
        (folder / GAME).write_text(json.dumps(game), "utf-8")
        self._trace.touch()

    def keep(self, seen: Seen, seats: Seats) -> None:
        jpeg, observation, first = seen
        self._frames.write(jpeg, observation.time, first=first)
        line = {
            "hands": [_hand(hand, observation, seats) for hand in observation.hands],
            "cards": [_card(card) for card in observation.cards],
            "size": observation.size,
            "cut": observation.cut,
        }
        if line != self._last:
            with self._trace.open("a", encoding="utf-8") as trace:
                print(json.dumps({"t": round(observation.time, 3), **line}), file=trace)
        self._last = line


def report(frames: Sequence[KeptFrame], seats: Seats, record: Record, settings: Settings) -> bytes:
    """The same folder as one zip file, of the last seconds in which anything moved."""
    end = max((each.time for each in frames if each.moving), default=frames[-1].time)
    recent = [each for each in frames if each.time > end - REPORTED]
    with tempfile.TemporaryDirectory() as scratch:
        keeper = Keeper(folder := Path(scratch, "report"), record, recent[0].played, settings)
        for frame, after in zip(recent, [*recent[1:], recent[-1]], strict=True):
            # Stillness was not kept frame by frame, and must not pass for a stalled camera.
            is_still = not (frame.moving and after.moving)
            ticks = round((after.time - frame.time) * STILL_RATE) if is_still else 1
            for tick in range(max(ticks, 1)):
                observation = replace(frame.observation, time=frame.time + tick / STILL_RATE)
                keeper.keep((frame.jpeg, observation, False), seats)
        return Path(shutil.make_archive(str(folder), "zip", folder)).read_bytes()


def game_before(kept: Kept) -> tuple[Record, Settings]:
    """The game as it stood at the first of these frames."""
    try:
        game = json.loads(kept.read(GAME))
        record = Record.from_json(game["record"])
        before = Record(record.setup, record.events[: game["played"]])
        return before, Settings.from_json(game["settings"])
    except (ValueError, LookupError, TypeError) as error:
        raise KeptError("the game in {path} is damaged", path=kept.name) from error


def _hand(hand: TrackedHand, observation: Observation, seats: Seats) -> dict[str, Any]:
    owners = seats.owners(bearing_from([hand.origin], observation.middle))
    return {
        "track": hand.track,
        "player": next((name for name, chance in owners.items() if chance > SURELY_THEIRS), None),
        **{name: [*map(round, getattr(hand, name))] for name in ("tip", "palm", "origin")},
        **{name: round(getattr(hand, name), 2) for name in ("resting_since", "confidence")},
    }


def _card(seen: TrackedCard) -> dict[str, Any]:
    card = card_json(seen.card)
    return {"track": seen.track, "since": round(seen.since, 3), "occluded": seen.occluded, **card}
