"""`tallycam games`: the saved games."""

import json
import sys
from collections.abc import Callable
from datetime import datetime
from itertools import zip_longest
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from tallycam.cli.options import FILE, json_option
from tallycam.cli.replay import for_each_record, outcome, records_argument, round_winners, standing
from tallycam.cli.tables import print_table
from tallycam.cli.terminal import complain
from tallycam.engine import Record
from tallycam.engine.shapes import plain
from tallycam.errors import TallycamError

if TYPE_CHECKING:
    from tallycam.table.family import Row
    from tallycam.table.store import Store, Summary
    from tallycam.table.table import Table

id_argument = click.argument("game_id", metavar="ID", type=int)


def span_options(command: Callable[..., None]) -> Callable[..., None]:
    day: dict[str, Any] = {"type": click.DateTime(["%Y-%m-%d"]), "metavar": "YYYY-MM-DD"}
    for option in (
        json_option,
        click.option("--out", type=FILE, help="Write the CSV to a new file."),
        click.option("--csv", is_flag=True, help="Print CSV."),
        click.option("--until", help="Only games that were started up to this day.", **day),
        click.option("--since", help="Only games that were started from this day on.", **day),
    ):
        command = option(command)
    return command


@click.group(invoke_without_command=True)
@json_option
@click.pass_context
def games(context: click.Context, as_json: bool) -> None:
    """List, show, export, import and delete saved games. An ID is a game's number in the list."""
    if context.invoked_subcommand is None:
        context.invoke(list_games, as_json=as_json)
    elif as_json:
        raise click.BadParameter(f"put it after {context.invoked_subcommand}", param_hint="--json")


@games.command("list")
@span_options
def list_games(
    since: datetime | None, until: datetime | None, csv: bool, out: Path | None, as_json: bool
) -> None:
    """List the saved games, the most recently played first."""
    from tallycam.table.history import results_sheet

    saved = _games(since, until)
    if _wants_csv(csv, out, as_json):
        _write_csv(results_sheet(saved), out)
        return
    if as_json:
        for summary in saved:
            print(json.dumps(summary.to_json()))
        return
    rows = [
        [
            str(each.id),
            f"{each.updated.astimezone():%Y-%m-%d %H:%M}",
            each.title or each.game,
            ", ".join(f"{name} {score}" for name, score in each.scores.items()),
            outcome(each.over, each.winners),
        ]
        for each in saved
    ]
    _print_rows(rows, ["ID", "Played", "Game", "Scores", "Result"], "There are no saved games.")


@games.command()
@span_options
def history(
    since: datetime | None, until: datetime | None, csv: bool, out: Path | None, as_json: bool
) -> None:
    """Show each player's wins and average score."""
    from tallycam.table.history import standings, standings_sheet

    saved = _games(since, until)
    if _wants_csv(csv, out, as_json):
        _write_csv(standings_sheet(saved), out)
        return
    if as_json:
        for each in standings(saved):
            print(json.dumps(plain(each)))
        return
    rows = [[str(cell) for cell in row] for row in standings_sheet(saved)[1:]]
    _print_rows(rows, ["Game", "Player", "Played", "Wins", "Average"], "No game has been finished.")


@games.command()
@id_argument
@json_option
def show(game_id: int, as_json: bool) -> None:
    """Show a game's score sheet."""
    from tallycam.table.export import score_sheet

    table = _table(game_id)
    if as_json:
        print(json.dumps({"id": game_id, "game": table.setup.game, **table.state.to_json()}))
        return
    headings, *rows = ([str(cell) for cell in row] for row in score_sheet(table.snapshot()))
    if winners := round_winners(table.state):
        headings.append("won by")
        rows = [[*row, names] for row, names in zip_longest(rows, winners, fillvalue="")]
    click.echo(f"Game {game_id}: {standing(table.state)}")
    print_table(rows, headings)


@games.command()
@id_argument
@click.option("--csv", is_flag=True, help="The score sheet. Implied by --out NAME.csv.")
@click.option("--out", type=FILE, help="Write a new file instead of printing.")
def export(game_id: int, csv: bool, out: Path | None) -> None:
    """Export a game as a record that `replay` and `import` read, or as CSV."""
    from tallycam.table.export import score_sheet

    table = _table(game_id)
    if csv or (out is not None and out.suffix.lower() == ".csv"):
        _write_csv(score_sheet(table.snapshot()), out)
    else:
        _write(table.record().to_text().encode(), out)


@games.command()
@id_argument
@click.argument("old", metavar="NAME")
@click.argument("new", metavar="NEW_NAME")
def rename(game_id: int, old: str, new: str) -> None:
    """Mend a player's name, all through a game."""
    from tallycam.table import renaming

    table = _table(game_id)
    renaming.rename(table, {old: new})
    click.echo(f"Game {game_id} was played by {', '.join(table.state.scores)}.")


@games.command("import")
@records_argument
@json_option
def import_records(files: tuple[str, ...], as_json: bool) -> None:
    """Save game records as games, which can then be resumed."""
    from tallycam.table.importing import imported

    def save(file: str, record: Record) -> None:
        game_id = imported(record, _store()).id
        if as_json:
            print(json.dumps({"file": file, "id": game_id}), flush=True)
        else:
            click.echo(f"{click.format_filename(file)} is now game {game_id}.")

    for_each_record(files, as_json, save)


@games.command()
@click.argument("game_ids", metavar="ID...", type=int, nargs=-1, required=True)
def delete(game_ids: tuple[int, ...]) -> None:
    """Delete games for good."""
    all_done = True
    for game_id in game_ids:
        try:
            _store().delete(game_id)
        except TallycamError as error:
            all_done = False
            complain(error)
        else:
            click.echo(f"Deleted game {game_id}.")
    sys.exit(0 if all_done else 1)


def _report_damage(error: TallycamError) -> None:
    """The other games are still listed, and then the status is 1."""
    complain(error)
    click.get_current_context().call_on_close(lambda: sys.exit(1))


def _store() -> "Store":
    from tallycam.table.store import Store

    return Store()


def _games(since: datetime | None, until: datetime | None) -> "list[Summary]":
    from tallycam.table.history import between

    if since and until and since > until:
        raise click.BadParameter("this day comes after --until", param_hint="--since")
    days = (day.date() if day else None for day in (since, until))
    return between(_store().games(_report_damage), *days)


def _table(game_id: int) -> "Table":
    from tallycam.table.table import Table

    return Table.resume(_store(), game_id)


def _print_rows(rows: list[list[str]], headings: list[str], if_none: str) -> None:
    if rows:
        print_table(rows, headings)
    else:
        click.echo(if_none)


def _wants_csv(csv: bool, out: Path | None, as_json: bool) -> bool:
    if as_json and (csv or out):
        raise click.BadParameter("it cannot go with --csv or --out", param_hint="--json")
    return csv or out is not None


def _write_csv(rows: "list[Row]", path: Path | None) -> None:
    from tallycam.table.export import CSV_ENCODING, as_csv

    _write(as_csv(rows).encode(CSV_ENCODING), path)


def _write(content: bytes, path: Path | None) -> None:
    """To standard output, or to a file that does not exist yet."""
    if path is None:
        sys.stdout.buffer.write(content)
        return
    try:
        file = path.open("xb")
        try:
            with file:
                file.write(content)
        except BaseException:
            path.unlink()  # Half a file would pass for a record, and stand in the way of a retry.
            raise
    except OSError as error:
        raise TallycamError(f"cannot write {path}: {error.strerror}") from None
