"""`tallycam deck`: teaching, keeping, sharing and printing decks."""

import json
import os
import sys
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from tallycam.cli.options import FILE, Word, json_option
from tallycam.cli.tables import print_table
from tallycam.cli.terminal import complain, progress
from tallycam.errors import TallycamError
from tallycam.language import Language

if TYPE_CHECKING:
    from tallycam.vision.teaching import Label, Lesson

_DISPUTE_ADVICE = (
    "The lesson is kept, but by itself it makes no card sure. If it is right, teach a second "
    "photo of that card; if not, teach this photo again with the right label."
)

name_argument = click.argument("name")
out_option = click.option("--out", type=FILE, help="Where to write it.")


@click.group()
def deck() -> None:
    """Teach tallycam your own deck, or print one."""


@deck.command()
@name_argument
@click.argument("examples", metavar="LABEL=PHOTO...", nargs=-1, required=True)
@json_option
def teach(name: str, examples: tuple[str, ...], as_json: bool) -> None:
    """Teach a deck from photos of its cards, or add to it.

    Write 7=seven.jpg, minus1=m.jpg, back=b.jpg or banana=c.jpg; or 0..12,back=all.jpg for many
    cards laid out in that order.
    """
    from tallycam.vision import teaching

    name = teaching.deck_name(name)
    wanted = [_example(text) for text in examples]
    taught = [_lessons(labels, photo) for labels, photo in progress(wanted, "Teaching")]
    if lessons := [lesson for batch in taught for lesson in batch]:
        disputed = teaching.contradictions(name, lessons)
        teaching.teach(name, lessons)
        for each in disputed:
            click.echo(f"Warning: {each.phrase.text()} {_DISPUTE_ADVICE}", err=True)
        _summarise(name, as_json)
    sys.exit(0 if all(taught) else 1)


def _example(text: str) -> "tuple[list[Label], Path]":
    from tallycam.vision.teaching import DeckError, parse_labels

    labels, _, photo = text.partition("=")
    if not photo:
        raise click.BadParameter(f"write {text!r} as LABEL=PHOTO, such as 7=seven.jpg")
    try:
        # A shell leaves a ~ alone after the equals sign.
        return parse_labels(labels), Path(os.path.expanduser(photo))  # noqa: PTH111
    except DeckError as error:
        raise click.BadParameter(str(error)) from error


def _lessons(labels: "list[Label]", photo: Path) -> "list[Lesson]":
    """None, after a complaint, if the photo cannot be used."""
    from tallycam.vision.sources.photos import PhotoError, load_photo
    from tallycam.vision.teaching import DeckError, lessons_from_layout

    try:
        return lessons_from_layout(labels, load_photo(photo))
    except PhotoError as error:
        complain(error)
    except DeckError as error:
        complain(f"{photo}: {error}")
    return []


@deck.command("list")
@json_option
def list_decks(as_json: bool) -> None:
    """List the taught decks."""
    from tallycam.vision.teaching import deck_names

    decks = {name: _pictures_by_label(name) for name in deck_names()}
    if as_json:
        for name, labels in decks.items():
            print(json.dumps({"name": name, "labels": labels}))
    elif decks:
        rows = [[name, str(labels.total()), ", ".join(labels)] for name, labels in decks.items()]
        print_table(rows, ["Deck", "Pictures", "Labels"])
    else:
        click.echo("No deck has been taught yet. See: tallycam deck teach --help")


@deck.command()
@name_argument
@json_option
@click.option("--sheet", type=FILE, help="Draw its cards into this JPEG.")
def show(name: str, as_json: bool, sheet: Path | None) -> None:
    """Show what a deck has been taught."""
    _summarise(name, as_json)
    if sheet is not None:
        from tallycam.vision.contact import contact_sheet, tile
        from tallycam.vision.sources.photos import save_jpeg
        from tallycam.vision.teaching import lessons_of

        tiles = [tile(lesson.picture()[0], [str(lesson.label)]) for lesson in lessons_of(name)]
        save_jpeg(contact_sheet(tiles, name), sheet)


def _summarise(name: str, as_json: bool) -> None:
    labels = _pictures_by_label(name)
    if as_json:
        print(json.dumps({"name": name, "labels": labels}))
    else:
        print_table([[label, str(count)] for label, count in labels.items()], [name, "Pictures"])


def _pictures_by_label(name: str) -> Counter[str]:
    from tallycam.vision.teaching import lessons_of

    return Counter(str(lesson.label) for lesson in lessons_of(name))


@deck.command()
@name_argument
@click.argument("labels", metavar="[LABEL]...", nargs=-1)
def remove(name: str, labels: tuple[str, ...]) -> None:
    """Remove a deck, or some of its labels."""
    from tallycam.vision.teaching import parse_labels, remove_deck

    remove_deck(name, [label for text in labels for label in parse_labels(text)])
    click.echo(f"Removed {', '.join(labels)} from {name}." if labels else f"Removed {name}.")


@deck.command()
@name_argument
@out_option
def export(name: str, out: Path | None) -> None:
    """Write a deck to one file, NAME.zip by default."""
    from tallycam.vision.teaching import archive_name, export_deck

    _write(partial(export_deck, name), out, default=Path(archive_name(name)))


@deck.command("import")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option("--name", metavar="NAME", help="Give it another name.")
def import_file(file: Path, name: str | None) -> None:
    """Add a deck from a FILE that `deck export` made."""
    from tallycam.vision.teaching import MAX_ARCHIVE_BYTES, import_deck

    try:
        with file.open("rb") as archive:
            content = archive.read(MAX_ARCHIVE_BYTES + 1)
    except OSError as error:
        raise TallycamError(f"cannot read {file}: {error.strerror}") from error
    _summarise(import_deck(content, name), as_json=False)


@deck.command("print")
@click.argument("game", type=Word(["lucky", "knock"]))
@out_option
@click.option("--paper", type=Word(["a4", "letter"]), default="a4", help="The default is a4.")
@click.option("--backs/--no-backs", default=True, help="The backs, for printing on both sides.")
@click.option("--language", type=Word(Language), default="en", help="Of the page of rules.")
def print_deck(game: str, out: Path | None, paper: str, backs: bool, language: Language) -> None:
    """Write a whole game as a PDF to print and cut out, GAME.pdf by default."""
    from tallycam.datasets.printing import deck_pdf

    make = partial(deck_pdf, game, paper, backs=backs, language=language)
    _write(make, out, default=Path(f"{game}.pdf"))


def _write(make: Callable[[], bytes], chosen: Path | None, default: Path) -> None:
    """Only a file that was named outright is written over."""
    path = chosen or default
    if chosen is None and path.exists():
        raise TallycamError(f"{path} already exists; name it with --out to replace it")
    content = make()
    try:
        path.write_bytes(content)
    except OSError as error:
        raise TallycamError(f"cannot write {path}: {error.strerror}") from error
    click.echo(f"Wrote {path}.")
