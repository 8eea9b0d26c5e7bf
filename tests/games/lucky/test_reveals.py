from dataclasses import replace

import pytest

from tallycam.engine.lucky import Grab, Reveal
from tallycam.engine.setup import Player
from tallycam.vision.cards import BACK, Doubt, Reading
from tests.games.lucky.scene import BEARINGS, HOMES, JACKPOT, SPOT, WON_PILE, Scene, counts, grabs

FIRST, SECOND, SLAP = counts(4, 5, 3), counts(2, 1, 7), Reveal(slap="pig")
THREES, ASKEW = counts(3, 3, 3), (652, 444)


def test_a_card_is_announced_in_the_frame_in_which_it_is_first_read():
    scene = Scene()
    scene.show(1, FIRST)
    ((time, notice),) = scene.play(2).heard
    assert (time, notice.card, notice.targets["pig"]) == (1, FIRST, ("Ana",))


@pytest.mark.parametrize("second", [SECOND, FIRST, SLAP])
@pytest.mark.parametrize("at", [SPOT, ASKEW, JACKPOT])
def test_another_print_is_new_wherever_it_lies_and_even_with_the_same_counts(second, at):
    scene = Scene()
    scene.show(0.2, FIRST, until=1)
    scene.show(1, second, at, print_=1)
    scene.finish(2)
    assert scene.cards == [FIRST, second]


@pytest.mark.parametrize("card", [FIRST, SLAP])
def test_a_card_that_is_nudged_and_then_put_on_the_jackpot_is_not_new(card):
    scene = Scene()
    scene.show(0.2, card, until=1)
    scene.show(1.3, card, ASKEW, until=2)
    scene.show(2.6, card, JACKPOT)
    scene.show(4, SECOND)
    scene.finish(5)
    assert scene.cards == [card, SECOND]


def test_slap_cards_that_are_won_off_a_pile_uncover_nothing_new():
    scene = Scene()
    scene.show(0.2, FIRST, until=1.5)
    for time in (1.5, 5.5):
        scene.show(time, SLAP, ASKEW, until=time + 2)
        scene.show(time + 2.3, FIRST, until=time + 4)
    scene.finish(9)
    assert scene.cards == [FIRST, SLAP, SLAP]


def test_face_up_won_piles_are_passed_over():
    scene = Scene()
    scene.show(0, counts(1, 1, 1), (100, 360))
    scene.show(0, FIRST)
    scene.show(1, THREES, WON_PILE)
    scene.finish(3)
    assert scene.cards == [FIRST]


def after_two_cards_in_one_place(**options):
    scene = Scene(**options)
    scene.show(0.2, FIRST, until=1)
    scene.show(1, SECOND, until=8)
    scene.show(9, THREES, JACKPOT)
    return scene


def test_a_family_that_keeps_to_one_spot_may_have_a_face_up_jackpot():
    scene = after_two_cards_in_one_place()
    scene.finish(12)
    assert scene.cards == [FIRST, SECOND]


def test_the_first_payment_is_no_card_though_it_is_face_up():
    scene = Scene()
    scene.show(0.2, FIRST)
    scene.grab(1.2, "Ana", "pig")
    scene.show(5, THREES, (380, 420))
    scene.finish(9)
    assert scene.cards == [FIRST]


def test_a_family_that_pays_onto_the_spot_misleads_only_once():
    scene = Scene()
    for time, card, until in [(0.2, THREES, 2), (2, FIRST, 7), (7, SECOND, 9), (9, THREES, 99)]:
        scene.show(time, card, until=until, print_=time)
    scene.grab(3, "Ana", "pig")
    scene.grab(10, "Cy", "pig")
    scene.finish(14)
    assert scene.cards == [THREES, FIRST, THREES]


@pytest.mark.parametrize(
    ("answer", "between"),
    [("No card was turned up", []), ("Yes, and nobody grabbed", [SECOND, grabs()])],
)
def test_a_card_that_follows_a_win_and_is_not_raced_for_is_asked_about(answer, between):
    scene = Scene()
    for time, card, until in [(0.2, FIRST, 4), (4, SECOND, 11), (11, THREES, 99)]:
        scene.show(time, card, until=until)
    scene.grab(1.2, "Ana", "pig")
    assert scene.play(10.9).asked == []  # They may still be counting.
    assert scene.play(11.5).asked[0].startswith("Nobody raced for card 2")
    assert scene.answer(answer) == [FIRST, grabs(pig="Ana"), *between, THREES]


def test_a_card_that_hands_hid_until_after_its_race_keeps_that_race():
    scene = Scene()
    scene.put_hand("Ana", "pig", 2, 2.6)
    scene.show(3.2, FIRST)
    assert (scene.finish(9), scene.asked) == ([FIRST, grabs(pig="Ana")], [])


def test_it_may_move_the_spot_though_something_doubtful_turns_up_later():
    scene = after_two_cards_in_one_place()
    scene.show(9.5, SLAP, WON_PILE, doubt=Doubt.UNCLEAR)
    scene.grab(11, "Cy", "pig")
    assert scene.finish(13)[-2:] == [THREES, grabs(pig="Cy")]


def test_a_card_elsewhere_on_which_no_target_is_correct_waits_for_no_race():
    players = [Player(name, (number,)) for number, name in enumerate(BEARINGS, 4)]
    scene = after_two_cards_in_one_place(players=players)
    assert scene.play(10).cards == [FIRST, SECOND, THREES]


def test_a_card_at_the_edge_counts_once_the_players_race_for_it():
    scene = Scene()
    scene.show(1, FIRST, WON_PILE)
    scene.grab(2, "Ana", "pig")
    assert scene.play(1.9).cards == []
    assert scene.finish(4) == [FIRST, grabs(pig="Ana")]


def test_a_slap_card_in_the_first_frame_is_told_from_its_target():
    scene = Scene()
    scene.show(0, SLAP)
    scene.finish(1)
    assert scene.cards == [SLAP]


def test_targets_that_are_laid_out_one_by_one_are_no_slap_cards():
    scene = Scene(targets=False)
    for index, (kind, home) in enumerate(HOMES.items()):
        scene.show(0.3 + index, Reveal(slap=kind), home)
    assert "cannot see the mushroom" in scene.play(0.2).referee.view.hints[0].text()
    assert scene.finish(3.5) == []
    assert all(scene.referee.view.ready.values())


def test_cards_alone_on_a_table_come_in_order():
    scene, cards = Scene(targets=False), [SLAP, FIRST, Reveal(slap="sweep"), SECOND]
    for second, card in enumerate(cards):
        scene.show(second, card, (300 + 200 * second, 360), until=second + 1)
    scene.finish(4)
    assert scene.cards == cards


def test_unsure_things_on_a_table_without_targets_start_no_game():
    scene = Scene(targets=False)
    scene.show(0, FIRST, doubt=Doubt.UNCLEAR)
    assert scene.finish(5) == []


def test_a_plain_sight_mends_a_poor_one_without_a_second_card():
    scene = Scene()
    scene.show(0.2, FIRST, until=1, doubt=Doubt.GLARE)
    scene.show(1, FIRST)
    scene.grab(2, "Ben", "pig")
    assert (scene.finish(4), scene.asked) == ([FIRST, grabs(pig="Ben")], [])


@pytest.mark.parametrize("played", [[FIRST], [FIRST, SECOND]])
def test_a_resumed_game_does_not_reveal_what_was_left_lying(played):
    scene = Scene()
    scene.show(0, FIRST, JACKPOT)
    scene.table.apply(*(event for card in played for event in (card, grabs())))
    scene.finish(0.8)
    assert scene.cards == []


def test_a_new_view_neither_repeats_a_card_nor_loses_a_slap_card():
    scene = Scene()
    scene.show(0.2, FIRST, until=3)
    scene.cut(2)
    scene.cut(3)
    scene.show(3, SLAP)
    scene.finish(4)
    assert scene.cards == [FIRST, SLAP]


def test_a_card_that_was_typed_in_is_not_revealed_again_and_its_grabs_are_seen():
    scene = Scene()
    scene.show(0.5, FIRST)
    scene.grab(1.3, "Ana", "pig")
    scene.play(0.3).table.apply(FIRST)
    assert scene.finish(2.5) == [FIRST, grabs(pig="Ana")]


def test_a_card_whose_symbol_lay_under_a_finger_is_mended_and_not_played_twice():
    scene, whole = Scene(), counts(5, 5, 4)
    first = scene.show(0.2, whole, until=1)
    scene.show(1, whole)
    card = first.seen.card
    odds = ((Reading.symbols(counts(5, 5, 3).counts), 0.99),)
    first.seen = replace(first.seen, card=replace(card, odds=odds, marks=card.marks[:-1]))
    assert scene.finish(2)[0] == whole and len(scene.cards) == 1


def test_a_target_that_is_pulled_onto_the_revealed_card_is_no_slap_card():
    scene = Scene()
    scene.show(0.2, counts(0, 5, 0), until=1.2)
    scene.targets["pig"].until = 1
    scene.show(1.2, Reveal(slap="pig"))
    scene.finish(4)
    assert scene.cards == [counts(0, 5, 0)]


def test_a_slap_card_does_not_stand_in_for_a_target_that_was_never_found():
    scene = Scene()
    scene.targets[SLAP.slap].until = 0
    scene.show(0.2, FIRST, until=3)
    scene.show(3, SLAP)
    assert scene.play(4).cards == [FIRST, SLAP]


def test_nor_does_one_of_another_kind_that_is_put_aside_near_the_targets():
    scene = Scene()
    scene.targets["pig"].until = 0
    scene.show(0.5, FIRST)
    scene.show(2, Reveal(slap="sweep"), (640, 170))
    assert scene.play(3).referee.view.hints[0].text() == "I cannot see the pig"


def test_a_card_that_waits_for_its_race_may_be_won_on_a_target_that_was_moved():
    scene = Scene()
    scene.show(0.2, FIRST)
    scene.put_hand("Cy", "pig", 1.2, 1.5)
    scene.pull(1.5, "pig", 180, pixels=100, back_after=99)
    scene.show(6, THREES, WON_PILE)
    scene.put_hand("Cy", "pig", 7.2, 7.8, short=100)
    scene.grab(7.6, "Cy", "sweep")
    assert scene.finish(11)[-2:] == [THREES, grabs(pig="Cy", sweep="Cy")]


def test_hands_that_put_the_targets_back_are_no_race_for_a_won_pile():
    scene = Scene()
    scene.show(0.2, FIRST)
    scene.show(3, THREES, WON_PILE)
    scene.pull(1.5, "pig", 180, pixels=100, back_after=3)
    scene.put_hand("Cy", "pig", 1.2, 1.5)
    scene.put_hand("Cy", "pig", 4, 4.4, short=100)
    scene.finish(7)
    assert scene.cards == [FIRST]


def test_the_table_is_searched_again_while_a_target_has_not_been_found():
    scene = Scene()
    assert scene.play(3).referee.focus.surveys == 0
    lacking = Scene()
    lacking.targets["pig"].until = 0
    assert lacking.play(3).referee.focus.surveys > 1


def test_a_back_that_half_passes_for_a_target_is_neither_that_target_nor_a_slap_card():
    scene = Scene()
    pig, back = scene.targets["pig"], scene.show(1.2, SLAP, JACKPOT, doubt=Doubt.UNCLEAR)
    for stay, embedding in ((pig, (1, 0)), (back, (0, 1))):
        stay.seen = replace(stay.seen, card=replace(stay.seen.card, embedding=embedding))
    pig.until = 1
    scene.show(3, SLAP, HOMES["pig"])
    assert (scene.finish(6), scene.asked) == ([], [])


def test_a_card_that_was_only_glimpsed_again_as_the_view_ended_is_not_played_twice():
    scene = Scene()
    scene.show(0.2, FIRST, until=1)
    scene.show(1.1, FIRST, doubt=Doubt.UNCLEAR)
    scene.finish(1.3)
    assert scene.cards == [FIRST]


def misread(stay, reading=BACK):
    card = replace(stay.seen.card, odds=((reading, 0.99),), embedding=(1, 0))
    stay.seen = replace(stay.seen, card=card)


@pytest.mark.parametrize("reading", [BACK, Reading.slap("other")])
def test_a_misread_target_is_known_by_its_place_and_then_by_its_look(reading):
    scene = Scene()
    misread(scene.targets["pig"], reading)
    scene.show(0.2, THREES, until=6)
    scene.grab(1.5, "Cy", "pig")
    misread(scene.targets["pig"], reading)
    misread(scene.show(6, Reveal(slap="pig")), reading)
    scene.play(7)
    assert scene.events[:3] == [THREES, grabs(pig="Cy"), Reveal(slap="pig")]
    assert not scene.referee.view.hints


def test_a_stock_in_line_with_two_targets_gives_way_to_the_third():
    scene = Scene()
    scene.targets["sweep"].since = 2
    misread(scene.show(0, SLAP, (360, 300)))
    scene.show(3, THREES)
    scene.put_hand("Cy", "sweep", 4.2, 4.8)
    assert (scene.finish(8), scene.asked) == ([THREES, grabs(sweep="Cy")], [])


def test_a_target_that_is_overlooked_after_it_was_put_back_is_sought_and_asked_about():
    scene = Scene()
    scene.show(0.2, FIRST, until=6)
    scene.put_hand("Cy", "pig", 1.2, 1.5)
    scene.targets["pig"].until = 1.5
    scene.show(6, THREES)
    scene.grab(7.5, "Cy", "sweep")
    referee = scene.play(12).referee
    assert referee.view.hints[0].text() == "I cannot see the pig" and referee.focus.surveys
    assert scene.asked[-1].startswith("Card 2 ")
    scene.show(12, Reveal(slap="pig"), HOMES["pig"])
    assert not scene.play(13).referee.view.hints


def test_a_stock_that_half_passes_for_an_overlooked_target_does_not_replace_it():
    scene = Scene()
    pig, stock = scene.targets["pig"], scene.show(0, SLAP, (420, 420), doubt=Doubt.UNCLEAR)
    for stay, embedding in ((pig, (1, 0)), (stock, (0, 1))):
        stay.seen = replace(stay.seen, card=replace(stay.seen.card, embedding=embedding))
    scene.show(0.2, FIRST, until=6)
    pig.until = 1.5
    scene.show(6, THREES)
    assert scene.play(12).referee.view.hints[0].text() == "I cannot see the pig"


def test_a_won_slap_card_does_not_replace_its_target_while_another_is_sought():
    scene = Scene()
    scene.targets["pig"].until = 0
    scene.show(0.2, THREES)
    scene.show(0.6, Reveal(slap="sweep"), (500, 90))
    scene.put_hand("Cy", "sweep", 1.4, 2)
    scene.finish(8)
    assert Grab("Cy", "sweep") in scene.events[1].grabs


def test_a_card_that_was_held_back_yields_its_race_to_a_doubtful_one_at_the_spot():
    scene = Scene()
    scene.show(0.2, FIRST, until=6)
    scene.show(4.5, THREES, WON_PILE)
    scene.show(6, counts(1, 3, 1), doubt=Doubt.UNCLEAR)
    scene.put_hand("Cy", "sweep", 5.9, 6.5)
    scene.finish(10)
    assert scene.cards == [FIRST, counts(1, 3, 1)]


def test_a_card_that_is_paid_from_a_face_up_pile_onto_the_spot_is_not_new():
    scene = Scene()
    scene.show(0, THREES, WON_PILE, until=5.2)
    scene.show(0.2, FIRST, until=5)
    scene.show(5, THREES)
    scene.finish(12)
    assert scene.cards == [FIRST]


def test_a_pulled_target_that_is_misread_under_the_hand_is_no_slap_card():
    scene = Scene()
    scene.show(0.2, THREES)
    scene.put_hand("Cy", "pig", 1.6, 1.9)
    scene.targets["pig"].until = 1.9
    scene.show(2.1, Reveal(slap="sweep"), (640, 150), doubt=Doubt.COVERED)
    scene.put_hand("Cy", "sweep", 3, 3.6)
    scene.put_hand("Ana", "sweep", 3.2, 3.6)
    scene.finish(7)
    assert scene.cards == [THREES]


def test_with_no_targets_in_view_an_unsure_card_at_the_spot_is_not_passed_over():
    scene = Scene(targets=False)
    scene.show(0.2, FIRST, until=3)
    scene.show(3, THREES, doubt=Doubt.UNCLEAR)
    assert scene.play(5).cards == [FIRST, THREES]
