import numpy as np

from tallycam.api import footage
from tallycam.api.footage import Footage
from tallycam.engine import Setup
from tallycam.engine.lucky import Reveal, Settle
from tallycam.table.table import Table
from tallycam.vision.cards import Frame
from tallycam.vision.tracking.observation import Observation


def test_slow_motion_is_of_one_card_wherever_that_card_has_moved_to():
    table = Table.start(Setup.of("lucky", ["Ana", "Ben"]))
    kept, image = Footage(table), np.zeros((8, 8, 3), np.uint8)
    table.listen(lambda _: kept.follow())
    for tick in range(300):  # A card at 2, 12 and 22 s, each settled 3 s later.
        kept.now = tick / 10
        if tick % 100 in (20, 50):
            table.apply(Reveal(slap="pig") if tick % 100 == 20 else Settle())
        seen = Observation(kept.now, (8, 8))
        kept.playback.keep(Frame(image, kept.now), seen, table.length, moving=True)

    def span(index):
        frames = kept.replay(index)
        return frames and (frames[0].time + footage.BEFORE, frames[-1].time - footage.AFTER)

    assert (span(2), span(None)[0]) == ((12, 15), 22)
    table.remove(0, count=2)
    assert (span(0), span(2), span(4)) == ((12, 15), (22, 25), [])
