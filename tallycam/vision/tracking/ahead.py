"""Finds the hands in a video's next picture on another core, while this one is being read."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from tallycam.vision.cards import Frame, Image
from tallycam.vision.tracking.hands import Hands

HandFinder = Callable[[Image], Hands]


class HandsAhead:
    def __init__(self, find: HandFinder) -> None:
        self._find, self._worker = find, ThreadPoolExecutor(1)
        self._begun: tuple[Image, Future[Hands]] | None = None

    def of(self, frame: Frame) -> Hands:
        """Hands that have moved in this frame will most likely move in the next."""
        begun, upcoming = self._begun, frame.upcoming
        self._begun = None
        if upcoming is not None:
            self._begun = upcoming, self._worker.submit(self._find, upcoming)
        return begun[1].result() if begun and begun[0] is frame.image else self._find(frame.image)
