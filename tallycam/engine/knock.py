"""`knock`: grids with a shared column, by the round or turn by turn."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from tallycam.engine.layout import FACE_DOWN, Cell, Layout, Place, Triple
from tallycam.engine.rounds import GridGame
from tallycam.engine.setup import Box, Name, Options, RuleError, Shape, check_within
from tallycam.engine.state import Event
from tallycam.language import Phrase

CARDS = 120
OPENING_TURN_UPS = 2


class Pile(StrEnum):
    DRAW = "draw"
    DISCARD = "discard"


@dataclass(frozen=True)
class Pick:
    """A card on the table, by its `Place`. One that lay face down needs the value it showed."""

    owner: Name
    row: int
    column: int
    value: int | None = None


@dataclass(frozen=True)
class Deal(Event):
    type = "deal"
    discard: int
    """The card turned up to begin the discard pile."""
    starter: Name | None = None
    """By default the last round's finisher, or else the first player."""


@dataclass(frozen=True)
class TurnUp(Event):
    """One of a player's first two cards, or one of those left after the last turns."""

    type = "turn_up"
    player: Name
    card: Pick


@dataclass(frozen=True)
class Draw(Event):
    type = "draw"
    player: Name
    pile: Pile
    value: int


@dataclass(frozen=True)
class Swap(Event):
    """The drawn card takes this one's place."""

    type = "swap"
    card: Pick


@dataclass(frozen=True)
class Discard(Event):
    """The drawn card is discarded, and a card is turned up if any is left face down."""

    type = "discard"
    card: Pick | None = None


@dataclass(frozen=True)
class Give(Event):
    """The drawn card goes to a player who knocked."""

    type = "give"
    knocker: Name
    held: Pick
    """The knocker's card that makes way for the drawn one, and later fills the hole."""
    taken: Pick
    """The knocker's card that the active player then takes."""
    discarded: Pick
    """The active player's card that makes way for it."""


@dataclass(frozen=True)
class Play:
    """How far a round that is followed turn by turn has come."""

    turns: tuple[str, ...]
    """Who is to play, next first. Once somebody has finished, nobody rejoins the queue."""
    to_turn_up: Mapping[str, int]
    """How many of their first two cards each player has yet to turn up."""
    draw_pile: int
    discards: tuple[int, ...]
    """The top card is last."""
    drawn: Draw | None = None
    triples: tuple[Triple, ...] = ()
    """Those that the last move discarded."""

    @property
    def opening(self) -> bool:
        return any(self.to_turn_up.values())


@dataclass(frozen=True, kw_only=True)
class Knock(GridGame):
    play: Play | None = None

    events = (*GridGame.events, Deal, TurnUp, Draw, Swap, Discard, Give)

    def _beaten(self, finisher: int, other: int) -> bool:
        return other < finisher

    def _seated(self, names: list[str]) -> Self:
        if self.play is not None:
            raise RuleError("the round in progress has not been scored yet")
        return super()._seated(names)

    def _after(self, event: Event) -> Self:
        if isinstance(event, Deal):
            return self._deal(event)
        if not isinstance(event, TurnUp | Draw | Swap | Discard | Give):
            # A table as it lies says nothing of the piles, so turns can be followed no further.
            return replace(super()._after(event), play=None)
        if self.play is None or self.layout is None:
            raise RuleError("no round is being played turn by turn: deal first")
        if isinstance(event, TurnUp):
            return self._turn_up(self.play, self.layout, event)
        if isinstance(event, Draw):
            return self._draw(self.play, self.layout, event)
        return self._use_drawn_card(self.play, self.layout, event)

    def _deal(self, deal: Deal) -> Self:
        if self.layout is not None:
            raise RuleError("the round in progress has not been scored yet")
        check_within(self.setup.box.values, deal.discard, Phrase("the first discard"))
        finisher = self.rounds[-1].finisher if self.rounds else None
        due = finisher if finisher in self.setup.names else None
        starter = self._named(deal.starter) or due or self.setup.names[0]
        if due not in (None, starter):
            raise RuleError("{due} finished the last round, and so starts this one", due=due)
        layout = Layout.dealt(self.setup)
        play = Play(
            turns=self.setup.clockwise_from(starter),
            to_turn_up=dict.fromkeys(self.setup.names, OPENING_TURN_UPS),
            draw_pile=CARDS - len(layout.places()) - 1,
            discards=(deal.discard,),
        )
        return replace(self, layout=layout, play=play)

    def _turn_up(self, play: Play, layout: Layout, event: TurnUp) -> Self:
        player = self.setup.name(event.player)
        layout = _turned_up(layout, player, event.card)
        if not play.turns:
            return self._continue(play, layout)
        if not play.to_turn_up[player]:
            raise RuleError("{player} has already turned up the first two cards", player=player)
        to_turn_up = {**play.to_turn_up, player: play.to_turn_up[player] - 1}
        return self._continue(*_discard_triples(replace(play, to_turn_up=to_turn_up), layout))

    def _draw(self, play: Play, layout: Layout, draw: Draw) -> Self:
        player = self.setup.name(draw.player)
        _check_may_draw(play, player)
        check_within(self.setup.box.values, draw.value, Phrase("the drawn card"))
        *under, top = play.discards
        if draw.pile == Pile.DISCARD:
            if draw.value != top:
                raise RuleError("the top discard is {top}, not {value}", top=top, value=draw.value)
            has_cards = any(layout[place] is not None for place in layout.places_of(player))
            if self.setup.options.must_keep_discard and not has_cards:
                raise RuleError(
                    "{player} has no card left to swap for the top discard", player=player
                )
            play = replace(play, discards=tuple(under))
        elif play.draw_pile:
            play = replace(play, draw_pile=play.draw_pile - 1)
        else:
            play = replace(play, draw_pile=len(under) - 1, discards=(top,))
        return replace(self, play=replace(play, drawn=replace(draw, player=player)))

    def _use_drawn_card(self, play: Play, layout: Layout, move: Swap | Discard | Give) -> Self:
        if play.drawn is None:
            raise RuleError("no card has been drawn")
        match move:
            case Swap():
                layout, discard = _swap(layout, play.drawn, move)
            case Discard():
                layout, discard = _discard(layout, play.drawn, move)
            case Give():
                layout, discard = _give(layout, play.drawn, move)
        play = replace(play, drawn=None, discards=(*play.discards, discard))
        return self._end_turn(*_discard_triples(play, layout))

    def _end_turn(self, play: Play, layout: Layout) -> Self:
        active, *waiting = play.turns
        if self.finisher is not None:
            return self._continue(replace(play, turns=tuple(waiting)), layout)
        finished = layout.finished()
        finisher = next((name for name in play.turns if name in finished), None)
        turns = tuple(name for name in (*waiting, active) if name != finisher)
        return replace(self, finisher=finisher)._continue(replace(play, turns=turns), layout)

    def _continue(self, play: Play, layout: Layout) -> Self:
        if play.turns or layout.unknown():
            return replace(self, play=play, layout=layout)
        return replace(self._score(layout, self.finisher), play=None)


BOX = Box(
    "grid",
    Knock,
    players=range(2, 7),
    values=range(-1, 12),
    shape=Shape(rows=3, columns=4),
    shared_column=True,
    row_triples=True,
    options=("rounds", "count_shared", "reverse_shared", "double_finisher", "must_keep_discard"),
    defaults=Options(rounds=3),
)


def _check_may_draw(play: Play, player: str) -> None:
    if play.opening:
        late = next(name for name, cards in play.to_turn_up.items() if cards)
        raise RuleError("{late} must first turn up two cards", late=late)
    if not play.turns:
        raise RuleError("the last turns have been played: turn up the remaining cards")
    if play.drawn is not None:
        raise RuleError("{player} still holds a drawn card", player=play.drawn.player)
    if player != play.turns[0]:
        raise RuleError("it is {due}'s turn, not {player}'s", due=play.turns[0], player=player)


def _picked(layout: Layout, player: str, pick: Pick) -> tuple[Place, int]:
    """The place and value of a card that this player may move."""
    place = Place(layout.setup.name(pick.owner), pick.row, pick.column)
    if place not in layout.places_of(player):
        raise RuleError(
            "{place} is not among {player}'s 15 cards", place=place.phrase, player=player
        )
    cell: Cell = layout[place]
    if cell is None:
        raise RuleError("there is no card at {place}", place=place.phrase)
    if isinstance(cell, int):
        if pick.value not in (None, cell):
            raise RuleError(
                "the card at {place} is {cell}, not {value}",
                place=place.phrase,
                cell=cell,
                value=pick.value,
            )
        return place, cell
    if pick.value is None:
        raise RuleError(
            "the card at {place} lay face down, so its value is needed", place=place.phrase
        )
    check_within(layout.setup.box.values, pick.value, place.card)
    return place, pick.value


def _turned_up(layout: Layout, player: str, pick: Pick) -> Layout:
    place, value = _picked(layout, player, pick)
    if layout[place] != FACE_DOWN:
        raise RuleError("the card at {place} is already face up", place=place.phrase)
    return layout.put({place: value})


def _swap(layout: Layout, drawn: Draw, swap: Swap) -> tuple[Layout, int]:
    place, old = _picked(layout, drawn.player, swap.card)
    return layout.put({place: drawn.value}), old


def _discard(layout: Layout, drawn: Draw, discard: Discard) -> tuple[Layout, int]:
    if drawn.pile == Pile.DISCARD and layout.setup.options.must_keep_discard:
        raise RuleError("a card from the discard pile must be swapped in")
    if discard.card is not None:
        return _turned_up(layout, drawn.player, discard.card), drawn.value
    if layout.face_down(drawn.player):
        raise RuleError("{player} must turn up a card after discarding", player=drawn.player)
    return layout, drawn.value


def _give(layout: Layout, drawn: Draw, give: Give) -> tuple[Layout, int]:
    knocker = layout.setup.name(give.knocker)
    if drawn.pile != Pile.DRAW:
        raise RuleError("only a card from the draw pile can be knocked for")
    if knocker == drawn.player:
        raise RuleError("{knocker} drew the card, and so cannot knock for it", knocker=knocker)
    place, held = _picked(layout, knocker, give.held)
    layout = layout.put({place: drawn.value})
    hole, taken = _picked(layout, knocker, give.taken)
    place, discarded = _picked(layout.put({hole: None}), drawn.player, give.discarded)
    return layout.put({place: taken, hole: held}), discarded


def _discard_triples(play: Play, layout: Layout) -> tuple[Play, Layout]:
    triples = layout.triples()
    struck = {place: triple.value for triple in triples for place in triple.places}
    discards = (*play.discards, *struck.values())
    return replace(play, discards=discards, triples=triples), layout.put(dict.fromkeys(struck))
