"""`tallycam dataset`: scenes for the nets to learn from and be measured on."""

from pathlib import Path

import click

from tallycam.cli.options import FOLDER
from tallycam.cli.terminal import complain, progress
from tallycam.errors import TallycamError


@click.command(context_settings={"show_default": True})
@click.argument("out", type=FOLDER)
@click.option(
    "--train", type=click.IntRange(0), default=120, metavar="N", help="Scenes in training artwork."
)
@click.option(
    "--val",
    type=click.IntRange(1),
    default=30,
    metavar="N",
    help="Scenes in artwork left out of training.",
)
@click.option("--seed", default=0, metavar="N", help="The same seed gives the same scenes.")
@click.option("--fair", is_flag=True, help="Even light, little tilt and nothing in the way.")
def dataset(out: Path, train: int, val: int, seed: int, fair: bool) -> None:
    """Write table scenes in Ultralytics' format, with truth files and contact sheets.

    OUT is a new or empty folder.
    """
    from tallycam.datasets import sets
    from tallycam.datasets.material import Material, NoMaterialError

    if out.exists() and any(out.iterdir()):
        raise TallycamError(f"{out} is not empty, and nothing in it was touched")
    try:
        training, held_out = Material.fetched("training"), Material.fetched("held-out")
    except NoMaterialError as error:
        complain(f"{error}; using the demo's few fonts and figures for now")
        training = held_out = Material.bundled()
    if train:
        sets.write_part(
            out, sets.Series("train", training, seed, fair), progress(range(train), "Drawing train")
        )
    sets.write_part(
        out, sets.Series("val", held_out, seed, fair), progress(range(val), "Drawing val")
    )
    sets.write_description(out)
    click.echo(f"Look at {out / 'val.jpg'}; score with: tallycam eval {out / 'val.jsonl'}")
