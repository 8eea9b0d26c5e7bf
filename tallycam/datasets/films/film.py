"""A filmed game and its truth."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tallycam.datasets.films.script import Script
from tallycam.datasets.films.studio import Studio
from tallycam.datasets.films.webcam import Shot
from tallycam.datasets.material import Material
from tallycam.engine import Event, Record, Setup, State, replay
from tallycam.errors import TallycamError
from tallycam.vision.cards import Frame
from tallycam.vision.sources.recording import VideoWriter


@dataclass(frozen=True, eq=False)
class Film:
    setup: Setup
    events: tuple[Event, ...]
    """What really happened."""
    times: tuple[float, ...]
    """When the cards of each event came to rest."""
    duration: float
    script: Script
    material: Material
    shot: Shot
    seed: int
    """Of the table, the light and the mishaps."""
    cards: tuple[dict[str, object], ...] = ()
    """For each card of `lucky`: who pulled, who only touched, and when each hand landed."""

    @property
    def result(self) -> State:
        return replay(self.setup, self.events)

    def studio(self) -> Studio:
        return Studio(Random(self.seed), self.material, self.script, self.shot)

    def frames(self, studio: Studio | None = None) -> Iterator[Frame]:
        """The same frames every time. Pass a new `studio()` to be able to ask it what they show."""
        studio = studio or self.studio()
        for index in range(round(self.duration * self.shot.rate)):
            time = index / self.shot.rate
            yield Frame(studio.picture(time), time)

    def save(self, video: Path) -> None:
        """The video, and beside it the truth: a record of the game, and its times and result."""
        with VideoWriter(video, rate=self.shot.rate) as writer:
            for frame in self.frames():
                writer.write(frame)
        times = [round(time, 3) for time in self.times]
        truth = {"format": 1, "times": times, **self.result.to_json(), "cards": self.cards}
        texts = {
            ".json": Record(self.setup, self.events).to_text(),
            ".truth.json": json.dumps(truth),
        }
        try:
            for suffix, text in texts.items():
                video.with_suffix(suffix).write_text(text, encoding="utf-8")
        except OSError as error:
            raise TallycamError(f"cannot write the truth of {video}: {error.strerror}") from error
