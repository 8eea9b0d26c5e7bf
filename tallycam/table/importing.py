"""Saving a record as a game, once."""

from tallycam.engine import Record, RuleError
from tallycam.language import Phrase
from tallycam.table.store import Store
from tallycam.table.table import Table


def imported(record: Record, store: Store) -> Table:
    """A record with the id of a saved game is that game.

    An earlier copy of it changes nothing. Any other takes its place, in a step that can be undone.
    """
    game_id = store.find(record.id) if record.id else None
    if game_id is None:
        return Table.from_record(record, store)
    table = Table.resume(store, game_id)
    saved = table.record()
    if (record.setup, record.events) != (saved.setup, saved.events[: len(record.events)]):
        if record.setup.game is not saved.setup.game:
            raise RuleError(
                "this record has the id of saved game {id}, which is another game", id=game_id
            )
        record.replay()  # Its refusal names the event.
        table.rewrite(record, Phrase("the import"))
    return table
