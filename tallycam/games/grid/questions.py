"""What is left open in a round that has ended, as questions; and the round as answered so far."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from tallycam.engine.layout import FACE_DOWN, UNREADABLE, Place
from tallycam.engine.rounds import Round, ScoreRound
from tallycam.engine.setup import Setup
from tallycam.games.grid import phrases
from tallycam.games.grid.sheet import RoundSheet
from tallycam.games.grid.slots import Placement, Slot
from tallycam.language import Phrase
from tallycam.table.notices import Ask, Choice
from tallycam.vision.reading.evidence import IN_PLAIN_VIEW

GAP, YES, NO = "gap", "yes", "no"
YES_OR_NO = Choice(YES, phrases.YES), Choice(NO, phrases.NO)
FEW = range(2, 9)
"""More guesses than these are too many to check at one go, and unlikely to be all right."""
LIKELY = 0.6


@dataclass(frozen=True)
class EndedRound:
    number: int
    sheet: RoundSheet
    one_by_one: bool = False
    """People have said that the guesses are not all right."""
    camera: int | None = None
    """Tells one spell of watching from another, as each numbers its designs afresh."""
    told: Mapping[int, int] = field(default_factory=dict)
    """What the answers about this round have said of those designs."""
    picture: str | None = None

    @classmethod
    def recalled(cls, number: int, scored: Round) -> "EndedRound":
        """From the record alone, which does not say whether an empty outer line was certain."""
        assert scored.layout is not None
        ways = {
            n: tuple(Placement.of_values(rows).slid()) for n, rows in scored.layout.grids.items()
        }
        finishers = (scored.finisher,) if scored.finisher else ()
        return cls(number, RoundSheet(scored.layout.setup, ways, finishers))

    def reassigned(self, owners: Mapping[str, str]) -> "EndedRound":
        placements = {owners[name]: ways for name, ways in self.sheet.placements.items()}
        finishers = tuple(owners[name] for name in self.sheet.finishers)
        return replace(self, sheet=RoundSheet(self.sheet.setup, placements, finishers))

    @property
    def event(self) -> ScoreRound:
        """Whoever's score hangs on a question is left unscored. No guess goes into the record."""
        sheet = self.sheet
        scores = sheet.scores(trust_guesses=False)
        unscored = tuple(name for name, score in scores.items() if score is None)
        layout = sheet.layout.put(dict.fromkeys(sheet.unsure if unscored else (), UNREADABLE))
        # Of several who may have finished, any will do once it makes no difference.
        finishers = sheet.finishers if len(sheet.finishers) == 1 or not unscored else ()
        return ScoreRound(layout.grids, finishers[0] if finishers else None, unscored)

    @property
    def questions(self) -> list[Ask]:
        """Only those that can be answered now: each stage changes what the next has to ask."""
        sheet = self.sheet
        if None not in sheet.scores(trust_guesses=False).values():
            return []
        asks = [layout_question(self.number, sheet, name) for name in sheet.ambiguous]
        if guesses := self.guesses:
            # The id spells the guesses out, so that a yes can only be to those that were shown.
            about = "/".join(["guesses", *(f"{self._id(p)}={v}" for p, v in guesses.items())])
            listed = Phrase.joined(_about(phrases.GUESS, p, value=v) for p, v in guesses.items())
            asks.append(_ask(self.number, about, phrases.ALL_RIGHT(guesses=listed), YES_OR_NO))
        asks += [self._card_question(place) for place in self._cards if place not in guesses]
        if not asks:
            choices = tuple(map(Choice.literal, sheet.finishers or sheet.setup.names))
            asks.append(_ask(self.number, "finisher", phrases.WHO_FINISHED, choices))
        return [replace(ask, picture=self.picture) for ask in asks]

    @property
    def guesses(self) -> dict[Place, int]:
        """Best readings that are likely to be all right, so that one yes can confirm them."""
        cards = {place: self.sheet[place].card for place in self._cards}
        guesses = {
            place: value
            for place, card in cards.items()
            if card and card.confidence >= LIKELY and (value := card.reading.value) is not None
            if value in self.sheet.setup.box.values
        }
        return guesses if len(guesses) in FEW and not self.one_by_one else {}

    @property
    def _cards(self) -> list[Place]:
        """The unsure ones, but only the first of each design."""
        first: dict[int | Place, Place] = {}
        for place in self.sheet.unsure:
            if place.owner not in self.sheet.ambiguous:
                design = self._design_at(place)
                first.setdefault(place if design is None else design, place)
        return list(first.values())

    def _design_at(self, place: Place) -> int | None:
        """Unless it is the back, or the look of something in the way: those hide any value."""
        slot = self.sheet[place]
        on_show = slot.value != FACE_DOWN and slot.doubt in (None, *IN_PLAIN_VIEW)
        return slot.design if on_show else None

    def answered(self, question: str, choice: str) -> "EndedRound":
        _, kind, *about = question.split("/")
        sheet = self.sheet
        if kind == "guesses" and choice != YES:
            return replace(self, one_by_one=True)
        if kind == "finisher":
            sheet = replace(sheet, finishers=(choice,))
        elif kind == "layout":
            name = sheet.setup.names[int(about[0])]
            sheet = sheet.with_placement(name, list(map(str, sheet.placements[name])).index(choice))
        for place, value in self._values(question, choice).items():
            sheet = sheet.with_value(place, value)
        return replace(self, sheet=sheet)

    def lessons(self, question: str, choice: str) -> dict[int, int]:
        """What an answer says about the deck."""
        told = ((self._design_at(p), value) for p, value in self._values(question, choice).items())
        return {design: value for design, value in told if design is not None and value is not None}

    def taught(self, lessons: Mapping[int, int]) -> "EndedRound":
        slots = {
            place: Slot(lessons[design], self.sheet[place].card, design=design)
            for place in self.sheet.layout.places()
            if (design := self._design_at(place)) is not None and design in lessons
        }
        return replace(self, sheet=self.sheet.with_slots(slots))

    def _values(self, question: str, choice: str) -> Mapping[Place, int | None]:
        _, kind, *about = question.split("/")
        if kind == "card":
            return {place_named(about[0], self.sheet.setup): None if choice == GAP else int(choice)}
        return self.guesses if kind == "guesses" and choice == YES else {}

    def _card_question(self, place: Place) -> Ask:
        slot, setup = self.sheet[place], self.sheet.setup
        read = [reading.value for reading, _ in slot.card.odds] if slot.card else []
        likely = [slot.value, *(value for value in read if value in setup.box.values)]
        values = dict.fromkeys([*likely, *setup.box.values, None])
        choices = tuple(
            Choice(GAP, phrases.NO_CARD) if value is None else Choice.literal(value)
            for value in values
            if not isinstance(value, str)
        )
        text = _about(phrases.WHICH_CARD, place)
        return _ask(self.number, f"card/{self._id(place)}", text, choices)

    def _id(self, place: Place) -> str:
        return f"{self.sheet.setup.seat(place.owner)},{place.row},{place.column}"


def place_named(text: str, setup: Setup) -> Place:
    """From a question's id."""
    seat, row, column = map(int, text.split(","))
    return Place(setup.names[seat], row, column)


def layout_question(number: int, sheet: RoundSheet, name: str) -> Ask:
    choices = tuple(Choice.literal(str(way)) for way in sheet.placements[name])
    return _ask(
        number, f"layout/{sheet.setup.seat(name)}", phrases.WHICH_LAYOUT(name=name), choices
    )


def _about(phrase: Phrase, place: Place, **blanks: int) -> Phrase:
    return phrase(name=place.owner, part=phrases.ROW[place.row], column=place.column + 1, **blanks)


def _ask(number: int, about: str, text: Phrase, choices: tuple[Choice, ...]) -> Ask:
    """A question may stay open into later rounds, so it names its own."""
    return Ask(f"{number}/{about}", phrases.IN_ROUND(number=number, question=text), choices)
