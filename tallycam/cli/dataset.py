"""`tallycam material` and `tallycam dataset`: what the nets learn from and are measured on."""

from pathlib import Path
from typing import Annotated

import typer

from tallycam.cli.terminal import complain, progress
from tallycam.errors import TallycamError

_DOWNLOADS_AT_ONCE = 4


def material() -> None:
    """Fetch the fonts, icons and textures for training. Needs npm and the `train` extra."""
    from concurrent.futures import ThreadPoolExecutor

    from tallycam.datasets.fetching import fetching_steps
    from tallycam.datasets.material import material_folder

    pool = ThreadPoolExecutor(_DOWNLOADS_AT_ONCE)
    try:
        downloads = [pool.submit(step) for step in fetching_steps(material_folder())]
        for download in progress(downloads, "Fetching"):
            download.result()
    finally:
        pool.shutdown(cancel_futures=True)
    typer.echo(f"The material is in {material_folder()}")


def dataset(
    out: Annotated[Path, typer.Argument(file_okay=False, help="A new or empty folder.")],
    train: Annotated[int, typer.Option(min=0, help="Scenes in training artwork.")] = 120,
    val: Annotated[int, typer.Option(min=0, help="Scenes in artwork left out of training.")] = 30,
    seed: Annotated[int, typer.Option(help="The same seed gives the same scenes.")] = 0,
    fair: Annotated[
        bool, typer.Option("--fair", help="Even light, little tilt and nothing in the way.")
    ] = False,
) -> None:
    """Write table scenes in Ultralytics' format, with truth files and contact sheets."""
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
    typer.echo(f"Look at {out / 'val.jpg'}; score with: tallycam eval {out / 'val.jsonl'}")
