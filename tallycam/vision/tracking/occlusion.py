"""Where cards cannot be read just now, because a person is in the way or something is moving."""

import cv2
import numpy as np

from tallycam.vision.tracking.motion import Mask, Motion, Outline
from tallycam.vision.tracking.patches import touches

# Seconds.
REST = 0.06
"""How long a card must lie still to be read."""
LINGERING = 0.6
"""An arm that lies still for longer may stay all evening, so the reader tries to see past it."""
RESTLESS = 1.0
"""What never comes to rest, as a card that is held up, is looked at this often regardless."""
PAUSE = 0.15

AN_EDGE = 0.15  # of a card

_HALO = np.ones((3, 3), np.uint8)
_HAND = np.ones((25, 25), np.uint8)  # The inside of a plain sleeve does not show that it moves.


class Occlusion:
    people: Mask
    near_people: Mask
    lively: Mask
    """Near anything that has moved lately."""
    astir: Mask
    """What is moving, and arms that have only just stopped."""
    busy: Mask
    """The same, but for what is restless and has waited long enough: it is not worth a look."""
    _restless: Mask
    _motion: Motion

    def follow(self, motion: Motion, people: Mask) -> None:
        now = motion.time
        if motion.cut or not self.astir.any():
            self._calm_at, self._hurried_at = np.full(people.shape, now), now
        self.people, self._motion = people, motion
        self.near_people = _with_halo(people, 3)
        self._calm_at[cv2.dilate(motion.moved_within(PAUSE), _HAND) == 0] = now
        self._restless = np.zeros_like(people)
        if now - self._hurried_at >= RESTLESS:
            self._restless, self._hurried_at = (self._calm_at < now - RESTLESS).view(np.uint8), now
        self.lively = np.asarray(cv2.dilate(motion.moved_within(LINGERING), _HAND), np.uint8)
        arms = people & self.lively
        self.astir = self.busy = _with_halo(arms | motion.moved_within(REST))
        if self._restless.any():
            self.busy = _with_halo(arms | (motion.moved_within(REST) & ~self._restless))

    def forbids(self, outline: Outline) -> bool:
        """Whether a first look must wait. It need not for fingers that rest on a card's edge."""
        if not touches(self.busy, outline, self._motion):
            return False
        moving = self._motion.moved_within(REST) & ~self._restless
        return self.hides(outline) or touches(moving, outline, self._motion)

    def hides(self, outline: Outline) -> bool:
        return self._motion.share(self.people, outline) > AN_EDGE

    def is_restless(self, outline: Outline) -> bool:
        return touches(self._restless, outline, self._motion)

    def hinders(self, outline: Outline) -> bool:
        """Whether a poor look at a card here may be the fault of the moment."""
        return touches(self.people, outline, self._motion) or self.is_restless(outline)


def _with_halo(mask: Mask, pixels: int = 1) -> Mask:
    return np.asarray(cv2.dilate(mask, _HALO, iterations=pixels), np.uint8)
