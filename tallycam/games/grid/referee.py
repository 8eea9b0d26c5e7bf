"""Follows a grid game on a live table, from the deal to the winner."""

from tallycam.engine.layout import FACE_DOWN, Layout
from tallycam.games.grid import phrases
from tallycam.games.grid.board import Board
from tallycam.games.grid.hints import in_the_way, seats_found
from tallycam.games.grid.inquiries import SEATS, seats_chosen, seats_note
from tallycam.games.grid.scorer import Scorer
from tallycam.games.grid.settling import (
    Seen,
    first_table,
    is_another_round,
    is_final,
    is_settled,
    next_table,
)
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.sight import Sight
from tallycam.language import Phrase
from tallycam.table.announcer import SayMode
from tallycam.table.notices import Notice, Say
from tallycam.table.questions import INQUIRY
from tallycam.table.referee import Moment, Referee, View
from tallycam.table.seats import Seats
from tallycam.table.table import Table
from tallycam.vision.cards import Reading
from tallycam.vision.tracking.observation import Focus, Observation

# Seconds.
STILL = 3.0
"""A table that is all face up ends the round once it has been left alone for this long."""
FIDGETING = 10.0
"""Or once no card has changed for this long, whatever the hands are doing."""
THINKING = 0.09
"""How often to weigh a sight again that is only waiting for time to pass."""


class GridReferee(Referee):
    def __init__(self, table: Table, seats: Seats, moment: Moment) -> None:
        super().__init__(table, seats, moment)
        self._board = Board(table.setup, seats, told=bool(table.settings.seats))
        self._sight = Sight(table.setup, self._board)
        self._scorer = Scorer(table)
        self._told: dict[int, Reading] = {}
        self._answered_seats = seats_chosen(table) if table.settings.seats else None
        self._changed_at = self._waited_at = self._weighed_at = 0.0
        self._settled = self._introduced = self._relabelled = False

    def reseat(self, seats: Seats, *, sure: bool = True) -> None:
        self.seats = seats
        self._board.reseat(seats, sure=sure)
        self._relabel()

    @property
    def focus(self) -> Focus:
        return Focus(self._sight.gaps, self._told, self._sight.surveys)

    @property
    def sheet(self) -> RoundSheet | None:
        """What the camera sees in everybody's places just now."""
        return self._sight.sheet

    @property
    def view(self) -> View:
        troubles = self._troubles()
        ready = {n: self.sheet is not None and n not in troubles for n in self.table.setup.names}
        return View(tuple(self._sight.cards), ready, tuple(troubles.values()))

    def see(self, observation: Observation) -> list[Notice]:
        now = observation.time
        notices = self._heed()
        news, self.seats = self._sight.see(observation), self._board.seats
        if not (news or now - self._weighed_at >= THINKING):
            return notices
        self._weighed_at = now
        if self._scorer.game.over:
            return notices
        notices += self._weigh(now) if news or not self._settled else []
        if seen := self._sight.seen(now):
            self._scorer.note_backs(seen.backs)
        if self._round_is_over(now):
            notices += self._score()
        return self._voiced(notices)

    def finish(self) -> list[Notice]:
        return self._voiced(self._score() if self._may_score() else [])

    def _score(self) -> list[Notice]:
        in_doubt = self._scorer.believed is not None and self._scorer.believed.unsure
        return self._scorer.score(picture=self.moment(self._changed_at) if in_doubt else None)

    def _heed(self) -> list[Notice]:
        """Take in what people have done and answered."""
        scorer, notices = self._scorer, []
        scorer.catch_up()
        if (seats := seats_chosen(self.table)) != self._answered_seats:
            self._answered_seats = seats
            self.reseat(seats or self.seats)
        if (told := scorer.told) != self._told:
            self._told = told
            self._sight.look_again()
        for name, way in scorer.chosen().items():
            assert scorer.believed is not None
            self._board.choose(name, way)
            index = scorer.believed.placements[name].index(way)
            notices += scorer.show(scorer.believed.with_placement(name, index))
            self._relabel()
        return notices

    def _ask_about_seats(self) -> list[Notice]:
        table, asked = self.table, self.table.notes.get(SEATS)
        if table.settings.seats:
            return table.note({SEATS: None}) if asked and asked.kind == INQUIRY else []
        if asked or not (self._introduced and (rival := self._board.rival_seats)):
            return []
        notices = table.note({SEATS: seats_note(self.seats, rival)})
        self._answered_seats = seats_chosen(table)
        return notices

    def _relabel(self) -> None:
        """The same cards are about to be seen in other places, which is neither move nor deal."""
        self._relabelled = True
        self._sight.look_again()

    def _weigh(self, now: float) -> list[Notice]:
        """Put what is seen into the game, as far as it can be believed."""
        scorer, seen = self._scorer, self._sight.seen(now)
        self._settled = False
        if seen is None:
            return []
        if self._relabelled and scorer.believed is None:
            scorer.last_final, self._relabelled = scorer.last_final and seen.sheet.layout, False
        before, layout = scorer.believed, seen.sheet.layout
        if before is None and not self._is_new(layout):
            self._settled = True
            return []
        ended = False
        if before is None or self._relabelled:
            believed = first_table(seen, after_another=scorer.last_final is not None)
        elif is_another_round(layout, before.layout):
            believed = first_table(seen, after_another=True)
            # A round that had its finisher counts, even if its last cards were never shown.
            ended = bool(before.layout.finished()) and not scorer.taken_back
        else:
            believed = next_table(seen, before)
        if believed is None:
            self._waited_at = now
            return []
        notices = self._score() if ended else []
        return notices if scorer.game.over else notices + self._show(believed, seen, now)

    def _show(self, believed: RoundSheet, seen: Seen, now: float) -> list[Notice]:
        notices = self._scorer.show(believed, relabelled=self._relabelled)
        self._settled, self._relabelled = is_settled(seen, believed.layout), False
        if notices:
            self._changed_at = now
            if is_final(believed.layout):
                self._sight.look_again()
        if not self._introduced:
            notices.append(Say(seats_found(self.seats)))
            self._introduced = True
        return notices

    def _is_new(self, seen: Layout) -> bool:
        """Between rounds: whether this is the next one's table, and not the last one's."""
        if self._scorer.last_final is not None:
            return is_another_round(seen, self._scorer.last_final)
        return not self._scorer.game.rounds or any(seen[p] == FACE_DOWN for p in seen.places())

    def _may_score(self) -> bool:
        scorer = self._scorer
        final = scorer.believed is not None and is_final(scorer.believed.layout)
        return final and self._introduced and not scorer.taken_back and not scorer.game.over

    def _round_is_over(self, now: float) -> bool:
        alone_for = now - max(self._changed_at, self._waited_at, self._sight.stirred_at)
        is_due = alone_for >= STILL or now - self._changed_at >= FIDGETING
        return is_due and self._may_score() and not self._scorer.is_being_checked

    def _troubles(self) -> dict[str, Phrase]:
        """What is in the way, by player; under no name if it is everybody's trouble."""
        players, found = len(self.table.setup.names), self._board.grids_seen
        between_rounds = self._scorer.believed is None and self._introduced
        if found < players and not between_rounds and (self.sheet is None or not self._settled):
            return {"": phrases.GRIDS_SEEN(seen=found, wanted=players)}
        sheet = self._scorer.believed or (None if between_rounds else self.sheet)
        return {} if sheet is None else in_the_way(sheet)

    def _voiced(self, notices: list[Notice]) -> list[Notice]:
        """With the questions that are new, and without remarks if those are unwanted."""
        asks = [*self._ask_about_seats(), *self._scorer.ask()]
        quiet = self.table.settings.say is SayMode.QUIET
        return [*(each for each in notices if not (quiet and isinstance(each, Say))), *asks]
