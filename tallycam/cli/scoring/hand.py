"""`tallycam score` for the games in which a photo shows what a player is left with."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import replace

import click

from tallycam.cli.scoring import Request
from tallycam.cli.setups import parse_player, parse_setup
from tallycam.cli.tables import print_table
from tallycam.cli.terminal import complain
from tallycam.engine import RuleError, Setup, start
from tallycam.engine.hands import ScoreHands, proper_card, worth
from tallycam.games.hand.photo import Held, expectation, read_hand, total
from tallycam.games.hand.pictures import deck_at
from tallycam.vision.cards import Doubt
from tallycam.vision.readers import open_reader
from tallycam.vision.sources.photos import PhotoError, load_photo

NO_CARDS = "-"
_CARD = re.compile(r"(.+):\s*([0-9]{1,3})\s*=\s*(?:([-−]?[0-9]{1,9})|(\S.*?))\s*")

_NO_CARD = Held(None)

Hands = Mapping[str, list[Held]]


def run(request: Request) -> None:
    setup = _setup(request)
    if len(request.photos) != len(setup.names):
        counts = f"{len(setup.names)}, not {len(request.photos)}"
        raise click.UsageError(f"give one photo a player, or - for no cards: {counts}")
    photos = dict(zip(setup.names, request.photos, strict=True))
    _check_options(request, setup, photos)
    told = [_card_answer(setup, typed) for typed in request.cards]
    hands = _read(request, setup, photos)
    for name, index, points in told:
        _tell(hands[name], index, points)
    hands = {
        name: [card for card in cards if card is not _NO_CARD] for name, cards in hands.items()
    }

    event = ScoreHands({name: [card.worth or 0 for card in cards] for name, cards in hands.items()})
    questions, scores = list(_questions(hands)), None
    unseen = [name for name in hands if not hands[name] and photos[name] != NO_CARDS]
    questions += (f"no cards were found for {name}. If there are none, give -" for name in unseen)
    if not unseen and all(card.worth is not None for cards in hands.values() for card in cards):
        try:
            scores = _scores(setup, event)
        except RuleError as error:
            complain(f"these hands make no whole round: {error}")
    if request.as_json:
        print(json.dumps(_as_json(hands, scores) | {"questions": questions}))
    else:
        _show(hands, scores)
    for question in questions:
        complain(question)
    sys.exit(0 if request.add_to_game(None if questions or scores is None else event) else 1)


def _setup(request: Request) -> Setup:
    """One hand can be added up in any game, though it is no round."""
    if request.table is not None or "," in request.players.strip().removesuffix(","):
        return request.setup()
    name = request.players.strip().removesuffix(",")
    setup = parse_setup(request.game, f"{name},{'?' if name != '?' else '!'}", request.rules)
    return replace(setup, players=setup.players[:1])


def _check_options(request: Request, setup: Setup, photos: Mapping[str, str]) -> None:
    for_grids = {
        "--seats": request.seats,
        "--closer": request.closer,
        "--layout": request.layouts,
        "--turn": request.turns,
    }
    if option := next((option for option, given in for_grids.items() if given), None):
        raise click.BadParameter(f"{setup.game} has no grids", param_hint=option)
    if request.finisher is not None:
        name = parse_player(setup, request.finisher, "--finisher")
        if photos[name] != NO_CARDS:
            raise click.BadParameter(
                f"if {name} went out, give - for a photo", param_hint="--finisher"
            )


def _card_answer(setup: Setup, typed: str) -> tuple[str, int, int | None]:
    if not (match := _CARD.fullmatch(typed)):
        example = "Ana:3=20, or Ana:3=none if it is no card"
        raise click.BadParameter(f"write it as in {example}, not {typed!r}", param_hint="--card")
    name, index, number, word = match.groups()
    try:
        card = word or int(number.replace("−", "-"))
        is_none = str(card).lower() == "none"
        points = None if is_none else worth(setup.box, proper_card(setup.box, card))
    except RuleError as error:
        raise click.BadParameter(str(error), param_hint="--card") from None
    return parse_player(setup, name, "--card"), int(index) - 1, points


def _tell(cards: list[Held], index: int, points: int | None) -> None:
    """What is no card keeps its place until all are told, so that the others keep their numbers."""
    if not 0 <= index <= len(cards):
        cause = f"that hand has {len(cards)} cards, and number {len(cards) + 1} adds one"
        raise click.BadParameter(cause, param_hint="--card")
    was = cards[index] if index < len(cards) else Held(None)
    cards[index : index + 1] = [_NO_CARD if points is None else was.told(points)]


def _read(request: Request, setup: Setup, photos: Mapping[str, str]) -> dict[str, list[Held]]:
    """If any photo is of no use, each such is named and the command ends."""
    deck = request.deck or (deck_at(request.table) if request.table else None)
    reader = open_reader(expectation(setup.box), deck)
    hands: dict[str, list[Held]] = {}
    for name, file in photos.items():
        try:
            cards = [] if file == NO_CARDS else read_hand(load_photo(file), reader, setup.box)
        except PhotoError as error:
            complain(error)
            if request.as_json:
                print(json.dumps({"file": file, "error": error.cause}))
            continue
        if cards and cards in hands.values():
            complain(f"{file}: this photo was also given for another player")
            cards = [replace(card, doubt=card.doubt or Doubt.UNCLEAR) for card in cards]
        hands[name] = cards
    if len(hands) < len(photos):
        sys.exit(1)
    return hands


def _scores(setup: Setup, event: ScoreHands) -> dict[str, int]:
    game = start(setup.with_players(setup.players))  # Refuses a lone player where that is too few.
    return game.apply(event).scores


def _questions(hands: Hands) -> Iterator[str]:
    for name, cards in hands.items():
        for number, card in enumerate(cards, 1):
            if not card.sure:
                flag = f"--card {name}:{number}=WORTH"
                yield f"{name}'s card {number}{_where(card)} {_trouble(card)}. Say with {flag}"


def _where(card: Held) -> str:
    xs, ys = zip(*card.corners or [(0, 0)], strict=True)
    return f", at {sum(xs) / len(xs):.0f}, {sum(ys) / len(ys):.0f}," if card.corners else ""


def _trouble(card: Held) -> str:
    if card.face_down:
        return "lies face down"
    if card.worth is None:
        return f"may be a picture card ({card.doubt}), which `tallycam deck teach` can learn"
    return f"was taken for {card.worth} ({card.doubt})"


def _sign(card: Held) -> int | str:
    return "?" if card.face_down else "x" if card.worth is None else card.worth


def _as_json(hands: Hands, scores: dict[str, int] | None) -> dict[str, object]:
    return {
        "cards": {name: list(map(_sign, cards)) for name, cards in hands.items()},
        "points": {name: total(cards) for name, cards in hands.items()},
        "scores": scores,
        "unsure": [[n, i] for n, cards in hands.items() for i, c in enumerate(cards) if not c.sure],
    }


def _show(hands: Hands, scores: dict[str, int] | None) -> None:
    def shown(card: Held) -> str:
        return "?" if card.worth is None else f"{card.worth}{'' if card.sure else '?'}"

    rows = [
        [
            name,
            " + ".join(map(shown, cards)) or "none",
            str(total(cards)) + " ?" * (not all(card.sure for card in cards)),
            str(scores[name]) if scores else "open",
        ]
        for name, cards in hands.items()
    ]
    print_table(rows, ["Player", "Cards", "Points", "Score"])
