"""`tallycam train`: train a net, from nothing or further."""

import os
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from tallycam.cli.terminal import progress
from tallycam.errors import TallycamError

_REPORT_EVERY = 100


class Net(StrEnum):
    FINDER = "finder"
    READER = "reader"
    CORNERS = "corners"
    COUNTER = "counter"


def train(
    net: Annotated[Net, typer.Argument(case_sensitive=False)],
    out: Annotated[
        Path, typer.Option(file_okay=False, help="For examples, checkpoints and the weights.")
    ] = Path("runs"),
    steps: Annotated[
        int | None, typer.Option(min=1, help="By default, as many as the shipped weights had.")
    ] = None,
    further: Annotated[
        bool, typer.Option("--further", help="Start from the weights in use, at a gentler rate.")
    ] = False,
    threads: Annotated[int | None, typer.Option(min=1, help="By default, every core.")] = None,
    compiled: Annotated[
        bool,
        typer.Option("--compile", help="Faster steps after a slow start. Needs a C++ compiler."),
    ] = False,
) -> None:
    """Train a net and export it. Run it again to resume. Needs the `train` extra."""
    from tallycam.datasets.material import Material

    try:
        from tallycam.models.training.run import Run
    except ModuleNotFoundError as error:
        raise TallycamError(f'training needs {error.name}: pip install ".[train]"') from error

    threads = threads or os.cpu_count() or 1
    run = Run(net.value, out, Material.fetched("training"), threads, further)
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
            typer.echo(f"step {run.step}/{last}: {means}", err=True)
            recent, seen = Counter(), 0
    weights = out / f"{net}.onnx"
    run.export(weights)
    typer.echo(f"Wrote {weights}. To read with it, set TALLYCAM_WEIGHTS to {out}")
