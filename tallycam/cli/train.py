"""`tallycam train`: train a net, from nothing or further."""

import os
from collections import Counter
from pathlib import Path
from typing import get_args

import click

from tallycam.cli.options import FOLDER, Word
from tallycam.cli.terminal import progress
from tallycam.errors import TallycamError
from tallycam.models.shapes import NetName

_REPORT_EVERY = 100
_COUNT = click.IntRange(1)


class _Net(Word[NetName]):
    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> NetName:
        """`numerals` was released as `corners`."""
        return super().convert("numerals" if value == "corners" else value, param, ctx)


@click.command()
@click.argument("net", type=_Net(get_args(NetName)))
@click.option(
    "--out", type=FOLDER, default="runs", help="For checkpoints and weights. By default, runs."
)
@click.option("--steps", type=_COUNT, help="By default, enough for a usable net.")
@click.option("--further", is_flag=True, help="Start from the weights in use, at a gentler rate.")
@click.option("--seed", type=click.IntRange(0), help="By default, one that this net has not had.")
@click.option(
    "--photos",
    type=click.Path(readable=False, path_type=Path),
    metavar="TRUTH",
    help="The reader also learns from your own photos, labelled as for eval.",
)
@click.option("--threads", type=_COUNT, help="By default, every core.")
@click.option(
    "--compile",
    "compiled",
    is_flag=True,
    help="Faster steps after a slow start. Needs a C++ compiler.",
)
def train(
    net: NetName,
    out: Path,
    steps: int | None,
    further: bool,
    seed: int | None,
    photos: Path | None,
    threads: int | None,
    compiled: bool,
) -> None:
    """Train a net and export it. Run it again to resume. Needs the `train` extra."""
    from tallycam.datasets.material import Material

    if photos and net != "reader":
        raise click.UsageError("only the reader can learn from --photos")
    try:
        from tallycam.models.training.photos import labelled_examples
        from tallycam.models.training.run import Run
    except ModuleNotFoundError as error:
        raise TallycamError(f'training needs {error.name}: pip install ".[train]"') from error

    threads = threads or os.cpu_count() or 1
    own = labelled_examples(photos) if photos else []
    run = Run(net, out, Material.fetched("training"), threads, further, seed, own)
    last = steps or run.recipe.steps
    recent: Counter[str] = Counter()
    seen = 0
    for _, losses in zip(
        progress(range(run.step, last), "Training"), run.train(last, compiled), strict=True
    ):
        recent.update(losses)
        seen += 1
        if run.step % _REPORT_EVERY == 0 or run.step == last:
            means = ", ".join(f"{name} {total / seen:.3f}" for name, total in recent.items())
            click.echo(f"step {run.step}/{last}: {means}", err=True)
            recent, seen = Counter(), 0
    weights = out / f"{net}.onnx"
    run.export(weights)
    click.echo(f"Wrote {weights}. To read with it, set TALLYCAM_WEIGHTS to {out}")
