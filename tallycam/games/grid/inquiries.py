"""The grid games' questions in the log. People can answer them with no referee alive.

Each round that the camera scores leaves a note of what was seen, from which its questions follow.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from tallycam.engine.rounds import GridGame
from tallycam.games.grid import phrases
from tallycam.games.grid.hints import side_at
from tallycam.games.grid.questions import EndedRound
from tallycam.games.grid.saving import sheet_from_json, sheet_to_json
from tallycam.table.log import Change, Lasts, Note, Splice
from tallycam.table.notices import Ask, Choice, Notice
from tallycam.table.phrases import THE_ANSWER
from tallycam.table.questions import INQUIRY
from tallycam.table.seats import Seats
from tallycam.table.table import Table

ROUND, SEATS = "round/", "seats"
"""Keys of notes."""
SETTLED = "settled"
"""The kind of either, once nothing is left to ask."""
GUESSED, RIVAL = "guessed", "rival"


def round_note(ended: EndedRound, index: int) -> Note:
    """About the event at this index, which is the round's `event`."""
    data = {
        **sheet_to_json(ended.sheet),
        "one_by_one": ended.one_by_one,
        "camera": ended.camera,
        "told": list(ended.told.items()),
        "picture": ended.picture,
    }
    return Note(INQUIRY if ended.questions else SETTLED, data, Lasts.UNEDITED, index)


def seats_note(guessed: Seats, rival: Seats) -> Note:
    return Note(INQUIRY, {"names": rival.names, GUESSED: guessed.bearings, RIVAL: rival.bearings})


def seats_chosen(table: Table) -> Seats | None:
    """While the question is open, those that were guessed."""
    note = table.notes.get(SEATS)
    if note is None or tuple(note.data["names"]) != table.setup.names:
        return None
    return _seats(note, note.data.get("chosen", GUESSED))


def questions(table: Table) -> Iterator[Ask]:
    for ended in _rounds(table, INQUIRY).values():
        yield from ended.questions
    if (note := table.notes.get(SEATS)) and note.kind == INQUIRY:
        choices = tuple(Choice(way, side_at(note.data[way][0])) for way in (GUESSED, RIVAL))
        yield Ask(SEATS, phrases.WHICH_SEAT(name=note.data["names"][0]), choices)


def answer(table: Table, question: str, choice: str) -> list[Notice]:
    rounds = _rounds(table, INQUIRY, SETTLED)
    if question == SEATS:
        note = table.notes[SEATS]
        guessed, seats = _seats(note, GUESSED), _seats(note, choice)
        owners = {name: seats.nearest(guessed.bearing(name))[0][0] for name in seats.names}
        rounds = {
            key: each.reassigned(owners)
            for key, each in rounds.items()
            if each.sheet.setup.names == seats.names
        }
        return _amend(table, rounds, {SEATS: Note(SETTLED, {**note.data, "chosen": choice})})
    key = next(key for key, each in rounds.items() if question.startswith(f"{each.number}/"))
    lessons, camera = rounds[key].lessons(question, choice), rounds[key].camera
    rounds[key] = replace(
        rounds[key].answered(question, choice), told={**rounds[key].told, **lessons}
    )
    taught = {key: each.taught(lessons) for key, each in rounds.items() if each.camera == camera}
    return _amend(table, taught, {})


def _amend(
    table: Table, rounds: Mapping[str, EndedRound], more: Mapping[str, Note]
) -> list[Notice]:
    """A total may turn out to have ended the game, which leaves no room for later play."""
    events, splices, notes = table.snapshot().events, [], dict(more)
    for key, ended in rounds.items():
        index, event = table.notes[key].at, ended.event
        notes[key] = round_note(ended, index)
        if event != events[index]:
            splices.append(Splice(index, 1, (event,)))
    return table.commit(Change(tuple(splices), notes, THE_ANSWER), drop_later=True)


def _rounds(table: Table, *kinds: str) -> dict[str, EndedRound]:
    states, rounds = table.snapshot().states, {}
    for key, note in sorted(table.notes.items(), key=lambda entry: entry[1].at):
        if key.startswith(ROUND) and note.kind in kinds:
            game, data = states[note.at + 1], note.data
            assert isinstance(game, GridGame)
            sheet = sheet_from_json(data, game.setup)
            seen = data["one_by_one"], data["camera"], dict(data["told"]), data["picture"]
            rounds[key] = EndedRound(len(game.rounds), sheet, *seen)
    return rounds


def _seats(note: Note, way: str) -> Seats:
    return Seats(tuple(note.data["names"]), tuple(note.data[way]))
