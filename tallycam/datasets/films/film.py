"""A filmed game and its truth."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

from tallycam.datasets.films.script import Script
from tallycam.datasets.films.studio import Shot, Studio
from tallycam.datasets.material import Material
from tallycam.engine import Event, Record, Setup, State, replay
from tallycam.errors import TallycamError
from tallycam.vision.cards import Frame
from tallycam.vision.video import VideoWriter

QUALITY = 20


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

    def save(self, video: Path, frames: Iterator[Frame] | None = None) -> None:
        """The video, and beside it the truth: a record that `tallycam replay` reads, with times."""
        with VideoWriter(video, rate=self.shot.rate, quality=QUALITY) as writer:
            for frame in frames or self.frames():
                writer.write(frame)
        truth = Record(self.setup, self.events).to_json()
        truth |= {"times": [round(time, 3) for time in self.times], "result": self.result.to_json()}
        path = video.with_suffix(".json")
        try:
            path.write_text(json.dumps(truth, indent=1), encoding="utf-8")
        except OSError as error:
            raise TallycamError(f"cannot write {path}: {error.strerror}") from error
