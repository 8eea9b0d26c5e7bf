"""`tallycam read`: the cards in photos."""

import json
import os
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tallycam.cli.options import FOLDER, INPUT, Word, deck_option, json_option
from tallycam.cli.tables import print_table
from tallycam.cli.terminal import complain, progress
from tallycam.errors import TallycamError

if TYPE_CHECKING:
    from tallycam.vision.cards import Card, Image, Sighting

ANNOTATED_SIDE = 2560


@click.command()
@click.argument("photos", metavar="PHOTO...", type=INPUT, nargs=-1, required=True)
@click.option(
    "--as", "kind", type=Word(["numbers", "symbols"]), help="The kind of card, if you know it."
)
@deck_option
@json_option
@click.option("--annotate", type=FOLDER, metavar="DIR", help="Save marked pictures in this folder.")
def read(
    photos: tuple[str, ...],
    kind: str | None,
    deck: str | None,
    as_json: bool,
    annotate: Path | None,
) -> None:
    """Read the cards in photos, or in folders of them."""
    from tallycam.vision.readers import expecting, open_reader
    from tallycam.vision.report import sighting_json
    from tallycam.vision.sources.photos import PhotoError, load_photo

    reader = open_reader(expecting(kind), deck)
    files = list(_with_folders_opened(photos))
    album = None if annotate is None else _Album(annotate, files)
    all_done = True
    for file in progress(files, "Reading"):
        try:
            image = load_photo(file)
        except PhotoError as error:
            all_done = False
            if as_json:
                print(json.dumps({"file": file, "error": error.cause}), flush=True)
            else:
                complain(error)
            continue
        sighting = reader.read(image)
        if as_json:
            print(json.dumps({"file": file, **sighting_json(sighting)}), flush=True)
        else:
            _show(file, sighting)
        if album is not None:
            all_done &= album.add(file, image, sighting)
    sys.exit(0 if all_done else 1)


def _with_folders_opened(names: Sequence[str]) -> Iterator[str]:
    """Names stay as they were typed, since scripts match them with `file`."""
    from tallycam.vision.sources.photos import PhotoError, photos_in

    for name in names:
        try:
            yield from map(str, photos_in(Path(name))) if name else [name]
        except PhotoError:  # A file; or a folder of no use, which loading will explain.
            yield name


class _Album:
    """Marked pictures, named after their photos and never written over one, or each other."""

    def __init__(self, folder: Path, inputs: Sequence[str]) -> None:
        self._folder = folder
        self._taken = {self._identity(file) for file in inputs}
        self._copies: dict[str, int] = {}

    def add(self, file: str, image: "Image", sighting: "Sighting") -> bool:
        from tallycam.vision.annotate import annotate
        from tallycam.vision.sources.photos import save_jpeg

        try:
            picture = annotate(image, sighting, max_side=ANNOTATED_SIDE)
            save_jpeg(picture, self._free_path(Path(file).stem))
        except TallycamError as error:
            complain(error)
            return False
        return True

    def _free_path(self, stem: str) -> Path:
        while True:
            copy = self._copies[stem] = self._copies.get(stem, 0) + 1
            # The suffix keeps clear of other photos in the folder, which we were not given.
            path = self._folder / f"{stem}{f'-{copy}' if copy > 1 else ''}.read.jpg"
            if self._identity(path) not in self._taken:
                self._taken.add(self._identity(path))
                return path

    @staticmethod
    def _identity(path: str | Path) -> str:
        """The same through links, and on file systems that ignore letter case."""
        return os.path.realpath(path).casefold()


def _show(file: str, sighting: "Sighting") -> None:
    from tallycam.vision.report import sum_of

    cards = sighting.cards
    unsure = [card for card in cards if not card.sure]
    count = f"{len(cards) or 'no'} card{'' if len(cards) == 1 else 's'}"
    click.echo(f"{click.format_filename(file)}: {count}" + f", {len(unsure)} unsure" * bool(unsure))
    in_grids: set[int | None] = set()
    for grid in sighting.grids:
        print_table([["" if i is None else _cell(cards[i]) for i in row] for row in grid.rows])
        in_grids.update(index for row in grid.rows for index in row)
    listed = [card for index, card in enumerate(cards) if index not in in_grids or not card.sure]
    if listed:
        rows = [_row(card) for card in sorted(listed, key=lambda card: card.centre[::-1])]
        print_table(rows, ["Card", "At x, y", "Doubt"])
    if (total := sum_of(sighting)) is not None:
        backs = sum(card.reading.face == "back" for card in cards)
        aside = f", without {backs} face down" * bool(backs)
        click.echo(f"Sum: {total}{' ?' * bool(unsure)}{aside}")


def _cell(card: "Card") -> str:
    from tallycam.vision.report import describe

    return describe(card.reading) + ("" if card.sure else " ?")


def _row(card: "Card") -> list[str]:
    from tallycam.vision.report import describe

    doubt = card.doubt or ""
    if doubt and card.runner_up is not None:
        doubt += f"; may be {describe(card.runner_up)}"
    return [_cell(card), "{:.0f}, {:.0f}".format(*card.centre), doubt]
