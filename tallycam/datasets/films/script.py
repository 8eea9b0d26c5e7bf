"""Everything that happens in front of the camera, in card heights from the table's middle."""

from collections.abc import Iterator
from random import Random

from tallycam.datasets.artwork.card import Artwork
from tallycam.datasets.films.players import Player
from tallycam.datasets.films.props import Placement, Pose, Prop
from tallycam.datasets.hands.arms import Arm
from tallycam.table.seats import direction_of
from tallycam.vision.cards import Point
from tallycam.vision.geometry import Points


class Script:
    def __init__(self, rng: Random, reach: Point, rows: int) -> None:
        """`reach` is half the width and height that the camera must show, in `rows` of pixels."""
        self.reach = reach
        self.players: list[Player] = []
        self.thumps: list[float] = []
        """When a hand hits the table hard enough to shake it."""
        self._rng, self._detail = rng, rows / 2 / reach[1]
        self._props: list[Prop] = []

    @property
    def duration(self) -> float:
        arms = [arm.free_at for player in self.players for arm in player.arms]
        return max(arms + [prop.free_at for prop in self._props])

    def lay(self, time: float, artwork: Artwork, pose: Pose, height: float = 1) -> Prop:
        self._props.append(Prop(time, artwork, pose, height))
        return self._props[-1]

    def edge(self, bearing: float) -> Point:
        """Where a line from the middle, at a seat's bearing, leaves what must be shown."""
        x, y = direction_of(bearing)
        distance = 1 / max(abs(x) / self.reach[0], abs(y) / self.reach[1])
        return x * distance, y * distance

    def seat(self, edge: Point, room: float = 0) -> Player:
        """A new player beyond `edge`, whose hands may rest up to `room` inside it."""
        self.players.append(Player(self._rng, edge, self._detail, room))
        return self.players[-1]

    def cards_at(self, time: float, shutter: float) -> Iterator[tuple[Placement, Points]]:
        """From the table upwards, each with its corners when the shutter opened."""
        present = [(now, prop) for prop in self._props if (now := prop.at(time))]
        for now, prop in sorted(present, key=lambda pair: (pair[0].moving, pair[0].layer)):
            earlier = prop.at(time - shutter) if now.moving else None
            yield now, (earlier or now).corners

    def arms_at(self, time: float, shutter: float) -> list[Arm]:
        """From the table upwards."""
        ranked = [each for player in self.players for each in player.arms_at(time, shutter)]
        return [arm for _, arm in sorted(ranked, key=lambda pair: pair[0])]
