"""The grabs that people have tapped in on the open card. Every screen adds to the same ones."""

from tallycam.engine import RuleError
from tallycam.engine.lucky import TARGETS, Grab, Lucky, Reveal, Settle
from tallycam.engine.setup import one_of
from tallycam.language import Phrase
from tallycam.table.log import Lasts, Note
from tallycam.table.table import Table

TAPS = "taps"
NOBODY_MOVED = Settle()


def taps_of(table: Table) -> tuple[Grab, ...]:
    """In the order tapped. On a slap card there is at most one: the winner's."""
    note = table.notes.get(TAPS)
    return tuple(Grab(*each) for each in note.data) if note else ()


def tapped(table: Table) -> Settle | None:
    """How people have it so far. A referee leaves a card that has any taps to them."""
    if not (taps := taps_of(table)):
        return None
    return Settle(taps) if _open_card(table).counts else Settle(winner=taps[-1].player)


def tap(table: Table, player: str, target: str, *, on: bool) -> None:
    card, taps = _open_card(table), taps_of(table)
    grab = Grab(table.setup.name(player), card.slap or one_of(TARGETS, target, Phrase("target")))
    if (grab in taps) == on:
        return
    others = [each for each in taps if each != grab and card.slap is None]
    data = [[each.player, each.target] for each in others + [grab] * on]
    table.note({TAPS: Note(TAPS, data, Lasts.STEP)}, Phrase("the tap on {name}")(name=grab.player))


def _open_card(table: Table) -> Reveal:
    state = table.state
    if not isinstance(state, Lucky) or state.card is None or state.card.unread or state.over:
        raise RuleError("there is no revealed card to settle")
    return state.card
