"""`tallycam cameras`."""

import json
from dataclasses import asdict

import click

from tallycam.cli.options import json_option


@click.command()
@json_option
def cameras(as_json: bool) -> None:
    """List this machine's cameras. `watch` takes a number, a name or part of a name."""
    from tallycam.vision.sources.cameras import list_cameras

    found = list_cameras()
    for camera in found:
        print(json.dumps(asdict(camera)) if as_json else f"{camera.number}  {camera.name}")
    if not found:
        click.echo("No camera was found. A phone can be one: `tallycam serve --lan`.", err=True)
