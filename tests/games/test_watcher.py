from random import Random

import numpy as np
import pytest

from tallycam.datasets.artwork.numbers import NumberDeck
from tallycam.datasets.canvas import lay, plain, rectangle
from tallycam.datasets.material import Material
from tallycam.engine import Setup
from tallycam.games.watcher import Watcher
from tallycam.table import phrases, playback
from tallycam.table.notices import Say
from tallycam.table.playback import Playback
from tallycam.table.table import Table
from tallycam.vision.cards import Frame
from tallycam.vision.reading.reflection import flipped
from tallycam.vision.sources.photos import encode_jpeg
from tallycam.vision.tracking.observation import Observation


@pytest.mark.parametrize("mirrored", [False, True])
def test_mirrored_numerals_are_noticed_and_turned_round(mirrored):
    deck, image = NumberDeck(Random(3), Material.bundled(), 160), plain((960, 540), (60, 90, 50))
    for index, value in enumerate([2, 3, 4, 7, 10, 4, 3, 7, 4, 10, 7, 3]):
        centre = 290 + index % 4 * 125, 110 + index // 4 * 160
        lay(image, deck.face(value).sprite, rectangle(centre, 145 * deck.blank.aspect, 145))
    watcher = Watcher(Table.start(Setup.of("knock", ["Ana", "Ben"])))
    seen = flipped(image) if mirrored else image
    notices = [notice for tick in range(25) for notice in watcher.see(Frame(seen, tick / 10))]
    assert notices.count(Say(phrases.MIRRORED)) == mirrored
    assert watcher.table.settings.mirror == mirrored
    assert (watcher.frame.image == image).all()


def test_the_playback_keeps_what_moved_within_its_bytes_however_fast_the_camera(monkeypatch):
    kept, image = Playback(), np.zeros((36, 64, 3), np.uint8)
    monkeypatch.setattr(playback, "MOST_BYTES", 100 * len(encode_jpeg(image, playback.QUALITY)))
    for tick in range(3600):
        kept.keep(Frame(image, tick / 60), Observation(0, (64, 36)), 0, moving=tick < 600)
    frames = kept.between()
    assert len(frames) == 100
    assert (frames[0].time, frames[-1].time) == pytest.approx((7, 11.4), abs=0.2)
