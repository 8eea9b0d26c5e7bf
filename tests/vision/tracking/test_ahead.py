from threading import current_thread

import numpy as np

from tallycam.vision.cards import Frame
from tallycam.vision.tracking.ahead import HandsAhead


def test_each_frame_gets_its_own_hands_whether_they_were_found_ahead_or_not():
    here, pictures = current_thread(), [np.full((2, 2, 3), n, np.uint8) for n in range(6)]
    ahead = HandsAhead(lambda image: (image.max(), current_thread() is not here))
    frames = [Frame(pictures[n], n, upcoming=pictures[n + 1]) for n in (0, 1, 3, 4)]
    assert [*map(ahead.of, frames)] == [(0, False), (1, True), (3, False), (4, True)]
