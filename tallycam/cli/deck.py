"""`tallycam deck`: teaching, keeping, sharing and printing decks."""

import json
import os
from collections import Counter
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tallycam.cli.options import JsonOption
from tallycam.cli.terminal import complain, print_table
from tallycam.errors import TallycamError

if TYPE_CHECKING:
    from tallycam.vision.teaching import Label, Lesson

app = typer.Typer(no_args_is_help=True, help="Teach tallycam your own deck, or print one.")

Name = Annotated[str, typer.Argument(metavar="NAME", help="The deck's name.")]
OutFile = Annotated[
    Path | None, typer.Option("--out", metavar="FILE", dir_okay=False, help="Where to write it.")
]


class Game(StrEnum):
    LUCKY = "lucky"
    KNOCK = "knock"


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


@app.command()
def teach(
    name: Name,
    examples: Annotated[
        list[str],
        typer.Argument(
            metavar="LABEL=PHOTO",
            help="Such as 7=seven.jpg, minus1=m.jpg, back=b.jpg or banana=c.jpg; "
            "or 0..12,back=all.jpg for many cards laid out in that order.",
        ),
    ],
    as_json: JsonOption = False,
) -> None:
    """Teach a deck from photos of its cards, or add to it."""
    from tallycam.vision import teaching

    name = teaching.deck_name(name)
    wanted = [_example(text) for text in examples]
    taught = [_lessons(labels, photo) for labels, photo in wanted]
    if lessons := [lesson for batch in taught for lesson in batch]:
        teaching.teach(name, lessons)
        show(name, as_json)
    raise typer.Exit(0 if all(taught) else 1)


def _example(text: str) -> "tuple[list[Label], Path]":
    from tallycam.vision.teaching import DeckError, parse_labels

    labels, _, photo = text.partition("=")
    if not photo:
        raise typer.BadParameter(f"write {text!r} as LABEL=PHOTO, such as 7=seven.jpg")
    try:
        # A shell leaves a ~ alone after the equals sign.
        return parse_labels(labels), Path(os.path.expanduser(photo))  # noqa: PTH111
    except DeckError as error:
        raise typer.BadParameter(str(error)) from error


def _lessons(labels: "list[Label]", photo: Path) -> "list[Lesson]":
    """None, after a complaint, if the photo cannot be used."""
    from tallycam.vision.photos import PhotoError, load_photo
    from tallycam.vision.teaching import DeckError, lessons_from_layout

    try:
        return lessons_from_layout(labels, load_photo(photo))
    except PhotoError as error:
        complain(error)
    except DeckError as error:
        complain(f"{photo}: {error}")
    return []


@app.command("list")
def list_decks(as_json: JsonOption = False) -> None:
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
        typer.echo("No deck has been taught yet. See: tallycam deck teach --help")


@app.command()
def show(
    name: Name,
    as_json: JsonOption = False,
    sheet: Annotated[
        Path | None,
        typer.Option(metavar="FILE", dir_okay=False, help="Draw its cards into this JPEG."),
    ] = None,
) -> None:
    """Show what a deck has been taught."""
    labels = _pictures_by_label(name)
    if as_json:
        print(json.dumps({"name": name, "labels": labels}))
    else:
        print_table([[label, str(count)] for label, count in labels.items()], [name, "Pictures"])
    if sheet is not None:
        from tallycam.vision.contact import contact_sheet, tile
        from tallycam.vision.photos import save_jpeg
        from tallycam.vision.teaching import lessons_of

        tiles = [tile(lesson.picture()[0], [str(lesson.label)]) for lesson in lessons_of(name)]
        save_jpeg(contact_sheet(tiles, name), sheet)


def _pictures_by_label(name: str) -> Counter[str]:
    from tallycam.vision.teaching import lessons_of

    return Counter(str(lesson.label) for lesson in lessons_of(name))


@app.command()
def remove(
    name: Name,
    labels: Annotated[
        list[str] | None, typer.Argument(metavar="LABEL", help="Remove only these labels.")
    ] = None,
) -> None:
    """Remove a deck, or some of its labels."""
    from tallycam.vision.teaching import parse_labels, remove_deck

    remove_deck(name, [label for text in labels or () for label in parse_labels(text)])
    typer.echo(f"Removed {', '.join(labels)} from {name}." if labels else f"Removed {name}.")


@app.command()
def export(name: Name, out: OutFile = None) -> None:
    """Write a deck to one file, NAME.zip by default."""
    from tallycam.vision.teaching import deck_name, export_deck

    _write(export_deck(name), out, default=Path(f"{deck_name(name)}.zip"))


@app.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(help="A file made by deck export.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Give it another name.")
    ] = None,
) -> None:
    """Add a deck from a file."""
    from tallycam.vision.teaching import MAX_ARCHIVE_BYTES, import_deck

    try:
        with file.open("rb") as archive:
            content = archive.read(MAX_ARCHIVE_BYTES + 1)
    except OSError as error:
        raise TallycamError(f"cannot read {file}: {error.strerror}") from error
    show(import_deck(content, name))


@app.command("print")
def print_deck(
    game: Annotated[Game, typer.Argument(case_sensitive=False, help="The game.")],
    out: OutFile = None,
    paper: Annotated[Paper, typer.Option(case_sensitive=False, help="Its size.")] = Paper.A4,
    backs: Annotated[
        bool, typer.Option("--backs", help="Add the backs, for printing on both sides.")
    ] = False,
) -> None:
    """Write a practice deck as a PDF to print and cut out, GAME.pdf by default."""
    from tallycam.datasets.printing import deck_pdf

    _write(deck_pdf(game, paper, backs=backs), out, default=Path(f"{game}.pdf"))


def _write(content: bytes, chosen: Path | None, default: Path) -> None:
    """Only a file that was named outright is written over."""
    path = chosen or default
    try:
        with path.open("wb" if chosen else "xb") as file:
            file.write(content)
    except FileExistsError as error:
        raise TallycamError(f"{path} already exists; name it with --out to replace it") from error
    except OSError as error:
        raise TallycamError(f"cannot write {path}: {error.strerror}") from error
    typer.echo(f"Wrote {path}.")
