"""`tallycam eval`: how well the photos of a truth file are read."""

import functools
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tallycam.cli.options import FOLDER, deck_option, json_option
from tallycam.cli.tables import print_table
from tallycam.cli.terminal import complain, progress

if TYPE_CHECKING:
    from tallycam.datasets.evaluation import Tally

ROWS = (
    ("Cards found", "found", "cards"),
    ("Extra cards", "extra", "cards"),
    ("  of those, sure", "sure_extra", "extra"),
    ("Read right", "right", "scored"),
    ("  number cards", "number_right", "number"),
    ("  symbol cards", "symbols_right", "symbols"),
    ("  slap cards", "slap_right", "slap"),
    ("  backs", "back_right", "back"),
    ("Sure", "sure", "scored"),
    ("Sure but wrong", "sure_wrong", "sure"),
    ("Picture cards as sure numbers", "misnumbered", "pictures"),
    ("Undecidable but sure", "undecidable_sure", "undecidable"),
    ("Photos exact", "exact", "photos"),
    ("Grids exact", "grids_right", "grids"),
)
"""Each is a heading, a figure and the figure that it is a share of."""


@click.command("eval")
@click.argument("truth", type=click.Path(readable=False, path_type=Path))
@click.option(
    "--set", "sets", metavar="NAME", multiple=True, help="Only this set. May be repeated."
)
@deck_option
@json_option
@click.option("--misses", type=FOLDER, metavar="DIR", help="Draw the mistakes into this folder.")
def evaluate(
    truth: Path, sets: tuple[str, ...], deck: str | None, as_json: bool, misses: Path | None
) -> None:
    """Score the reader against a TRUTH file: one photo a line, as JSON."""
    from tallycam.datasets import evaluation
    from tallycam.vision.readers import open_reader

    photos = evaluation.load_truth(truth, sets)
    album = None if misses is None else evaluation.MissAlbum(misses)
    reader_for = functools.cache(functools.partial(open_reader, deck=deck))
    tallies = evaluation.evaluate(
        progress(photos, "Scoring"),
        truth.parent,
        lambda image, expect: reader_for(expect).read(image),
        on_verdict=None if album is None else album.add,
        on_error=complain,
    )
    if as_json:
        for name, tally in tallies.items():
            print(json.dumps({"set": name, **evaluation.summary(tally)}))
    else:
        print_tallies(tallies)
    for sheet in album.write_sheets() if album else ():
        click.echo(f"Misses drawn in {sheet}", err=True)
    sys.exit(1 if any(tally["unusable"] for tally in tallies.values()) else 0)


def print_tallies(tallies: "dict[str, Tally]") -> None:
    """A column for each tally."""
    rows = [
        [heading, *(_share(tally[part], tally[whole]) for tally in tallies.values())]
        for heading, part, whole in ROWS
        if any(tally[part] or tally[whole] for tally in tallies.values())
    ]
    print_table(rows, ["", *tallies])


def _share(part: int, whole: int) -> str:
    return f"{part}/{whole} {part / whole:.1%}" if whole else str(part or "")
