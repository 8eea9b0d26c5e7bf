from dataclasses import replace

import pytest

from tallycam.engine.lucky import Grab, Reveal, SetPile, Settle
from tallycam.table.announcer import SayMode
from tallycam.table.notices import Say
from tallycam.table.seats import Seats
from tallycam.vision.cards import Doubt
from tests.games.lucky.scene import BEARINGS, HOMES, Scene, counts, grabs, moved

CARD = counts(4, 5, 3)  # The mushroom is Dee's, the pig Ana's and the sweep Cy's.
SLAP = Reveal(slap="pig")


def showing(card=CARD, until=99, doubt=None, **options):
    """Everybody has cards to lose."""
    scene = Scene(**options)
    scene.table.apply(*(SetPile(5, name) for name in BEARINGS))
    scene.show(0.2, card, until=until, doubt=doubt)
    return scene


def play_of(scene, seconds):
    return scene.finish(seconds)[len(BEARINGS) :]


@pytest.mark.parametrize("name", BEARINGS)
def test_a_grab_goes_to_the_seat_that_the_arm_comes_from(name):
    scene = showing()
    scene.grab(1, name, "pig")
    assert (play_of(scene, 4), scene.asked) == ([CARD, grabs(pig=name)], [])


def test_a_correct_pull_needs_no_sight_of_the_hand_but_a_fine_does():
    fair, foul = showing(), showing()
    fair.pull(1, "pig", BEARINGS["Ana"])
    foul.pull(1, "pig", BEARINGS["Ben"])
    assert (play_of(fair, 5), fair.asked) == ([CARD, grabs(pig="Ana")], [])
    assert play_of(foul, 5) == [CARD, Settle(unscored=True)]
    assert foul.asked == ["Card 1 (4 mushrooms, 5 pigs, 3 sweeps): who grabbed what?"]
    assert set(foul.choices[:2]) == {"Ben: the pig", "Ana: the pig"}


def test_an_answer_teaches_whose_arm_comes_from_between_two_seats():
    scene = showing(counts(5, 0, 0), until=6)
    scene.show(6.5, counts(0, 0, 5))
    scene.put_hand(40, "pig", 1, 1.7)
    scene.put_hand(40, "pig", 7.5, 8.2)
    assert scene.play(5.5).choices[0] == "Ana: the pig"
    scene.answer("Ben: the pig")
    assert scene.play(12).choices[0] == "Ben: the pig"


def test_corrected_seats_are_followed():
    scene = showing()
    scene.referee.reseat(Seats.evenly([*BEARINGS], first=180))
    scene.grab(1, "Cy", "pig")
    assert play_of(scene, 3) == [CARD, grabs(pig="Ana")]


def test_a_hand_that_passes_over_a_target_or_waits_beside_it_is_no_touch():
    scene = showing()
    scene.pass_over("Cy", "pig", 1.01)
    scene.put_hand("Ana", "sweep", 0.1, 1.5, short=60)
    assert (play_of(scene, 8), scene.asked) == ([CARD, grabs()], [])


def test_a_hand_that_rests_on_a_target_has_grabbed_it_though_another_takes_it():
    scene = showing()
    scene.put_hand("Ben", "mushroom", 1, 1.7)
    scene.grab(1.9, "Dee", "mushroom")
    both = Settle(grabs=(Grab("Ben", "mushroom"), Grab("Dee", "mushroom")))
    assert (play_of(scene, 5), scene.asked) == ([CARD, both], [])


def test_a_doubtful_touch_is_one_question_and_holds_back_nothing_that_was_clear():
    scene = showing(until=6)
    scene.put_hand("Ben", "mushroom", 1, 1.8, short=62)
    scene.grab(1.2, "Cy", "sweep")
    scene.show(6, SLAP)
    assert len(scene.play(6.5).asked) == 1
    assert scene.table.state.scores == {"Ana": 5, "Ben": 5, "Cy": 6, "Dee": 5}
    scene.answer("Ben: the mushroom; Cy: the sweep")
    assert scene.table.state.scores == {"Ana": 5, "Ben": 2, "Cy": 6, "Dee": 5}
    assert not scene.table.questions and scene.table.state.card == SLAP


def test_a_doubt_that_changes_no_score_is_not_asked_about():
    scene = Scene()
    scene.show(0.2, CARD)
    scene.put_hand("Ben", "mushroom", 1, 1.8, short=62)
    scene.finish(6)
    assert scene.asked == []


def test_a_grab_after_the_ruling_is_added_to_it():
    scene = showing()
    scene.grab(1, "Ana", "pig")
    scene.grab(4, "Cy", "sweep")
    assert scene.play(3.5).table.state.ruling.earns == {"Ana": 1}
    assert play_of(scene, 7) == [CARD, grabs(pig="Ana", sweep="Cy")]


def test_a_slow_counter_is_not_taken_for_somebody_tidying_up():
    scene = showing()
    scene.grab(0.9, "Ana", "pig")
    scene.put_hand("Cy", "sweep", 3.3, 4)
    assert play_of(scene, 7) == [CARD, grabs(pig="Ana", sweep="Cy")]


def test_a_target_that_was_put_back_elsewhere_is_touched_where_it_lies():
    scene = Scene()
    scene.targets["pig"].until = 0.5
    scene.show(1, CARD)
    scene.show(1.1, SLAP, moved(HOMES["pig"], 180, 100))
    scene.put_hand("Cy", "pig", 2.2, 3, short=100)
    assert scene.finish(6)[-1] == grabs(pig="Cy")


@pytest.mark.parametrize(("side", "name"), [(1, "Ben"), (-1, "Ana")])
def test_an_arm_from_between_two_seats_is_told_by_its_thumb(side, name):
    scene = showing(SLAP)
    scene.put_hand(40, "pig", 1.2, 2.5, side=side)
    for time in (1.4, 1.6):
        scene.put_hand("Cy", "pig", time, 2.5)
    play_of(scene, 6)
    assert ([*scene.table.state.ruling.earns], scene.asked) == ([name], [])


def test_an_unsure_card_is_borne_out_by_correct_grabs():
    scene = showing(doubt=Doubt.GLARE)
    for name, kind in [("Ana", "pig"), ("Cy", "sweep"), ("Dee", "mushroom")]:
        scene.grab(1.5, name, kind)
    assert scene.play(5).table.state.ruling.earns == {"Ana": 1, "Cy": 1, "Dee": 1}
    assert scene.heard[0][1].to_json(0)["sure"] is False


def test_an_unsure_card_brings_no_fine_until_it_is_confirmed():
    scene = showing(doubt=Doubt.GLARE)
    scene.grab(1.5, "Ben", "mushroom")
    assert play_of(scene, 5) == [CARD, Settle(unscored=True)]
    assert scene.answer("Ben: the mushroom")[-1] == grabs(mushroom="Ben")


def test_with_no_targets_in_view_the_grabs_are_asked():
    scene = showing(counts(0, 5, 0), targets=False)
    assert play_of(scene, 1)[1] == Settle(unscored=True)
    assert scene.answer("Ana: the pig")[-1] == grabs(pig="Ana")


def test_too_few_frames_to_see_a_touch_are_said_and_asked_about():
    scene = showing(rate=2.7)
    scene.grab(1.2, "Ana", "pig")
    assert play_of(scene, 6) == [CARD, replace(grabs(pig="Ana"), unscored=True)]
    view = scene.referee.view
    assert "too jerky" in view.hints[0].text() and not any(view.ready.values())


def test_no_change_of_view_rewrites_a_ruling():
    scene = showing()
    scene.grab(1, "Ana", "pig")
    scene.cut(4)
    scene.pull(4.5, "sweep", 90, pixels=60)
    assert play_of(scene, 9) == [CARD, grabs(pig="Ana")]


def test_seats_that_may_have_turned_are_asked_about_until_grabs_bear_them_out():
    scene = showing()
    scene.referee.reseat(scene.referee.seats, sure=False)
    scene.grab(1, "Ben", "pig")
    assert play_of(scene, 5) == [CARD, Settle(unscored=True)]
    assert "check who sits where" in scene.referee.view.hints[0].text()


@pytest.mark.parametrize(
    ("hands", "winner"),
    [
        ("Ben Dee Ben Dee", "Ben"),
        ("Ana Ben Cy Ben Ana Cy", "Ben"),
        ("Dee Cy Cy Dee", "Dee"),
        ("", None),
    ],
)
def test_a_slap_is_won_by_the_order_of_the_hands(hands, winner):
    scene = showing(SLAP)
    for index, name in enumerate(hands.split()):
        scene.put_hand(name, "pig", 1 + 0.2 * index, 3)
    assert (play_of(scene, 6)[1], scene.asked) == (Settle(hands=tuple(hands.split())), [])
    assert [*scene.table.state.ruling.earns] == [winner] * bool(winner)


def test_a_pile_of_hands_bears_out_an_unsure_slap_card():
    scene, hands = showing(SLAP, doubt=Doubt.COVERED), ("Ben", "Dee", "Ben", "Dee")
    for index, name in enumerate(hands):
        scene.put_hand(name, "pig", 1.2 + 0.2 * index, 3)
    assert (play_of(scene, 6), scene.asked) == ([SLAP, Settle(hands=hands)], [])


def test_hands_that_arrive_at_once_make_a_question():
    scene = showing(SLAP)
    for name in ("Ben", "Dee"):
        scene.put_hand(name, "pig", 1.01, 1.8)
    assert play_of(scene, 2.3)[1] == Settle(unscored=True)
    assert scene.asked == ["Card 1 (slap the pig): who won the slap?"]
    assert set(scene.choices[:2]) == {"Ben", "Dee"}
    assert scene.answer("Dee")[-1] == Settle(winner="Dee")


def test_a_race_with_no_new_card_is_a_question_that_keeps_its_place():
    scene = showing(until=4)
    scene.grab(1, "Ana", "pig")
    scene.grab(6, "Cy", "sweep")
    scene.show(10, SLAP)
    assert scene.play(10.5).events[len(BEARINGS) :] == [CARD, grabs(pig="Ana"), SLAP]
    assert scene.asked == ["I saw a race after card 1, but no new card. Was one turned up?"]
    missed = [Reveal(unread=True), Settle(unscored=True)]
    assert scene.answer(scene.choices[0])[-3:] == [*missed, SLAP]


def test_a_slap_with_no_new_card_is_a_question():
    scene = Scene()
    for index, name in enumerate(["Ben", "Dee", "Ben", "Dee"]):
        scene.put_hand(name, "pig", 1 + 0.2 * index, 2.5)
    assert scene.finish(5) == []
    assert scene.answer(scene.choices[0]) == [SLAP, Settle(winner="Ben")]


@pytest.mark.parametrize(
    ("mode", "spoken"), [(SayMode.COACH, [0, 1]), (SayMode.REFEREE, [1]), (SayMode.QUIET, [])]
)
def test_the_answer_is_told_before_the_grabs_only_by_a_coach(mode, spoken):
    scene = showing(counts(0, 5, 0), say=mode)
    scene.grab(1, "Ana", "pig")
    scene.play(2.5)
    assert [int(time > 1) for time, notice in scene.heard if isinstance(notice, Say)] == spoken


def test_what_people_settle_or_undo_stands():
    scene = showing(until=3)
    scene.grab(1.2, "Ana", "pig")
    scene.show(3, SLAP)
    scene.play(1).table.apply(grabs(sweep="Cy"))
    scene.play(3.6).table.undo()
    assert (play_of(scene, 4.5), scene.asked) == ([CARD, grabs(sweep="Cy")], [])


def test_an_undone_ruling_is_not_made_again():
    scene = showing(counts(0, 5, 0))
    scene.grab(1, "Ana", "pig")
    scene.play(2.5).table.undo()
    assert play_of(scene, 9) == [counts(0, 5, 0)]
