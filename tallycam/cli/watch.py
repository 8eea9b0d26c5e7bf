"""`tallycam watch`: follow a game from a camera, a stream, a video or photos."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tallycam.cli.options import GAME, PLAYERS, JsonOption, RulesOption, parse_setup
from tallycam.cli.terminal import DeckName
from tallycam.engine import Game, Setup
from tallycam.table.announcer import SayMode
from tallycam.table.language import Language

if TYPE_CHECKING:
    from tallycam.table.table import Table

Sources = Annotated[
    list[str],
    typer.Argument(
        metavar="SOURCE...",
        help="A camera's number or name, a stream's URL, a video, photos or a folder of photos.",
    ),
]
SEATS = typer.Option(
    metavar="NAME=PLACE,...",
    help="Where players sit in the picture: bottom, top-left and so on, or an hour on a clock.",
)
MIRROR = typer.Option(help="The camera swaps left and right.", show_default=False)
SAY = typer.Option(case_sensitive=False, help="When to speak. The default is referee.")
LANGUAGE = typer.Option(case_sensitive=False, help="Of the announcements. The default is en.")
RESUME = typer.Option("--resume", help="Go on with the unfinished game that was played last.")
SAVED = typer.Option("--id", metavar="N", help="Resume this saved game instead.")
RECORD = typer.Option(metavar="FILE", dir_okay=False, help="Save the annotated video as MP4.")


def watch(
    sources: Sources,
    game: Annotated[Game | None, GAME] = None,
    players: Annotated[str | None, PLAYERS] = None,
    rules: RulesOption = None,
    deck: DeckName = None,
    seats: Annotated[str | None, SEATS] = None,
    mirror: Annotated[bool | None, MIRROR] = None,
    say: Annotated[SayMode | None, SAY] = None,
    language: Annotated[Language | None, LANGUAGE] = None,
    speak: Annotated[bool, typer.Option("--speak", help="Announce aloud.")] = False,
    record: Annotated[Path | None, RECORD] = None,
    resume: Annotated[bool, RESUME] = False,
    game_id: Annotated[int | None, SAVED] = None,
    as_json: JsonOption = False,
) -> None:
    """Follow a game and keep its score."""
    resume = resume or game_id is not None
    setup = parse_setup(game, players, rules) if game and players is not None else None
    if setup is None and not resume:
        raise typer.BadParameter("give --game and --players, or --resume")
    if record is not None and any(_is_same_file(record, source) for source in sources):
        raise typer.BadParameter("this would overwrite a source", param_hint="--record")

    from tallycam.cli.watching import Session, say_how_to_go_on
    from tallycam.table.store import Store
    from tallycam.table.table import Table

    store = Store()
    if setup is None or resume:
        table = Table.resume(store, game_id)
        _check_resumed(table, game, players, rules)
    else:
        table = Table.start(setup, store)
    try:
        given = {"deck": deck, "mirror": mirror, "say": say, "language": language}
        _configure(table, {**given, "seats": _bearings(table.setup, seats)})
        session = Session(table, sources)
        session.run(speak=speak, record=record, as_json=as_json)
    finally:
        if table.revision:
            say_how_to_go_on(table)
        elif not resume and table.id is not None:
            store.delete(table.id)  # A game in which nothing happened is not worth keeping.
    raise typer.Exit(0 if session.used_everything else 1)


def _is_same_file(path: Path, source: str) -> bool:
    try:
        return path.samefile(source)
    except OSError:
        return False


def _check_resumed(
    table: "Table", game: Game | None, players: str | None, rules: list[str] | None
) -> None:
    """The options of a new game may be repeated with `--resume`, but not changed."""
    saved = table.setup
    if players is None and not rules and game in (None, saved.game):
        return
    told = parse_setup(game or saved.game, players or ",".join(saved.names), rules)
    same_players = [name.casefold() for name in told.names] == [n.casefold() for n in saved.names]
    if told.game is not saved.game or not same_players or (rules and told.options != saved.options):
        raise typer.BadParameter(
            f"game {table.id} is {saved.game} for {', '.join(saved.names)}, and its players and "
            "rules cannot be changed; --id picks another saved game",
            param_hint="--resume",
        )


def _bearings(setup: Setup, typed: str | None) -> dict[str, float] | None:
    from tallycam.table.seats import SeatError, Seats

    if typed is None:
        return None
    try:
        seats = Seats.parse(setup.names, typed)
    except SeatError as error:
        raise typer.BadParameter(str(error), param_hint="--seats") from None
    return dict(zip(seats.names, seats.bearings, strict=True))


def _configure(table: "Table", given: dict[str, Any]) -> None:
    """What is not given stays as it was saved. A deck is tried first, so that a typo is not."""
    from tallycam.vision.readers import open_reader

    if given["deck"] is not None:
        open_reader(deck=given["deck"])
    if changes := {name: value for name, value in given.items() if value is not None}:
        table.configure(replace(table.settings, **changes))
