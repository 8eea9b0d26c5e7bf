"""`tallycam watch`: follow a game from a camera, a stream, a video or photos."""

import sys
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tallycam.cli.options import FILE, FOLDER, INPUT, Word, deck_option, json_option
from tallycam.cli.setups import (
    check_unchanged,
    game_option,
    parse_seats,
    parse_setup,
    players_option,
    rules_option,
    seats_option,
)
from tallycam.engine import Game, Record
from tallycam.language import Language
from tallycam.table.announcer import SayMode

if TYPE_CHECKING:
    from tallycam.table.settings import Settings
    from tallycam.table.table import Table


@click.command()
@click.argument("sources", metavar="SOURCE...", type=INPUT, nargs=-1, required=True)
@game_option()
@players_option()
@rules_option
@deck_option
@seats_option
@click.option("--mirror/--no-mirror", default=None, help="The camera swaps left and right.")
@click.option("--say", type=Word(SayMode), help="When to speak. The default is referee.")
@click.option("--language", type=Word(Language), help="Of the announcements. The default is en.")
@click.option("--speak", is_flag=True, help="Announce aloud.")
@click.option("--record", type=FILE, help="Save the annotated video, as in game.mp4.")
@click.option("--keep", type=FOLDER, help="Save the frames and a trace, to watch them again.")
@click.option("--resume", is_flag=True, help="Go on with the unfinished game that was played last.")
@click.option("--id", "game_id", type=int, metavar="N", help="Resume this saved game instead.")
@json_option
def watch(
    sources: tuple[str, ...],
    game: Game | None,
    players: str | None,
    rules: tuple[str, ...],
    deck: str | None,
    seats: str | None,
    mirror: bool | None,
    say: SayMode | None,
    language: Language | None,
    speak: bool,
    record: Path | None,
    keep: Path | None,
    resume: bool,
    game_id: int | None,
    as_json: bool,
) -> None:
    """Follow a game and keep its score.

    SOURCE is a camera's number or name, a stream's URL, a video, a photo or a folder of photos;
    or kept frames or a report, which bring their own game.
    """
    resume = resume or game_id is not None
    setup = parse_setup(game, players, rules) if game and players is not None else None
    kept = None if resume else _kept_game(sources[0])
    if setup is None and not resume and not (kept and game is None and players is None):
        raise click.UsageError("give --game and --players, or --resume")
    if record is not None and any(_is_same_file(record, source) for source in sources):
        raise click.BadParameter("this would overwrite a source", param_hint="--record")

    from tallycam.cli.watching import Session, say_how_to_go_on
    from tallycam.table.store import Store
    from tallycam.table.table import Table

    store = Store()
    if kept and setup in (None, kept[0].setup):
        table = Table.from_record(kept[0], store, kept[1])
    elif setup is None or resume:
        table = Table.resume(store, game_id)
        check_unchanged(table, game, players, rules, "--resume")
    else:
        table = Table.start(setup, store)
    try:
        given = {"deck": deck, "mirror": mirror, "say": say, "language": language}
        _configure(table, {**given, "seats": parse_seats(table.setup, seats)})
        session = Session(table, sources)
        session.run(speak=speak, record=record, keep=keep, as_json=as_json)
    finally:
        if table.revision:
            say_how_to_go_on(table)
        elif not resume and table.id is not None:
            store.delete_if_unplayed(table.id)
    sys.exit(0 if session.used_everything else 1)


def _kept_game(source: str) -> "tuple[Record, Settings] | None":
    from tallycam.games.keeping import game_before
    from tallycam.vision.sources.kept import Kept

    return game_before(Kept(Path(source))) if source and Kept.is_at(Path(source)) else None


def _is_same_file(path: Path, source: str) -> bool:
    try:
        return path.samefile(source)
    except OSError:
        return False


def _configure(table: "Table", given: dict[str, Any]) -> None:
    """What is not given stays as it was saved. A deck is tried first, so that a typo is not."""
    from tallycam.vision.readers import open_reader

    if given["deck"] is not None:
        open_reader(deck=given["deck"])
    if changes := {name: value for name, value in given.items() if value is not None}:
        table.configure(replace(table.settings, **changes))
