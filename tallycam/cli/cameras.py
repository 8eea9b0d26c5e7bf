"""`tallycam cameras`."""

import json
from dataclasses import asdict

import typer

from tallycam.cli.options import JsonOption


def cameras(as_json: JsonOption = False) -> None:
    """List this machine's cameras. `watch` takes a number, a name or part of a name."""
    from tallycam.vision.cameras import list_cameras

    found = list_cameras()
    for camera in found:
        print(json.dumps(asdict(camera)) if as_json else f"{camera.number}  {camera.name}")
    if not found:
        typer.echo("No camera was found. A phone can be one: `tallycam serve --lan`.", err=True)
