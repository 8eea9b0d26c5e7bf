"""The hands of the round in progress, as people add them from photos and taps.

Each player's is a note in the log, so it is shared by every screen, saved, and undone by name.
"""

from collections.abc import Iterator, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from tallycam.engine import RuleError
from tallycam.engine.hands import HandCard, HandGame, ScoreHands, proper_card, worth
from tallycam.engine.shapes import MAX_ENTRIES
from tallycam.games.hand import pictures
from tallycam.games.hand.photo import Held, read_hand
from tallycam.language import Phrase
from tallycam.table.lessons import lesson_notes
from tallycam.table.log import Lasts, Note
from tallycam.table.store import StaleError
from tallycam.table.table import Table
from tallycam.vision.cards import Doubt, Image
from tallycam.vision.geometry import as_corners, as_points
from tallycam.vision.sources.photos import encode_jpeg, load_photo
from tallycam.vision.teaching import Lesson

HAND = "hand"


@dataclass(frozen=True)
class Hand:
    """Without cards, its player has gone out."""

    cards: tuple[Held, ...] = ()
    picture: str | None = None
    """Its photo's name at the table."""
    size: tuple[int, int] | None = None
    """The photo's width and height."""
    deck: str | None = None
    """The taught deck that the photo was read with."""
    learnt: int | None = None
    """The worth of the picture card that the last change to this hand taught."""
    stamp: int = 0
    """Changes when the cards get other indexes."""

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> "Hand":
        cards = (
            Held(
                each["worth"],
                each["doubt"] and Doubt(each["doubt"]),
                each["face_down"],
                each["corners"] and as_corners(as_points(each["corners"])),
            )
            for each in data["cards"]
        )
        size = data["size"] and tuple(data["size"])
        return cls(**{**data, "cards": tuple(cards), "size": size})


def hands_at(table: Table) -> dict[str, Hand]:
    """Those that have been entered so far."""
    notes = ((name, table.notes.get(f"{HAND}/{name}")) for name in table.setup.names)
    return {name: Hand.from_json(note.data) for name, note in notes if note}


def add_photo(table: Table, player: str, image: Image) -> None:
    """It takes the place of all that the player had. The table is not locked while it is read."""
    _check_playing(table)
    cards = read_hand(image, pictures.reader_at(table), table.setup.box)
    if not cards:
        raise RuleError("no cards were found in this photo: lay them out face up, a little apart")
    with table.lock:
        picture = table.keep_picture(encode_jpeg(image))
        for name, hand in hands_at(table).items():
            if hand.picture == picture and name != player:
                raise RuleError("this photo is already used for {name}", name=name)
        size, deck = (image.shape[1], image.shape[0]), pictures.deck_at(table)
        hand = Hand(tuple(cards), picture, size, deck, stamp=table.serial + 1)
        _save(table, {player: hand}, Phrase("the photo of {name}")(name=player))


def go_out(table: Table, player: str) -> None:
    with table.lock:
        _save(table, {player: Hand()}, Phrase("that {name} went out")(name=player))


def clear(table: Table, player: str) -> None:
    with table.lock:
        _save(table, {player: None}, Phrase("the clearing of a hand: {name}")(name=player))


def set_card(table: Table, player: str, index: int, card: HandCard | None, stamp: int) -> None:
    """`None` removes the card, and the index after the last adds one.

    A picture card is taught to the deck in the same step, and its like in every hand follow.
    """
    with table.lock:
        hands = hands_at(table)
        hand = hands.get(player, Hand())
        cards = list(hand.cards)
        if stamp != hand.stamp or index > len(cards) - (card is None):
            raise StaleError("that hand has changed meanwhile: look again")
        if card is None:
            del cards[index]
            left = replace(hand, cards=tuple(cards), learnt=None, stamp=table.serial + 1)
            name = Phrase("the removal of a card: {name}")(name=player)
            _save(table, {player: left if cards else None}, name)
            return
        points = worth(table.setup.box, proper_card(table.setup.box, card))
        was, lesson = cards[index] if index < len(cards) else Held(None), None
        if hand.picture is not None:
            image = load_photo(table.picture(hand.picture))
            lesson = pictures.lesson_of(was, points, image, table.setup)
        cards[index : index + 1] = [was.told(points)]
        changed = {player: replace(hand, cards=tuple(cards), learnt=points if lesson else None)}
        if lesson:
            changed |= _recognised(table, hands | changed, lesson)
        name = Phrase("the card worth {points}")(points=points)
        _save(table, changed, name, *filter(None, [lesson]))


def score(table: Table, revision: int) -> None:
    with table.lock:
        _check_playing(table)
        hands = hands_at(table)
        for name, hand in hands.items():
            if not all(card.sure for card in hand.cards):
                raise RuleError("first say what the unsure cards are: {name}", name=name)
        worths = {name: tuple(card.worth or 0 for card in hands[name].cards) for name in hands}
        table.apply(ScoreHands(worths), revision=revision)


def _recognised(
    table: Table, hands: Mapping[str, Hand], lesson: Lesson
) -> Iterator[tuple[str, Hand]]:
    """The hands again, with each unsure card settled that the lesson makes plain."""
    reader = pictures.reader_at(table, lesson)
    for name, hand in hands.items():
        unsure = {n: c.corners for n, c in enumerate(hand.cards) if c.corners and not c.sure}
        if hand.picture is None or not unsure:
            continue
        image, cards = load_photo(table.picture(hand.picture)), list(hand.cards)
        again = reader.read_at(image, as_points(list(unsure.values())))
        for index, card in zip(unsure, again, strict=True):
            if card and card.sure and card.reading == lesson.label.reading:
                cards[index] = cards[index].told(card.reading.value or 0)
        yield name, replace(hand, cards=tuple(cards))


def _check_playing(table: Table) -> None:
    if not isinstance(table.state, HandGame):
        raise RuleError("{game} is not scored from hands", game=table.setup.game)
    if table.state.over:
        raise RuleError("the game is over")


def _save(table: Table, hands: Mapping[str, Hand | None], name: Phrase, *lessons: Lesson) -> None:
    _check_playing(table)
    if any(hand and len(hand.cards) > MAX_ENTRIES for hand in hands.values()):
        raise RuleError("a hand has at most {most} cards", most=MAX_ENTRIES)
    notes = {
        f"{HAND}/{player}": Note(HAND, asdict(hand), Lasts.STEP) if hand else None
        for player, hand in hands.items()
    }
    table.note(notes | lesson_notes(table, lessons, pictures.own_deck(table.setup)), name)
