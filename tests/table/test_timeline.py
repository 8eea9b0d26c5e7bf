"""Notes and questions, which share the log with the events."""

from random import Random

import pytest

from tallycam.engine import Record, Setup, Stop
from tallycam.engine.lucky import Reveal, SetPile, Settle
from tallycam.engine.rounds import TypeRound
from tallycam.errors import TallycamError
from tallycam.language import Phrase
from tallycam.table.lessons import lesson_notes
from tallycam.table.log import Lasts, Note
from tallycam.table.questions import Answer, AnswerError, Question
from tallycam.table.store import Store
from tallycam.table.table import Table
from tallycam.vision.teaching import Label, Lesson

SLAP, UNSCORED = Reveal(slap="pig"), Settle(unscored=True)
ROUND = TypeRound({"Ana": 1, "Ben": 2})


def new(game):
    return Table.start(Setup.of(game, ["Ana", "Ben"]), Store())


def restarted(table):
    return Table.resume(Store(), table.id)


def who_won(picture=None):
    answers = (Answer(n, Phrase.literal(n), (SLAP, Settle(winner=n))) for n in ("Ana", "Ben"))
    return Question(Phrase("Who won the slap?"), tuple(answers), picture)


def test_a_note_is_undone_in_order_and_by_name_and_is_no_part_of_the_record():
    table = new("knock")
    table.apply(ROUND)
    table.note({"draft": Note("draft", 7)}, Phrase.literal("the photo"))
    table.note({"seats": Note("hint")})
    table = restarted(table)
    assert (table.revision, table.record().events) == (1, (ROUND,))
    assert table.undo()[0].phrase.text() == "Taken back: the photo"
    assert (table.length, list(table.notes)) == (1, ["seats"])
    assert table.snapshot().undo.text() == "the score of round 1"
    table.redo()
    assert table.notes["draft"].data == 7


def test_notes_follow_their_rounds_and_go_with_them():
    table = new("skyjo")
    table.apply(ROUND, ROUND)
    notes = {"second": Note("draft", lasts=Lasts.PLACE, at=1), "next": Note("draft", 1, Lasts.STEP)}
    table.note(notes, Phrase.literal("drafts"))
    table.remove(0)
    table.replace(0, TypeRound({"Ana": 3, "Ben": 4}))
    assert (table.notes["second"].at, len(table.notes)) == (0, 2)
    table.apply(ROUND)
    assert list(table.notes) == ["second"]
    table.remove(0)
    assert not table.notes


def test_undo_and_redo_retrace_any_changes_exactly():
    rng, table = Random(0), Table.start(Setup.of("lucky", ["Ana", "Ben"]))
    past = [(table.record(), table.notes)]
    for number in range(300):
        at = rng.randrange(table.length + 1)
        events = [SetPile(rng.randrange(9), "Ana") for _ in range(rng.randrange(3))]
        note = Note("any", number, rng.choice(list(Lasts)), at, len(events))
        count = rng.randint(0, min(2, table.length - at))
        table.replace(at, *events, count=count, notes={str(number % 9): note if events else None})
        past.append((table.record(), table.notes))
    for step, expected in [
        *((table.undo, e) for e in past[-2::-1]),
        *((table.redo, e) for e in past[1:]),
    ]:
        step()
        assert (table.record(), table.notes) == expected


def test_a_question_is_answered_after_a_restart_and_comes_back_on_undo():
    table = new("lucky")
    table.apply(SetPile(1, "Ben"), SLAP)
    *news, ask = table.ask(who_won(table.keep_picture(b"jpeg")), SLAP, UNSCORED, index=1, count=1)
    assert [notice.event for notice in news] == ["say"]
    table.remove(0)
    table = restarted(table)
    assert (table.questions, table.picture(ask.picture)) == ((ask,), b"jpeg")
    table.answer(ask.id, "Ana")
    assert (table.state.scores, table.answer_to(ask.id)) == ({"Ana": 1, "Ben": 0}, "Ana")
    with pytest.raises(AnswerError, match="no longer open"):
        table.answer(ask.id, "Ben")
    assert table.undo()[-1] == ask


def test_an_edit_or_a_new_question_closes_the_question_on_those_events():
    table = new("lucky")
    table.ask(who_won(), SLAP, UNSCORED)
    (again,) = table.ask(who_won(), SLAP, UNSCORED, index=0, count=2)
    table.apply(SLAP)
    assert table.questions == (again,)
    table.replace(1, UNSCORED)
    assert table.questions == ()


def test_an_answer_may_lead_to_another_question():
    table = new("lucky")
    first = Question(Phrase("Did anybody?"), (Answer("yes", Phrase("yes"), then=who_won()),))
    (ask,) = table.answer(table.ask(first, SLAP, UNSCORED)[-1].id, "yes")
    table.answer(ask.id, "Ben")
    assert table.state.scores == {"Ana": 0, "Ben": 1}


@pytest.mark.parametrize(("lead", "winners"), [(1, ()), (2, ("Ana",))])
def test_nobody_wins_while_an_answer_could_change_the_result(lead, winners):
    table = new("lucky")
    table.apply(SetPile(lead, "Ana"))
    ask = table.ask(who_won(), SLAP, UNSCORED)[-1]
    assert len(table.apply(Stop())) == len(winners)
    assert (restarted(table).state.winners, Store().games()[0].winners) == (winners, winners)
    assert table.finished == bool(winners)
    table.answer(ask.id, "Ana")
    assert (table.finished, Store().games()[0].winners) == (True, ("Ana",))


def test_a_whole_game_is_rewritten_in_one_step_or_not_at_all():
    table = new("knock")
    table.apply(ROUND)
    renamed = Setup.of("knock", ["Anna", "Ben"])
    with pytest.raises(TallycamError, match="Ana"):
        table.rewrite(Record(renamed, (ROUND,)), Phrase.literal("names"))
    table.rewrite(Record(renamed, (TypeRound({"Anna": 1, "Ben": 2}),)), Phrase.literal("names"))
    table = restarted(table)
    assert table.state.scores == {"Anna": 1, "Ben": 2}
    table.undo()
    assert restarted(table).state.scores == {"Ana": 1, "Ben": 2}


def test_a_table_that_is_not_saved_teaches_nothing(home):
    demo = Table.start(Setup.of("knock", ["Ana", "Ben"]))
    demo.apply(ROUND, notes=lesson_notes(demo, [Lesson(Label.parse("7"), b"jpeg")]))
    assert (demo.settings.deck, home.exists()) == (None, False)
