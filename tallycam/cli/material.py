"""`tallycam material`: what the nets' training pictures are made of."""

import click

from tallycam.cli.terminal import progress

_DOWNLOADS_AT_ONCE = 4


@click.command()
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
    click.echo(f"The material is in {material_folder()}")
