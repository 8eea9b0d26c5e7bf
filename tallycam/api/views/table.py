"""A table, as a screen shows it."""

from collections.abc import Mapping

from pydantic import ConfigDict

from tallycam.api.room import Room
from tallycam.api.views.base import EventJson, View
from tallycam.engine import Game, Player
from tallycam.engine.records import event_to_json
from tallycam.engine.scoresheet import RoundGame
from tallycam.engine.setup import OptionValue
from tallycam.games.grid.view import RoundsView, RoundView
from tallycam.games.hand.view import HandRoundView, HandView
from tallycam.games.lucky.view import LuckyView, RulingView
from tallycam.games.views import Progress
from tallycam.language import Language
from tallycam.table.announcer import SayMode
from tallycam.table.family import family_of
from tallycam.table.notices import Ask
from tallycam.table.steps import Step, index_in_play, steps_of


class SettingsView(View):
    say: SayMode
    deck: str | None
    camera: str | None
    screen: str | None
    mirror: bool


class StepView(View):
    """A line of the score sheet: a card, a recount or a round."""

    index: int
    """Of its first event."""
    events: list[EventJson]
    scores: Mapping[str, int]
    """The totals after it."""
    ruling: RulingView | None = None
    round: RoundView | None = None
    hands: HandRoundView | None = None

    @classmethod
    def of(cls, step: Step) -> "StepView":
        state = step.after
        events = [event_to_json(event) for event in step.events]
        details = family_of(state.setup.game).step_view(step.events, state)
        return cls(index=step.index, events=events, scores=state.scores, **details)


class SheetView(View):
    revision: int
    steps: list[StepView]


class ChoiceView(View):
    id: str
    text: str


class QuestionView(View):
    id: str
    text: str
    choices: list[ChoiceView]
    """The likeliest first."""
    picture: str | None
    """Of that moment, by its name under `/pictures`."""

    @classmethod
    def of(cls, ask: Ask, language: Language) -> "QuestionView":
        return cls.model_validate({**ask.to_json(0, language), "picture": ask.picture})


class LineView(View):
    stamp: int
    text: str


class TableView(View):
    # Each family fills its own field, and the others are sent as null.
    model_config = ConfigDict(json_schema_serialization_defaults_required=True)

    id: int
    stamp: int
    """Of two views of a table, the later has the higher stamp."""
    revision: int
    """Rises with every change to the game's events, and with every undo and redo."""
    serial: int
    """Rises with those, and with every change to a draft, a tap or a question."""
    game: Game
    players: tuple[Player, ...]
    options: dict[str, OptionValue]
    settings: SettingsView
    scores: dict[str, int]
    over: bool
    ending: str | None
    """Why the game is over."""
    undecided: bool
    """It is over, but an open question could change the result. Cameras should go on."""
    winners: tuple[str, ...]
    can_undo: bool
    can_redo: bool
    undo: str | None
    """The name of the step that Undo would take back."""
    redo: str | None
    in_play: int
    """The index at which the events of the card or round in progress begin."""
    last: StepView | None
    progress: Progress | None
    lucky: LuckyView | None = None
    rounds: RoundsView | None = None
    hands: list[HandView | None] | None = None
    """In a hand game, each player's so far in the round in progress."""
    questions: list[QuestionView]
    said: list[LineView]
    """The latest announcements, oldest first."""
    pictured: int | None
    """The index of the event that revealed the card at `card.jpg`."""
    film_playing: bool
    film_paused: bool
    camera_failure: str | None
    rematch: int | None

    @classmethod
    def of(cls, room: Room, language: Language) -> "TableView":
        table, eye = room.table, room.eye
        with table.lock:
            snapshot, state = table.snapshot(), table.state
            steps = list(steps_of(snapshot))
            return cls(
                id=room.id,
                stamp=room.stamp,
                revision=snapshot.revision,
                serial=table.serial,
                game=table.setup.game,
                players=state.setup.players,
                options=table.setup.option_values,
                settings=SettingsView.model_validate(table.settings),
                scores=state.scores,
                over=state.over,
                ending=state.ending.text(language) if state.ending else None,
                progress=Progress.of(state) if isinstance(state, RoundGame) else None,
                undecided=state.undecided,
                winners=state.winners,
                can_undo=snapshot.can_undo,
                can_redo=snapshot.can_redo,
                undo=snapshot.undo.text(language) if snapshot.undo else None,
                redo=snapshot.redo.text(language) if snapshot.redo else None,
                in_play=index_in_play(snapshot),
                last=StepView.of(steps[-1]) if steps else None,
                questions=[QuestionView.of(ask, language) for ask in eye.questions],
                said=[
                    LineView(stamp=at, text=line.phrase.text(language)) for at, line in room.lines
                ],
                pictured=pictured[0] if (pictured := eye.footage.pictured) else None,
                film_playing=eye.playing,
                film_paused=eye.paused,
                camera_failure=eye.failure.text(language) if eye.failure else None,
                rematch=room.rematch,
                **family_of(table.setup.game).view(table, eye.sheet),
            )
