"""`tallycam demo`: film two games, then follow the films as if they were real."""

import sys
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tallycam.cli.options import FOLDER
from tallycam.cli.tables import print_table

if TYPE_CHECKING:
    from tallycam.datasets.films.film import Film
    from tallycam.table.notices import Notice


@click.command()
@click.option("--out", type=FOLDER, metavar="DIR", help="Keep the films and their truth here.")
def demo(out: Path | None) -> None:
    """Film a short game of lucky and of knock, and keep their scores from the films."""
    from tallycam.datasets.films.demo import GAMES, demo_film

    with tempfile.TemporaryDirectory(prefix="tallycam-") as scratch:
        folder = out or Path(scratch)
        agreed = [_play(demo_film(game), folder / f"{game}.mp4", keep=bool(out)) for game in GAMES]
    sys.exit(0 if all(agreed) else 1)


def _play(film: "Film", video: Path, *, keep: bool) -> bool:
    """Returns whether all that was announced agrees with the film's truth. Saves no game."""
    from tallycam.cli.commentary import line_for
    from tallycam.datasets.films.judges import judge_of
    from tallycam.datasets.films.screening import screen
    from tallycam.games.watcher import Watcher
    from tallycam.table.table import Table
    from tallycam.vision.sources.playlist import open_source

    game, names = film.setup.game, film.setup.names
    click.echo(
        f"Filming {film.duration:.0f} s of {game} in artwork left out of training…", err=True
    )
    film.save(video)
    table, judge = Table.start(film.setup), judge_of(game)

    def show(time: float, notice: "Notice") -> None:
        click.echo(line_for(time, notice, table.settings))

    click.echo(f"{game}: {', '.join(names)}")
    marks = judge.mark(screen(film, Watcher(table), open_source(str(video)), judge.answer, show))
    scores = {"As watched": table.state.scores, "The truth": film.result.scores}
    print_table([[how, *map(str, each.values())] for how, each in scores.items()], ["", *names])
    for fault in marks.faults:
        click.echo(f"Wrong: {fault}")
    if asked := marks.counts["questions"]:
        click.echo(f"Questions answered from the truth: {asked}.")
    if not marks.faults:
        click.echo("Every announcement and the scores agree with the film's truth.")
    if keep:
        click.echo(f"Again: tallycam watch {video} --game {game} --players {','.join(names)}")
    click.echo()
    return not marks.faults
