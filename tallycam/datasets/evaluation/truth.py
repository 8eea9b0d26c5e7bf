"""A truth file: one photo a line, with every card that is in it."""

from collections import Counter
from collections.abc import Collection
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, Field, FiniteFloat, ValidationError, model_validator

from tallycam.errors import TallycamError
from tallycam.vision.cards import Face, Reading
from tallycam.vision.report import describe

MAX_BYTES = 200_000_000


class TruthCard(BaseModel, frozen=True):
    """Has one of `value`, `symbols`, `counts`, `back` and `any`."""

    at: tuple[FiniteFloat, FiniteFloat] | None = None
    """A point on the card."""
    value: int | None = None
    symbols: int | None = None
    """How many symbols in all, of whatever kinds."""
    counts: dict[str, int] | None = None
    slap: str | None = None
    """Beside `counts`: the card must be read as this kind's slap card."""
    back: bool = False
    any: bool = False
    """A picture card, such as a joker. It must be found, and be no sure number until taught."""
    points: int | None = None
    """Beside `any`: what its game counts for it, and so what it would be taught as."""
    undecidable: bool = False
    """The picture cannot settle what it shows, so it must come out unsure."""

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if self.family is None and not self.any:
            raise ValueError("a card needs one of value, symbols, counts, back and any")
        return self

    @property
    def family(self) -> Face | None:
        if self.value is not None:
            return Face.NUMBER
        if self.slap is not None:
            return Face.SLAP
        if self.symbols is not None or self.counts is not None:
            return Face.SYMBOLS
        return Face.BACK if self.back else None

    def agrees_with(self, reading: Reading) -> bool:
        if self.value is not None:
            return reading == Reading.number(self.value)
        if self.slap is not None:
            return reading == Reading.slap(self.slap)
        if self.symbols is not None:
            return symbols_on(reading).total() == self.symbols
        if self.counts is not None:
            return symbols_on(reading) == Counter(self.counts)
        return reading.face is Face.BACK

    def __str__(self) -> str:
        if self.slap is not None:
            return describe(Reading.slap(self.slap))
        if self.counts is not None:
            return describe(Reading(Face.SYMBOLS, counts=tuple(self.counts.items())))
        if self.symbols is not None:
            return f"{self.symbols} symbols"
        return str(self.value) if self.value is not None else "back" if self.back else "any"


class TruthPhoto(BaseModel, frozen=True):
    file: str
    """Relative to the truth file."""
    set: str
    kind: Literal["numbers", "symbols"] | None = Field(default=None, alias="as")
    cards: tuple[TruthCard, ...]
    grid: tuple[tuple[int | str | None, ...], ...] | None = None
    """Rows of values or symbol totals, with `"?"` for a back and `None` for a gap."""


def symbols_on(reading: Reading) -> Counter[str]:
    """A slap card holds one symbol."""
    return Counter({reading.symbol: 1} if reading.symbol else dict(reading.counts))


def load_truth(path: Path, sets: Collection[str] = ()) -> list[TruthPhoto]:
    """The photos of the named sets, or of all. Never empty."""
    lines = enumerate(_text(path).split("\n"), start=1)
    photos = [_parse(line, f"{path}, line {number}") for number, line in lines if line.strip()]
    if not photos:
        raise TallycamError(f"{path} lists no photos")
    known = dict.fromkeys(photo.set for photo in photos)
    if unknown := [name for name in sets if name not in known]:
        raise TallycamError(f"{path} has no set {unknown[0]!r}; it has {', '.join(known)}")
    return [photo for photo in photos if not sets or photo.set in sets]


def _text(path: Path) -> str:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise TallycamError(f"{path} is larger than the limit of {MAX_BYTES // 10**6} MB")
        content = path.read_bytes()
        return content.decode(
            "utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        )
    except OSError as error:
        raise TallycamError(f"cannot read {path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise TallycamError(f"{path} is not a text file") from error


def _parse(line: str, where: str) -> TruthPhoto:
    try:
        return TruthPhoto.model_validate_json(line)
    except ValidationError as error:
        first = error.errors()[0]
        field = ".".join(map(str, first["loc"]))
        raise TallycamError(": ".join(filter(None, (where, field, first["msg"])))) from error
