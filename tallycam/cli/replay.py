"""`tallycam replay`: game records, run through the rules."""

import json
import sys
from collections.abc import Callable, Sequence

import click

from tallycam.cli.options import INPUT, json_option
from tallycam.cli.tables import print_table
from tallycam.cli.terminal import complain
from tallycam.engine import Record, State
from tallycam.engine.scoresheet import RoundGame
from tallycam.errors import TallycamError
from tallycam.table.family import family_of

records_argument = click.argument("files", metavar="RECORD...", type=INPUT, nargs=-1, required=True)


@click.command()
@records_argument
@json_option
def replay(files: tuple[str, ...], as_json: bool) -> None:
    """Run game records through the rules, and show the scores."""

    def show(file: str, record: Record) -> None:
        state = record.replay()
        if as_json:
            print(json.dumps(state.to_json()), flush=True)
        else:
            click.echo(f"{click.format_filename(file)}: {standing(state)}")
            _print_scores(state)

    for_each_record(files, as_json, show)


def for_each_record(
    files: Sequence[str], as_json: bool, use: Callable[[str, Record], None]
) -> None:
    """One that cannot be used is named with its cause, and the others still are."""
    all_done = True
    for file in files:
        try:
            use(file, Record.read(file))
        except TallycamError as error:
            all_done = False
            if as_json:
                print(json.dumps({"file": file, "error": str(error)}), flush=True)
            else:
                complain(f"{click.format_filename(file)}: {error}")
    sys.exit(0 if all_done else 1)


def outcome(over: bool, winners: Sequence[str]) -> str:
    if winners:
        return f"won by {' and '.join(winners)}"
    return "over, with no winner" if over else "not finished"


def standing(state: State) -> str:
    piles = family_of(state.setup.game).piles(state)
    aside = f" ({piles.text()})" if piles else ""
    title = state.setup.options.name or state.setup.game
    return f"{title}, {outcome(state.over, state.winners)}{aside}"


def round_winners(state: State) -> list[str]:
    rounds = state.rounds if isinstance(state, RoundGame) else ()
    return [" and ".join(each.winners) for each in rounds]


def _print_scores(state: State) -> None:
    names, totals = list(state.scores), ["Total", *map(str, state.scores.values())]
    if not isinstance(state, RoundGame):
        print_table([totals], ["", *names])
        return
    rows = [
        [
            f"Round {number}",
            *("?" if name in each.unscored else str(each.scores.get(name, "")) for name in names),
            " and ".join(each.winners),
        ]
        for number, each in enumerate(state.rounds, 1)
    ]
    if carried := state.carried:
        rows.append(["Joined with", *(str(carried.get(name, "")) for name in names), ""])
    print_table([*rows, [*totals, ""]], ["", *names, "Won by"])
