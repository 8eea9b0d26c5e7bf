from dataclasses import replace

import pytest

from tallycam.datasets.films.oracle import Oracle
from tallycam.datasets.films.script import Pose
from tallycam.engine.lucky import Reveal
from tallycam.games.watcher import Watcher
from tallycam.vision.cards import Doubt
from tallycam.vision.geometry import as_corners, grown
from tests.games.lucky.scene import HOMES, JACKPOT, SPOT, Scene, counts, grabs

FIRST, SECOND, SLAP = counts(4, 5, 3), counts(2, 1, 7), Reveal(slap="pig")
ASKEW, ASIDE = Pose(0.12, 0.72, 14), Pose(3.4, 0.8)


def test_a_card_is_announced_soon_after_it_comes_to_rest():
    scene = Scene()
    rest = scene.deal(0.2, FIRST).free_at
    ((time, notice),) = scene.play(rest + 1).heard
    assert notice.card == FIRST and notice.targets["pig"] == ("Ana",)
    assert rest <= time < rest + 0.5
    assert dict(scene.watcher.shown.card.reading.counts)["pig"] == 5


@pytest.mark.parametrize("second", [SECOND, FIRST, SLAP])
@pytest.mark.parametrize("pose", [SPOT, ASKEW])
def test_a_card_on_top_of_the_last_is_new_even_with_the_same_counts(second, pose):
    scene = Scene()
    scene.show(0, FIRST)
    scene.show(1, second, pose)
    scene.finish(2)
    assert scene.cards == [FIRST, second]


@pytest.mark.parametrize("card", [FIRST, SLAP])
@pytest.mark.parametrize("way", ["appears askew", "slides in askew", "follows a gap"])
def test_a_second_copy_of_one_print_is_new(card, way):
    scene = Scene()
    face = scene.face(card)
    first = scene.script.lay(0.3, face, SPOT)
    if way == "slides in askew":
        scene.script.lay(1, face, Pose(-6, 1)).move(1, 2.4, ASKEW)
    else:
        scene.script.lay(2, face, ASKEW if way == "appears askew" else SPOT)
    if way == "follows a gap":
        first.remove(1.4)
    scene.finish(3.4)
    assert scene.cards == [card, card]


def test_a_card_that_is_nudged_and_then_put_on_the_jackpot_is_not_new():
    scene = Scene()
    card = scene.show(0.3, FIRST)
    scene.hands["Ben"].carry(card, 1, ASKEW)
    scene.hands["Dee"].carry(card, 2.3, JACKPOT._replace(angle=180))
    scene.deal(4, SECOND)
    scene.finish(5.5)
    assert scene.cards == [FIRST, SECOND]


def test_a_won_slap_card_uncovers_no_new_card_and_is_no_pulled_target():
    scene = Scene()
    scene.show(0.2, FIRST)
    slap = scene.show(1, SLAP, ASKEW)
    scene.hands["Dee"].carry(slap, 1.8, Pose(4, 0.2))
    scene.show(3.5, SECOND)
    scene.put_hand("Cy", "sweep", 4.2, 4.25)
    assert not any(getattr(event, "grabs", ()) for event in scene.finish(5))
    assert scene.cards == [FIRST, SLAP, SECOND]


def test_face_up_won_piles_are_passed_over():
    scene = Scene()
    scene.show(0, counts(1, 1, 1), Pose(-4, 0))
    scene.show(0, FIRST)
    scene.show(1, counts(3, 3, 3), Pose(4, 0))
    scene.show(1.5, counts(2, 6, 2), Pose(-4, 0.1))
    scene.finish(3)
    assert scene.cards == [FIRST]


@pytest.mark.parametrize(("next_at", "cards"), [(SPOT, [SECOND]), (ASIDE, [FIRST, SECOND])])
def test_the_next_card_tells_whether_one_that_lay_aside_from_the_start_is_a_pile(next_at, cards):
    scene = Scene()
    scene.show(0, FIRST, ASIDE)
    scene.show(1, SECOND, next_at)
    scene.finish(1.6)
    assert scene.cards == cards


def test_a_lone_slap_card_that_goes_before_it_is_announced_can_be_followed_by_its_like():
    scene = Scene(targets=False)
    scene.show(0.2, SLAP).remove(1)
    scene.show(1.4, SLAP)
    scene.finish(2)
    assert scene.cards == [SLAP, SLAP]


def test_a_slap_card_in_the_first_frame_is_told_from_its_target():
    scene = Scene()
    scene.show(0, SLAP)
    scene.finish(1)
    assert scene.cards == [SLAP]


def test_targets_that_are_laid_out_one_by_one_are_no_slap_cards():
    scene = Scene(targets=False)
    for index, (kind, home) in enumerate(HOMES.items()):
        scene.show(0.3 + index, Reveal(slap=kind), home)
    assert "cannot see the mushroom" in scene.play(0.2).watcher.view.hints[0].text()
    assert scene.finish(3.5) == []
    assert all(scene.watcher.view.ready.values())


def test_cards_alone_on_a_table_come_in_order():
    scene = Scene(targets=False)
    for second, card in enumerate([SLAP, FIRST, Reveal(slap="sweep"), SECOND]):
        scene.show(second, card, Pose(second - 1.5, 0), height=2).remove(second + 1)
    scene.finish(4)
    assert scene.cards == [SLAP, FIRST, Reveal(slap="sweep"), SECOND]


def test_a_card_held_up_by_an_unsteady_hand_is_announced_once():
    scene = Scene(targets=False)
    card, arm = scene.show(0.2, FIRST, Pose(0, 5), height=3), scene.hands["Ana"].arms[0]
    for step, x in enumerate([0, 0.1, -0.1, 0.3, 0.9, 1, 0.9]):
        card.move(0.2 + step * 0.4, 0.55 + step * 0.4, Pose(x, 0, 10 * x))
        arm.reach(0.2 + step * 0.4, 0.55 + step * 0.4, (x, 1.4))
    scene.finish(3.2)
    assert scene.cards == [FIRST]


def test_a_card_in_the_very_last_frame_counts():
    scene = Scene()
    scene.show(0.5, FIRST)
    scene.finish(0.55)
    assert scene.cards == [FIRST]


def test_a_new_watcher_does_not_reveal_the_card_that_is_already_in_the_game():
    scene = Scene()
    scene.show(0, FIRST)
    scene.show(2, FIRST, ASKEW)
    scene.finish(1)
    scene.watcher = Watcher(scene.table, reader=Oracle(scene.studio))
    assert scene.play(2).cards == [FIRST]
    assert scene.play(3).cards == [FIRST, FIRST]


class Waking(Oracle):
    """Finds nothing in its first picture."""

    awake = False

    def find(self, image):
        was_awake, self.awake = self.awake, True
        return super().find(image)[: None if was_awake else 0]


@pytest.mark.parametrize("reader", [Oracle, Waking])
@pytest.mark.parametrize("showing", ["the last card", "an earlier one"])
def test_a_resumed_game_does_not_reveal_what_was_left_lying(reader, showing):
    scene = Scene()
    scene.show(0, FIRST, JACKPOT)
    played = [FIRST] if showing == "the last card" else [FIRST, SECOND]
    scene.table.apply(*(event for card in played for event in (card, grabs())))
    scene.watcher = Watcher(scene.table, reader=reader(scene.studio))
    scene.finish(0.8)
    assert scene.cards == []


class Credulous(Oracle):
    """Takes what shows of a covered card for a whole, smaller card."""

    def read_at(self, image, quads):
        cards = super().read_at(image, quads)
        return [self._shrunk(c) if c and c.doubt is Doubt.COVERED else c for c in cards]

    @staticmethod
    def _shrunk(card):
        return replace(card, doubt=None, corners=as_corners(grown(card.corners, -0.15)))


def test_a_card_that_a_target_lay_on_is_neither_new_nor_read_anew():
    scene = Scene(reader=Credulous)
    scene.show(0.2, FIRST)
    scene.targets["pig"].move(1, 1.2, Pose(0, 1.5))
    scene.targets["pig"].move(2, 2.2, HOMES["pig"])
    assert scene.finish(3.2) == [FIRST, grabs(pig="Ana")]


def test_slap_cards_that_are_won_off_a_pile_uncover_nothing_new():
    scene = Scene()
    scene.show(0.3, FIRST)
    for time in (1.5, 5.5):
        card = scene.deal(time, SLAP, ASKEW)
        scene.hands["Ben"].carry(card, time + 2, ASIDE, scene.deck.back())
    scene.finish(9)
    assert scene.cards == [FIRST, SLAP, SLAP]
