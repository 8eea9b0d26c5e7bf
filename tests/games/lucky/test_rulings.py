from dataclasses import replace

import pytest

from tallycam.engine.lucky import Reveal, SetPile, Settle
from tallycam.table.announcer import SayMode
from tallycam.table.notices import Say
from tallycam.table.questions import AnswerError
from tallycam.table.seats import Seats
from tests.games.lucky.scene import BEARINGS, Hesitant, Scene, counts, grabs

CARD = counts(4, 5, 3)  # The mushroom is Dee's, the pig Ana's and the sweep Cy's.
SLAP = Reveal(slap="pig")


def showing(card=CARD, **options):
    scene = Scene(**options)
    scene.show(0.2, card)
    return scene


@pytest.mark.parametrize("name", BEARINGS)
@pytest.mark.parametrize("way", ["by hand", "slides", "jumps"])
def test_a_pull_goes_to_the_seat_that_it_is_made_towards(name, way):
    scene = showing()
    hand, seconds = (name if way == "by hand" else None), (0 if way == "jumps" else 0.3)
    scene.pull(1, "mushroom", BEARINGS[name], hand=hand, seconds=seconds)
    assert scene.finish(2.7) == [CARD, grabs(mushroom=name)]
    assert not scene.asked


def test_corrected_seats_are_followed_and_kept():
    scene = showing()
    scene.watcher.seats = Seats.evenly([*BEARINGS], first=180)
    scene.pull(1, "pig", 180)
    assert scene.finish(2) == [CARD, grabs(pig="Ana")]
    assert scene.table.settings.seats["Ana"] == 180


def test_an_arm_or_a_card_that_passes_over_a_target_is_no_touch():
    scene = showing()
    scene.put_hand("Ben", "pig", 1, 1.01)
    scene.pull(2, "sweep", 90, hand="Ben")  # over the mushroom and the pig
    assert scene.finish(3.7) == [CARD, grabs(sweep="Ben")]
    assert not scene.asked


def test_a_touch_is_asked_about_and_holds_back_nothing_that_was_clear():
    scene = showing()
    scene.table.apply(SetPile(5, "Ben"))
    scene.put_hand("Ben", "mushroom", 1, 1.8)
    scene.pull(1.2, "sweep", 180, hand="Cy")
    scene.show(3, SLAP)
    scene.play(3.6)
    assert scene.asked == ["Who touched the mushroom, if anybody?"]
    assert scene.table.state.scores == {"Ana": 0, "Ben": 5, "Cy": 1, "Dee": 0}
    with pytest.raises(AnswerError, match="must be one of"):
        scene.answer("Eve")
    scene.answer("Ben")
    assert scene.table.state.scores == {"Ana": 0, "Ben": 2, "Cy": 1, "Dee": 0}
    assert not scene.watcher.questions and scene.table.state.card == SLAP


def test_a_pull_between_two_seats_is_asked_and_nobody_is_fined():
    scene = showing(counts(1, 8, 1))
    scene.pull(1, "pig", 45)
    assert scene.finish(2.5)[1] == Settle(unscored=True)
    assert {choice.id for choice in scene.watcher.questions[0].choices[:2]} == {"Ana", "Ben"}


def test_a_grab_after_the_ruling_is_added_to_it():
    scene = showing()
    scene.pull(1, "pig", 0)
    scene.pull(3.5, "sweep", 180)
    assert scene.play(3.4).table.state.ruling.earns == {"Ana": 1}
    assert scene.finish(4.5) == [CARD, grabs(pig="Ana", sweep="Cy")]


def test_an_unsure_card_pays_but_fines_only_once_it_is_confirmed():
    scene = showing(reader=Hesitant)
    scene.pull(1, "pig", 0)
    scene.pull(1.2, "mushroom", 90)
    assert scene.finish(2.5) == [CARD, replace(grabs(pig="Ana"), unscored=True)]
    assert scene.heard[0][1].to_json(0)["sure"] is False
    assert scene.answer("4-5-3") == [CARD, grabs(pig="Ana", mushroom="Ben")]


def test_with_no_targets_in_view_the_grabs_are_asked():
    scene = showing(counts(0, 5, 0), targets=False)
    assert scene.finish(1)[1] == Settle(unscored=True)
    assert scene.answer("Ana")[1] == grabs(pig="Ana")


@pytest.mark.parametrize(
    ("hands", "winner"),
    [("Ben Dee Ben Dee", "Ben"), ("Ana Ben Cy Ben Ana Cy", "Ben"), ("Dee Cy", "Dee"), ("", None)],
)
def test_a_slap_is_won_by_the_order_of_the_arms(hands, winner):
    scene = showing(SLAP)
    for index, name in enumerate(hands.split()):
        scene.put_hand(name, "pig", 1 + 0.3 * index, 3)
    assert scene.finish(3.6)[1] == Settle(hands=tuple(hands.split()))
    assert [*scene.table.state.ruling.earns] == [winner] * bool(winner)


def test_arms_that_arrive_at_once_make_a_question():
    scene = showing(SLAP)
    for name in ("Ben", "Dee"):
        scene.put_hand(name, "pig", 1.01, 1.8)
    assert scene.finish(2.3)[1] == Settle(unscored=True)
    assert scene.asked == ["Who won the slap?"]
    scene.answer("Dee")
    assert scene.table.state.scores["Dee"] == 1


@pytest.mark.parametrize(
    ("mode", "spoken"), [(SayMode.COACH, [0, 1]), (SayMode.REFEREE, [1]), (SayMode.QUIET, [])]
)
def test_the_answer_is_told_before_the_grabs_only_by_a_coach(mode, spoken):
    scene = showing(counts(0, 5, 0), say=mode)
    scene.pull(1, "pig", 0)
    scene.play(2.2)
    assert [int(time > 1) for time, notice in scene.heard if isinstance(notice, Say)] == spoken


def test_what_people_settle_or_undo_stands():
    scene = showing()
    scene.pull(1.2, "pig", 0)
    scene.show(3, SLAP)
    scene.play(1).table.apply(grabs(sweep="Cy"))
    assert list(scene.play(2.9).table.record().events) == [CARD, grabs(sweep="Cy")]
    scene.play(3.6).table.undo()
    assert scene.finish(4.5) == [CARD, grabs(sweep="Cy")]


def test_an_undone_ruling_is_not_made_again():
    scene = showing(counts(0, 5, 0))
    scene.pull(1, "pig", 0)
    scene.play(2.3).table.undo()
    assert scene.finish(3.5) == [counts(0, 5, 0)]


def test_a_card_that_was_typed_in_is_not_revealed_again_and_its_grabs_are_seen():
    scene = Scene()
    scene.show(0.5, CARD)
    scene.pull(1.3, "pig", 0)
    scene.play(0.3).table.apply(CARD)
    assert scene.finish(2.5) == [CARD, grabs(pig="Ana")]
